//! Perfect play, by whichever method suits the board.

use std::fmt;

use super::four::FourSolver;
use super::score::{Score, WIN};
use super::small::SmallSolver;
use crate::game::board::{Board, Seat};
use crate::game::{Cell, Game, Outcome, Rules};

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
    method: Method,
}

enum Method {
    Small(SmallSolver),
    Four(FourSolver),
}

impl fmt::Debug for Solver {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Solver").field("rules", &self.rules).finish_non_exhaustive()
    }
}

impl Solver {
    /// Finishes the sentence "perfect play is known …".
    pub(crate) const LIMITS: &str =
        "on boards of up to 16 cells, and for four in a row with gravity on up to 42 cells, 8 wide and 7 high";

    /// `None` if the board is too large to solve. Any board of up to 16 cells can be solved, and so can four in a
    /// row with gravity on up to 42 cells, 8 columns and 7 rows.
    pub fn new(rules: Rules) -> Option<Self> {
        let method = match Self::is_instant(rules) {
            true => Method::Small(SmallSolver::new(rules)),
            false => Method::Four(FourSolver::suits(rules).then(|| FourSolver::new(rules))?),
        };
        Some(Self { rules, method })
    }

    pub(crate) fn suits(rules: Rules) -> bool {
        Self::is_instant(rules) || FourSolver::suits(rules)
    }

    /// Whether the board is so small that solving costs next to nothing.
    pub(crate) fn is_instant(rules: Rules) -> bool {
        rules.cells() <= SmallSolver::MAX_CELLS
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

    /// The worth of a position in which the game is not over.
    pub(crate) fn score(&self, board: &Board, mover: Seat) -> Score {
        match &self.method {
            Method::Small(small) => small.score(board, mover),
            Method::Four(four) => Score::of_stones_left(four.score(four.position(board, mover)), board.empties()),
        }
    }

    pub(crate) fn score_move(&self, board: &Board, mover: Seat, cell: usize) -> Score {
        match &self.method {
            Method::Small(small) => small.score_move(board, mover, cell),
            _ if board.wins(mover, cell) => Score(WIN - 1),
            _ => self.score(&board.with(mover, cell), 1 - mover).before(),
        }
    }

    /// Whether the mover gets at least `result`: 1 for a win, or 0 for a draw. That is quicker to find than a score.
    pub(crate) fn reaches(&self, board: &Board, mover: Seat, result: i8) -> bool {
        match &self.method {
            Method::Small(small) => small.score(board, mover).result() >= result,
            Method::Four(four) => four.scores_at_least(four.position(board, mover), result.into()),
        }
    }

    /// The same after playing `cell`. Any move reaches -1.
    pub(crate) fn move_reaches(&self, board: &Board, mover: Seat, cell: usize, result: i8) -> bool {
        match &self.method {
            Method::Small(small) => small.score_move(board, mover, cell).result() >= result,
            _ => {
                result < 0 || board.wins(mover, cell) || !self.reaches(&board.with(mover, cell), 1 - mover, 1 - result)
            }
        }
    }

    /// Keeps those of `cells` that do not lower the mover's result.
    pub(crate) fn keep_sound(&self, board: &Board, mover: Seat, cells: &mut Vec<u16>) {
        let result = self.score(board, mover).result();
        cells.retain(|&cell| self.move_reaches(board, mover, cell.into(), result));
    }
}
