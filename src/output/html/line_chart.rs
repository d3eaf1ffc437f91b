//! A chart of shares over a number, such as accuracy over training steps, with a line for each series.

use super::canvas::{
    Anchor, Canvas, ChartColour, NORMAL_TEXT, Rectangle, SOFT_TEXT, WIDTH, abbreviated, fill, round_steps,
};
use super::column_chart::AxisTitles;
use super::markup::Html;

/// The most series that can be told apart by colour.
pub const MAX_LINES: usize = COLOURS.len();
const COLOURS: [ChartColour; 5] =
    [ChartColour::Blue, ChartColour::Orange, ChartColour::Green, ChartColour::Pink, ChartColour::Grey];

// The edges of the area for the lines. The labels, the titles and the legend lie outside it.
const LEFT: f64 = 62.0;
const RIGHT: f64 = WIDTH - 18.0;
const TOP: f64 = 10.0;
const BOTTOM: f64 = 215.0;
const LEGEND_TOP: f64 = BOTTOM + 46.0;
const LEGEND_LINE: f64 = 17.0;
/// The most steps that a scale has, before its ends are rounded outwards.
const MAX_STEPS: f64 = 5.0;
/// With more points than this on a line, their marks would hide it.
const MAX_MARKED_POINTS: usize = 60;
const MARK_SIDE: f64 = 5.0;

/// One line. Its points are a number and a share from 0 to 1, in the order of the numbers.
pub struct ShareLine {
    pub name: String,
    pub points: Vec<(f64, f64)>,
}

/// A scale with round ticks that covers some values.
struct Scale {
    step: f64,
    /// The first and the last tick, in steps from 0.
    first: f64,
    last: f64,
}

impl Scale {
    fn covering(values: impl Iterator<Item = f64> + Clone) -> Self {
        let low = values.clone().fold(f64::INFINITY, f64::min);
        let high = values.fold(f64::NEG_INFINITY, f64::max);
        let rough_step = if high > low { (high - low) / MAX_STEPS } else { 1.0 };
        // Round steps are at least 1, so a finer one is found on a larger scale.
        let zoom = 10_f64.powf((-rough_step.log10().floor()).max(0.0));
        let step = round_steps(rough_step * zoom).find(|&step| step >= rough_step * zoom).unwrap_or(1.0) / zoom;
        let last = (high / step).ceil();
        Self { step, first: (low / step).floor().min(last - 1.0), last }
    }

    /// Where a value lies, from 0 at the first tick to 1 at the last.
    fn fraction(&self, value: f64) -> f64 {
        (value / self.step - self.first) / (self.last - self.first)
    }

    /// Each tick's value and its label.
    fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        let places = (-self.step.log10().floor()).max(0.0) as usize;
        let largest = self.first.abs().max(self.last.abs());
        (0..=(self.last - self.first) as usize).map(move |tick| {
            let value = (self.first + tick as f64) * self.step;
            // A short label has few digits, which tell ticks apart only if they are near 0.
            (value, if places == 0 && largest < 10.0 { abbreviated(value) } else { format!("{value:.places$}") })
        })
    }
}

/// Draws up to [`MAX_LINES`] lines, none of which may be empty. Several get a legend.
pub fn line_chart(lines: &[ShareLine], titles: AxisTitles) -> Html {
    let points = lines.iter().flat_map(|line| &line.points);
    let across = Scale::covering(points.clone().map(|&(number, _)| number));
    let up = Scale::covering(points.map(|&(_, share)| 100.0 * share));
    let x_of = |number: f64| LEFT + across.fraction(number) * (RIGHT - LEFT);
    let y_of = |percent: f64| BOTTOM - up.fraction(percent) * (BOTTOM - TOP);

    let legend_lines = if lines.len() > 1 { lines.len() } else { 0 };
    let mut canvas =
        Canvas::new(LEGEND_TOP + legend_lines as f64 * LEGEND_LINE, &format!("{} by {}", titles.y, titles.x));
    for (percent, label) in up.ticks() {
        canvas.horizontal_line(y_of(percent), LEFT, RIGHT);
        canvas.text(LEFT - 6.0, y_of(percent) + 4.0, Anchor::End, SOFT_TEXT, &format!("{label}%"));
    }
    for (number, label) in across.ticks() {
        canvas.text(x_of(number), BOTTOM + 16.0, Anchor::Middle, SOFT_TEXT, &label);
    }
    canvas.text((LEFT + RIGHT) / 2.0, BOTTOM + 36.0, Anchor::Middle, NORMAL_TEXT, titles.x);
    canvas.y_axis_title((TOP + BOTTOM) / 2.0, titles.y);

    for (index, (line, colour)) in lines.iter().zip(COLOURS).enumerate() {
        canvas.polyline(line.points.iter().map(|&(number, share)| (x_of(number), y_of(100.0 * share))), colour);
        if line.points.len() <= MAX_MARKED_POINTS {
            for &(number, share) in &line.points {
                let (x, y) = (x_of(number) - MARK_SIDE / 2.0, y_of(100.0 * share) - MARK_SIDE / 2.0);
                let tooltip = format!("{} {number}: {:.1}%", line.name, 100.0 * share);
                canvas.rectangle(
                    Rectangle { x, y, width: MARK_SIDE, height: MARK_SIDE },
                    &fill(colour),
                    tooltip.trim(),
                );
            }
        }
        if legend_lines > 0 {
            let y = LEGEND_TOP + index as f64 * LEGEND_LINE;
            canvas.rectangle(Rectangle { x: LEFT, y, width: 11.0, height: 11.0 }, &fill(colour), &line.name);
            canvas.text(LEFT + 15.0, y + 10.0, Anchor::Start, SOFT_TEXT, &line.name);
        }
    }
    canvas.finish()
}
