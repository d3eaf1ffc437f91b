//! Cards to print: a page of sheets, each with as many whole cards as suit it.
//!
//! The page has no script, so the size of each cell's text is worked out here, from a generous guess at the
//! widths of its letters.

use std::fmt::Write;

use unicode_width::UnicodeWidthChar;

use super::markup::escape;

// In millimetres, as cards.css has them.
const SHEET_WIDTH: f64 = 184.0;
const SHEET_HEIGHT: f64 = 250.0;
const CARD_GAP: f64 = 4.0;
const CARD_HEADER: f64 = 6.0;
const CARD_FRAME: f64 = 1.0;
/// What the borders and the padding take from a cell.
const CELL_MARGIN: f64 = 2.0;
const LINE_HEIGHT: f64 = 1.15;
/// A word is broken across lines rather than set smaller than this.
const MIN_UNBROKEN_SIZE: f64 = 2.4;
// Text is shrunk by this factor until it fits. If none of the sizes that are tried fits, it gets the last resort.
const SHRINK_FACTOR: f64 = 0.94;
const MAX_SIZES_TRIED: usize = 80;
const LAST_RESORT_SIZE: f64 = 0.1;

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

/// The page up to its first card.
pub fn start_of_cards(title: &str) -> String {
    let title = escape(title);
    let style = include_str!("cards.css");
    format!(
        "<!doctype html>\n<html>\n<head>\n<meta charset=\"utf-8\">\n<title>{title}</title>\n<style>\n{style}</style>\n</head>\n<body>\n<section>\n"
    )
}

pub const NEXT_SHEET: &str = "</section>\n<section>\n";
pub const END_OF_CARDS: &str = "</section>\n</body>\n</html>\n";

impl CardLayout {
    fn rows_with_heading(&self) -> usize {
        if self.heading.is_empty() { self.rows } else { self.rows + 1 }
    }

    fn cell_width(&self) -> f64 {
        card_length(SHEET_WIDTH, self.across) / self.columns as f64
    }

    /// A cell is square, unless the card is too short for that.
    fn cell_height(&self) -> f64 {
        let grid_height = card_length(SHEET_HEIGHT, self.down) - CARD_HEADER - CARD_FRAME;
        (grid_height / self.rows_with_heading() as f64).min(self.cell_width())
    }

    /// The cells of a card, row by row. An empty one is a blank.
    pub fn grid(&self, cells: impl Iterator<Item = impl AsRef<str>>) -> String {
        let width = self.cell_width();
        let height = self.cell_height();
        let columns = self.columns;
        let rows = self.rows_with_heading();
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

    /// A whole card, around a grid from [`Self::grid`]. `note` is such as its buyer's name, and may be empty.
    pub fn card(&self, title: &str, note: &str, id: &str, grid: &str) -> String {
        let width = self.cell_width() * self.columns as f64;
        let title = escape(title);
        let note = if note.is_empty() { String::new() } else { format!("<span dir=\"auto\">{}</span>", escape(note)) };
        let id = escape(id);
        format!(
            "<article style=\"width:{width:.2}mm\"><header><span>{title}</span>{note}<b>{id}</b></header>{grid}</article>\n"
        )
    }
}

/// The length of each of this many `cards`, which share a sheet's length with gaps between them.
fn card_length(sheet_length: f64, cards: usize) -> f64 {
    (sheet_length + CARD_GAP) / cards as f64 - CARD_GAP
}

/// A generous guess at a character's width, in units of the text's size.
fn width_of(character: char) -> f64 {
    match character {
        ' ' | 'i' | 'j' | 'l' | 'f' | 't' | 'r' | 'I' | '.' | ',' | '\'' | '!' | '-' => 0.42,
        'm' | 'w' | 'M' | 'W' | '@' | '%' => 1.02,
        'a'..='z' | '0'..='9' => 0.64,
        ' '..='~' => 0.84,
        _ => match character.width() {
            Some(0) => 0.0,
            Some(1) => 0.9,
            _ => 1.3,
        },
    }
}

/// The largest size at which `text` fits a cell.
fn text_size(text: &str, width: f64, height: f64, largest: f64) -> f64 {
    let word_widths: Vec<f64> = text.split_whitespace().map(|word| word.chars().map(width_of).sum()).collect();
    // Chinese and Japanese have no spaces, and are broken anywhere.
    let may_break = text.contains(|character: char| character.width() == Some(2));
    let fits = |size: f64| {
        let line_width = width / size;
        let words_fit = word_widths.iter().all(|&word| word <= line_width);
        lines_taken(&word_widths, line_width) * size * LINE_HEIGHT <= height
            && (words_fit || may_break || size <= MIN_UNBROKEN_SIZE)
    };
    let mut size = largest;
    for _ in 0..MAX_SIZES_TRIED {
        if fits(size) {
            return size;
        }
        size *= SHRINK_FACTOR;
    }
    LAST_RESORT_SIZE
}

/// How many lines words of these widths take. All widths are in units of the text's size.
fn lines_taken(word_widths: &[f64], line_width: f64) -> f64 {
    let mut lines = 0.0;
    // As if a line were full already, so that the first word starts one.
    let mut used = f64::INFINITY;
    for &word in word_widths {
        used += width_of(' ') + word;
        if used > line_width {
            // A word that is broken may leave most of a letter's width unused at the end of each line.
            lines += if word <= line_width { 1.0 } else { (word / (line_width - 1.0).max(0.5)).ceil() };
            used = word;
        }
    }
    lines
}
