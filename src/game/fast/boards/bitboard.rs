//! A set of cells, with a bit for each. Cells are numbered row by row from the top, and cell 0 is the lowest bit.
//!
//! Shifting right by the board's width moves every cell up one row, and by one moves it left. No bits are spared
//! between the rows, so the caller must mask the cells that have wrapped round an edge.

use std::array;
use std::ops::{BitAnd, BitOr, Not, Shl, Shr};

use fearless_simd::prelude::*;

use crate::simd::load_64;

/// The cells in one word.
pub const WORD_CELLS: usize = 64;

/// A set of up to `64 * WORDS` cells.
#[derive(Clone, Copy)]
pub struct Bitboard<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Bitboard<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);

    /// The cells below `count` that pass a test.
    pub fn of_cells(count: usize, test: impl Fn(usize) -> bool) -> Self {
        let mut cells = Self::EMPTY;
        for cell in (0..count).filter(|&cell| test(cell)) {
            cells.insert(cell);
        }
        cells
    }

    /// The cells whose byte is `wanted`. There must be a byte for every bit.
    #[inline(always)]
    pub fn of_bytes<S: Simd>(simd: S, bytes: &[u8], wanted: u8) -> Self {
        let mut words = [0; WORDS];
        for (index, word) in words.iter_mut().enumerate() {
            *word = load_64(simd, bytes, index * WORD_CELLS).simd_eq(wanted).to_bitmask();
        }
        Self(words)
    }

    #[inline(always)]
    pub fn insert(&mut self, cell: usize) {
        self.0[cell / WORD_CELLS] |= 1 << (cell % WORD_CELLS);
    }

    /// Takes out the lowest cell, and returns it.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<usize> {
        let index = self.0.iter().position(|&word| word != 0)?;
        let word = &mut self.0[index];
        let cell = index * WORD_CELLS + word.trailing_zeros() as usize;
        *word &= *word - 1;
        Some(cell)
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    #[inline(always)]
    pub fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }
}

impl<const WORDS: usize> BitAnd for Bitboard<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|index| self.0[index] & other.0[index]))
    }
}

impl<const WORDS: usize> BitOr for Bitboard<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|index| self.0[index] | other.0[index]))
    }
}

impl<const WORDS: usize> Not for Bitboard<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(array::from_fn(|index| !self.0[index]))
    }
}

/// Shifts by 1 to 63 cells.
impl<const WORDS: usize> Shr<usize> for Bitboard<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn shr(self, cells: usize) -> Self {
        let carried = |index: usize| self.0.get(index + 1).map_or(0, |higher| higher << (WORD_CELLS - cells));
        Self(array::from_fn(|index| self.0[index] >> cells | carried(index)))
    }
}

/// Shifts by 1 to 63 cells.
impl<const WORDS: usize> Shl<usize> for Bitboard<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn shl(self, cells: usize) -> Self {
        let carried = |index: usize| if index > 0 { self.0[index - 1] >> (WORD_CELLS - cells) } else { 0 };
        Self(array::from_fn(|index| self.0[index] << cells | carried(index)))
    }
}
