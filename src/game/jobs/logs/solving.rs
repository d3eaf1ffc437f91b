//! Perfect play on logged games.
//!
//! On a small board, a game is solved by look-ups while its row is made. Where it takes a search, a chunk is read
//! twice: first to collect its games and solve them all on the [`SolverPool`], and then to make the rows.

use std::borrow::Cow;

use hashbrown::HashMap;

use super::options::Moves;
use crate::game::jobs::solver_pool::SolverPool;
use crate::game::read::log::schema::{LogSchema, LoggedGame};
use crate::game::solver::{Evaluation, SolveRequest};
use crate::game::{Game, Rules, replay};
use crate::input::{Record, Records};
use crate::output::Listener;

/// The evaluations of the games of one chunk, by the cells of their legal moves.
pub type ChunkEvaluations = HashMap<Vec<u16>, Vec<Evaluation>>;

/// Which games are worth a search. The others will give no row.
pub struct GameFilter<'a> {
    pub takes_record: &'a dyn Fn(&Record) -> bool,
    /// Tests the cells of a game's legal moves.
    pub takes_moves: &'a dyn Fn(&[u16]) -> bool,
}

/// Answers one solve request for every game of a log.
pub struct GameSolver<'a> {
    pool: SolverPool<'a>,
    request: SolveRequest,
    rules: Rules,
    skip_illegal: bool,
}

impl<'a> GameSolver<'a> {
    pub fn new(options: &Moves, request: SolveRequest, listener: &'a dyn Listener) -> Self {
        let rules = options.rules();
        Self { pool: SolverPool::new(rules, listener), request, rules, skip_illegal: options.log.skip_illegal }
    }

    /// Solves the games that are left in `records` and pass the filter, if that takes a search. It leaves `records`
    /// where they were.
    pub fn solve_ahead(&self, schema: &LogSchema, records: &mut Records, filter: GameFilter) -> ChunkEvaluations {
        if !self.pool.evaluator.needs_search() {
            return ChunkEvaluations::new();
        }
        let games = self.collect_games(schema, records, filter);
        let count_positions = |cells: &Vec<u16>| if self.request.before_moves.is_some() { cells.len() + 1 } else { 1 };
        self.pool.solve_all(games, count_positions, |cells, on_solved| {
            self.pool.evaluator.evaluate_game(cells, self.request, on_solved)
        })
    }

    /// The cells of the legal moves of each game.
    fn collect_games(&self, schema: &LogSchema, records: &mut Records, filter: GameFilter) -> Vec<Vec<u16>> {
        let mut logged = LoggedGame::default();
        let mut game = Game::new(self.rules);
        let mut games = Vec::new();
        records.look_ahead(|record| {
            if !(filter.takes_record)(record) {
                return;
            }
            schema.read(record, &mut logged);
            replay::replay(&mut game, &logged.list.moves, logged.list.movers(), self.skip_illegal);
            if (filter.takes_moves)(game.played()) {
                games.push(game.played().to_vec());
            }
        });
        games
    }

    /// The evaluations of the game with these legal moves. A game that [`Self::solve_ahead`] left out has none.
    pub fn evaluations<'f>(&self, chunk_evaluations: &'f ChunkEvaluations, cells: &[u16]) -> Cow<'f, [Evaluation]> {
        if self.pool.evaluator.needs_search() {
            Cow::Borrowed(chunk_evaluations.get(cells).map_or(&[][..], Vec::as_slice))
        } else {
            Cow::Owned(self.pool.evaluator.evaluate_game(cells, self.request, || {}))
        }
    }
}
