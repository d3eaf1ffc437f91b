//! `bingo odds`: the exact chance that one card wins on each call.

use crate::bingo::Pattern;
use crate::bingo::balls::Balls;
use crate::bingo::odds::{CallOdds, odds};
use crate::engine::{Request, Runnable, View};
use crate::error::{Error, Result, stop};
use crate::output::{Column, Origin, Query, Rows, Totals, Type, Value};
use crate::setters::setters;

/// The exact chance that one card wins: a row for each call. It reads no input, and is the command `bingo odds`.
#[derive(Clone, Debug)]
pub struct Odds {
    pub(crate) balls: Balls,
    pub(crate) pattern: Option<Pattern>,
}

impl Odds {
    /// For a 5x5 card with a free centre.
    pub fn seventy_five_balls() -> Self {
        Self { balls: Balls::SeventyFive, pattern: None }
    }

    /// For a ticket of three rows with five numbers each.
    pub fn ninety_balls() -> Self {
        Self { balls: Balls::Ninety, pattern: None }
    }

    setters! {
        /// What wins. The default is any row or column, and on a ticket any row.
        pattern: Pattern,
    }
}

fn columns() -> [Column<CallOdds>; 3] {
    [
        Column::integer("call", |odds| Value::count(odds.call)),
        Column::new("probability", Type::Probability, |odds| Value::Decimal(odds.probability)),
        Column::new("cumulative", Type::Probability, |odds| Value::Decimal(odds.cumulative)),
    ]
}

fn summary_columns() -> [Column<Vec<CallOdds>>; 4] {
    fn first_call(calls: &[CallOdds], least: f64) -> Value<'_> {
        calls.iter().find(|odds| odds.cumulative >= least).map_or(Value::Empty, |odds| Value::count(odds.call))
    }
    [
        Column::new("mean", Type::Decimal(6), |calls| Value::Decimal(mean(calls))),
        Column::integer("median", |calls| first_call(calls, 0.5)),
        Column::integer("earliest", |calls| first_call(calls, f64::MIN_POSITIVE)),
        Column::integer("latest", |calls| first_call(calls, 1.0)),
    ]
}

fn mean(calls: &[CallOdds]) -> f64 {
    calls.iter().map(|odds| odds.probability * odds.call as f64).sum()
}

impl Runnable for Odds {
    fn view(&self, query: &Query) -> View {
        if query.summary { View::Table } else { View::rows_or_counts(query) }
    }

    fn run(self, request: Request) -> Result<Totals> {
        let (selection, listener, is_summary) = (request.select(&columns())?, request.listener, request.query.summary);
        if is_summary && selection.filters() {
            stop!(Usage, "the summary of the odds is of every call, so it does not go with --where or --unique");
        }
        let mut run = request.start_computed(&selection)?;
        let calls = self.calls()?;
        if self.pattern.is_none() && self.balls == Balls::SeventyFive {
            listener.notice("rows and columns win; for diagonals too, pass --pattern line");
        }
        if is_summary {
            let mut ending = run.end()?;
            ending.write_table(&Rows::of(&summary_columns(), [&calls]))?;
            return ending.finish();
        }
        for odds in &calls {
            run.collector.add_row(&Origin::default(), odds, 1)?;
        }
        run.finish().inspect(|_| listener.notice(&format!("the mean is {:.4} calls", mean(&calls))))
    }
}

impl Odds {
    fn calls(&self) -> Result<Vec<CallOdds>> {
        let (balls, chosen) = (self.balls, &self.pattern);
        let winning_sets = chosen
            .clone()
            .unwrap_or_else(|| Pattern::usual(balls.shape()))
            .winning_sets(balls.shape())
            .map_err(Error::usage)?;
        let has_only_rows =
            winning_sets.iter().all(|way| way.chunk_by(|left, right| left / 9 == right / 9).all(|row| row.len() == 9));
        let numbered: Vec<u32> = match balls {
            Balls::SeventyFive => (0..25).filter(|&cell| cell != 12).collect(),
            // Where a row's five numbers stand does not matter to whole rows, nor to the corners.
            _ if has_only_rows => (0..27).filter(|cell| cell % 9 < 5).collect(),
            _ => stop!(
                Usage,
                "the odds of this pattern depend on where a ticket's blanks are; use rows, two-rows, corners or full-house, or run `bingo simulate` on the ticket"
            ),
        };
        Ok(odds(&winning_sets.on(|cell| numbered.contains(&(cell as u32))), &numbered, balls.count() as usize))
    }
}
