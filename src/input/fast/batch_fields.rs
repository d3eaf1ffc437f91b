//! The fields that a subject wants from each row of a batch, and the space in which the kernels put them.

use super::codes::{CODES_PER_ROW, CellCodes, EMPTY_CODE, RowCodes};
use super::record_filter::RecordFilter;
use crate::input::formats::lines::LineBatch;
use crate::input::layout::{FILE_COLUMN, Layout};
use crate::input::record::Span;

/// The columns that a subject reads. Those of the id are always found as text too.
#[derive(Default)]
pub struct WantedColumns {
    /// The columns whose place in the text is wanted.
    pub as_text: Vec<usize>,
    /// The columns whose codes are wanted, in the order that they get in `RowCodes`. There are at most 32.
    pub as_codes: Vec<usize>,
    /// Whether the spaces round a table's unquoted cell mean nothing, and nor does the 0 of `07`. If they may mean
    /// something, a code keeps them, and a row with such spaces in a column that is wanted as text is not plain.
    pub ignores_padding: bool,
}

impl WantedColumns {
    /// The number of fields that a row needs to have all these columns.
    pub(super) fn min_width(&self) -> usize {
        self.as_text.iter().chain(&self.as_codes).max().map_or(0, |last| last + 1)
    }
}

/// What has been found in the rows of a batch.
pub struct BatchFields {
    pub wanted: WantedColumns,
    /// The number of columns in the layout.
    pub width: usize,
    pub record_filter: RecordFilter,
    /// Whether each row is plain. Once rows have been grouped, it says that of each record instead.
    pub is_plain: [bool; LineBatch::CAPACITY],
    /// `width` spans for each row. Only those that are wanted as text need be filled.
    pub spans: Vec<Span>,
    /// It is empty if no codes are wanted.
    pub row_codes: Vec<RowCodes>,
    pub codes: CellCodes,
}

impl BatchFields {
    pub fn new(layout: &Layout, mut wanted: WantedColumns) -> Self {
        wanted.as_text.extend(layout.id.iter().filter(|&&column| column != FILE_COLUMN));
        wanted.as_text.sort_unstable();
        wanted.as_text.dedup();
        let rows_with_codes = if wanted.as_codes.is_empty() { 0 } else { LineBatch::CAPACITY };
        Self {
            width: layout.columns.len(),
            record_filter: RecordFilter::new(layout),
            is_plain: [true; LineBatch::CAPACITY],
            spans: vec![Span::MISSING; layout.columns.len() * LineBatch::CAPACITY],
            row_codes: vec![[EMPTY_CODE; CODES_PER_ROW]; rows_with_codes],
            codes: CellCodes::new(wanted.ignores_padding),
            wanted,
        }
    }
}
