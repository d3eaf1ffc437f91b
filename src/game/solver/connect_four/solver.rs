//! Finds a position's score by repeated null-window searches, and shares what they prove between threads.
//!
//! Each search tells whether the score reaches a target, and so narrows the range that it can lie in. Most scores are
//! near 0, so the first searches ask for a win or a draw, and later ones go a third of the way outward. With 30 empty
//! cells and a score of 3, if no search proves more than it is asked:
//!
//! ```text
//!   range     -15..=14    1..=14    1..=5    3..=5    3..=3
//!   target        1          6        3        4
//!   reached      yes        no       yes      no
//! ```

use std::sync::{Mutex, MutexGuard, PoisonError};

use fearless_simd::dispatch;

use super::bitboard::{COLUMN_BITS, MAX_COLUMNS, MAX_ROWS};
use super::opening;
use super::position::{BoardShape, Position};
use super::search::NullWindowSearch;
use super::transposition::{Bounds, TranspositionTable};
use crate::game::Rules;
use crate::game::board::{Board, Seat};
use crate::simd;

/// The cells of the standard board. A larger one would take too long.
const MAX_CELLS: usize = 42;
/// A table of 16 MiB. Where the opening is looked up, a larger one costs more in page faults than it saves.
const USUAL_INDEX_BITS: u32 = 20;
/// A table of 256 MiB, for a large board whose opening must be searched.
const LARGE_INDEX_BITS: u32 = 24;
/// A board with more cells than this is large.
const MAX_CELLS_FOR_USUAL_TABLE: usize = 30;
/// A prime, so that every column of a key has a say in which lock it gets.
const POSITION_LOCKS: usize = 1021;

/// Solves positions on one board. Threads may share it.
pub struct ConnectFourSolver {
    shape: BoardShape,
    shared_table: TranspositionTable,
    /// The small tables that no search is using now. There come to be as many as threads have searched at once.
    idle_local_tables: Mutex<Vec<TranspositionTable>>,
    /// Two threads that want one position take turns, so that the second finds it solved.
    position_locks: Vec<Mutex<()>>,
}

impl ConnectFourSolver {
    pub fn supports(rules: Rules) -> bool {
        let fits = rules.width() <= MAX_COLUMNS && rules.height() <= MAX_ROWS && rules.cell_count() <= MAX_CELLS;
        fits && rules.has_gravity() && rules.connect() == 4 && !rules.is_exact()
    }

    pub fn new(rules: Rules) -> Self {
        let shape = BoardShape::new(rules.width(), rules.height());
        let needs_large_table = shape != BoardShape::STANDARD && rules.cell_count() > MAX_CELLS_FOR_USUAL_TABLE;
        Self {
            shape,
            shared_table: TranspositionTable::new(if needs_large_table { LARGE_INDEX_BITS } else { USUAL_INDEX_BITS }),
            idle_local_tables: Mutex::default(),
            position_locks: (0..POSITION_LOCKS).map(|_| Mutex::default()).collect(),
        }
    }

    /// Converts a general board to this solver's bitboards.
    pub fn position(&self, board: &Board, mover: Seat) -> Position {
        let stones_of = |player: Seat| {
            let mut stones = 0;
            for column in 0..self.shape.width {
                stones |= u64::from(board.column_mask(player, column)) << (COLUMN_BITS * column as u32);
            }
            stones
        };
        Position { mine: stones_of(mover), occupied: stones_of(0) | stones_of(1) }
    }

    /// Whether a game that is not over scores `target` or more for the mover. It takes one search at most.
    pub fn scores_at_least(&self, position: Position, target: i32) -> bool {
        let known_score = self.shape.immediate_score(position).or_else(|| opening::score(self.shape, position));
        known_score.unwrap_or_else(|| self.bound(position, target)) >= target
    }

    /// The mover's score in a game that is not over.
    pub fn score(&self, position: Position) -> i32 {
        opening::score(self.shape, position).unwrap_or_else(|| self.searched_score(position))
    }

    /// The score, found without the table of the opening.
    pub fn searched_score(&self, position: Position) -> i32 {
        if let Some(score) = self.shape.immediate_score(position) {
            return score;
        }
        let empty_count = self.shape.empty_count(position);
        let mut range = Bounds { lower: -(empty_count / 2), upper: (empty_count - 1) / 2 };
        while range.lower < range.upper {
            let target = next_target(range);
            let bound = self.bound(position, target);
            if bound >= target {
                range.lower = bound;
            } else {
                range.upper = bound;
            }
        }
        range.lower
    }

    /// A bound on the score of an open position: a lower bound if it is `target` or more, and otherwise an upper one.
    fn bound(&self, position: Position, target: i32) -> i32 {
        let key = self.shape.key(position);
        let _turn = lock(&self.position_locks[(key % POSITION_LOCKS as u64) as usize]);
        let known = self.shared_table.get(key);
        if known.lower >= target {
            return known.lower;
        }
        if known.upper < target {
            return known.upper;
        }

        let idle_table = lock(&self.idle_local_tables).pop();
        let local_table = idle_table.unwrap_or_else(|| TranspositionTable::new(TranspositionTable::MIN_INDEX_BITS));
        let mut search = NullWindowSearch::new(self.shape, &self.shared_table, &local_table);
        let bound = dispatch!(simd::level(), simd => search.bound(simd, position, target));
        lock(&self.idle_local_tables).push(local_table);
        bound
    }
}

/// The target to search for next, when the score is known to lie in `range`.
fn next_target(range: Bounds) -> i32 {
    let third = (range.upper - range.lower) / 3;
    if range.lower > 0 {
        range.lower + 1 + third
    } else if range.upper < 0 {
        range.upper - third
    } else {
        // Ask for a win or, if that has been ruled out, for a draw.
        range.upper.min(1)
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
