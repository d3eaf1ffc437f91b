//! The fields that a subject wants from each row of a batch, and the space in which the kernels put them.

use super::codes::{CODES_PER_ROW, CellCodes, EMPTY_CODE, RowCodes};
use super::record_filter::RecordFilter;
use crate::input::formats::lines::{LOOKAHEAD, LineBatch};
use crate::input::layout::{Layout, is_from_path};
use crate::input::record::{FieldForm, Span};

/// What stands before each unescaped field. Kernels look back a few bytes, and must find no digit there.
const GAP: &str = "\n\n\n\n";

/// The columns that a subject reads. Those of the id are always found as text too.
#[derive(Default)]
pub struct WantedColumns {
    /// The columns whose place in the text is wanted.
    pub as_text: Vec<usize>,
    /// The columns whose codes are wanted, in the order that they get in a row's `RowCodes`.
    pub as_codes: Vec<usize>,
    /// The columns that are only used as text, so that in JSON they may as well hold a list, as of two players.
    pub may_be_lists: Vec<usize>,
    /// Whether the spaces round a table's unquoted cell mean nothing, and nor does the 0 of `07`. If they may mean
    /// something, a code keeps them, and a row with such spaces in a column that is wanted as text is not plain.
    pub ignores_padding: bool,
}

impl WantedColumns {
    /// The number of fields that a row needs to have all these columns.
    pub(super) fn min_width(&self) -> usize {
        self.all().max().map_or(0, |last| last + 1)
    }

    pub(super) fn all(&self) -> impl Iterator<Item = usize> {
        self.as_text.iter().chain(&self.as_codes).copied()
    }

    /// How many `RowCodes` a row has.
    pub(super) fn vectors_per_row(&self) -> usize {
        self.as_codes.len().div_ceil(CODES_PER_ROW)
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
    pub unescaped: UnescapedFields,
    /// It is empty if no codes are wanted.
    pub row_codes: Vec<RowCodes>,
    pub codes: CellCodes,
}

impl BatchFields {
    pub fn new(layout: &Layout, mut wanted: WantedColumns, list_column: Option<usize>) -> Self {
        let id_columns = layout.id.iter().copied().filter(|&column| !is_from_path(column));
        // A subject that names a column expects its text in the chunk. That leaves the list, if it is named only for
        // itself, and an id that is not compared with the next row's.
        let uses = |column: usize| wanted.all().filter(|&other| other == column).count();
        let mut may_be_unescaped: Vec<usize> = list_column.into_iter().filter(|&column| uses(column) == 1).collect();
        if !layout.grouped {
            may_be_unescaped.extend(id_columns.clone().filter(|&column| uses(column) == 0));
        }
        wanted.as_text.extend(id_columns);
        wanted.as_text.sort_unstable();
        wanted.as_text.dedup();
        Self {
            width: layout.columns.len(),
            record_filter: RecordFilter::new(layout),
            is_plain: [true; LineBatch::CAPACITY],
            spans: vec![Span::MISSING; layout.columns.len() * LineBatch::CAPACITY],
            unescaped: UnescapedFields { text: String::new(), columns: may_be_unescaped },
            row_codes: vec![[EMPTY_CODE; CODES_PER_ROW]; wanted.vectors_per_row() * LineBatch::CAPACITY],
            codes: CellCodes::new(wanted.ignores_padding),
            wanted,
        }
    }

    /// Looks up the codes of a row one by one, from its spans. None of those may be unescaped.
    #[inline(always)]
    pub fn fill_codes(&mut self, text: &str, row: usize) {
        if self.wanted.as_codes.is_empty() {
            return;
        }
        let spans = &self.spans[row * self.width..];
        let row_codes = self.row_codes[row * self.wanted.vectors_per_row()..].as_flattened_mut();
        for (code, &column) in row_codes.iter_mut().zip(&self.wanted.as_codes) {
            *code = self.codes.code_of(text, spans[column]);
        }
    }
}

/// The text of the batch's fields that had escapes, which is nowhere in the chunk.
pub struct UnescapedFields {
    pub text: String,
    /// The columns that may be here. An escape in another wanted column keeps its row from being plain.
    columns: Vec<usize>,
}

impl UnescapedFields {
    /// Adds a field of `column`, which `write` appends to the text. It is `None` if that column may not be here.
    pub fn add(&mut self, column: usize, write: impl FnOnce(&mut String)) -> Option<Span> {
        if !self.columns.contains(&column) {
            return None;
        }
        self.text.push_str(GAP);
        let start = self.text.len();
        write(&mut self.text);
        Some(Span::new(start, self.text.len(), FieldForm::Unescaped))
    }

    /// Adds the margin that kernels read after the last field.
    pub fn finish(&mut self) {
        if !self.text.is_empty() {
            self.text.extend(std::iter::repeat_n(GAP, LOOKAHEAD.div_ceil(GAP.len())));
        }
    }
}
