//! The command `review`: how well the moves were played, by player or by any other columns.

use super::review_report;
use super::review_table::{self, ReviewTable};
use crate::engine::{Request, Runnable, View};
use crate::error::Result;
use crate::game::Solver;
use crate::game::jobs::logs::options::Moves;
use crate::game::jobs::logs::own_rules::{AnyBoardJob, MixedBoards};
use crate::game::jobs::plies::{self, PliesJob};
use crate::output::{Projection, Query, Totals};

/// Counts the moves and the mistakes of each player, or of each group of moves. It is the command `review`.
#[derive(Clone, Debug)]
pub struct Review(Moves);

impl Review {
    /// The moves of the games that `games` reads. They are solved wherever the board can be solved exactly.
    pub fn new(games: Moves) -> Self {
        Self(games)
    }
}

impl Runnable for Review {
    fn view(&self, _: &Query) -> View {
        View::Table
    }

    fn run(self, mut request: Request) -> Result<Totals> {
        let Self(mut options) = self;
        let by = std::mem::take(&mut request.query.by);
        let known = review_table::column_names(&by);
        let known: Vec<&str> = known.iter().map(|name| name.trim()).collect();
        let projection = Projection::new(std::mem::take(&mut request.query.select), &known)?;
        let listener = request.listener;
        options.log.adopt_rules(&mut request.inputs);
        plies::check_options(&options)?;
        let is_solved = Solver::supports(options.rules());
        if options.solve && !is_solved {
            listener.notice("--solve has no effect, since accuracy needs a board that can be solved exactly");
        }
        options.solve = is_solved;
        options.log.finds_players = true;

        let mut selection = request.select(&plies::columns(&options))?;
        options.log.needs_players = selection.uses("player") || by.iter().any(|name| name.trim() == "player");
        let key = review_table::tally_key(&by);
        selection.count_by(key.clone());
        let has_report = request.report.is_some();
        let make_job = |mut options: Moves| {
            options.solve = Solver::supports(options.rules());
            let shows_blunders = has_report && !options.has_other_board;
            PliesJob::new(&options, &selection, shows_blunders, listener)
        };
        let mut job = AnyBoardJob::new(&options, MixedBoards::Allowed, &make_job)?;
        let mut run = request.start(&selection);
        let remarks = run.read_inputs(&mut job)?;
        remarks.warnings.warn(listener);

        let mut ended = run.end()?;
        let table = ReviewTable::new(ended.tallies.by(&key), &by, is_solved);
        let rows = table.rows();
        let output = projection.apply(&rows, &rows.names())?;
        ended.write_report(|data| review_report::draw(data, &table, &options, remarks.blunders.as_slice()))?;
        ended.write_table(&output)?;
        ended.finish()
    }
}
