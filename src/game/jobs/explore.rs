//! The command `explore`: what was played from one position, and how it scored.
//!
//! It runs the job of `moves` on the games that reach the position, and counts them by their next move and result.

use std::cmp::Reverse;

use super::logs::formatter::{FormattedMove, MoveFormatter};
use super::logs::options::Moves;
use super::logs::own_rules::{AnyBoardJob, MixedBoards};
use super::logs::verdict::NEXT_CELL;
use super::moves::{MovesJob, select_games};
use super::results::{GameResult, ResultCounts};
use super::solver_pool::SolverPool;
use super::standings::SCORE;
use crate::engine::{Request, Runnable, View};
use crate::error::{Result, stop};
use crate::game::solver::SolveRequest;
use crate::game::{Game, Outcome};
use crate::output::{Column, ColumnName, Query, Rows, Tally, Totals, Value};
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

impl Runnable for Explore {
    /// The output is always the table of moves, with `--summary` too.
    fn view(&self, _: &Query) -> View {
        View::Table
    }

    fn run(self, mut request: Request) -> Result<Totals> {
        let Self(mut options) = self;
        if !request.query.by.is_empty() {
            stop!(
                Usage,
                "explore counts by the next move; narrow its games with --where, or count them with moves --reaches"
            );
        }
        // A wrong column is refused before anything is read.
        select_games(&options, &request)?;
        options.log.adopt_rules(&mut request.inputs);
        options.check_solving()?;
        let listener = request.listener;
        // Only the positions after the moves in the table are solved, and not the games.
        let solver_pool = options.solve.then(|| SolverPool::new(options.rules(), listener));
        options.solve = false;
        options.reaches.get_or_insert_default();
        options.check_notations()?;
        let position = options.position_to_reach()?;

        let mut selection = select_games(&options, &request)?;
        let by_move = vec![ColumnName::own(NEXT_CELL), ColumnName::own("result")];
        selection.count_by(by_move.clone());
        let make_job = |options| MovesJob::new(options, &selection, listener);
        let mut job = AnyBoardJob::new(&options, MixedBoards::Refused, &make_job)?;
        let mut run = request.start(&selection);
        run.read_inputs(&mut job)?.warnings.warn(listener);

        let mut ending = run.end()?;
        let formatter = options.formatter();
        let mut next_moves = NextMoves::count(ending.tallies.by(&by_move), &position, &formatter);
        if let Some(solver_pool) = &solver_pool {
            next_moves.solve(&position, solver_pool);
        }
        if next_moves.games_without_move > 0 {
            let games = counted(next_moves.games_without_move, "game");
            listener.notice(&format!("{games} reached the position and had no legal move from it"));
        }
        ending.write_table(&next_moves.into_table(&position, &formatter))?;
        ending.finish()
    }
}

/// What the games did from the position.
#[derive(Default)]
struct NextMoves {
    branches: Vec<Branch>,
    /// The games that ended there.
    games_without_move: u128,
    are_solved: bool,
}

/// One move from the position, which is a row of the table.
struct Branch {
    cell: u16,
    formatted: FormattedMove,
    /// The results for the player who makes the move.
    results: ResultCounts,
    /// The outcome under perfect play after the move, if it was asked for and is known.
    value: Option<Outcome>,
}

impl NextMoves {
    /// `tally` has the games by their next cell, in rising order, and by their result.
    fn count(tally: &Tally, position: &Game, formatter: &MoveFormatter) -> Self {
        let mut next_moves = Self::default();
        for ([cell, result], games) in tally.groups() {
            let Some(cell) = cell.as_integer().map(|cell| cell as u16) else {
                next_moves.games_without_move += games;
                continue;
            };
            let of_first = ResultCounts::for_first_player(GameResult::from_value(result), games);
            let results = if position.seat_to_move() == 0 { of_first } else { of_first.for_opponent() };
            match next_moves.branches.last_mut() {
                Some(last) if last.cell == cell => last.results.add(results),
                _ => {
                    let mut formatted = FormattedMove::default();
                    formatter.format_move(Some(cell), &mut formatted);
                    next_moves.branches.push(Branch { cell, formatted, results, value: None });
                }
            }
        }
        next_moves
    }

    fn solve(&mut self, position: &Game, solver_pool: &SolverPool) {
        let value_after = |&cell: &u16, _: &dyn Fn()| {
            let cells = [position.played(), &[cell]].concat();
            solver_pool.evaluator.evaluate_game(&cells, SolveRequest::default())[0].value
        };
        let cells = self.branches.iter().map(|branch| branch.cell).collect();
        let values = solver_pool.solve_all(cells, |_| 1, value_after);
        for branch in &mut self.branches {
            branch.value = values[&branch.cell];
        }
        self.are_solved = true;
    }

    /// The commonest move comes first.
    fn into_table(mut self, position: &Game, formatter: &MoveFormatter) -> Rows {
        let rules = position.rules();
        self.branches.sort_by_key(|branch| (Reverse(branch.results.games()), rules.choice_of(branch.cell.into())));
        type BranchColumn = Column<Branch>;
        let columns = [
            BranchColumn::new("move", formatter.move_type(), |branch| branch.formatted.value()),
            BranchColumn::integer("games", |branch| Value::Integer(branch.results.games())),
            BranchColumn::integer("wins", |branch| Value::Integer(branch.results.wins)),
            BranchColumn::integer("draws", |branch| Value::Integer(branch.results.draws)),
            BranchColumn::integer("losses", |branch| Value::Integer(branch.results.losses)),
            BranchColumn::integer("unfinished", |branch| Value::Integer(branch.results.unfinished)),
            BranchColumn::new("score", SCORE, |branch| Value::decimal_or_empty(branch.results.score())),
            BranchColumn::label("value", |branch| Value::text_or_empty(branch.value.map(Outcome::name)))
                .listed_if(self.are_solved),
        ];
        Rows::of(&columns, &self.branches)
    }
}
