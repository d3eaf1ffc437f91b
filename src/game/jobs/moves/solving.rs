//! `--solve` on games: what is asked of each, and the answers for one chunk.

use std::borrow::Cow;

use hashbrown::HashMap;

use super::options::Moves;
use crate::game::jobs::solver_pool::SolverPool;
use crate::game::read::log::schema::{Log, LogSchema};
use crate::game::solver::{Finding, SolveRequest};
use crate::game::{Game, replay};
use crate::input::{Record, Records};
use crate::output::{Listener, Sink};

pub struct Solving<'a> {
    solver_pool: SolverPool<'a>,
    solve_request: SolveRequest,
}

/// The findings on the games of a chunk, by their legal moves.
pub type Answers = HashMap<Vec<u16>, Vec<Finding>>;

impl<'a> Solving<'a> {
    pub fn new(options: &Moves, solve_request: SolveRequest, listener: &'a dyn Listener) -> Self {
        Self { solver_pool: SolverPool::new(options.rules, listener), solve_request }
    }

    /// Solves the games that are left in `records`, unless that is as quick on the way. It leaves out those
    /// that a condition on their columns will drop, and those whose record is not `is_own` or whose moves are not
    /// `is_wanted`.
    pub fn look_ahead<R>(
        &self,
        (options, schema): (&Moves, &LogSchema),
        records: &mut Records,
        sink: &Sink<R>,
        (is_own, is_wanted): (&dyn Fn(&Record) -> bool, impl Fn(&[u16]) -> bool),
    ) -> Answers {
        if !self.solver_pool.evaluator.searches() {
            return Answers::new();
        }
        let (start, mut log, mut game, mut games) =
            (records.position(), Log::default(), Game::new(options.rules), Vec::new());
        // A record that is over a limit stops the second pass at the same place, which then reports it.
        let _ = records.each_before(usize::MAX, |record| {
            if is_own(record) && sink.record_may_pass(record, None) {
                schema.read(record, &mut log);
                replay::replay(&mut game, &log.list.moves, log.list.movers(), options.skip_illegal);
                games.extend(is_wanted(game.played()).then(|| game.played().to_vec()));
            }
        });
        records.seek(start);
        let positions = |cells: &Vec<u16>| 1 + self.solve_request.before_moves.map_or(0, |_| cells.len());
        self.solver_pool.solve_all(games, positions, |cells, count| {
            self.solver_pool.evaluator.game(cells, self.solve_request, count)
        })
    }

    /// The findings on a game. A game that was left out has none.
    pub fn of<'s>(&self, answers: &'s Answers, cells: &[u16]) -> Cow<'s, [Finding]> {
        match self.solver_pool.evaluator.searches() {
            true => answers.get(cells).map_or(&[][..], Vec::as_slice).into(),
            false => self.solver_pool.evaluator.game(cells, self.solve_request, || {}).into(),
        }
    }
}
