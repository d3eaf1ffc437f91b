//! Perfect play on boards of up to 16 cells: negamax, with a byte of memory for every position.
//!
//! A position's index is its cells in base 3, seen by the player to move. Threads share the table
//! without locks: two may solve the same position, and then they store the same byte.

use std::fmt;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use super::board::{Board, Seat};
use super::{Cell, Game, Outcome, Rules};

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

/// How a position ends under perfect play.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// Never `Pending`.
    pub outcome: Outcome,
    /// Every move that keeps that outcome: row by row or, under gravity, from the left. None once the game is over.
    pub best_moves: Vec<Cell>,
    /// The moves still to come, if the winner hurries and the loser holds out.
    pub plies_left: usize,
}

/// Perfect play under one set of rules. It remembers what it has solved, and threads may share it.
///
/// ```
/// use gridtally::game::{Cell, Notation, Outcome, Rules, Solver};
///
/// let solver = Solver::new(Rules::TIC_TAC_TOE).unwrap();
/// let solution = solver.solve(&Notation::Cells.read("1", Rules::TIC_TAC_TOE)?).unwrap();
/// // Only the centre answers a corner.
/// assert_eq!((solution.outcome, solution.best_moves), (Outcome::Draw, vec![Cell::new(1, 1)]));
/// # Ok::<(), gridtally::game::InvalidGame>(())
/// ```
pub struct Solver {
    rules: Rules,
    has_line: Vec<bool>,
    /// A score plus 128, or 0 while it is unknown.
    scores: Vec<AtomicU8>,
}

impl fmt::Debug for Solver {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Solver").field("rules", &self.rules).finish_non_exhaustive()
    }
}

impl Solver {
    pub(crate) const MOST_CELLS: usize = 16;

    /// `None` if the board is too large to solve, which is above 16 cells.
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

    /// `None` if the game has other rules than the solver.
    pub fn solve(&self, game: &Game) -> Option<Solution> {
        if game.rules() != self.rules {
            return None;
        }
        if game.outcome() != Outcome::Pending {
            return Some(Solution { outcome: game.outcome(), best_moves: Vec::new(), plies_left: 0 });
        }
        let (board, mover, mut cells) = (game.board(), game.seat_to_move(), Vec::new());
        board.playable(&mut cells);
        self.keep_sound(board, mover, &mut cells);
        let plies_to_win = self.score(board, mover).plies_to_win();
        let plies_left = plies_to_win.unwrap_or(self.rules.cells() - game.plies());
        Some(Solution {
            outcome: Outcome::after(game.plies() + plies_left, plies_to_win.is_some(), self.rules),
            best_moves: cells.into_iter().map(|cell| Cell::at(cell.into(), self.rules)).collect(),
            plies_left,
        })
    }

    /// How a game ends under perfect play from here.
    pub(crate) fn outcome(&self, game: &Game) -> Option<Outcome> {
        self.solve(game).map(|solution| solution.outcome)
    }

    /// The worth of a position in which the game is not over.
    pub(crate) fn score(&self, board: &Board, mover: Seat) -> Score {
        Score(self.negamax(board.mask(mover), board.mask(1 - mover)))
    }

    pub(crate) fn score_move(&self, board: &Board, mover: Seat, cell: usize) -> Score {
        Score(self.negamax_after(board.mask(mover) | 1 << cell, board.mask(1 - mover)))
    }

    /// Keeps those of `cells` that do not lower the mover's result.
    pub(crate) fn keep_sound(&self, board: &Board, mover: Seat, cells: &mut Vec<u16>) {
        let result = self.score(board, mover).result();
        cells.retain(|&cell| self.score_move(board, mover, cell.into()).result() == result);
    }

    fn negamax_after(&self, mine: u16, theirs: u16) -> i8 {
        if self.has_line[usize::from(mine)] {
            return WIN - 1;
        }
        let reply = self.negamax(theirs, mine);
        reply.signum() - reply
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
