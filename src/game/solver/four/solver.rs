//! Turns the search's tests into scores, and shares what they prove between threads.

use std::sync::{Mutex, PoisonError};

use fearless_simd::dispatch;

use super::memory::{Bounds, Memory};
use super::opening;
use super::position::{COLUMN_BITS, MAX_COLUMNS, MAX_ROWS, Position, Shape};
use super::search::Search;
use crate::game::Rules;
use crate::game::board::{Board, Seat};
use crate::simd;

pub const MAX_CELLS: usize = 42;
/// 16 MiB. More costs more in page faults than it saves, where the opening comes from a table.
const SHARED_INDEX_BITS: u32 = 20;
/// 256 MiB, for a large board whose opening must be searched.
const LARGE_INDEX_BITS: u32 = 24;
const LARGE_ABOVE_CELLS: usize = 30;
const TURNS: usize = 1021;

pub struct FourSolver {
    shape: Shape,
    shared: Memory,
    /// A small memory for each thread that has searched.
    near: Mutex<Vec<Memory>>,
    /// Two threads that want one position take turns, so the second finds it solved.
    turns: Vec<Mutex<()>>,
}

impl FourSolver {
    pub fn suits(rules: Rules) -> bool {
        let fits = rules.width() <= MAX_COLUMNS && rules.height() <= MAX_ROWS && rules.cells() <= MAX_CELLS;
        fits && rules.has_gravity() && rules.connect() == 4 && !rules.is_exact()
    }

    pub fn new(rules: Rules) -> Self {
        let shape = Shape::new(rules.width(), rules.height());
        let is_large = shape != Shape::STANDARD && rules.cells() > LARGE_ABOVE_CELLS;
        let shared = Memory::new(if is_large { LARGE_INDEX_BITS } else { SHARED_INDEX_BITS });
        Self { shape, shared, near: Mutex::default(), turns: (0..TURNS).map(|_| Mutex::default()).collect() }
    }

    pub fn position(&self, board: &Board, mover: Seat) -> Position {
        let stones = |player: Seat| {
            let column = |column: usize| u64::from(board.column(player, column)) << (COLUMN_BITS * column as u32);
            (0..self.shape.width).map(column).sum::<u64>()
        };
        Position { mine: stones(mover), all: stones(0) | stones(1) }
    }

    /// Whether a game that is not over scores `target` or more for the mover.
    pub fn scores_at_least(&self, position: Position, target: i32) -> bool {
        let score = self.shape.plain_score(position).or_else(|| opening::score(self.shape, position));
        score.unwrap_or_else(|| self.test(position, target)) >= target
    }

    pub fn score(&self, position: Position) -> i32 {
        opening::score(self.shape, position).unwrap_or_else(|| self.searched_score(position))
    }

    /// The score without the table of the opening. Most are near 0, so the tests go outward from there.
    pub fn searched_score(&self, position: Position) -> i32 {
        let empties = self.shape.empties(position);
        let plain = self.shape.plain_score(position);
        let (mut least, mut most) = plain.map_or((-(empties / 2), (empties - 1) / 2), |score| (score, score));
        while least < most {
            let target = match (least, most) {
                (1.., _) => least + 1 + (most - least) / 3,
                (_, ..0) => most - (most - least) / 3,
                _ => most.min(1),
            };
            let bound = self.test(position, target);
            *(if bound >= target { &mut least } else { &mut most }) = bound;
        }
        least
    }

    fn test(&self, position: Position, target: i32) -> i32 {
        let key = self.shape.key(position);
        let _turn = self.turns[(key % TURNS as u64) as usize].lock().unwrap_or_else(PoisonError::into_inner);
        match self.shared.get(key) {
            Bounds { least, .. } if least >= target => return least,
            Bounds { most, .. } if most < target => return most,
            _ => {}
        }
        let spare = || self.near.lock().unwrap_or_else(PoisonError::into_inner);
        let near = spare().pop().unwrap_or_else(|| Memory::new(Memory::LEAST_INDEX_BITS));
        let mut search = Search::new(self.shape, &self.shared, &near);
        let bound = dispatch!(simd::level(), simd => search.test(simd, position, target));
        spare().push(near);
        bound
    }
}
