//! A board without gravity as a word for each row, as for gomoku. Sixteen rows are searched for lines at once.

use fearless_simd::prelude::*;
use fearless_simd::u32x16;

use super::ending::{Asked, Ending, LineNumber, line_number};
use super::template::{MAX_MOVES, Played};
use crate::game::Rules;
use crate::game::board::STEPS;

/// Two vectors of rows, and the empty ones that a line is followed into below them.
const ROOM: usize = 64;

type Stones = [u32; ROOM];

pub struct Rows {
    rules: Rules,
    /// The row of each cell, and its bit there.
    places: Box<[(u8, u32); MAX_MOVES.next_power_of_two()]>,
}

impl Rows {
    pub fn new(rules: Rules) -> Option<Self> {
        let place = |cell: usize| ((cell / rules.width()) as u8, 1 << (cell % rules.width()));
        (!rules.has_gravity()).then(|| Self { rules, places: Box::new(std::array::from_fn(place)) })
    }

    /// `None` if the game is not legal, or had a line that was too long to win before its last move.
    #[inline(always)]
    pub fn play<S: Simd>(&self, simd: S, played: &Played, asked: Asked) -> Option<Ending> {
        let (&last, earlier) = played.moves().split_last()?;
        let (mut own, mut other) = ([0; ROOM], [0; ROOM]);
        let (first, pairs) = earlier.as_rchunks::<2>();
        first.iter().for_each(|&cell| self.put(cell, &mut other));
        for &[own_cell, other_cell] in pairs {
            self.put(own_cell, &mut own);
            self.put(other_cell, &mut other);
        }
        let (had_line, has_other) = (self.has_line(simd, &own), self.has_line(simd, &other));
        self.put(last, &mut own);
        let taken: u32 = own[..32].iter().zip(&other).map(|(own, other)| (own | other).count_ones()).sum();
        if had_line || has_other || taken as usize != played.count {
            return None;
        }
        if !asked.line && !self.rules.is_exact() {
            return Some(Ending { is_won: self.has_line(simd, &own), ..Ending::default() });
        }
        let line = self.line_through(last.into(), &own);
        Some(Ending { is_won: line.is_some(), line: line.filter(|_| asked.line).unwrap_or(0), misses: 0 })
    }

    #[inline(always)]
    fn put(&self, cell: u16, stones: &mut Stones) {
        let (row, bit) = self.places[usize::from(cell) % self.places.len()];
        stones[usize::from(row) % ROOM] |= bit;
    }

    #[inline(always)]
    fn has_line<S: Simd>(&self, simd: S, stones: &Stones) -> bool {
        let mut found = u32x16::splat(simd, 0);
        for top in (0..self.rules.height()).step_by(16) {
            let rows = u32x16::from_slice(simd, &stones[top..top + 16]);
            let (mut across, mut down, mut diagonal, mut antidiagonal) = (rows, rows, rows, rows);
            for distance in 1..self.rules.connect() {
                let lower = u32x16::from_slice(simd, &stones[top + distance..top + distance + 16]);
                across &= rows >> distance as u32;
                down &= lower;
                diagonal &= lower >> distance as u32;
                antidiagonal &= lower << distance as u32;
            }
            found |= across | down | diagonal | antidiagonal;
        }
        found.simd_ne(0).any_true()
    }

    #[inline(always)]
    fn line_through(&self, cell: usize, stones: &Stones) -> Option<LineNumber> {
        let (row, bit) = self.places[cell];
        let (row, column, connect) = (isize::from(row), bit.trailing_zeros() as isize, self.rules.connect());
        // A step off the board wraps round to a row or a bit that is empty.
        let has_stone = |row: isize, column: isize| stones[row as usize % ROOM] >> (column as usize % 32) & 1 == 1;
        STEPS.iter().enumerate().find_map(|(direction, &(down, right))| {
            let run = |way: isize| {
                (1..).take_while(|far| has_stone(row + way * far * down, column + way * far * right)).count()
            };
            let (before, step) = (run(-1), (down * self.rules.width() as isize + right) as usize);
            let length = before + 1 + run(1);
            let wins = length == connect || (length > connect && !self.rules.is_exact());
            wins.then(|| line_number(direction, cell - before * step, length))
        })
    }
}
