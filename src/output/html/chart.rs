//! Charts as inline SVG. They are drawn 400 units wide, so that their text is still legible on a phone.

use std::fmt::Write;

use super::markup::{Html, escape};
use crate::text::grouped;

const WIDTH: f64 = 400.0;

struct Canvas(String);

impl Canvas {
    fn new(height: f64, description: &str) -> Self {
        Self(format!("<svg viewBox=\"0 0 {WIDTH} {height:.0}\" role=\"img\" aria-label=\"{}\">", escape(description)))
    }

    fn rectangle(&mut self, [x, y, width, height]: [f64; 4], attributes: &str, tooltip: &str) {
        let _ = write!(
            self.0,
            "<rect x=\"{x:.1}\" y=\"{y:.1}\" width=\"{width:.1}\" height=\"{height:.1}\" {attributes}><title>{}</title></rect>",
            escape(tooltip)
        );
    }

    fn line(&mut self, [x1, y1, x2, y2]: [f64; 4], class: &str) {
        let _ = write!(self.0, "<line x1=\"{x1:.1}\" y1=\"{y1:.1}\" x2=\"{x2:.1}\" y2=\"{y2:.1}\" class=\"{class}\"/>");
    }

    fn text(&mut self, [x, y]: [f64; 2], anchor: &str, class: &str, text: &str) {
        let _ = write!(
            self.0,
            "<text x=\"{x:.1}\" y=\"{y:.1}\" text-anchor=\"{anchor}\" class=\"{class}\">{}</text>",
            escape(text)
        );
    }

    fn finish(self) -> Html {
        Html(self.0 + "</svg>")
    }
}

/// `1.5k`, `20M`.
fn short(number: f64) -> String {
    let (scale, suffix) =
        [(1e9, "G"), (1e6, "M"), (1e3, "k")].into_iter().find(|(scale, _)| number >= *scale).unwrap_or((1.0, ""));
    format!("{}{suffix}", (number / scale * 10.0).round() / 10.0)
}

/// One colour of a column chart, with a count for each column.
pub struct Series<'a> {
    pub name: &'a str,
    pub colour: usize,
    pub counts: Vec<u128>,
}

/// Columns with the series stacked in each.
pub fn columns(labels: &[String], series: &[Series], [x_title, y_title]: [&str; 2]) -> Html {
    let (left, top, bottom) = (58.0, if series.len() > 1 { 32.0 } else { 10.0 }, 215.0);
    let mut canvas = Canvas::new(bottom + 42.0, &format!("{y_title} by {x_title}"));
    let tallest = (0..labels.len())
        .map(|index| series.iter().map(|series| series.counts[index] as f64).sum())
        .fold(1.0, f64::max);
    let magnitude = 10_f64.powf((tallest / 5.0).log10().floor()).max(1.0);
    let step = [1.0, 2.0, 5.0, 10.0]
        .map(|factor| factor * magnitude)
        .into_iter()
        .find(|step| step * 5.0 >= tallest)
        .unwrap_or(tallest);
    let ticks = (tallest / step).ceil();
    let y_of = |count: f64| bottom - count / (ticks * step) * (bottom - top);
    for count in (0..=ticks as usize).map(|tick| tick as f64 * step) {
        canvas.line([left, y_of(count), WIDTH, y_of(count)], "");
        canvas.text([left - 6.0, y_of(count) + 4.0], "end", "soft", &short(count));
    }
    let slot = (WIDTH - left - 4.0) / labels.len().max(1) as f64;
    let widest = labels.iter().map(|label| label.chars().count()).max().unwrap_or(1) as f64;
    let every = ((widest * 10.0 + 0.5 + (widest - 1.0).min(1.0) * 8.0) / slot).ceil() as usize;
    for (index, label) in labels.iter().enumerate() {
        let (middle, width, mut below) = (left + (index as f64 + 0.5) * slot, (slot * 0.82).min(56.0), 0.0);
        for Series { name, colour, counts } in series.iter().filter(|series| series.counts[index] > 0) {
            let above = below + counts[index] as f64;
            let tooltip = format!("{label}: {} {name}", grouped(counts[index]));
            canvas.rectangle(
                [middle - width / 2.0, y_of(above), width, y_of(below) - y_of(above)],
                &format!("class=\"s{colour}\""),
                &tooltip,
            );
            below = above;
        }
        if index % every == 0 && middle + widest * 3.5 < WIDTH {
            canvas.text([middle, bottom + 16.0], "middle", "soft", label);
        }
    }
    canvas.text([(left + WIDTH) / 2.0, bottom + 36.0], "middle", "", x_title);
    let _ = write!(
        canvas.0,
        "<text transform=\"translate(13 {:.0}) rotate(-90)\" text-anchor=\"middle\">{}</text>",
        (top + bottom) / 2.0,
        escape(y_title)
    );
    let mut x = left;
    for Series { name, colour, .. } in series.iter().filter(|_| series.len() > 1) {
        canvas.rectangle([x, 4.0, 11.0, 11.0], &format!("class=\"s{colour}\""), name);
        canvas.text([x + 15.0, 14.0], "start", "soft", name);
        x += 28.0 + name.len() as f64 * 7.0;
    }
    canvas.finish()
}

