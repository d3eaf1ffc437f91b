//! A position packed into a few words, for hashing, sorting and comparing.

use super::Rules;
use super::board::Seat;

const BITS_PER_CELL: usize = 2;
const CELLS_PER_WORD: usize = u64::BITS as usize / BITS_PER_CELL;

/// The words in a key that has room for the largest board.
pub const MAX_KEY_WORDS: usize = (Rules::MAX_SIDE * Rules::MAX_SIDE).div_ceil(CELLS_PER_WORD);

/// A position in `WORDS` words. Each cell has two bits: the lower for a stone of seat 0, and the upper for seat 1.
///
/// The size is a constant so that the millions of keys of a small board take one word each, and need no heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PositionKey<const WORDS: usize>([u64; WORDS]);

/// A stone on a board.
#[derive(Clone, Copy)]
pub struct Stone {
    pub player: Seat,
    pub cell: usize,
}

impl Stone {
    /// The stone that a key records in this bit of this word.
    #[inline(always)]
    fn at_bit(word: usize, bit: usize) -> Self {
        Self { player: bit % BITS_PER_CELL, cell: word * CELLS_PER_WORD + bit / BITS_PER_CELL }
    }
}

impl<const WORDS: usize> PositionKey<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);
    /// The cells of the largest board that fits.
    pub const MAX_CELLS: usize = WORDS * CELLS_PER_WORD;

    /// A copy with a stone put on an empty cell, or with that stone taken off again.
    #[inline]
    pub fn toggled(mut self, player: Seat, cell: usize) -> Self {
        // The remainder changes nothing, but spares a bounds check.
        self.0[cell / CELLS_PER_WORD % WORDS] ^= 1 << (cell % CELLS_PER_WORD * BITS_PER_CELL + player);
        self
    }

    /// The stones that only one of two positions has, in the order of their cells.
    #[inline]
    pub fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Stone> {
        self.0.iter().zip(&other.0).enumerate().flat_map(|(word, (ours, theirs))| {
            let mut changed = ours ^ theirs;
            std::iter::from_fn(move || {
                if changed == 0 {
                    return None;
                }
                let bit = changed.trailing_zeros() as usize;
                changed &= changed - 1;
                Some(Stone::at_bit(word, bit))
            })
        })
    }

    /// Calls `visit` with each of the `differences`, in plain loops for callers that need them all.
    #[inline(always)]
    pub fn visit_differences(self, other: Self, mut visit: impl FnMut(Stone)) {
        for (word, (ours, theirs)) in self.0.into_iter().zip(other.0).enumerate() {
            let mut changed = ours ^ theirs;
            while changed != 0 {
                visit(Stone::at_bit(word, changed.trailing_zeros() as usize));
                changed &= changed - 1;
            }
        }
    }

    /// Whose stone is on `cell`.
    pub fn owner(&self, cell: usize) -> Option<Seat> {
        let bits = (self.0[cell / CELLS_PER_WORD] >> (cell % CELLS_PER_WORD * BITS_PER_CELL)) & 0b11;
        // The bits are 0 for an empty cell, and otherwise one more than the seat.
        (bits as Seat).checked_sub(1)
    }
}
