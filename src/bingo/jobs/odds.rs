//! `bingo odds` gives the exact chance that one card wins on each call.

use crate::bingo::balls::BallGame;
use crate::bingo::odds::{CallOdds, odds_by_call};
use crate::bingo::pattern::Pattern;
use crate::bingo::shape::{STANDARD_CELLS, STANDARD_CENTRE, Shape, TICKET_CELLS, TICKET_ROW_NUMBERS, TICKET_WIDTH};
use crate::bingo::winning_sets::WinningSets;
use crate::engine::{Request, Runnable, View};
use crate::error::{Error, Result, stop};
use crate::output::{Column, ColumnType, Query, RowOrigin, Rows, Totals, Value};
use crate::setters::setters;

/// The exact chance that one card wins: a row for each call. It reads no input, and is the command `bingo odds`.
#[derive(Clone, Debug)]
pub struct Odds {
    pub(crate) ball_game: BallGame,
    pub(crate) pattern: Option<Pattern>,
}

impl Odds {
    /// For a 5x5 card with a free centre.
    pub fn seventy_five_balls() -> Self {
        Self { ball_game: BallGame::SeventyFive, pattern: None }
    }

    /// For a ticket of three rows with five numbers each.
    pub fn ninety_balls() -> Self {
        Self { ball_game: BallGame::Ninety, pattern: None }
    }

    setters! {
        /// What wins. The default is any row or column, and on a ticket any row.
        pattern: Pattern,
    }
}

fn columns() -> [Column<CallOdds>; 3] {
    [
        Column::integer("call", |odds| Value::count(odds.call)),
        Column::new("probability", ColumnType::Probability, |odds| Value::Decimal(odds.probability)),
        Column::new("cumulative", ColumnType::Probability, |odds| Value::Decimal(odds.cumulative)),
    ]
}

fn summary_columns() -> [Column<Vec<CallOdds>>; 4] {
    [
        Column::new("mean", ColumnType::Decimal(6), |calls| Value::Decimal(mean(calls))),
        Column::integer("median", |calls| first_call_reaching(calls, 0.5)),
        Column::integer("earliest", |calls| first_call_reaching(calls, f64::MIN_POSITIVE)),
        Column::integer("latest", |calls| first_call_reaching(calls, 1.0)),
    ]
}

/// The first call by which the card has won with at least this chance.
fn first_call_reaching(calls: &[CallOdds], chance: f64) -> Value<'_> {
    calls.iter().find(|odds| odds.cumulative >= chance).map_or(Value::Empty, |odds| Value::count(odds.call))
}

fn mean(calls: &[CallOdds]) -> f64 {
    calls.iter().map(|odds| odds.probability * odds.call as f64).sum()
}

impl Runnable for Odds {
    fn view(&self, query: &Query) -> View {
        if query.summary { View::Table } else { View::rows_or_counts(query) }
    }

    fn run(self, request: Request) -> Result<Totals> {
        let selection = request.select(&columns())?;
        let listener = request.listener;
        let is_summary = request.query.summary;
        if is_summary && selection.has_filters() {
            stop!(Usage, "the summary of the odds is of every call, so it does not go with --where or --unique");
        }
        let mut run = request.start_computed(&selection)?;
        let calls = self.odds_by_call()?;
        if self.pattern.is_none() && self.ball_game == BallGame::SeventyFive {
            listener.notice("rows and columns win; for diagonals too, pass --pattern line");
        }
        if is_summary {
            let mut ending = run.end()?;
            ending.write_table(&Rows::of(&summary_columns(), [&calls]))?;
            return ending.finish();
        }
        for odds in &calls {
            run.collector.add_row(&RowOrigin::default(), odds, 1)?;
        }
        let totals = run.finish()?;
        listener.notice(&format!("the mean is {:.4} calls", mean(&calls)));
        Ok(totals)
    }
}

impl Odds {
    fn odds_by_call(&self) -> Result<Vec<CallOdds>> {
        let shape = self.ball_game.shape();
        let pattern = self.pattern.clone().unwrap_or_else(|| Pattern::default_for(shape));
        let winning_sets = pattern.winning_sets(shape).map_err(Error::usage)?;
        let numbered_cells = numbered_cells(shape, &winning_sets)?;
        let winning_sets = winning_sets.with_numbers_in(|cell| numbered_cells.contains(&(cell as u32)));
        Ok(odds_by_call(&winning_sets, &numbered_cells, self.ball_game.ball_count() as usize))
    }
}

/// The cells that have numbers, on a card that stands for all cards of a standard game.
fn numbered_cells(shape: Shape, winning_sets: &WinningSets) -> Result<Vec<u32>> {
    if shape == Shape::STANDARD {
        return Ok((0..STANDARD_CELLS).filter(|&cell| cell != STANDARD_CENTRE).map(|cell| cell as u32).collect());
    }
    let in_one_row = |left: &u32, right: &u32| shape.row_of(*left as usize) == shape.row_of(*right as usize);
    if !winning_sets.iter().all(|set| set.chunk_by(in_one_row).all(|row| row.len() == TICKET_WIDTH)) {
        stop!(
            Usage,
            "the odds of this pattern depend on where a ticket's blanks are; use rows, two-rows, corners or full-house, or run `bingo simulate` on the ticket"
        );
    }
    // Where a row's five numbers stand does not matter to whole rows, nor to the corners.
    Ok((0..TICKET_CELLS).filter(|&cell| shape.column_of(cell) < TICKET_ROW_NUMBERS).map(|cell| cell as u32).collect())
}
