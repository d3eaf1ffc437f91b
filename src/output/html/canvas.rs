//! What the SVG charts share. They are drawn 400 units wide, so that their text is still legible on a phone.

use std::fmt::Write;

use super::markup::{Html, escape};

pub const WIDTH: f64 = 400.0;

// The classes of text in style.css.
pub const NORMAL_TEXT: &str = "";
pub const SOFT_TEXT: &str = "soft";
pub const LARGE_TEXT: &str = "large";

/// The colours of the charts. The numbers are those of the classes `s0` to `s4` in style.css.
#[derive(Clone, Copy)]
pub enum ChartColour {
    Blue = 0,
    Orange = 1,
    Green = 2,
    Grey = 3,
    Pink = 4,
}

/// The attribute that fills a shape with this colour.
pub fn fill(colour: ChartColour) -> String {
    format!("class=\"s{}\"", colour as u8)
}

/// `x` and `y` are its top left corner.
pub struct Rectangle {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

/// Which part of a text lies at its `x`.
#[derive(Clone, Copy)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

/// An SVG that is being drawn. `y` grows downwards.
pub struct Canvas {
    svg: String,
}

impl Canvas {
    /// `description` is for screen readers.
    pub fn new(height: f64, description: &str) -> Self {
        let description = escape(description);
        Self { svg: format!("<svg viewBox=\"0 0 {WIDTH} {height:.0}\" role=\"img\" aria-label=\"{description}\">") }
    }

    pub fn rectangle(&mut self, Rectangle { x, y, width, height }: Rectangle, attributes: &str, tooltip: &str) {
        let _ = write!(
            self.svg,
            "<rect x=\"{x:.1}\" y=\"{y:.1}\" width=\"{width:.1}\" height=\"{height:.1}\" {attributes}><title>{}</title></rect>",
            escape(tooltip)
        );
    }

    pub fn horizontal_line(&mut self, y: f64, left: f64, right: f64) {
        let _ = write!(self.svg, "<line x1=\"{left:.1}\" y1=\"{y:.1}\" x2=\"{right:.1}\" y2=\"{y:.1}\" class=\"\"/>");
    }

    pub fn vertical_line(&mut self, x: f64, top: f64, bottom: f64, class: &str) {
        let _ = write!(
            self.svg,
            "<line x1=\"{x:.1}\" y1=\"{top:.1}\" x2=\"{x:.1}\" y2=\"{bottom:.1}\" class=\"{class}\"/>"
        );
    }

    /// A line through these points.
    pub fn polyline(&mut self, points: impl Iterator<Item = (f64, f64)>, colour: ChartColour) {
        let points: Vec<String> = points.map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
        let _ =
            write!(self.svg, "<polyline points=\"{}\" style=\"stroke:var(--s{})\"/>", points.join(" "), colour as u8);
    }

    /// `y` is the text's baseline.
    pub fn text(&mut self, x: f64, y: f64, anchor: Anchor, class: &str, text: &str) {
        let anchor = match anchor {
            Anchor::Start => "start",
            Anchor::Middle => "middle",
            Anchor::End => "end",
        };
        let text = escape(text);
        let _ = write!(
            self.svg,
            "<text x=\"{x:.1}\" y=\"{y:.1}\" text-anchor=\"{anchor}\" class=\"{class}\">{text}</text>"
        );
    }

    /// Writes upwards along the left edge, centred on `y`.
    pub fn y_axis_title(&mut self, y: f64, title: &str) {
        let title = escape(title);
        let _ = write!(
            self.svg,
            "<text transform=\"translate(13 {y:.0}) rotate(-90)\" text-anchor=\"middle\">{title}</text>"
        );
    }

    pub fn finish(self) -> Html {
        Html(self.svg + "</svg>")
    }
}

/// A number in a few characters, such as `1.5k` or `20M`.
pub fn abbreviated(number: f64) -> String {
    let (scale, suffix) =
        [(1e9, "G"), (1e6, "M"), (1e3, "k")].into_iter().find(|(scale, _)| number >= *scale).unwrap_or((1.0, ""));
    format!("{}{suffix}", (number / scale * 10.0).round() / 10.0)
}

/// Round distances for the ticks of a scale that needs a step of about `roughly`. For 300 they are 100, 200, 500 and
/// 1,000. None is below 1.
pub fn round_steps(roughly: f64) -> impl Iterator<Item = f64> {
    let magnitude = 10_f64.powf(roughly.log10().floor()).max(1.0);
    [1.0, 2.0, 5.0, 10.0].into_iter().map(move |factor| factor * magnitude)
}
