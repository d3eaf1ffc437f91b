//! Perfect play on boards of up to 16 cells: negamax, with a byte of memory for every position.
//!
//! A position's index is its cells in base 3, seen by the player to move. Threads share the table
//! without locks: two may solve the same position, and then they store the same byte.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use super::Rules;
use super::board::{Board, Player};

/// A win in `n` plies scores `WIN - n`, so the winner hurries and the loser holds out.
const WIN: i8 = 64;

/// Each byte's bits, read as base-3 digits.
static TERNARY: [u32; 256] = {
    let (mut table, mut bits) = ([0; 256], 1);
    while bits < 256 {
        table[bits] = table[bits / 2] * 3 + bits as u32 % 2;
        bits += 1;
    }
    table
};

/// The worth of a position or a move to the player who makes the move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(i8);

impl Score {
    /// 1 for a win, 0 for a draw and -1 for a loss.
    pub fn result(self) -> i8 {
        self.0.signum()
    }

    /// The plies until somebody wins, or `None` for a draw.
    pub fn plies_to_win(self) -> Option<usize> {
        (self.0 != 0).then(|| (WIN - self.0.abs()) as usize)
    }
}

pub struct Solver {
    rules: Rules,
    has_line: Vec<bool>,
    /// A score plus 128, or 0 while it is unknown.
    scores: Vec<AtomicU8>,
}

impl Solver {
    pub const MOST_CELLS: usize = 16;

    /// `None` if the board is too large.
    pub fn new(rules: Rules) -> Option<Self> {
        let cells = Some(rules.cells()).filter(|&cells| cells <= Self::MOST_CELLS)?;
        let (mut board, mut has_line) = (Board::new(rules), vec![false; 1 << cells]);
        // In Gray code order, one stone changes at each step.
        for step in 1..1_usize << cells {
            board.toggle(0, step.trailing_zeros() as usize);
            let mask = step ^ step >> 1;
            has_line[mask] = (0..cells).any(|cell| mask >> cell & 1 == 1 && board.line_through(0, cell).is_some());
        }
        let scores = std::iter::repeat_with(|| AtomicU8::new(0)).take(3_usize.pow(cells as u32)).collect();
        Some(Self { rules, has_line, scores })
    }

    /// The worth of a position in which the game is not over.
    pub fn score(&self, board: &Board, mover: Player) -> Score {
        Score(self.solve(board.mask(mover), board.mask(1 - mover)))
    }

    pub fn score_move(&self, board: &Board, mover: Player, cell: usize) -> Score {
        Score(self.solve_move(board.mask(mover) | 1 << cell, board.mask(1 - mover)))
    }

    /// Keeps those of `cells` that do not lower the mover's result.
    pub fn keep_sound(&self, board: &Board, mover: Player, cells: &mut Vec<u16>) {
        let result = self.score(board, mover).result();
        cells.retain(|&cell| self.score_move(board, mover, cell.into()).result() == result);
    }

    fn solve_move(&self, mine: u16, theirs: u16) -> i8 {
        if self.has_line[usize::from(mine)] {
            return WIN - 1;
        }
        let reply = self.solve(theirs, mine);
        reply.signum() - reply
    }

    fn solve(&self, mine: u16, theirs: u16) -> i8 {
        let ternary = |mask: u16| TERNARY[usize::from(mask & 255)] + 6561 * TERNARY[usize::from(mask >> 8)];
        let slot = &self.scores[(ternary(mine) + 2 * ternary(theirs)) as usize];
        let known = slot.load(Relaxed);
        if known != 0 {
            return (known ^ 128) as i8;
        }
        let moves = || self.playable(mine | theirs).map(|stone| mine | stone);
        let score = match moves().any(|after| self.has_line[usize::from(after)]) {
            true => WIN - 1,
            false => moves().map(|after| self.solve_move(after, theirs)).max().unwrap_or(0),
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
