//! Charts with a line for each of many things. They are HTML and not SVG, so that their text keeps its size at
//! any width, and a long name is cut short by the browser.

use std::fmt::Write;

use super::markup::{Html, escape};

/// A matrix with more columns has no room for their numbers: on a phone, and at all.
const MAX_COLUMNS: [usize; 2] = [10, 30];

fn label(text: &str) -> String {
    format!("<span class=\"label\" title=\"{0}\">{0}</span>", escape(text))
}

pub struct Interval {
    pub label: String,
    pub low: f64,
    pub middle: f64,
    pub high: f64,
}

/// A dot on a bar for each, above one scale.
pub fn intervals(rows: &[Interval]) -> Html {
    let ends = || rows.iter().flat_map(|row| [row.low, row.middle, row.high]).filter(|end| end.is_finite());
    let (least, most) = (ends().fold(f64::INFINITY, f64::min), ends().fold(f64::NEG_INFINITY, f64::max));
    let roughly = ((most - least) / 4.0).max(1.0);
    let magnitude = 10_f64.powf(roughly.log10().floor());
    let step = [1.0, 2.0, 5.0, 10.0]
        .map(|factor| factor * magnitude)
        .into_iter()
        .find(|&step| step >= roughly)
        .unwrap_or(roughly);
    let (first, last) = ((least / step).floor(), (most / step).floor() + 1.0);
    let place = |value: f64| ((value / step - first) / (last - first) * 100.0).clamp(0.0, 100.0);
    let mut html = format!("<div class=\"lines\" style=\"--step:{:.3}%\">", 100.0 / (last - first));
    for row in rows {
        let (left, width, dot) = (place(row.low), place(row.high) - place(row.low), place(row.middle));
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
        format!("<small style=\"left:{:.1}%\">{:.0}</small>", place(tick as f64 * step), tick as f64 * step)
    };
    let ticks: String = (first as i64..=last as i64).map(tick).collect();
    Html(format!("{html}<span></span><span class=\"track\">{ticks}</span></div>"))
}

/// A bar for each label and its share, of which the largest fills the line.
pub fn meters(rows: &[(String, f64)]) -> Html {
    let largest = rows.iter().map(|(_, share)| *share).fold(f64::MIN_POSITIVE, f64::max);
    let line = |(name, share): &(String, f64)| {
        let (name, width, percent) = (label(name), share / largest * 100.0, share * 100.0);
        format!(
            "\n{name}<span class=\"track\"><i class=\"meter\" style=\"width:{width:.1}%\"></i></span><span class=\"value\">{percent:.2}%</span>"
        )
    };
    Html(format!("<div class=\"lines\">{}</div>", String::from_iter(rows.iter().map(line))))
}

/// One cell of a matrix.
pub struct Shade {
    pub text: String,
    /// From -1 for the deepest orange to 1 for the deepest blue.
    pub lean: f64,
    pub tooltip: String,
}

/// Its columns are numbered from 1.
pub struct Matrix<'a> {
    pub rows: Vec<String>,
    pub columns: usize,
    /// Takes a row and a column, from 0.
    pub cell: &'a dyn Fn(usize, usize) -> Option<Shade>,
}

pub fn matrix(Matrix { rows, columns, cell }: &Matrix) -> Html {
    let class = ["", " many", " dense"][MAX_COLUMNS.iter().filter(|&most| columns > most).count()];
    let mut html = format!("<div class=\"matrix{class}\" style=\"--columns:{columns}\"><span></span>");
    for column in 1..=*columns {
        let is_landmark = column == 1 || column % if *columns > MAX_COLUMNS[1] { 10 } else { 5 } == 0;
        let _ = write!(html, "<small{}>{column}</small>", if is_landmark { " class=\"landmark\"" } else { "" });
    }
    for (row, name) in rows.iter().enumerate() {
        html += &format!("\n{}", label(name));
        for column in 0..*columns {
            let _ = match cell(row, column) {
                None => write!(html, "<i></i>"),
                Some(Shade { text, lean, tooltip }) => {
                    // Shading stops short of solid, so that the text stays legible.
                    let (colour, depth) =
                        (if lean < 0.0 { "230 159 0" } else { "0 114 178" }, 0.08 + 0.62 * lean.abs());
                    let colour = if lean == 0.0 { "128 128 128" } else { colour };
                    write!(
                        html,
                        "<i style=\"background:rgb({colour}/{depth:.2})\" title=\"{}\">{}</i>",
                        escape(&tooltip),
                        escape(&text)
                    )
                }
            };
        }
    }
    Html(html + "</div>")
}
