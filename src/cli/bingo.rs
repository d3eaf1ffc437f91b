//! `gridtally bingo`.

use std::num::NonZeroUsize;

use clap::{Args, Subcommand};

use super::bingo_flags::{DeckFlags, GameFlags, PatternFlags};
use super::choices::{BallCount, FormatChoice};
use super::console::Console;
use super::flags::{DestinationFlags, OutputFlags, ReportFlag};
use super::patterns::Patterns;
use super::run::{Invocation, Status};
use crate::error::Result;
use crate::jobs::bingo::{Audit, Check, Odds, Score, Simulate};
use crate::output::Style;

/// Bingo decks: winners, claims, audits and odds
#[derive(Subcommand)]
#[command(
    after_help = "Examples:\n  gridtally bingo score deck.csv --calls calls.txt --top 3\n  gridtally bingo audit deck.csv\n  gridtally bingo odds --pattern line"
)]
pub enum Command {
    Score(ScoreCommand),
    Check(CheckCommand),
    Audit(AuditCommand),
    Odds(OddsCommand),
    Simulate(SimulateCommand),
    Patterns(Patterns),
}

impl Command {
    pub fn run(self, console: &Console) -> Result<Status> {
        match self {
            Self::Score(command) => command.run(console),
            Self::Check(command) => command.run(console),
            Self::Audit(command) => command.run(console),
            Self::Odds(command) => command.run(console),
            Self::Simulate(command) => command.run(console),
            Self::Patterns(command) => command.run(),
        }
    }
}

/// When each card wins, and its score
#[derive(Args)]
#[command(
    after_help = "Examples:\n  gridtally bingo score deck.txt --summary\n  gridtally bingo score deck.csv --calls B-7,I-22,O-63 --pattern line\n  gridtally bingo score tickets.json --calls calls.txt --pattern full-house --top 1"
)]
pub struct ScoreCommand {
    /// List only the N earliest winners, and all that tie with the Nth
    #[arg(long, value_name = "N", conflicts_with_all = ["summary", "by"])]
    top: Option<NonZeroUsize>,

    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    report: ReportFlag,
}

impl ScoreCommand {
    fn run(self, console: &Console) -> Result<Status> {
        let job = Score { deck: self.game.options(console)?, top: self.top };
        let invocation = Invocation::new(&self.output).reading(&self.game.deck.input).with_report(&self.report);
        invocation.also_reading(self.game.calls_file()).run(job, console)
    }
}

/// Whether a claim is good; exits with 0 if the card has won, and 1 if not
#[derive(Args)]
#[command(
    after_help = "Examples:\n  gridtally bingo check A-017 deck.csv --calls calls.txt --pattern line\n  gridtally bingo check 3 deck.txt --format csv"
)]
pub struct CheckCommand {
    /// The card's id or, in a deck without ids, its place from 1
    card: String,

    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    destination: DestinationFlags,
}

impl CheckCommand {
    fn run(self, console: &Console) -> Result<Status> {
        let (job, mut has_won) = (Check::new(&self.card, self.game.options(console)?), false);
        let as_row = self.destination.format().is_some_and(|format| !matches!(format, FormatChoice::Table));
        let invocation = Invocation::to(&self.destination).reading(&self.game.deck.input);
        let view = invocation.view_of(&job);
        invocation.also_reading(self.game.calls_file()).run_with(view, console, |request, destination| {
            let (claim, totals) = job.find_claim(request, as_row)?;
            if !as_row {
                destination.write(claim.picture(Style::new(destination.is_terminal())).as_bytes())?;
            }
            has_won = claim.has_won();
            Ok(totals)
        })?;
        Ok(Status::of(has_won))
    }
}

/// What is wrong with a deck: a row for each finding
#[derive(Args)]
#[command(
    after_help = "Examples:\n  gridtally bingo audit deck.csv\n  gridtally bingo audit monday.csv tuesday.csv --summary"
)]
pub struct AuditCommand {
    #[command(flatten)]
    deck: DeckFlags,
    #[command(flatten)]
    output: OutputFlags,
}

impl AuditCommand {
    fn run(self, console: &Console) -> Result<Status> {
        Invocation::new(&self.output).reading(&self.deck.input).run(Audit::new(self.deck.options(None)), console)
    }
}

/// The exact chance that one card wins on each call
#[derive(Args)]
#[command(
    after_help = "Examples:\n  gridtally bingo odds --pattern line\n  gridtally bingo odds --balls 90 --pattern two-rows --summary"
)]
pub struct OddsCommand {
    /// The game
    #[arg(long, default_value = "75")]
    balls: BallCount,

    #[command(flatten)]
    pattern: PatternFlags,
    #[command(flatten)]
    output: OutputFlags,
}

impl OddsCommand {
    fn run(self, console: &Console) -> Result<Status> {
        Invocation::new(&self.output).run(Odds { balls: self.balls.into(), pattern: self.pattern.pattern() }, console)
    }
}

/// Play a deck against random call orders: how long games last, and how often prizes are split
#[derive(Args)]
#[command(
    after_help = "Examples:\n  gridtally bingo simulate deck.csv --games 100000 --pattern line --summary\n  gridtally bingo simulate deck.csv --by winners --seed 7 --report night.html"
)]
pub struct SimulateCommand {
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    games: u64,

    /// The same seed gives the same games
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,

    /// The drum holds the balls 1 to N [default: 75 or 90 for such a deck, else the deck's own numbers]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..65_535))]
    balls: Option<u32>,

    #[command(flatten)]
    pattern: PatternFlags,
    #[command(flatten)]
    deck: DeckFlags,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    report: ReportFlag,
}

impl SimulateCommand {
    fn run(self, console: &Console) -> Result<Status> {
        let deck = self.deck.options(self.pattern.pattern());
        let job = Simulate { deck, games: self.games, seed: self.seed, balls: self.balls };
        Invocation::new(&self.output).reading(&self.deck.input).with_report(&self.report).run(job, console)
    }
}
