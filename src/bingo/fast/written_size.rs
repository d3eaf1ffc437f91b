//! The size in which most cards of a deck are written. The fast path takes only cards of that size.

use crate::bingo::read::card::WrittenCard;
use crate::bingo::read::deck::DeckSchema;
use crate::input::SampleRecords;
use crate::text::commonest;

/// A list of two cells, such as `4,0`, may be one number.
const MIN_LIST_CELLS: usize = 3;
/// The usual size of a list is learnt from this many records.
const RECORDS_STUDIED: usize = 100;

/// How many cells a card has as it is written, and in which rows.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct WrittenSize {
    pub cells: usize,
    /// It is empty if the cells are not written in rows.
    pub row_lengths: Vec<usize>,
}

impl WrittenSize {
    /// The size of most cards in these columns. `None` if the fast path cannot read them.
    pub fn learn(schema: &DeckSchema, columns: &[usize], sample_records: &SampleRecords) -> Option<Self> {
        let &[column] = columns else { return Some(Self { cells: columns.len(), row_lengths: Vec::new() }) };
        let mut sizes = Vec::new();
        for record in sample_records.records().take(RECORDS_STUDIED) {
            let mut written = WrittenCard::default();
            if written.add_list(record.field(column), &schema.cell_kind).is_ok() {
                sizes.push(Self { cells: written.cells.len(), row_lengths: written.row_lengths });
            }
        }
        commonest(&sizes).filter(|size| size.cells >= MIN_LIST_CELLS)
    }
}
