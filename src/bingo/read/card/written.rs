//! Collects a card's cells in the order in which the deck writes them, before they are put in their places.

use super::flaw::Flaw;
use super::numbers::{NumberListParser, parse_cell};
use super::words::{WordFormat, WordListParser, is_bracketed_list};
use crate::bingo::cell::Cell;
use crate::bingo::shape::Shape;
use crate::bingo::words::CardWords;
use crate::input::{Record, Tree};

/// What the cells of a deck hold.
#[derive(Clone)]
pub enum CellKind {
    Numbers,
    Words(WordFormat),
}

impl CellKind {
    #[inline]
    pub fn is_words(&self) -> bool {
        matches!(self, Self::Words(_))
    }

    /// Whether a field can be one cell.
    pub fn is_one_cell(&self, field: &str) -> bool {
        if self.is_words() { !is_bracketed_list(field) } else { parse_cell(field).is_some() }
    }

    /// The number of cells in a list, or 0 if it cannot be read.
    pub fn count_cells(&self, list: &str) -> usize {
        let mut written = WrittenCard::default();
        if written.add_list(list, self).is_ok() { written.cells.len() } else { 0 }
    }
}

/// What is known of a deck's cards while their text is read.
#[derive(Clone, Copy)]
pub struct CardFormat<'a> {
    /// `None` while the shape is being detected. Only a known height can split cards that are stacked with no gap.
    pub shape: Option<Shape>,
    pub cell_kind: &'a CellKind,
}

impl CardFormat<'_> {
    #[inline]
    pub fn is_ticket(self) -> bool {
        self.shape == Some(Shape::Ticket)
    }

    /// The height of a card, if it is known and `rows` is a whole number of cards.
    #[inline]
    pub fn height_dividing(self, rows: usize) -> Option<usize> {
        self.shape.map(Shape::height).filter(|&height| rows.is_multiple_of(height))
    }
}

/// Takes each card of a record: the part of the record that it stands in, its caption, and its cells.
pub type WrittenCardVisitor<'a> = dyn FnMut(&Record, Option<&str>, Result<&mut WrittenCard, Flaw>) + 'a;

/// The cells of one card as they are written. Its buffers are used again for the next card.
#[derive(Default)]
pub struct WrittenCard {
    pub cells: Vec<Cell>,
    /// The number of cells in each row. It is empty if the cells came as one list.
    pub row_lengths: Vec<usize>,
    /// What the cells stand for, in a deck of words.
    pub words: CardWords,
    /// Scratch space for parsing a list, and a list in a string within it.
    trees: [Tree; 2],
}

impl WrittenCard {
    #[inline]
    pub fn clear(&mut self) {
        self.cells.clear();
        self.row_lengths.clear();
        self.words.clear();
    }

    /// Parses a field that is one cell, and does not add it to `cells`. `None` if it is anything else.
    #[inline]
    pub fn parse_cell(&mut self, field: &str, cell_kind: &CellKind) -> Option<Cell> {
        match cell_kind {
            CellKind::Numbers => parse_cell(field),
            CellKind::Words(_) if is_bracketed_list(field) => None,
            CellKind::Words(format) => Some(format.parse_cell(field, &mut self.words)),
        }
    }

    /// Adds a list such as `1 2 FREE`, `["a", "b", null]` or `[[1, 2], [3, 4]]`. Each inner list is a row.
    #[inline]
    pub fn add_list(&mut self, text: &str, cell_kind: &CellKind) -> Result<(), Flaw> {
        let Self { cells, row_lengths, words, trees } = self;
        match cell_kind {
            CellKind::Numbers => NumberListParser { cells, row_lengths }.add_text(text, trees),
            CellKind::Words(format) => WordListParser { format, cells, row_lengths, words }.add_text(text),
        }
    }

    /// Adds the cells of a list, and notes no rows, whatever inner lists it has.
    #[inline]
    pub fn add_cells(&mut self, text: &str, cell_kind: &CellKind) -> Result<(), Flaw> {
        let rows_before = self.row_lengths.len();
        self.add_list(text, cell_kind)?;
        self.row_lengths.truncate(rows_before);
        Ok(())
    }

    /// Adds a list as one row.
    pub fn add_row(&mut self, text: &str, cell_kind: &CellKind) -> Result<(), Flaw> {
        let row_start = self.cells.len();
        self.add_cells(text, cell_kind)?;
        self.end_row(row_start);
        Ok(())
    }

    /// Notes that the cells from `row_start` on are one row.
    #[inline]
    pub fn end_row(&mut self, row_start: usize) {
        self.row_lengths.push(self.cells.len() - row_start);
    }
}
