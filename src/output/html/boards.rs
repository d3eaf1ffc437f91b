//! Small boards, each with a caption.

use std::fmt::Write;

use super::markup::{Html, escape};

/// The side of a cell, in the units of a drawing.
const CELL_SIDE: usize = 20;
/// On a wider board the stones are too small for text, unless the board is drawn larger.
const MAX_SMALL_COLUMNS: usize = 9;

/// What a cell shows. The seat is 0 for the first player, and 1 for the second.
pub enum Spot {
    /// A player's stone, with some text on it.
    Stone { seat: usize, text: String },
    /// The stone with which a player blundered.
    Blunder { seat: usize },
    /// A move that would have been better.
    Better,
}

/// One board and its caption.
pub struct BoardFigure {
    /// Each with the index of its cell. Cells count row by row from the top left.
    pub spots: Vec<(usize, Spot)>,
    pub title: String,
    /// The caption's lines below the title.
    pub lines: Vec<String>,
}

/// The size of a board, in cells.
pub struct GridSize {
    pub columns: usize,
    pub rows: usize,
}

/// Draws each figure on a board of this size.
pub fn boards(GridSize { columns, rows }: GridSize, figures: &[BoardFigure]) -> Html {
    let width = columns * CELL_SIDE;
    let height = rows * CELL_SIDE;
    // A margin of one unit keeps the outer lines whole.
    let view_box = format!("-1 -1 {} {}", width + 2, height + 2);
    let vertical_lines = (0..=columns).map(|column| format!("M{} 0V{height}", column * CELL_SIDE));
    let horizontal_lines = (0..=rows).map(|row| format!("M0 {}H{width}", row * CELL_SIDE));
    let grid: String = vertical_lines.chain(horizontal_lines).collect();

    let mut html = format!("<div class=\"boards{}\">", if columns > MAX_SMALL_COLUMNS { " large" } else { "" });
    for BoardFigure { spots, title, lines } in figures {
        let title = escape(title);
        let _ = write!(
            html,
            "\n<figure><svg viewBox=\"{view_box}\" role=\"img\" aria-label=\"{title}\"><path d=\"{grid}\"/>"
        );
        for (cell, spot) in spots {
            let x = cell % columns * CELL_SIDE + CELL_SIDE / 2;
            let y = cell / columns * CELL_SIDE + CELL_SIDE / 2;
            let (class, text) = match spot {
                Spot::Stone { seat, text } => (format!("stone{seat}"), text.as_str()),
                Spot::Blunder { seat } => (format!("stone{seat} blunder"), "?"),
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
