//! A game's first moves as a key to count by.
//!
//! Usually the key is just those moves. With `--symmetry`, all openings that reach the same position, in any order
//! and any orientation, share one key: the legal opening with the lowest moves. In tic-tac-toe with cells from 1,
//! `9 5 3` and `1 5 7` both become `1 5 3`.
//!
//! [`OpeningKeys`] makes the keys, and [`PackedCells`] turns a short one into a single number.

use std::collections::HashSet;

use super::Rules;
use super::board::Board;

/// Makes the keys of openings of one length.
pub struct OpeningKeys {
    rules: Rules,
    /// The number of moves in an opening.
    pub plies: usize,
    /// Empty unless openings are merged up to symmetry.
    symmetries: Vec<Vec<u16>>,
}

impl OpeningKeys {
    pub fn new(rules: Rules, plies: usize, merges_symmetries: bool) -> Self {
        Self { rules, plies, symmetries: if merges_symmetries { rules.symmetries() } else { Vec::new() } }
    }

    /// The opening that stands for the game with the legal moves `cells`. A short game is its own opening.
    pub fn key_of(&self, cells: &[u16]) -> Vec<u16> {
        let opening = &cells[..cells.len().min(self.plies)];
        let orientations = self.symmetries.iter().map(|symmetry| {
            let mut order: Vec<u16> = opening.iter().map(|&cell| symmetry[usize::from(cell)]).collect();
            MoveSorter::new(self.rules, &order).sort_from(0, &mut order);
            order
        });
        let choice = |&cell: &u16| self.rules.choice_of(cell.into());
        let lowest = orientations.min_by(|left, right| left.iter().map(choice).cmp(right.iter().map(choice)));
        lowest.unwrap_or_else(|| opening.to_vec())
    }
}

/// Finds the lowest legal order in which some stones can be played, by backtracking.
///
/// A plain sort will not do. Under gravity a stone needs the one below it, and no move but the last may win.
struct MoveSorter {
    /// The stones that have been given their place in the order.
    board: Board,
    /// If the last move wins: the stones without which there is no line. One of them must be kept for last.
    deciding_stones: Vec<u16>,
    /// Sets of placed stones from which there is no way on, so that none is tried twice.
    dead_ends: HashSet<Vec<u16>>,
}

impl MoveSorter {
    fn new(rules: Rules, cells: &[u16]) -> Self {
        Self { board: Board::new(rules), deciding_stones: deciding_stones(rules, cells), dead_ends: HashSet::new() }
    }

    /// Sorts the moves from `ply` on. Returns false if they cannot be played after those before.
    fn sort_from(&mut self, ply: usize, order: &mut [u16]) -> bool {
        if ply + 1 >= order.len() {
            return true;
        }
        if !self.dead_ends.is_empty() && self.dead_ends.contains(&as_set(&order[..ply])) {
            return false;
        }
        let rules = self.board.rules();
        let mover = ply % 2;
        let mut own_plies: Vec<usize> = (ply..order.len()).step_by(2).collect();
        own_plies.sort_unstable_by_key(|&own_ply| rules.choice_of(order[own_ply].into()));
        for own_ply in own_plies {
            order.swap(ply, own_ply);
            let cell = usize::from(order[ply]);
            if self.can_end_with(&order[ply + 1..]) && self.board.is_supported(cell) && !self.board.wins(mover, cell) {
                self.board.toggle(mover, cell);
                if self.sort_from(ply + 1, order) {
                    return true;
                }
                self.board.toggle(mover, cell);
            }
            order.swap(ply, own_ply);
        }
        self.dead_ends.insert(as_set(&order[..ply]));
        false
    }

    /// Whether `later` still has a stone that can be the winning move, if there must be one.
    fn can_end_with(&self, later: &[u16]) -> bool {
        self.deciding_stones.is_empty() || later.iter().any(|cell| self.deciding_stones.contains(cell))
    }
}

/// The winner's stones that are part of every winning line, or none if the last of `cells` does not win.
fn deciding_stones(rules: Rules, cells: &[u16]) -> Vec<u16> {
    let last_mover = (cells.len() + 1) % 2;
    let own_cells = || cells.iter().rev().step_by(2).map(|&cell| usize::from(cell));
    let mut board = Board::new(rules);
    for cell in own_cells() {
        board.toggle(last_mover, cell);
    }
    let is_won = cells.last().is_some_and(|&last| board.wins(last_mover, last.into()));
    if !is_won {
        return Vec::new();
    }

    let mut deciding = Vec::new();
    for cell in own_cells() {
        board.toggle(last_mover, cell);
        let still_has_line = own_cells().any(|other| other != cell && board.line_through(last_mover, other).is_some());
        board.toggle(last_mover, cell);
        if !still_has_line {
            deciding.push(cell as u16);
        }
    }
    deciding
}

/// The cells in rising order, so that two orders of the same cells compare equal.
fn as_set(cells: &[u16]) -> Vec<u16> {
    let mut set = cells.to_vec();
    set.sort_unstable();
    set
}

/// A few moves packed into one number to count by, with the last move in the lowest bits.
#[derive(Clone, Copy)]
pub struct PackedCells(pub u128);

impl PackedCells {
    const CELL_BITS: usize = 16;
    /// No more moves than this are packed.
    pub const MAX_CELLS: usize = 6;

    pub fn new(cells: &[u16]) -> Self {
        Self(cells.iter().fold(0, |packed, &cell| (packed << Self::CELL_BITS) | u128::from(cell)))
    }

    /// Unpacks the moves. The number does not record how many there are, so the caller gives their `count`.
    pub fn cells(self, count: usize) -> Vec<u16> {
        (0..count).rev().map(|later_moves| (self.0 >> (later_moves * Self::CELL_BITS)) as u16).collect()
    }
}
