//! A set of cells as one 64-bit word. Each column is a byte, with the bottom row in its lowest bit:
//!
//! ```text
//!   7 15 23 31 39 47 55 63    <- never on the board
//!   .  .  .  .  .  .  .  .
//!   1  9 17 25 33 41 49 57
//!   0  8 16 24 32 40 48 56
//! ```
//!
//! A shift left by 1 moves every cell up, by 8 to the right, and by 7 or 9 along a diagonal. The top bit of a byte is
//! always empty, so no line wraps round an edge. Swapping the bytes mirrors the board.
//!
//! Shifts find all lines of one direction at once. For a row, with a step of 8:
//!
//! ```text
//!   stones                          . X X X X . .
//!   pairs = stones & stones >> 8    . X X X . . .
//!   pairs & pairs >> 16             . X . . . . .    four in a row start here
//! ```

use std::ops::{BitAnd, BitOr, Shl, Shr};

use fearless_simd::{Simd, u64x8};

pub const COLUMN_BITS: u32 = 8;
pub const MAX_COLUMNS: usize = 8;
pub const MAX_ROWS: usize = 7;

// The shift to the next cell of a line.
const UP: u32 = 1;
const RIGHT: u32 = COLUMN_BITS;
const DOWN_RIGHT: u32 = COLUMN_BITS - 1;
const UP_RIGHT: u32 = COLUMN_BITS + 1;

/// The bottom cell of all eight columns.
pub const FULL_BOTTOM_ROW: u64 = 0x0101_0101_0101_0101;
/// The spare top bit of all eight columns.
const ABOVE_THE_BOARD: u64 = FULL_BOTTOM_ROW << MAX_ROWS;
/// The cells of each column.
pub const COLUMNS: [u64; MAX_COLUMNS] =
    [0xFF, 0xFF << 8, 0xFF << 16, 0xFF << 24, 0xFF << 32, 0xFF << 40, 0xFF << 48, 0xFF << 56];

/// One set of cells, or a vector with a set in each lane.
pub trait Bitboard:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + Shl<u32, Output = Self> + Shr<u32, Output = Self>
{
}

impl<T: Copy + BitAnd<Output = T> + BitOr<Output = T> + Shl<u32, Output = T> + Shr<u32, Output = T>> Bitboard for T {}

/// The cells that would give `stones` four in a row. They may be occupied or off the board.
#[inline(always)]
pub fn winning_cells<T: Bitboard>(stones: T) -> T {
    // A column can be finished only from above.
    let mut cells = (stones << UP) & (stones << (2 * UP)) & (stones << (3 * UP));
    for step in [RIGHT, DOWN_RIGHT, UP_RIGHT] {
        // Each of these is the cells that have so many stones next to them, on that side.
        let one_before = stones << step;
        let one_after = stones >> step;
        let two_before = one_before & (one_before << step);
        let two_after = one_after & (one_after >> step);
        // The first is XXX_ or XX_X, and the second _XXX or X_XX.
        cells = cells | (two_before & ((stones << (3 * step)) | one_after));
        cells = cells | (two_after & ((stones >> (3 * step)) | one_before));
    }
    cells
}

/// The first cell of each four in a row among `stones`.
#[inline(always)]
pub fn lines_of_four<T: Bitboard>(stones: T) -> T {
    lines_along(stones, UP)
        | lines_along(stones, RIGHT)
        | lines_along(stones, DOWN_RIGHT)
        | lines_along(stones, UP_RIGHT)
}

#[inline(always)]
fn lines_along<T: Bitboard>(stones: T, step: u32) -> T {
    let pairs = stones & (stones >> step);
    pairs & (pairs >> (2 * step))
}

/// In each column, the cells below the lowest of `cells`, or all if it has none. `bottom` is the bottom row.
#[inline(always)]
pub fn below_lowest<S: Simd>(cells: u64x8<S>, bottom: u64) -> u64x8<S> {
    // Subtracting 1 from a column sets the bits below its lowest. The top bit stops the borrow in an empty column.
    let capped = cells | ABOVE_THE_BOARD;
    (capped - bottom) & !capped
}

/// All cells of the columns that hold any of `cells`. `bottom` is the bottom row.
#[inline(always)]
pub fn whole_columns<S: Simd>(cells: u64x8<S>, bottom: u64) -> u64x8<S> {
    // Subtracting borrows from the top bit only in a column that has no other.
    let tops = ((cells | ABOVE_THE_BOARD) - bottom) & ABOVE_THE_BOARD;
    tops - (tops >> (COLUMN_BITS - 1))
}

/// Each cell of a set, as a set of its own.
pub fn each_cell(mut cells: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let lowest = cells & cells.wrapping_neg();
        cells ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}
