//! Perfect play on boards of up to 16 cells: negamax, with a byte of memory for every position.
//!
//! A position's index is its cells in base 3, seen by the player to move. Threads share the table
//! without locks: two may solve the same position, and then they store the same byte.

use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use super::score::{Score, WIN};
use crate::game::Rules;
use crate::game::board::{Board, Seat};

/// Each byte's bits, read as base-3 digits.
static TERNARY: [u32; 256] = {
    let (mut table, mut bits) = ([0; 256], 1);
    while bits < 256 {
        table[bits] = table[bits / 2] * 3 + bits as u32 % 2;
        bits += 1;
    }
    table
};

pub struct SmallSolver {
    rules: Rules,
    has_line: Vec<bool>,
    /// A score plus 128, or 0 while it is unknown.
    scores: Vec<AtomicU8>,
}

impl SmallSolver {
    pub const MAX_CELLS: usize = 16;

    pub fn new(rules: Rules) -> Self {
        let cells = rules.cells();
        let (mut board, mut has_line) = (Board::new(rules), vec![false; 1 << cells]);
        // In Gray code order, one stone changes at each step.
        for step in 1..1_usize << cells {
            board.toggle(0, step.trailing_zeros() as usize);
            let mask = step ^ step >> 1;
            has_line[mask] = (0..cells).any(|cell| mask >> cell & 1 == 1 && board.line_through(0, cell).is_some());
        }
        let scores = std::iter::repeat_with(|| AtomicU8::new(0)).take(3_usize.pow(cells as u32)).collect();
        Self { rules, has_line, scores }
    }

    /// The worth of a position in which the game is not over.
    pub fn score(&self, board: &Board, mover: Seat) -> Score {
        Score(self.negamax(board.mask(mover), board.mask(1 - mover)))
    }

    pub fn score_move(&self, board: &Board, mover: Seat, cell: usize) -> Score {
        Score(self.negamax_after(board.mask(mover) | 1 << cell, board.mask(1 - mover)))
    }

    fn negamax_after(&self, mine: u16, theirs: u16) -> i8 {
        if self.has_line[usize::from(mine)] {
            return WIN - 1;
        }
        Score(self.negamax(theirs, mine)).before().0
    }

    fn negamax(&self, mine: u16, theirs: u16) -> i8 {
        let ternary = |mask: u16| TERNARY[usize::from(mask & 255)] + 6561 * TERNARY[usize::from(mask >> 8)];
        let slot = &self.scores[(ternary(mine) + 2 * ternary(theirs)) as usize];
        let known = slot.load(Relaxed);
        if known != 0 {
            return (known ^ 128) as i8;
        }
        let moves = || self.playable(mine | theirs).map(|stone| mine | stone);
        let score = match moves().any(|after| self.has_line[usize::from(after)]) {
            true => WIN - 1,
            false => moves().map(|after| self.negamax_after(after, theirs)).max().unwrap_or(0),
        };
        slot.store(score as u8 ^ 128, Relaxed);
        score
    }

    fn playable(&self, stones: u16) -> impl Iterator<Item = u16> {
        let empty = !u32::from(stones) & ((1 << self.rules.cells()) - 1);
        let mut playable = if self.rules.has_gravity() { empty & !(empty >> self.rules.width()) } else { empty };
        std::iter::from_fn(move || {
            let stone = playable & playable.wrapping_neg();
            playable ^= stone;
            (stone != 0).then_some(stone as u16)
        })
    }
}
