//! A chart of vertical columns, in each of which some series are stacked.

use super::canvas::{
    Anchor, Canvas, ChartColour, NORMAL_TEXT, Rectangle, SOFT_TEXT, WIDTH, abbreviated, fill, round_steps,
};
use super::markup::Html;
use crate::text::grouped;

// The edges of the area for the columns. The axes' labels and titles lie outside it.
const LEFT: f64 = 58.0;
const BOTTOM: f64 = 215.0;
const TOP: f64 = 10.0;
const TOP_BELOW_LEGEND: f64 = 32.0;
/// The most steps that the scale has.
const MAX_STEPS: f64 = 5.0;
/// How much of its slot a column fills, and how wide it may get.
const COLUMN_SHARE: f64 = 0.82;
const MAX_COLUMN_WIDTH: f64 = 56.0;
/// The usual width of a character.
const CHARACTER_WIDTH: f64 = 7.0;

/// One colour of a column chart, with a count for each column.
pub struct Series<'a> {
    pub name: &'a str,
    pub colour: ChartColour,
    pub counts: Vec<u128>,
}

/// What the horizontal and the vertical axis of a chart are called.
#[derive(Clone, Copy)]
pub struct AxisTitles<'a> {
    pub x: &'a str,
    pub y: &'a str,
}

/// The vertical scale, which goes from 0 in round steps.
struct CountScale {
    step: f64,
    steps: f64,
    /// The `y` of the highest tick.
    top: f64,
}

impl CountScale {
    fn new(tallest: f64, top: f64) -> Self {
        let step = round_steps(tallest / MAX_STEPS).find(|step| step * MAX_STEPS >= tallest).unwrap_or(tallest);
        Self { step, steps: (tallest / step).ceil(), top }
    }

    fn y_of(&self, count: f64) -> f64 {
        BOTTOM - count / (self.steps * self.step) * (BOTTOM - self.top)
    }

    fn draw(&self, canvas: &mut Canvas) {
        for tick in 0..=self.steps as usize {
            let count = tick as f64 * self.step;
            canvas.horizontal_line(self.y_of(count), LEFT, WIDTH);
            canvas.text(LEFT - 6.0, self.y_of(count) + 4.0, Anchor::End, SOFT_TEXT, &abbreviated(count));
        }
    }
}

/// A column for each label. Several series get a legend.
pub fn column_chart(labels: &[String], series: &[Series], titles: AxisTitles) -> Html {
    let has_legend = series.len() > 1;
    let top = if has_legend { TOP_BELOW_LEGEND } else { TOP };
    let total = |column: usize| series.iter().map(|series| series.counts[column] as f64).sum();
    let scale = CountScale::new((0..labels.len()).map(total).fold(1.0, f64::max), top);

    let mut canvas = Canvas::new(BOTTOM + 42.0, &format!("{} by {}", titles.y, titles.x));
    scale.draw(&mut canvas);
    draw_columns(&mut canvas, labels, series, &scale);
    canvas.text((LEFT + WIDTH) / 2.0, BOTTOM + 36.0, Anchor::Middle, NORMAL_TEXT, titles.x);
    canvas.y_axis_title((top + BOTTOM) / 2.0, titles.y);
    if has_legend {
        draw_legend(&mut canvas, series);
    }
    canvas.finish()
}

fn draw_columns(canvas: &mut Canvas, labels: &[String], series: &[Series], scale: &CountScale) {
    let slot = (WIDTH - LEFT - 4.0) / labels.len().max(1) as f64;
    let width = (slot * COLUMN_SHARE).min(MAX_COLUMN_WIDTH);
    // Where labels would touch, only some columns get one. Labels of several characters need a gap between them.
    let longest_label = labels.iter().map(|label| label.chars().count()).max().unwrap_or(1) as f64;
    let label_width = longest_label * 10.0 + 0.5 + (longest_label - 1.0).min(1.0) * 8.0;
    let columns_per_label = (label_width / slot).ceil() as usize;
    for (column, label) in labels.iter().enumerate() {
        let middle = LEFT + (column as f64 + 0.5) * slot;
        let mut below = 0.0;
        for Series { name, colour, counts } in series.iter().filter(|series| series.counts[column] > 0) {
            let above = below + counts[column] as f64;
            let y = scale.y_of(above);
            let piece = Rectangle { x: middle - width / 2.0, y, width, height: scale.y_of(below) - y };
            canvas.rectangle(piece, &fill(*colour), &format!("{label}: {} {name}", grouped(counts[column])));
            below = above;
        }
        let label_fits = middle + longest_label * (CHARACTER_WIDTH / 2.0) < WIDTH;
        if column % columns_per_label == 0 && label_fits {
            canvas.text(middle, BOTTOM + 16.0, Anchor::Middle, SOFT_TEXT, label);
        }
    }
}

fn draw_legend(canvas: &mut Canvas, series: &[Series]) {
    let mut x = LEFT;
    for Series { name, colour, .. } in series {
        canvas.rectangle(Rectangle { x, y: 4.0, width: 11.0, height: 11.0 }, &fill(*colour), name);
        canvas.text(x + 15.0, 14.0, Anchor::Start, SOFT_TEXT, name);
        x += 28.0 + name.len() as f64 * CHARACTER_WIDTH;
    }
}
