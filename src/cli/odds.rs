//! `gridtally bingo odds` and `bingo patterns`, which need no deck.

use clap::Args;

use super::Status;
use super::bingo_flags::{BallCount, PatternFlags};
use super::flags::OutputFlags;
use super::run::{Run, Setup, print};
use crate::bingo::Pattern;
use crate::bingo::balls::Balls;
use crate::bingo::card::Shape;
use crate::bingo::odds::odds;
use crate::bingo::pattern::{NAMES, Ways};
use crate::error::{Error, Result, stop};
use crate::output::{Column, Console, Origin, Table, Value, View};
use crate::text::{counted, joined};

const WAYS_DRAWN: usize = 6;

/// The exact chance that one card wins on each call
#[derive(Args)]
#[command(
    after_help = "Examples:\n  gridtally bingo odds --pattern line\n  gridtally bingo odds --balls 90 --pattern two-rows --summary"
)]
pub struct Odds {
    /// The game
    #[arg(long, default_value = "75")]
    balls: BallCount,

    #[command(flatten)]
    pattern: PatternFlags,
    #[command(flatten)]
    output: OutputFlags,
}

impl Odds {
    pub fn run(self, console: &Console) -> Result<Status> {
        let (balls, chosen) = (Balls::from(self.balls), self.pattern.pattern());
        let ways =
            chosen.clone().unwrap_or_else(|| Pattern::usual(balls.shape())).ways(balls.shape()).map_err(Error::new)?;
        let numbered: Vec<u32> = match balls {
            Balls::SeventyFive => (0..25).filter(|&cell| cell != 12).collect(),
            // Where a row's five numbers stand does not matter to a pattern of whole rows.
            _ if ways.iter().all(|way| way.chunk_by(|left, right| left / 9 == right / 9).all(|row| row.len() == 9)) => {
                (0..27).filter(|cell| cell % 9 < 5).collect()
            }
            _ => stop!(
                "the odds of this pattern depend on where a ticket's blanks are; use rows, two-rows or full-house, or run `bingo simulate` on the ticket"
            ),
        };
        if chosen.is_none() && balls == Balls::SeventyFive {
            console.notice("rows and columns win; for diagonals too, pass --pattern line");
        }
        let calls = odds(&ways, &numbered, balls.count() as usize);
        let mean: f64 = calls.iter().zip(1..).map(|(odds, call)| odds.probability * f64::from(call)).sum();
        let columns = ["call", "probability", "cumulative"].map(Column::number).into();
        let mut run = Run::open(
            None,
            &self.output,
            Setup { columns, view: self.output.summary.then_some(View::Computed), ..Setup::default() },
            console,
        )?;
        run.output.bind_computed()?;
        if self.output.summary {
            let first_call = |least: f64| {
                Value::number_or_empty(
                    calls.iter().position(|odds| odds.cumulative >= least).map(|index| index as u64 + 1),
                )
            };
            let row = vec![Value::Decimal(mean, 6), first_call(0.5), first_call(f64::MIN_POSITIVE), first_call(1.0)];
            run.output.write_table(&Table {
                columns: ["mean", "median", "earliest", "latest"].map(Column::number).into(),
                rows: vec![row],
            })?;
            return run.finish();
        }
        for (index, odds) in calls.iter().enumerate() {
            run.output.emit(
                &Origin::default(),
                &[Value::count(index + 1), Value::Probability(odds.probability), Value::Probability(odds.cumulative)],
            )?;
        }
        run.finish().inspect(|_| console.notice(&format!("the mean is {mean:.4} calls")))
    }
}

/// Draw the named patterns, or the one that --pattern gives
#[derive(Args)]
#[command(
    after_help = "Examples:\n  gridtally bingo patterns\n  gridtally bingo patterns --pattern X..../X..../X..../X..../XXXXX --rotate"
)]
pub struct Patterns {
    /// The game
    #[arg(long, default_value = "75")]
    balls: BallCount,

    #[command(flatten)]
    pattern: PatternFlags,
}

impl Patterns {
    pub fn run(self) -> Result<Status> {
        let shape = Balls::from(self.balls).shape();
        let text = match self.pattern.pattern() {
            Some(pattern) => draw("your pattern", &pattern.ways(shape).map_err(Error::new)?, shape),
            None => {
                let drawn = NAMES.iter().filter_map(|(name, meaning)| {
                    Some(draw(&format!("{name}: {meaning}"), &Pattern::named(&[name]).ways(shape).ok()?, shape))
                });
                joined(drawn, "\n")
            }
        };
        print(text.as_bytes())
    }
}

/// Some of the ways side by side, picked evenly from all of them.
fn draw(title: &str, ways: &Ways, shape: Shape) -> String {
    let count = ways.iter().len();
    let most = if shape == Shape::Ticket { WAYS_DRAWN / 2 } else { WAYS_DRAWN };
    let shown: Vec<&[u32]> = (0..count.min(most))
        .filter_map(|index| ways.iter().nth(index * (count - 1) / (count.min(most) - 1).max(1)))
        .collect();
    let row = |way: &[u32], row: usize| {
        joined(
            (0..shape.width())
                .map(|column| if way.contains(&((row * shape.width() + column) as u32)) { 'X' } else { '.' }),
            " ",
        )
    };
    let rows =
        (0..shape.height()).map(|index| format!("  {}\n", joined(shown.iter().map(|way| row(way, index)), "    ")));
    format!("{title} ({})\n{}", counted(count, "way"), rows.collect::<String>())
}
