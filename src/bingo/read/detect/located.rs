//! What the search for a deck's cells works with, and what it finds.

use crate::bingo::read::card::{CardLocation, CellKind, CellOrder};
use crate::bingo::read::deck::DeckOptions;
use crate::bingo::shape::{STANDARD_CELLS, STANDARD_NUMBERS, TICKET_CELLS, TICKET_NUMBERS};
use crate::input::SampleRecords;

/// The cells of a 2x2 card. Fewer numbers are not taken for a card.
pub const MIN_NUMBERS_ON_A_CARD: usize = 4;
/// The cells of a 3x3 card. Fewer words are a card only if a flag says so.
pub const MIN_WORDS_ON_A_CARD: usize = 9;
/// How many cells the standard cards are written with, with their gaps and without.
pub const USUAL_CELL_COUNTS: [usize; 4] = [TICKET_CELLS, STANDARD_CELLS, STANDARD_NUMBERS, TICKET_NUMBERS];

/// One layout of a deck, which is searched for one kind of cell.
#[derive(Clone, Copy)]
pub struct CellSearch<'a> {
    pub sample_records: &'a SampleRecords<'a>,
    pub options: &'a DeckOptions,
    pub cell_kind: &'a CellKind,
}

impl CellSearch<'_> {
    pub fn is_for_words(self) -> bool {
        self.cell_kind.is_words()
    }

    /// Whether most records have a field in this column that passes a test.
    pub fn most_fields(self, column: usize, test: impl Fn(&str) -> bool) -> bool {
        self.sample_records.share(|row| test(row.field(column))) > 0.5
    }
}

/// Where the cells of a deck's cards are.
#[derive(Clone)]
pub struct LocatedCells {
    pub location: CardLocation,
    /// The order of the cells, if the location shows it.
    pub order: Option<CellOrder>,
}