/// A bar for each label, colour, count, and share to compare it with, if there is one.
pub fn bars(rows: &[(String, usize, u128, Option<f64>)], total: u128, axis_title: &str) -> Html {
    let (left, right, pitch) = (92.0, 292.0, 38.0);
    let bottom = rows.len() as f64 * pitch + 4.0;
    let mut canvas = Canvas::new(bottom + 40.0, axis_title);
    let x_of = |share: f64| left + share * (right - left);
    for share in [0.0, 0.25, 0.5, 0.75, 1.0] {
        canvas.line([x_of(share), 0.0, x_of(share), bottom], "");
        canvas.text([x_of(share), bottom + 15.0], "middle", "soft", &format!("{}%", share * 100.0));
    }
    for (index, (label, colour, count, expected)) in rows.iter().enumerate() {
        let (y, share) = (index as f64 * pitch + 8.0, *count as f64 / total.max(1) as f64);
        canvas.text([left - 8.0, y + 16.0], "end", "", label);
        canvas.rectangle([left, y, x_of(share) - left, 22.0], &format!("class=\"s{colour}\""), label);
        canvas.text([WIDTH, y + 9.0], "end", "", &format!("{:.1}%", share * 100.0));
        canvas.text([WIDTH, y + 24.0], "end", "soft", &grouped(count));
        if let Some(expected) = expected {
            canvas.line([x_of(*expected), y - 4.0, x_of(*expected), y + 26.0], "expected");
        }
    }
    canvas.text([x_of(0.5), bottom + 35.0], "middle", "", axis_title);
    canvas.finish()
}

/// One square of a heat map: how often it was played, and the share of those games that was won.
#[derive(Clone, Copy, Default)]
pub struct Square {
    pub games: u128,
    pub rate: Option<f64>,
}

pub fn heat_map(squares: &[Square], width: usize, [x_title, scale_title]: [&str; 2]) -> Html {
    let height = squares.len() / width;
    let side = (360.0 / width as f64).min(360.0 / height as f64).min(76.0);
    let (left, bottom) = ((WIDTH - side * width as f64) / 2.0 + 8.0, 36.0 + side * height as f64);
    let mut canvas = Canvas::new(bottom + 54.0, scale_title);
    // Shading stops short of solid, so that the text on a square stays legible.
    let shade = |rate: f64| format!("class=\"s0 square\" fill-opacity=\"{:.2}\"", 0.06 + 0.64 * rate);
    canvas.text([left + side * width as f64 / 2.0, 12.0], "middle", "", x_title);
    for (index, square) in squares.iter().enumerate() {
        let (row, column) = (index / width, index % width);
        let (x, y) = (left + column as f64 * side, 36.0 + row as f64 * side);
        let rate = square.rate.map_or("–".to_owned(), |rate| format!("{:.0}%", rate * 100.0));
        let fill = square.rate.map_or("class=\"square\" fill=\"none\"".to_owned(), shade);
        canvas.rectangle(
            [x, y, side, side],
            &fill,
            &format!("{}: {} games, {rate} won", index + 1, grouped(square.games)),
        );
        if side >= 44.0 {
            canvas.text([x + side / 2.0, y + side / 2.0], "middle", if side > 60.0 { "large" } else { "" }, &rate);
            canvas.text([x + side / 2.0, y + side / 2.0 + 17.0], "middle", "", &short(square.games as f64));
        }
        let is_labelled = |place: usize| side >= 20.0 || place.is_multiple_of(2);
        if row == 0 && is_labelled(column) {
            canvas.text([x + side / 2.0, 30.0], "middle", "soft", &(column + 1).to_string());
        }
        if column == 0 && height > 1 && is_labelled(row) {
            canvas.text([x - 5.0, y + side / 2.0 + 4.0], "end", "soft", &(row + 1).to_string());
        }
    }
    (0..=10).for_each(|tenth| {
        canvas.rectangle(
            [120.0 + 16.0 * f64::from(tenth), bottom + 14.0, 16.0, 12.0],
            &shade(f64::from(tenth) / 10.0),
            &format!("{}%", tenth * 10),
        )
    });
    canvas.text([114.0, bottom + 25.0], "end", "soft", "0%");
    canvas.text([302.0, bottom + 25.0], "start", "soft", "100%");
    canvas.text([208.0, bottom + 46.0], "middle", "", scale_title);
    canvas.finish()
}
