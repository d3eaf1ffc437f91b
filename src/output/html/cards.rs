//! Cards to print: a page of sheets, each with as many whole cards as suit it.
//!
//! The page has no script, so the size of each cell's text is worked out here, from a generous guess at the
//! widths of its letters.

use std::fmt::Write;

use unicode_width::UnicodeWidthChar;

use super::markup::escape;

// In millimetres, as cards.css has them.
const SHEET: (f64, f64) = (184.0, 250.0);
const GAP: f64 = 4.0;
const HEADER: f64 = 6.0;
/// What the borders and the padding take from a cell.
const CELL_MARGIN: f64 = 2.0;
const LINE_HEIGHT: f64 = 1.15;
/// A word is broken across lines rather than set smaller than this.
const SMALLEST_UNBROKEN: f64 = 2.4;

/// How the cards of one deck are laid out.
#[derive(Clone, Copy, PartialEq)]
pub struct CardLayout {
    pub columns: usize,
    pub rows: usize,
    /// How many cards go across a sheet, and how many down it.
    pub across: usize,
    pub down: usize,
    /// A letter above each column, or nothing.
    pub heading: &'static str,
    /// The size of the largest text, in millimetres.
    pub largest_text: f64,
}

pub fn start_of_cards(title: &str) -> String {
    let (title, style) = (escape(title), include_str!("cards.css"));
    format!(
        "<!doctype html>\n<html>\n<head>\n<meta charset=\"utf-8\">\n<title>{title}</title>\n<style>\n{style}</style>\n</head>\n<body>\n<section>\n"
    )
}

pub const NEXT_SHEET: &str = "</section>\n<section>\n";
pub const END_OF_CARDS: &str = "</section>\n</body>\n</html>\n";

impl CardLayout {
    fn all_rows(&self) -> usize {
        self.rows + usize::from(!self.heading.is_empty())
    }

    fn cell_size(&self) -> (f64, f64) {
        let share = |length: f64, cards: usize| (length + GAP) / cards as f64 - GAP;
        let width = share(SHEET.0, self.across) / self.columns as f64;
        // One millimetre is for the card's frame.
        (width, ((share(SHEET.1, self.down) - HEADER - 1.0) / self.all_rows() as f64).min(width))
    }

    /// The cells of a card, row by row. An empty one is a blank.
    pub fn grid(&self, cells: impl Iterator<Item = impl AsRef<str>>) -> String {
        let ((width, height), columns, rows) = (self.cell_size(), self.columns, self.all_rows());
        let mut html = format!(
            "<div class=\"grid\" style=\"width:{:.2}mm;grid-template:repeat({rows},{height:.2}mm)/repeat({columns},minmax(0,1fr))\">",
            width * columns as f64
        );
        html.extend(self.heading.chars().map(|letter| format!("<b>{letter}</b>")));
        for text in cells {
            let _ = match text.as_ref() {
                "" => write!(html, "<div class=\"blank\"></div>"),
                text => {
                    let size = text_size(text, width - CELL_MARGIN, height - CELL_MARGIN, self.largest_text);
                    write!(html, "<div dir=\"auto\" style=\"font-size:{size:.2}mm\">{}</div>", escape(text))
                }
            };
        }
        html + "</div>"
    }

    pub fn card(&self, title: &str, id: &str, grid: &str) -> String {
        let (width, title, id) = (self.cell_size().0 * self.columns as f64, escape(title), escape(id));
        format!(
            "<article style=\"width:{width:.2}mm\"><header><span>{title}</span><b>{id}</b></header>{grid}</article>\n"
        )
    }
}

/// In units of the text's size.
fn width_of(character: char) -> f64 {
    match character {
        ' ' | 'i' | 'j' | 'l' | 'f' | 't' | 'r' | 'I' | '.' | ',' | '\'' | '!' | '-' => 0.42,
        'm' | 'w' | 'M' | 'W' | '@' | '%' => 1.02,
        'a'..='z' | '0'..='9' => 0.64,
        ' '..='~' => 0.84,
        _ => [0.0, 0.9, 1.3][character.width().unwrap_or(2).min(2)],
    }
}

/// The largest size at which `text` fits a cell.
fn text_size(text: &str, width: f64, height: f64, largest: f64) -> f64 {
    let words: Vec<f64> = text.split_whitespace().map(|word| word.chars().map(width_of).sum()).collect();
    // Chinese and Japanese have no spaces, and are broken anywhere.
    let may_break = text.contains(|character: char| character.width() == Some(2));
    let fits = |&size: &f64| {
        let (room, mut lines, mut used) = (width / size, 0.0, f64::INFINITY);
        for &word in &words {
            used += width_of(' ') + word;
            if used > room {
                // A word that is broken may leave most of a letter's room at the end of each line.
                let taken = if word <= room { 1.0 } else { (word / (room - 1.0).max(0.5)).ceil() };
                (lines, used) = (lines + taken, word);
            }
        }
        lines * size * LINE_HEIGHT <= height
            && (may_break || size <= SMALLEST_UNBROKEN || words.iter().all(|&word| word <= room))
    };
    std::iter::successors(Some(largest), |size| Some(size * 0.94)).take(80).find(fits).unwrap_or(0.1)
}
