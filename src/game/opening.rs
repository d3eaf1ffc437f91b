//! A game's first moves as a key to count by.

use std::collections::HashSet;

use super::Rules;
use super::board::Board;

pub struct Openings {
    rules: Rules,
    pub plies: usize,
    /// Empty unless openings are merged up to symmetry.
    symmetries: Vec<Vec<u16>>,
}

impl Openings {
    pub fn new(rules: Rules, plies: usize, symmetry: bool) -> Self {
        Self { rules, plies, symmetries: if symmetry { rules.symmetries() } else { Vec::new() } }
    }

    /// The cells of a game's opening. Of the openings that reach one position up to symmetry, the one with
    /// the lowest moves stands for all.
    pub fn of(&self, cells: &[u16]) -> Vec<u16> {
        let cells = &cells[..cells.len().min(self.plies)];
        let orders = self.symmetries.iter().map(|images| {
            let mut order: Vec<u16> = cells.iter().map(|&cell| images[usize::from(cell)]).collect();
            Sorter::new(self.rules, &order).sort_from(0, &mut order);
            order
        });
        let choice = |cell: &u16| self.rules.choice_of((*cell).into());
        orders
            .min_by(|left, right| left.iter().map(choice).cmp(right.iter().map(choice)))
            .unwrap_or_else(|| cells.into())
    }
}

/// Finds the lowest order in which some stones can be played.
struct Sorter {
    board: Board,
    /// If the last move wins: the stones without which there is no line. One of them must be kept for last.
    deciding: Vec<u16>,
    /// Sets of stones from which there is no way on, so that no try is made twice.
    dead_ends: HashSet<Vec<u16>>,
}

impl Sorter {
    fn new(rules: Rules, cells: &[u16]) -> Self {
        let (mut board, last_mover) = (Board::new(rules), (cells.len() + 1) % 2);
        let own = || cells.iter().rev().step_by(2).map(|&cell| usize::from(cell));
        own().for_each(|cell| board.toggle(last_mover, cell));
        let is_won = own().next().is_some_and(|cell| board.wins(last_mover, cell));
        let mut decides = |&cell: &usize| {
            board.toggle(last_mover, cell);
            let has_line = own().any(|other| other != cell && board.line_through(last_mover, other).is_some());
            board.toggle(last_mover, cell);
            !has_line
        };
        let deciding = own().filter(|cell| is_won && decides(cell)).map(|cell| cell as u16).collect();
        Self { board: Board::new(rules), deciding, dead_ends: HashSet::new() }
    }

    /// Sorts the moves from `ply` on. False if they cannot be played after those before.
    fn sort_from(&mut self, ply: usize, order: &mut [u16]) -> bool {
        let (rules, mover) = (self.board.rules(), ply % 2);
        let placed = |order: &[u16]| {
            let mut placed = order[..ply].to_vec();
            placed.sort_unstable();
            placed
        };
        if ply + 1 >= order.len() {
            return true;
        } else if !self.dead_ends.is_empty() && self.dead_ends.contains(&placed(order)) {
            return false;
        }
        let mut own: Vec<usize> = (ply..order.len()).step_by(2).collect();
        own.sort_unstable_by_key(|&index| rules.choice_of(order[index].into()));
        for index in own {
            order.swap(ply, index);
            let cell = usize::from(order[ply]);
            let leaves_the_win =
                self.deciding.is_empty() || order[ply + 1..].iter().any(|later| self.deciding.contains(later));
            if leaves_the_win && self.board.is_supported(cell) && !self.board.wins(mover, cell) {
                self.board.toggle(mover, cell);
                if self.sort_from(ply + 1, order) {
                    return true;
                }
                self.board.toggle(mover, cell);
            }
            order.swap(ply, index);
        }
        self.dead_ends.insert(placed(order));
        false
    }
}

/// A few moves as one number, to count by.
#[derive(Clone, Copy)]
pub struct PackedCells(pub u128);

impl PackedCells {
    const CELL_BITS: usize = 16;
    pub const MOST: usize = 6;

    pub fn new(cells: &[u16]) -> Self {
        Self(cells.iter().fold(0, |packed, &cell| packed << Self::CELL_BITS | u128::from(cell)))
    }

    pub fn cells(self, count: usize) -> Vec<u16> {
        (0..count).rev().map(|later| (self.0 >> (later * Self::CELL_BITS)) as u16).collect()
    }
}
