//! Small boards, each with a caption.

use std::fmt::Write;

use super::markup::{Html, escape};

/// The side of a cell, in the units of a drawing.
const CELL: usize = 20;
/// On a wider board the stones are too small for text, unless the board is drawn larger.
const MAX_SMALL_COLUMNS: usize = 9;

/// What a cell shows. A player is 0 or 1.
pub enum Spot {
    Stone(usize, String),
    Blunder(usize),
    Better,
}

pub struct Figure {
    /// Cells count row by row from the top left.
    pub spots: Vec<(usize, Spot)>,
    pub title: String,
    pub lines: Vec<String>,
}

pub fn boards((columns, rows): (usize, usize), figures: &[Figure]) -> Html {
    let (width, height) = (columns * CELL, rows * CELL);
    let mut html = format!("<div class=\"boards{}\">", if columns > MAX_SMALL_COLUMNS { " large" } else { "" });
    let upright = (0..=columns).map(|column| format!("M{} 0V{height}", column * CELL));
    let grid: String = upright.chain((0..=rows).map(|row| format!("M0 {}H{width}", row * CELL))).collect();
    for Figure { spots, title, lines } in figures {
        let (title, report_data) = (escape(title), format!("-1 -1 {} {}", width + 2, height + 2));
        let _ = write!(
            html,
            "\n<figure><svg viewBox=\"{report_data}\" role=\"img\" aria-label=\"{title}\"><path d=\"{grid}\"/>"
        );
        for (cell, spot) in spots {
            let (x, y) = (cell % columns * CELL + CELL / 2, cell / columns * CELL + CELL / 2);
            let (class, text) = match spot {
                Spot::Stone(player, text) => (format!("stone{player}"), text.as_str()),
                Spot::Blunder(player) => (format!("stone{player} blunder"), "?"),
                Spot::Better => ("better".to_owned(), "!"),
            };
            let _ = write!(
                html,
                "<g class=\"{class}\"><circle cx=\"{x}\" cy=\"{y}\" r=\"8\"/><text x=\"{x}\" y=\"{}\">{}</text></g>",
                y + 4,
                escape(text)
            );
        }
        let lines: String = lines.iter().map(|line| format!("<br>{}", escape(line))).collect();
        let _ = write!(html, "</svg><figcaption><b>{title}</b>{lines}</figcaption></figure>");
    }
    Html(html + "</div>")
}
