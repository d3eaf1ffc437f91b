//! A position as two words. Each column is a byte, with the bottom row in its lowest bit:
//!
//! ```text
//!  7 15 23 31 39 47 55     The top bit of a byte is always empty, so no line wraps round an edge.
//!  .  .  .  .  .  .  .     A shift by 1 moves up, by 8 right, and by 7 or 9 along a diagonal.
//!  1  9 17 25 33 41 49     Swapping the bytes mirrors the board.
//!  0  8 16 24 32 40 48
//! ```

use std::ops::{BitAnd, BitOr, Shl, Shr};

use fearless_simd::{Simd, u64x8};

pub const COLUMN_BITS: u32 = 8;
pub const MAX_COLUMNS: usize = 8;
pub const MAX_ROWS: usize = 7;
const ACROSS: [u32; 3] = [COLUMN_BITS, COLUMN_BITS - 1, COLUMN_BITS + 1];
const EVERY_COLUMN: u64 = 0x0101_0101_0101_0101;
const ABOVE_THE_BOARD: u64 = EVERY_COLUMN << MAX_ROWS;
pub const COLUMNS: [u64; MAX_COLUMNS] =
    [0xFF, 0xFF << 8, 0xFF << 16, 0xFF << 24, 0xFF << 32, 0xFF << 40, 0xFF << 48, 0xFF << 56];

/// One set of cells, or a vector with a set in each lane.
pub trait Cells:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + Shl<u32, Output = Self> + Shr<u32, Output = Self>
{
}

impl<T: Copy + BitAnd<Output = T> + BitOr<Output = T> + Shl<u32, Output = T> + Shr<u32, Output = T>> Cells for T {}

/// The cells, on the board or not, that would give `stones` four in a row.
#[inline(always)]
pub fn completing<T: Cells>(stones: T) -> T {
    let mut cells = (stones << 1) & (stones << 2) & (stones << 3);
    for step in ACROSS {
        let (before, after) = (stones << step, stones >> step);
        let (two_before, two_after) = (before & (before << step), after & (after >> step));
        cells =
            cells | (two_before & ((stones << (3 * step)) | after)) | (two_after & ((stones >> (3 * step)) | before));
    }
    cells
}

/// Not empty if `stones` have four in a row.
#[inline(always)]
pub fn fours<T: Cells>(stones: T) -> T {
    four_along(stones, 1)
        | four_along(stones, ACROSS[0])
        | four_along(stones, ACROSS[1])
        | four_along(stones, ACROSS[2])
}

#[inline(always)]
fn four_along<T: Cells>(stones: T, step: u32) -> T {
    let pairs = stones & (stones >> step);
    pairs & (pairs >> (2 * step))
}

/// In each column, the cells below the lowest of `cells`, or all if it has none. `bottom` is the bottom row.
#[inline(always)]
pub fn below_lowest<S: Simd>(cells: u64x8<S>, bottom: u64) -> u64x8<S> {
    ((cells | ABOVE_THE_BOARD) - bottom) & !(cells | ABOVE_THE_BOARD)
}

/// The columns that hold any of `cells`.
#[inline(always)]
pub fn whole_columns<S: Simd>(cells: u64x8<S>, bottom: u64) -> u64x8<S> {
    // Subtracting borrows from the top bit only in a column that has no other.
    let tops = ((cells | ABOVE_THE_BOARD) - bottom) & ABOVE_THE_BOARD;
    tops - (tops >> (COLUMN_BITS - 1))
}

/// The size of a board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Shape {
    pub width: usize,
    pub bottom: u64,
    pub cells: u64,
    /// The top row, and every second one below it.
    pub rows_from_top: u64,
}

/// The stones of the player to move, and those of both players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub mine: u64,
    pub all: u64,
}

impl Position {
    #[inline(always)]
    pub fn theirs(self) -> u64 {
        self.mine ^ self.all
    }

    pub fn plies(self) -> usize {
        self.all.count_ones() as usize
    }

    /// After the mover has put a stone on the one cell of `stone`.
    #[inline(always)]
    pub fn after(self, stone: u64) -> Self {
        Self { mine: self.theirs(), all: self.all | stone }
    }
}

impl Shape {
    pub const STANDARD: Self = Self::new(7, 6);

    pub const fn new(width: usize, height: usize) -> Self {
        let bottom = EVERY_COLUMN >> (COLUMN_BITS * (MAX_COLUMNS - width) as u32);
        Self {
            width,
            bottom,
            cells: bottom * ((1 << height) - 1),
            rows_from_top: bottom * (0b101_0101 >> (MAX_ROWS - height)),
        }
    }

    /// How far a mirrored word must be shifted to start at the first column again.
    #[inline(always)]
    pub fn unused_bits(&self) -> u32 {
        COLUMN_BITS * (MAX_COLUMNS - self.width) as u32
    }

    #[inline(always)]
    pub fn playable(&self, position: Position) -> u64 {
        (position.all + self.bottom) & self.cells
    }

    pub fn empties(&self, position: Position) -> i32 {
        (self.cells & !position.all).count_ones() as i32
    }

    pub fn wins_at_once(&self, position: Position) -> u64 {
        completing(position.mine) & self.playable(position)
    }

    /// The empty cells that would win for the mover's opponent.
    pub fn threats(&self, position: Position) -> u64 {
        completing(position.theirs()) & self.cells & !position.all
    }

    /// The moves after which the opponent cannot win at once.
    pub fn safe_moves(&self, position: Position) -> u64 {
        let (playable, threats) = (self.playable(position), self.threats(position));
        let moves = match playable & threats {
            0 => playable,
            block if block.is_power_of_two() => block,
            _ => 0,
        };
        moves & !(threats >> 1)
    }

    /// The score of a game that ends within two plies. Any other position is open.
    pub fn plain_score(&self, position: Position) -> Option<i32> {
        match self.empties(position) {
            empties if self.wins_at_once(position) != 0 => Some((empties + 1) / 2),
            empties if self.safe_moves(position) == 0 => Some(-(empties / 2)),
            ..=2 => Some(0),
            _ => None,
        }
    }

    /// The mover's stones, and a bit on top of each column. A position and its mirror image share one.
    #[inline(always)]
    pub fn key(&self, position: Position) -> u64 {
        let key = position.mine | (position.all + self.bottom);
        key.min(key.swap_bytes() >> self.unused_bits())
    }
}

/// Each cell of a set, as a set of its own.
pub fn each(mut cells: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let cell = cells & cells.wrapping_neg();
        cells ^= cell;
        (cell != 0).then_some(cell)
    })
}
