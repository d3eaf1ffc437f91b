//! The fields that have been found in the rows of a batch.

use super::codes::{Codes, EMPTY_CODE, RowCodes};
use crate::input::formats::lines::LineBatch;
use crate::input::layout::{FILE_COLUMN, Framing, Layout};
use crate::input::record::Span;
use crate::text::byte_set;

/// A line that starts so may be a comment, blank, or have a byte-order mark.
const OPENS_NO_RECORD: [bool; 256] = byte_set(b"#`/ \t\x0C\r\n\xEF");

/// The columns that a subject reads. Those of the id are always found as text.
#[derive(Default)]
pub struct WantedColumns {
    pub as_text: Vec<usize>,
    /// At most 32.
    pub as_codes: Vec<usize>,
    /// Whether spaces round a table's unquoted cell mean nothing, nor does the 0 of `07`. If they may, a
    /// code keeps them, and a row with such spaces in a text is not plain.
    pub is_tidy: bool,
}

pub struct Found {
    pub wanted: WantedColumns,
    pub width: usize,
    pub openings: Openings,
    pub is_plain: [bool; LineBatch::CAPACITY],
    /// A span for each column of each row. Only those that are wanted as text need be filled.
    pub spans: Vec<Span>,
    pub row_codes: Vec<RowCodes>,
    pub codes: Codes,
}

impl Found {
    pub fn new(layout: &Layout, mut wanted: WantedColumns) -> Self {
        wanted.as_text.extend(layout.id.iter().filter(|&&column| column != FILE_COLUMN));
        wanted.as_text.sort_unstable();
        wanted.as_text.dedup();
        Self {
            width: layout.columns.len(),
            openings: Openings::new(layout),
            is_plain: [true; LineBatch::CAPACITY],
            spans: vec![Span::MISSING; layout.columns.len() * LineBatch::CAPACITY],
            row_codes: vec![[EMPTY_CODE; 32]; if wanted.as_codes.is_empty() { 0 } else { LineBatch::CAPACITY }],
            codes: Codes::new(wanted.is_tidy),
            wanted,
        }
    }
}

/// Tells the lines that may be no record. Their first byte settles it for most.
pub struct Openings {
    header: Option<String>,
    doubtful: [bool; 256],
}

impl Openings {
    fn new(layout: &Layout) -> Self {
        let mut doubtful = OPENS_NO_RECORD;
        // A row that starts with an empty cell may have no others.
        let of_empty_cell =
            if let Framing::Table { delimiter } = layout.framing { [delimiter, b'"'] } else { [b',', b';'] };
        let of_header = layout.header.as_ref().and_then(|header| header.bytes().next());
        of_empty_cell.into_iter().chain(of_header).for_each(|byte| doubtful[usize::from(byte)] = true);
        Self { header: layout.header.clone(), doubtful }
    }

    #[inline(always)]
    pub fn is_doubtful(&self, first_byte: u8) -> bool {
        self.doubtful[usize::from(first_byte)]
    }

    /// Whether a line might be a comment, blank, or the header over again.
    #[inline(always)]
    pub fn may_be_no_record(&self, line: &[u8]) -> bool {
        line.first().is_none_or(|&first| OPENS_NO_RECORD[usize::from(first)])
            || self.header.as_ref().is_some_and(|header| header.as_bytes() == line)
    }
}
