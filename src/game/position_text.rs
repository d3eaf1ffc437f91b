//! A position on one line, such as `XOX/.O./X..`, which is kept up to date as stones are put on the board.
//!
//! A move changes one byte of the text, so no ply needs a scan of the board. The canonical position is the turn or
//! reflection whose text sorts first. For that there is a text for each symmetry, and a move changes a byte of each.

use std::iter;

use super::board::Seat;
use super::position::MARKS;
use super::{Rules, drawing};

/// The texts of one position.
pub struct PositionTexts {
    /// The text of the empty board.
    empty: String,
    /// For each symmetry, with the identity first: where each cell's byte is in `texts`.
    offsets: Vec<Vec<u16>>,
    /// A text for each symmetry that is kept up to date, one after another.
    texts: Vec<u8>,
    /// How many texts those are.
    count: usize,
}

impl PositionTexts {
    pub fn new(rules: Rules) -> Self {
        let mut empty = String::new();
        drawing::write_cells(iter::repeat_n(None, rules.cell_count()), rules.width(), &mut empty);
        let mut offsets = rules.symmetries();
        for (symmetry, images) in offsets.iter_mut().enumerate() {
            for image in images {
                // Each row before the cell's own is followed by a slash.
                *image += *image / rules.width() as u16 + (symmetry * empty.len()) as u16;
            }
        }
        Self { empty, offsets, texts: Vec::new(), count: 0 }
    }

    /// Empties the board. [`Self::canonical`] may be called only if `with_canonical` is true.
    #[inline]
    pub fn restart(&mut self, with_canonical: bool) {
        self.count = if with_canonical { self.offsets.len() } else { 1 };
        self.texts.clear();
        for _ in 0..self.count {
            self.texts.extend_from_slice(self.empty.as_bytes());
        }
    }

    #[inline]
    pub fn put(&mut self, player: Seat, cell: u16) {
        for offsets in &self.offsets[..self.count] {
            self.texts[usize::from(offsets[usize::from(cell)])] = MARKS[player] as u8;
        }
    }

    /// The position as it is on the board.
    #[inline]
    pub fn as_played(&self) -> &str {
        as_text(&self.texts[..self.empty.len()])
    }

    /// The position in that turn or reflection of the board whose text sorts first.
    #[inline]
    pub fn canonical(&self) -> &str {
        as_text(self.texts.chunks_exact(self.empty.len()).min().unwrap_or_default())
    }
}

#[inline]
fn as_text(bytes: &[u8]) -> &str {
    simdutf8::basic::from_utf8(bytes).expect("marks are ASCII")
}
