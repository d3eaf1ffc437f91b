//! `gridtally bingo patterns`.

use clap::Args;

use super::bingo_flags::PatternFlags;
use super::choices::BallCount;
use super::run::{Status, print};
use crate::bingo::Pattern;
use crate::bingo::balls::Balls;
use crate::bingo::pattern::NAMES;
use crate::bingo::shape::Shape;
use crate::bingo::winning_sets::WinningSets;
use crate::error::{Error, Result};
use crate::text::{counted, joined};

const WAYS_DRAWN: usize = 6;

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
            Some(pattern) => draw("your pattern", &pattern.winning_sets(shape).map_err(Error::usage)?, shape),
            None => {
                let drawn = NAMES.iter().filter_map(|(name, meaning)| {
                    Some(draw(&format!("{name}: {meaning}"), &Pattern::named(&[name]).winning_sets(shape).ok()?, shape))
                });
                joined(drawn, "\n")
            }
        };
        print(text.as_bytes())
    }
}

/// Some of the ways side by side, picked evenly from all of them.
fn draw(title: &str, winning_sets: &WinningSets, shape: Shape) -> String {
    // A ticket's corners are drawn as if it had numbers in its first and last columns.
    let winning_sets = winning_sets.on(|_| true);
    let count = winning_sets.iter().len();
    let most = if shape == Shape::Ticket { WAYS_DRAWN / 2 } else { WAYS_DRAWN };
    let shown: Vec<&[u32]> = (0..count.min(most))
        .filter_map(|index| winning_sets.iter().nth(index * (count - 1) / (count.min(most) - 1).max(1)))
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
