//! Perfect play on logged games.
//!
//! On a small board, a game is solved by look-ups while its row is made. Where it takes a search, a chunk is read
//! twice: first to collect its games and solve them all on the [`SolverPool`], and then to make the rows.

use std::borrow::Cow;

use hashbrown::HashMap;

use super::options::Moves;
use crate::game::jobs::solver_pool::SolverPool;
use crate::game::solver::{Evaluation, SolveRequest};
use crate::input::{Record, Records};
use crate::output::Listener;

/// The evaluations of the games of one chunk, by the cells of their legal moves.
pub type ChunkEvaluations = HashMap<Vec<u16>, Vec<Evaluation>>;

/// A game that is worth a search, since some row of it may pass the filters.
pub struct WantedGame {
    /// The cells of its legal moves.
    pub cells: Vec<u16>,
    /// Whether each ply is wanted, and then whether the last position is.
    pub plies: Vec<bool>,
}

/// Answers one solve request for every game of a log.
pub struct GameSolver<'a> {
    pool: SolverPool<'a>,
    request: SolveRequest,
}

impl<'a> GameSolver<'a> {
    pub fn new(options: &Moves, request: SolveRequest, listener: &'a dyn Listener) -> Self {
        Self { pool: SolverPool::new(options.rules(), listener), request }
    }

    /// Whether the games of a chunk must go through [`Self::solve_ahead`].
    pub fn needs_search(&self) -> bool {
        self.pool.evaluator.needs_search()
    }

    /// Solves what `wanted_of` wants of each game that is left in `records`. It leaves `records` where they were.
    pub fn solve_ahead(
        &self,
        records: &mut Records,
        wanted_of: &mut dyn FnMut(&Record) -> Option<WantedGame>,
    ) -> ChunkEvaluations {
        let mut games = Vec::new();
        let mut plies_of_game: HashMap<Vec<u16>, Vec<bool>> = HashMap::new();
        records.look_ahead(|record| {
            let Some(WantedGame { cells, plies }) = wanted_of(record) else { return };
            // Two records may have the same moves, and want different plies.
            let wanted_so_far = plies_of_game.entry(cells.clone()).or_insert_with(|| vec![false; plies.len()]);
            for (so_far, is_wanted) in wanted_so_far.iter_mut().zip(plies) {
                *so_far |= is_wanted;
            }
            games.push(cells);
        });
        let count_positions = |cells: &Vec<u16>| if self.request.before_moves.is_some() { cells.len() + 1 } else { 1 };
        self.pool.solve_all(games, count_positions, |cells, on_solved| {
            let plies = &plies_of_game[cells];
            self.pool.evaluator.evaluate_plies(cells, self.request, &|ply| plies[ply], on_solved)
        })
    }

    /// The evaluations of the game with these legal moves. A game that [`Self::solve_ahead`] left out has none.
    pub fn evaluations<'f>(&self, chunk_evaluations: &'f ChunkEvaluations, cells: &[u16]) -> Cow<'f, [Evaluation]> {
        if self.needs_search() {
            Cow::Borrowed(chunk_evaluations.get(cells).map_or(&[][..], Vec::as_slice))
        } else {
            Cow::Owned(self.pool.evaluator.evaluate_game(cells, self.request))
        }
    }
}
