//! Perfect play, by whichever method suits the board.

use std::fmt;

use super::connect_four::ConnectFourSolver;
use super::score::{MoverResult, Score};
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
    ConnectFour(ConnectFourSolver),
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
        let method = if Self::is_instant(rules) {
            Method::Small(SmallSolver::new(rules))
        } else if ConnectFourSolver::supports(rules) {
            Method::ConnectFour(ConnectFourSolver::new(rules))
        } else {
            return None;
        };
        Some(Self { rules, method })
    }

    /// Whether there is a solver for these rules. Unlike `new`, this allocates no table.
    pub(crate) fn supports(rules: Rules) -> bool {
        Self::is_instant(rules) || ConnectFourSolver::supports(rules)
    }

    /// Whether the board is so small that solving costs next to nothing.
    pub(crate) fn is_instant(rules: Rules) -> bool {
        rules.cell_count() <= SmallSolver::MAX_CELLS && !rules.is_renju()
    }

    /// Solves the position at the end of `game`. `None` if the game has other rules than the solver.
    pub fn solve(&self, game: &Game) -> Option<Solution> {
        if game.rules() != self.rules {
            return None;
        }
        if game.outcome() != Outcome::Pending {
            return Some(Solution { outcome: game.outcome(), best_moves: Vec::new(), plies_left: 0 });
        }
        let board = game.board();
        let mover = game.seat_to_move();
        let mut best_cells = Vec::new();
        board.list_playable(&mut best_cells);
        self.remove_mistakes(board, mover, &mut best_cells);
        let score = self.score(board, mover);
        Some(Solution {
            outcome: score.result().outcome(mover),
            best_moves: best_cells.into_iter().map(|cell| Cell::from_index(cell.into(), self.rules)).collect(),
            plies_left: score.plies_to_win().unwrap_or(self.rules.cell_count() - game.plies()),
        })
    }

    /// The score of a position in which the game is not over.
    pub(crate) fn score(&self, board: &Board, mover: Seat) -> Score {
        match &self.method {
            Method::Small(solver) => solver.score(board, mover),
            Method::ConnectFour(solver) => {
                Score::from_stones_left(solver.score(solver.position(board, mover)), board.empty_count())
            }
        }
    }

    /// The score for `mover` of playing `cell`.
    pub(crate) fn score_move(&self, board: &Board, mover: Seat, cell: usize) -> Score {
        if let Method::Small(solver) = &self.method {
            return solver.score_move(board, mover, cell);
        }
        if board.wins(mover, cell) {
            return Score::WIN_AT_ONCE;
        }
        self.score(&board.with_stone(mover, cell), 1 - mover).one_ply_earlier()
    }

    /// Whether `mover` can force `result` or better, where `result` is a win or a draw. A search finds that sooner
    /// than it finds the score.
    pub(crate) fn can_force(&self, board: &Board, mover: Seat, result: MoverResult) -> bool {
        match &self.method {
            Method::Small(solver) => solver.score(board, mover).result() >= result,
            // That solver scores a draw as 0 and a win as 1 or more, so the number of `result` is the target.
            Method::ConnectFour(solver) => solver.scores_at_least(solver.position(board, mover), result as i32),
        }
    }

    /// Whether playing `cell` forces `result` or better for `mover`.
    pub(crate) fn move_forces(&self, board: &Board, mover: Seat, cell: usize, result: MoverResult) -> bool {
        if let Method::Small(solver) = &self.method {
            return solver.score_move(board, mover, cell).result() >= result;
        }
        // What the opponent would have to force to prevent it.
        let refutation = match result {
            MoverResult::Loss => return true,
            MoverResult::Draw => MoverResult::Win,
            MoverResult::Win => MoverResult::Draw,
        };
        board.wins(mover, cell) || !self.can_force(&board.with_stone(mover, cell), 1 - mover, refutation)
    }

    /// Removes those of `cells` that lower the mover's result.
    pub(crate) fn remove_mistakes(&self, board: &Board, mover: Seat, cells: &mut Vec<u16>) {
        let result = self.score(board, mover).result();
        cells.retain(|&cell| self.move_forces(board, mover, cell.into(), result));
    }
}
