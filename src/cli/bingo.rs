//! `gridtally bingo`: the commands that read a deck.

use std::num::NonZeroUsize;

use clap::{Args, Subcommand};

use super::bingo_flags::{DeckFlags, GameFlags, PatternFlags};
use super::flags::{DestinationFlags, OutputFlags, ReportFlag};
use super::run::{Run, Setup};
use super::{Status, odds};
use crate::error::{Error, Result, stop};
use crate::jobs::bingo::{Audit, Check, Claim, Score, Simulate};
use crate::jobs::pages::{self, Histogram};
use crate::output::{Console, Format, View};
use crate::text::{counted, excerpt};

/// Bingo decks: winners, claims, audits and odds
#[derive(Subcommand)]
#[command(
    after_help = "Examples:\n  gridtally bingo score deck.csv --calls calls.txt --top 3\n  gridtally bingo audit deck.csv\n  gridtally bingo odds --pattern line"
)]
pub enum Command {
    Score(ScoreCommand),
    Check(CheckCommand),
    Audit(AuditCommand),
    Odds(odds::Odds),
    Simulate(SimulateCommand),
    Patterns(odds::Patterns),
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
        let (options, report) = (self.game.options(console)?, self.report.report.as_deref());
        let setup = Setup {
            columns: Score::columns(),
            view: self.top.map(|_| View::ChosenRows).or(self.output.summary.then_some(View::Computed)),
            tallies: report.map_or(Vec::new(), |_| pages::score_tallies()),
            report,
            also_reads: self.game.calls_file(),
            ..Setup::default()
        };
        let mut run = Run::open(Some(&self.game.deck.input), &self.output, setup, console)?;
        let mut job = Score::new(options, self.top.map(NonZeroUsize::get), &run.output);
        let mut winners = run.judge(&mut job)?;
        job.write_top(&mut winners, &mut run.output)?;
        if self.output.summary {
            run.output.write_table(&winners.extremes.table())?;
        }
        let tallies = run.tallies()?;
        run.report(&tallies, |frame| pages::score(frame, &tallies.own, &winners.extremes))?;
        run.finish()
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
        let mut job = Check::new(&self.card, self.game.options(console)?);
        let as_row = matches!(self.destination.format, Some(Format::Csv | Format::Jsonl));
        let flags = OutputFlags { destination: self.destination, summary: false, by: Vec::new() };
        let setup = Setup {
            columns: Score::columns(),
            view: Some(View::Computed),
            also_reads: self.game.calls_file(),
            ..Setup::default()
        };
        let mut run = Run::open(Some(&self.game.deck.input), &flags, setup, console)?;
        let (claims, card) = (run.judge(&mut job)?, excerpt(&self.card));
        let claim: &Claim = match &claims[..] {
            [] => stop!("the deck has no card {card}; give its id or, in a deck without ids, its place from 1"),
            [only] => only
                .as_ref()
                .map_err(|flaw| Error::new(format!("the card {card} cannot be checked: {}", flaw.message)))?,
            _ => stop!(
                "the deck has more than one card {card}; see `gridtally bingo audit`, or name the right column with --id"
            ),
        };
        if as_row {
            run.output.write_table(&claim.table(&claim.numbers()))?;
        } else {
            run.output.write_picture(|style| claim.picture(style))?;
        }
        run.finish().map(|_| Status::of(claim.has_won()))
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
        let mut run = Run::open(
            Some(&self.deck.input),
            &self.output,
            Setup { columns: Audit::columns(), summary: "problem", ..Setup::default() },
            console,
        )?;
        run.judge(&mut Audit(self.deck.options(None)))?;
        run.finish()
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
        let setup = Setup {
            columns: Simulate::columns(),
            summary: "call",
            tallies: pages::simulation_tallies(),
            report: self.report.report.as_deref(),
            ..Setup::default()
        };
        let mut run = Run::open(Some(&self.deck.input), &self.output, setup, console)?;
        run.output.bind_computed()?;
        let mut job = Simulate::new(self.deck.options(self.pattern.pattern()));
        let cards = run.judge(&mut job)?;
        let simulation = job.prepare(cards, self.balls, console)?;
        run.output.restart_numbering();
        Simulate::play(&simulation, self.games, self.seed, &mut run.output)?;
        let (tallies, cards) = (run.tallies()?, simulation.cells.len() / simulation.cells_per_card);
        run.report(&tallies, |frame| pages::simulation(frame, &tallies.own, cards))?;
        let status = run.finish()?;
        let [calls, winners] = [0, 1].map(|tally| Histogram::of(&tallies.own[tally], None));
        console.notice(&format!(
            "with {}, a game lasts {:.2} calls on average, and {} of prizes are split",
            counted(cards, "card"),
            calls.mean(),
            winners.percent_from(2)
        ));
        Ok(status)
    }
}
