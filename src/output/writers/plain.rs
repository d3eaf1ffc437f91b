//! The quick way to write the usual row: small integers, and short text that needs no quoting or escaping.
//!
//! Every piece is copied at a fixed length and then counted at its true one, so that the lengths of
//! the values cause no branch. A row with anything else is left to its format's own `Syntax`.

use super::digits::{self, SHORT};
use super::writer::Bytes;
use crate::output::rows::Cell;

const PIECE: usize = 32;
/// Room for a cell: its opening, its value, and two quotes.
const CELL_ROOM: usize = 2 * PIECE + 2;
const ROWS_AT_ONCE: usize = 256;

pub struct Punctuation {
    pub empty: &'static str,
    /// What stands on either side of text, if anything.
    pub quote: Option<u8>,
    pub row_end: &'static str,
    /// Text that starts with one of these bytes, or ends with a space, needs care.
    pub careful_first: &'static [bool; 256],
    /// Whether an empty text is written as its quotes alone.
    pub takes_empty_text: bool,
}

#[derive(Clone, Copy)]
struct Piece([u8; PIECE], usize);

impl Piece {
    fn new(text: &[u8]) -> Option<Self> {
        let mut padded = [0; PIECE];
        padded.get_mut(..text.len())?.copy_from_slice(text);
        Some(Self(padded, text.len()))
    }
}

pub struct PlainRows {
    openings: Vec<Piece>,
    empty: Piece,
    row_end: Piece,
    punctuation: Punctuation,
}

impl PlainRows {
    /// `open_cell` writes what goes before a column's value. `None` if that is too long.
    pub fn new(punctuation: Punctuation, columns: usize, open_cell: impl Fn(usize, &mut Bytes)) -> Option<Self> {
        let opening = |index: usize| {
            let mut opening = Bytes::default();
            open_cell(index, &mut opening);
            Piece::new(opening.as_slice())
        };
        Some(Self {
            openings: (0..columns).map(opening).collect::<Option<_>>().filter(|_| columns > 0)?,
            empty: Piece::new(punctuation.empty.as_bytes())?,
            row_end: Piece::new(punctuation.row_end.as_bytes())?,
            punctuation,
        })
    }

    /// Writes the rows of `cells` up to the first that is not plain, and returns their number.
    pub fn write(&self, cells: &[Cell], text: &[u8], first_ordinal: u64, out: &mut Bytes) -> usize {
        let (width, mut written) = (self.openings.len(), 0);
        for batch in cells.chunks(width * ROWS_AT_ONCE) {
            let (room, mut length) = (out.room((batch.len() + ROWS_AT_ONCE) * CELL_ROOM), 0);
            let is_whole = batch.chunks_exact(width).all(|row| {
                let Some(end) = self.write_row(row, text, first_ordinal + written as u64, room, length) else {
                    return false;
                };
                (length, written) = (end, written + 1);
                true
            });
            out.length += length;
            if !is_whole {
                break;
            }
        }
        written
    }

    /// Writes a row at `at`, and returns where it ends.
    #[inline(always)]
    fn write_row(&self, row: &[Cell], text: &[u8], ordinal: u64, room: &mut [u8], mut at: usize) -> Option<usize> {
        for (cell, opening) in row.iter().zip(&self.openings) {
            let room: &mut [u8; CELL_ROOM + 1] = room[at..].first_chunk_mut()?;
            room[..PIECE].copy_from_slice(&opening.0);
            let opened = opening.1.min(PIECE);
            let room = &mut room[opened..];
            let mut put_digits = |(digits, length): ([u8; 8], usize)| {
                room[..8].copy_from_slice(&digits);
                length
            };
            at += opened
                + match *cell {
                    Cell::Integer(number @ ..1000) => put_digits(digits::tiny(number as usize)),
                    Cell::Integer(number @ ..SHORT) => put_digits(digits::short(number as u32)),
                    Cell::Ordinal if ordinal < SHORT => put_digits(digits::short(ordinal as u32)),
                    Cell::Empty => {
                        room[..PIECE].copy_from_slice(&self.empty.0);
                        self.empty.1
                    }
                    Cell::Text { start, length } => {
                        self.put_text(text[start..].first_chunk()?, length as usize, room)?
                    }
                    _ => return None,
                };
        }
        room[at..at + PIECE].copy_from_slice(&self.row_end.0);
        Some(at + self.row_end.1)
    }

    #[inline(always)]
    fn put_text(&self, text: &[u8; PIECE], length: usize, room: &mut [u8]) -> Option<usize> {
        let Punctuation { quote, careful_first, takes_empty_text, .. } = self.punctuation;
        let has_careful_end = careful_first[usize::from(text[0])] | (text[length.wrapping_sub(1) % PIECE] == b' ');
        if (length > PIECE) | (has_careful_end & (length > 0)) | (!takes_empty_text & (length == 0)) {
            return None;
        }
        let Some(quote) = quote else {
            room[..PIECE].copy_from_slice(text);
            return Some(length);
        };
        room[1..=PIECE].copy_from_slice(text);
        (room[0], room[length + 1]) = (quote, quote);
        Some(length + 2)
    }
}
