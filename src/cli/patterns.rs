//! `gridtally bingo patterns` draws the winning sets of patterns as text.

use clap::Args;

use super::bingo_flags::PatternFlags;
use super::choices::BallGameChoice;
use super::run::{Status, print};
use crate::bingo::Pattern;
use crate::bingo::balls::BallGame;
use crate::bingo::named_pattern::NamedPattern;
use crate::bingo::shape::Shape;
use crate::bingo::winning_sets::WinningSets;
use crate::error::{Error, Result};
use crate::text::{counted, joined};

/// So many cards, or tickets, fit side by side in 80 columns.
const MAX_CARDS_DRAWN: usize = 6;
const MAX_TICKETS_DRAWN: usize = 3;

#[derive(Args)]
#[command(
    after_help = "Examples:\n  gridtally bingo patterns\n  gridtally bingo patterns --pattern X..../X..../X..../X..../XXXXX --rotate"
)]
pub struct PatternsCommand {
    /// The game
    #[arg(long, default_value = "75")]
    balls: BallGameChoice,

    #[command(flatten)]
    pattern: PatternFlags,
}

impl PatternsCommand {
    pub fn run(self) -> Result<Status> {
        let shape = BallGame::from(self.balls).shape();
        let text = match self.pattern.pattern() {
            Some(pattern) => draw("your pattern", &pattern.winning_sets(shape).map_err(Error::usage)?, shape),
            None => draw_named_patterns(shape),
        };
        print(text.as_bytes())
    }
}

/// Draws each named pattern that fits the shape.
fn draw_named_patterns(shape: Shape) -> String {
    let mut drawings = Vec::new();
    for named in NamedPattern::ALL {
        if let Ok(winning_sets) = Pattern::any_of(&[named]).winning_sets(shape) {
            drawings.push(draw(&format!("{}: {}", named.name(), named.meaning()), &winning_sets, shape));
        }
    }
    drawings.join("\n")
}

/// Draws some of the winning sets side by side, below a title.
fn draw(title: &str, winning_sets: &WinningSets, shape: Shape) -> String {
    // A ticket's corners are drawn as if it had numbers in its first and last columns.
    let winning_sets = winning_sets.with_numbers_in(|_| true);
    let sets: Vec<&[u32]> = winning_sets.iter().collect();
    let drawn = pick_evenly(&sets, if shape == Shape::Ticket { MAX_TICKETS_DRAWN } else { MAX_CARDS_DRAWN });
    let mut text = format!("{title} ({})\n", counted(sets.len(), "way"));
    for row in 0..shape.height() {
        text += &format!("  {}\n", joined(drawn.iter().map(|set| draw_row(set, row, shape)), "    "));
    }
    text
}

/// At most `max_count` of the sets: the first, the last, and others at even steps between them.
fn pick_evenly<'a>(sets: &[&'a [u32]], max_count: usize) -> Vec<&'a [u32]> {
    if sets.len() <= max_count {
        return sets.to_vec();
    }
    (0..max_count).map(|index| sets[index * (sets.len() - 1) / (max_count - 1)]).collect()
}

fn draw_row(set: &[u32], row: usize, shape: Shape) -> String {
    let cells = row * shape.width()..(row + 1) * shape.width();
    joined(cells.map(|cell| if set.contains(&(cell as u32)) { 'X' } else { '.' }), " ")
}
