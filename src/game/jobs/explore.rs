//! `explore`: what was played from one position, and how it scored.

use super::moves::formatter::SpeltMove;
use super::moves::job::MovesJob;
use super::moves::options::Moves;
use super::moves::own_rules::OwnRules;
use super::moves::verdict::NEXT_CELL;
use super::results::Results;
use super::solver_pool::SolverPool;
use super::standings::SCORE;
use crate::engine::{Request, Runnable, View};
use crate::error::{Result, stop};
use crate::game::Outcome;
use crate::game::solver::SolveRequest;
use crate::output::{Column, ColumnName, Query, Rows, Totals, Value};
use crate::text::counted;

/// Counts the moves that were played from one position: a row for each. It is the command `explore`.
#[derive(Clone, Debug)]
pub struct Explore(Moves);

impl Explore {
    /// The position is that of [`Moves::reaches`], or else the empty board. With [`Moves::solve`], each move has
    /// its value.
    pub fn new(games: Moves) -> Self {
        Self(games)
    }
}

struct Branch {
    cell: u16,
    spelt: SpeltMove,
    /// For the player who makes the move.
    results: Results,
    value: Option<Outcome>,
}

impl Runnable for Explore {
    /// `--summary` prints the same rows.
    fn view(&self, _: &Query) -> View {
        View::Table
    }

    fn run(mut self, mut request: Request) -> Result<Totals> {
        if !request.query.by.is_empty() {
            stop!(
                Usage,
                "explore counts by the next move; narrow its games with --where, or count them with moves --reaches"
            );
        }
        self.0.select(&request)?;
        self.0.adopt_rules(&mut request.inputs);
        let solver_pool = self.0.solve.then(|| SolverPool::new(self.0.rules, request.listener));
        let games = Moves { reaches: Some(self.0.reaches.clone().unwrap_or_default()), solve: false, ..self.0 };
        games.check_reading()?;
        let (start, formatter) = (games.start_of_reach()?, games.formatter());
        let mut selection = games.select(&request)?;
        let by_move = vec![ColumnName::own(NEXT_CELL), ColumnName::own("result")];
        selection.count_by(by_move.clone());
        let listener = request.listener;
        let mut job = OwnRules::new(&games, false, |games| MovesJob::new(games, &selection, listener))?;
        let mut run = request.start(&selection);
        run.read_inputs(&mut job)?.warn(listener);

        let (mut ending, mut branches, mut ended_here) = (run.end()?, Vec::<Branch>::new(), 0);
        for ([cell, result], count) in ending.tallies.by(&by_move).groups() {
            let Some(cell) = cell.as_integer().map(|cell| cell as u16) else {
                ended_here += count;
                continue;
            };
            let results = Results::of_first(result.as_text().unwrap_or_default(), count);
            let results = if start.plies() % 2 == 0 { results } else { results.reversed() };
            match branches.last_mut().filter(|last| last.cell == cell) {
                Some(branch) => branch.results.add(results),
                None => {
                    let mut spelt = SpeltMove::default();
                    formatter.one_move(Some(cell), &mut spelt);

                    branches.push(Branch { cell, spelt, results, value: None });
                }
            }
        }
        if let Some(solver_pool) = &solver_pool {
            let value_after = |&cell: &u16, _: &dyn Fn()| {
                solver_pool.evaluator.game(&[start.played(), &[cell]].concat(), SolveRequest::default(), || {})[0].value
            };
            let values = solver_pool.solve_all(branches.iter().map(|branch| branch.cell).collect(), |_| 1, value_after);
            branches.iter_mut().for_each(|branch| branch.value = values[&branch.cell]);
        }
        if ended_here > 0 {
            listener
                .notice(&format!("{} reached the position and had no legal move from it", counted(ended_here, "game")));
        }
        branches.sort_by_key(|branch| {
            (std::cmp::Reverse(branch.results.games()), games.rules.choice_of(branch.cell.into()))
        });
        type Row = Column<Branch>;
        let columns = [
            Row::new("move", formatter.move_type(), |branch| branch.spelt.value()),
            Row::integer("games", |branch| Value::Integer(branch.results.games())),
            Row::integer("wins", |branch| Value::Integer(branch.results.wins)),
            Row::integer("draws", |branch| Value::Integer(branch.results.draws)),
            Row::integer("losses", |branch| Value::Integer(branch.results.losses)),
            Row::integer("unfinished", |branch| Value::Integer(branch.results.unfinished)),
            Row::new("score", SCORE, |branch| Value::decimal_or_empty(branch.results.score())),
            Row::label("value", |branch| Value::text_or_empty(branch.value.map(Outcome::name)))
                .listed_if(solver_pool.is_some()),
        ];
        ending.write_table(&Rows::of(&columns, &branches))?;
        ending.finish()
    }
}
