//! Charts with a line for each of many things. They are HTML and not SVG, so that their text keeps its size at
//! any width, and a long name is cut short by the browser.

use std::fmt::Write;

use super::canvas::round_steps;
use super::markup::{Html, escape};

/// A matrix with more columns than this has no space for all their numbers on a phone.
const MAX_COLUMNS_ON_PHONE: usize = 10;
/// With more than this, it has none on any screen.
const MAX_COLUMNS_ON_SCREEN: usize = 30;
// The shades of a matrix, as red, green and blue.
const ORANGE: &str = "230 159 0";
const GREY: &str = "128 128 128";
const BLUE: &str = "0 114 178";

/// The name of a line. Its tooltip shows it whole where it is cut short.
fn label(text: &str) -> String {
    format!("<span class=\"label\" title=\"{0}\">{0}</span>", escape(text))
}

/// An estimate, such as a rating, and the range that it probably lies in.
pub struct Interval {
    pub label: String,
    pub low: f64,
    pub middle: f64,
    pub high: f64,
}

/// Draws each interval as a bar, with a dot at its estimate. One scale below them serves all.
pub fn intervals(rows: &[Interval]) -> Html {
    let ends = || rows.iter().flat_map(|row| [row.low, row.middle, row.high]).filter(|end| end.is_finite());
    let lowest = ends().fold(f64::INFINITY, f64::min);
    let highest = ends().fold(f64::NEG_INFINITY, f64::max);
    let rough_step = ((highest - lowest) / 4.0).max(1.0);
    let step = round_steps(rough_step).find(|&step| step >= rough_step).unwrap_or(rough_step);
    // The scale's first and last ticks, in steps from 0.
    let first = (lowest / step).floor();
    let last = (highest / step).floor() + 1.0;
    let percent_of = |value: f64| ((value / step - first) / (last - first) * 100.0).clamp(0.0, 100.0);
    let mut html = format!("<div class=\"lines\" style=\"--step:{:.3}%\">", 100.0 / (last - first));
    for row in rows {
        let left = percent_of(row.low);
        let width = percent_of(row.high) - left;
        let dot = percent_of(row.middle);
        let _ = write!(
            html,
            "\n{}<span class=\"track ruled\"><i style=\"left:{left:.1}%;width:{width:.1}%\"></i><b style=\"left:{dot:.1}%\"></b></span>\
             <span class=\"value\">{:.0} <small>±{:.0}</small></span>",
            label(&row.label),
            row.middle,
            (row.high - row.low) / 2.0
        );
    }
    let tick = |tick: i64| {
        format!("<small style=\"left:{:.1}%\">{:.0}</small>", percent_of(tick as f64 * step), tick as f64 * step)
    };
    let ticks: String = (first as i64..=last as i64).map(tick).collect();
    Html(format!("{html}<span></span><span class=\"track\">{ticks}</span></div>"))
}

/// One line of [`meters`].
pub struct Meter {
    pub label: String,
    /// From 0 to 1.
    pub share: f64,
}

/// A bar for each row. That of the largest share fills its line.
pub fn meters(rows: &[Meter]) -> Html {
    let largest = rows.iter().map(|row| row.share).fold(f64::MIN_POSITIVE, f64::max);
    let line = |row: &Meter| {
        let name = label(&row.label);
        let width = row.share / largest * 100.0;
        let percent = row.share * 100.0;
        format!(
            "\n{name}<span class=\"track\"><i class=\"meter\" style=\"width:{width:.1}%\"></i></span><span class=\"value\">{percent:.2}%</span>"
        )
    };
    Html(format!("<div class=\"lines\">{}</div>", String::from_iter(rows.iter().map(line))))
}

/// One cell of a matrix: its text, and how it is shaded.
pub struct Shade {
    pub text: String,
    /// From -1 for the deepest orange to 1 for the deepest blue.
    pub lean: f64,
    pub tooltip: String,
}

/// A grid of shaded cells. Its columns are headed by numbers from 1.
pub struct Matrix<'a> {
    /// The name of each row.
    pub rows: Vec<String>,
    pub columns: usize,
    /// Takes a row and a column, from 0.
    pub cell: &'a dyn Fn(usize, usize) -> Option<Shade>,
}

pub fn matrix(&Matrix { ref rows, columns, cell }: &Matrix) -> Html {
    let class = if columns > MAX_COLUMNS_ON_SCREEN {
        " dense"
    } else if columns > MAX_COLUMNS_ON_PHONE {
        " many"
    } else {
        ""
    };
    let mut html = format!("<div class=\"matrix{class}\" style=\"--columns:{columns}\"><span></span>");
    // Where there is no space for every column's number, only the landmarks show theirs.
    let landmark_step = if columns > MAX_COLUMNS_ON_SCREEN { 10 } else { 5 };
    for column in 1..=columns {
        let is_landmark = column == 1 || column % landmark_step == 0;
        let _ = write!(html, "<small{}>{column}</small>", if is_landmark { " class=\"landmark\"" } else { "" });
    }
    for (row, name) in rows.iter().enumerate() {
        html += &format!("\n{}", label(name));
        for column in 0..columns {
            match cell(row, column) {
                Some(shade) => html += &shaded_cell(&shade),
                None => html += "<i></i>",
            }
        }
    }
    Html(html + "</div>")
}

fn shaded_cell(shade: &Shade) -> String {
    let colour = if shade.lean == 0.0 {
        GREY
    } else if shade.lean < 0.0 {
        ORANGE
    } else {
        BLUE
    };
    // Shading stops short of solid, so that the text stays legible.
    let opacity = 0.08 + 0.62 * shade.lean.abs();
    let tooltip = escape(&shade.tooltip);
    format!("<i style=\"background:rgb({colour}/{opacity:.2})\" title=\"{tooltip}\">{}</i>", escape(&shade.text))
}
