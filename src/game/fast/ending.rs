//! How a legal game ended, as far as bitboards tell.
//!
//! Stones are never taken off, so a line once made stays. A game is therefore legal if its stones fit and
//! nobody has a line before its last move, and nothing needs to be checked in between.

/// A winning line, as a number that differs from line to line.
pub type LineNumber = u32;
pub const LINE_BITS: u32 = 18;

/// `direction` counts from 0 in the order row, column, diagonal, antidiagonal, in which the referee looks too.
#[inline(always)]
pub fn line_number(direction: usize, first_cell: usize, length: usize) -> LineNumber {
    const CELL_BITS: u32 = 10;
    const LENGTH_BITS: u32 = 6;
    ((direction << LENGTH_BITS | length) << CELL_BITS | first_cell) as u32
}

#[derive(Clone, Copy, Default)]
pub struct Ending {
    pub is_won: bool,
    /// 0 unless the game is won and the line was asked for.
    pub line: LineNumber,
    /// If asked for: a byte each for the wins and the blocks that A and B missed.
    pub misses: u32,
}

/// What is wanted beyond who won.
#[derive(Clone, Copy)]
pub struct Asked {
    pub line: bool,
    pub misses: bool,
}
