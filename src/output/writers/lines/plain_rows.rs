//! Writing *plain* rows: those with only small integers, and short text that needs no quoting or escaping.
//!
//! The lengths of values vary from row to row, so a branch on a length is often mispredicted. Here every piece is
//! copied at a fixed length, and then counted at its true one. The next piece overwrites the excess, shown as dots:
//!
//! ```text
//! 17......          the ordinal, copied as 8 bytes
//! 17,.........      what opens the next cell, copied as 32
//! 17,Draw.........  its text, copied as 32
//! ```
//!
//! The text of all the rows is searched once for bytes that need escaping, so only the ends of each cell are looked at
//! here. A row that turns out not to be plain is left to the general way.

use super::digits::{self, Digits, SHORT_LIMIT};
use super::syntax::{LineSyntax, PlainPunctuation};
use crate::output::row::StoredCell;
use crate::output::rows::Rows;
use crate::output::writers::buffer::ByteBuffer;

/// The length at which text and punctuation are copied, and so the most that they can have.
const PIECE_BYTES: usize = 32;
/// The most that a cell can take: its opening, its value, and two quotes.
const MAX_CELL_BYTES: usize = 2 * PIECE_BYTES + 2;
/// Space is reserved for this many rows at a time, each at its greatest length.
const ROWS_AT_ONCE: usize = 256;

/// Some punctuation, padded to the length at which it is copied.
#[derive(Clone, Copy)]
struct PaddedPiece {
    bytes: [u8; PIECE_BYTES],
    length: usize,
}

impl PaddedPiece {
    /// `None` if `text` is too long.
    fn new(text: &[u8]) -> Option<Self> {
        let mut bytes = [0; PIECE_BYTES];
        bytes.get_mut(..text.len())?.copy_from_slice(text);
        Some(Self { bytes, length: text.len() })
    }
}

/// Writes the plain rows of one chunk.
pub struct PlainRowWriter {
    /// What goes before each column's value.
    openings: Vec<PaddedPiece>,
    empty: PaddedPiece,
    row_end: PaddedPiece,
    punctuation: PlainPunctuation,
}

impl PlainRowWriter {
    /// `None` if some text of the full `rows` may need escaping, or if the punctuation is too long.
    pub fn new(syntax: &impl LineSyntax, rows: &Rows) -> Option<Self> {
        let punctuation = syntax.plain_punctuation(rows.full_text())?;
        if rows.headings().is_empty() {
            return None;
        }
        let opening = |column: usize| {
            let mut opening = ByteBuffer::default();
            syntax.open_cell(column, &mut opening);
            PaddedPiece::new(opening.as_slice())
        };
        Some(Self {
            openings: (0..rows.headings().len()).map(opening).collect::<Option<_>>()?,
            empty: PaddedPiece::new(punctuation.empty.as_bytes())?,
            row_end: PaddedPiece::new(punctuation.row_end.as_bytes())?,
            punctuation,
        })
    }

    /// Writes the rows of `cells`, which point into `text`, up to the first that is not plain. Returns their number.
    pub fn write(&self, cells: &[StoredCell], text: &[u8], first_ordinal: u64, out: &mut ByteBuffer) -> usize {
        let width = self.openings.len();
        let mut written = 0;
        for batch in cells.chunks(width * ROWS_AT_ONCE) {
            // The end of each row counts as one more cell.
            let spare = out.spare((batch.len() + ROWS_AT_ONCE) * MAX_CELL_BYTES);
            let mut length = 0;
            for row in batch.chunks_exact(width) {
                let Some(end) = self.write_row(row, text, first_ordinal + written as u64, spare, length) else {
                    out.length += length;
                    return written;
                };
                length = end;
                written += 1;
            }
            out.length += length;
        }
        written
    }

    /// Writes a row into `spare` at `at`, and returns where it ends. `None` if it is not plain.
    #[inline(always)]
    fn write_row(
        &self,
        row: &[StoredCell],
        text: &[u8],
        ordinal: u64,
        spare: &mut [u8],
        mut at: usize,
    ) -> Option<usize> {
        for (cell, opening) in row.iter().zip(&self.openings) {
            // The array's known size and the `min`, which changes nothing, let the compiler drop bounds checks.
            let for_cell: &mut [u8; MAX_CELL_BYTES + 1] = spare[at..].first_chunk_mut()?;
            for_cell[..PIECE_BYTES].copy_from_slice(&opening.bytes);
            let opening_length = opening.length.min(PIECE_BYTES);
            at += opening_length + self.write_value(cell, text, ordinal, &mut for_cell[opening_length..])?;
        }
        spare[at..at + PIECE_BYTES].copy_from_slice(&self.row_end.bytes);
        Some(at + self.row_end.length)
    }

    /// Returns the length of the value, or `None` if it is not plain.
    #[inline(always)]
    fn write_value(&self, cell: &StoredCell, text: &[u8], ordinal: u64, to: &mut [u8]) -> Option<usize> {
        match *cell {
            StoredCell::Integer(number @ ..1000) => Some(write_digits(digits::tiny(number as usize), to)),
            StoredCell::Integer(number @ ..SHORT_LIMIT) => Some(write_digits(digits::short(number as u32), to)),
            StoredCell::RecordName if ordinal < SHORT_LIMIT => Some(write_digits(digits::short(ordinal as u32), to)),
            StoredCell::Empty => {
                to[..PIECE_BYTES].copy_from_slice(&self.empty.bytes);
                Some(self.empty.length)
            }
            // The chunk's last few texts have no whole piece to copy, and so count as not plain.
            StoredCell::Text { start, length } => self.write_text(text[start..].first_chunk()?, length as usize, to),
            _ => None,
        }
    }

    /// Writes the first `length` bytes of `text` and any quotes. Returns their length, or `None` if it is not plain.
    #[inline(always)]
    fn write_text(&self, text: &[u8; PIECE_BYTES], length: usize, to: &mut [u8]) -> Option<usize> {
        let PlainPunctuation { quote, special_first_bytes, empty_text_is_plain, .. } = self.punctuation;
        // `|` and `&` join all these tests into one branch.
        let last_byte = text[length.wrapping_sub(1) % PIECE_BYTES];
        let has_special_end = special_first_bytes[usize::from(text[0])] | (last_byte == b' ');
        if (length > PIECE_BYTES) | (has_special_end & (length > 0)) | (!empty_text_is_plain & (length == 0)) {
            return None;
        }
        let Some(quote) = quote else {
            to[..PIECE_BYTES].copy_from_slice(text);
            return Some(length);
        };
        to[1..=PIECE_BYTES].copy_from_slice(text);
        to[0] = quote;
        to[length + 1] = quote;
        Some(length + 2)
    }
}

/// Returns how many digits there are.
#[inline(always)]
fn write_digits(digits: Digits, to: &mut [u8]) -> usize {
    to[..8].copy_from_slice(&digits.bytes);
    digits.length
}
