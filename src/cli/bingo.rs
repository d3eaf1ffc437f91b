//! The subcommands of `gridtally bingo`. Each turns its flags into a job, and runs it.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Args, Subcommand};

use super::bingo_flags::{BingoGameFlags, DeckFlags, PatternFlags, PlayedDeckFlags, PrizeFlags};
use super::choices::{BallGameChoice, FormatChoice};
use super::console::Console;
use super::flags::{DestinationFlags, OutputFlags, ReportFlag};
use super::help::usual_flags;
use super::patterns::PatternsCommand;
use super::run::{Invocation, Status};
use crate::bingo::jobs::{Audit, Check, Odds, Prizes, Replay, Score, Simulate, print_deck};
use crate::engine::View;
use crate::error::{Result, stop};
use crate::output::TerminalStyle;

const EXAMPLES: &str = "\
Examples:
  gridtally bingo score deck.csv --calls calls.txt --top 3
  gridtally bingo audit deck.csv
  gridtally bingo odds --pattern line";

/// Bingo decks of numbers or words: winners, claims, audits, odds and printing
#[derive(Subcommand)]
#[command(defer = true, after_help = EXAMPLES)]
pub enum Command {
    /// When each card wins, or who wins each prize
    Score(ScoreCommand),
    /// Whether a claim is good; exits with 0 if the card has won, and 1 if not
    Check(CheckCommand),
    /// Who wins each game of a log of calls, and whether the log is right
    Replay(ReplayCommand),
    /// What is wrong with a deck: a row for each finding
    Audit(AuditCommand),
    /// The exact chance that one card wins on each call
    Odds(OddsCommand),
    /// How long games with a deck last, and how often prizes are split
    Simulate(SimulateCommand),
    /// The deck as a page to print from a browser, on A4 or Letter
    Print(PrintCommand),
    /// Draw the named patterns, or the one that --pattern gives
    Patterns(PatternsCommand),
}

impl Command {
    pub fn run(self, console: &Console) -> Result<Status> {
        match self {
            Self::Score(command) => command.run(console),
            Self::Check(command) => command.run(console),
            Self::Replay(command) => command.run(console),
            Self::Audit(command) => command.run(console),
            Self::Odds(command) => command.run(console),
            Self::Simulate(command) => command.run(console),
            Self::Print(command) => command.run(console),
            Self::Patterns(command) => command.run(),
        }
    }
}

const SCORE_EXAMPLES: &str = "\
Examples:
  gridtally bingo score deck.csv --calls calls.txt --pattern line --top 3
  gridtally bingo score deck.csv --calls calls.txt --prizes line,two-lines,full-house
  gridtally bingo score deck.csv --calls B-7,I-22,O-63 --select card,to_go
  gridtally bingo score deck.txt --summary";

#[derive(Args)]
#[command(after_help = SCORE_EXAMPLES)]
#[command(mut_args(usual_flags("calls pattern prizes top in-play explain summary select where output")))]
pub struct ScoreCommand {
    /// List only the N earliest winners, and all that tie with the Nth
    #[arg(long, value_name = "N", conflicts_with_all = ["summary", "by", "prizes"])]
    top: Option<NonZeroUsize>,

    #[command(flatten)]
    prizes: PrizeFlags,

    #[command(flatten)]
    game: BingoGameFlags,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    report: ReportFlag,
}

impl ScoreCommand {
    fn run(self, console: &Console) -> Result<Status> {
        let deck = self.game.options(console)?;
        let prizes = self.prizes.prizes(&self.game.pattern);
        let invocation = Invocation::new(&self.output).reading(self.game.deck.input()).with_report(&self.report);
        let invocation = invocation.also_reading(self.game.calls_file());
        if prizes.is_empty() {
            return invocation.run(Score { deck, top: self.top }, console);
        }
        if self.report.report.is_some() {
            stop!(Usage, "--report is of one pattern, so it does not go with --prizes");
        }
        invocation.run(Prizes { deck, prizes }, console)
    }
}

const CHECK_EXAMPLES: &str = "\
Examples:
  gridtally bingo check 28 deck.csv --calls calls.txt --pattern line
  gridtally bingo check 28 deck.csv --calls calls.txt --in-play 'card<=40'";

#[derive(Args)]
#[command(after_help = CHECK_EXAMPLES)]
#[command(mut_args(usual_flags("calls pattern on-last-call in-play keep explain")))]
pub struct CheckCommand {
    /// The card's id or, in a deck without ids, its place from 1
    card: String,

    /// The claim is good only if the last call completed the pattern
    #[arg(long)]
    on_last_call: bool,

    #[command(flatten)]
    game: BingoGameFlags,
    #[command(flatten)]
    destination: DestinationFlags,
}

impl CheckCommand {
    fn run(self, console: &Console) -> Result<Status> {
        let job = Check::new(&self.card, self.game.options(console)?).on_last_call(self.on_last_call);
        // For a person, a picture of the card takes the place of the row.
        let draws_picture = matches!(self.destination.format(), None | Some(FormatChoice::Table));
        let invocation = Invocation::to(&self.destination).reading(self.game.deck.input());
        let view = invocation.view_of(&job);
        let mut is_good = false;
        invocation.also_reading(self.game.calls_file()).run_with(view, console, |request, destination| {
            let (claim, totals) = if draws_picture {
                let (claim, picture, totals) =
                    job.draw_claim(request, TerminalStyle::new(destination.is_terminal()))?;
                destination.write(picture.as_bytes())?;
                (claim, totals)
            } else {
                job.find_claim(request)?
            };
            is_good = claim.is_good();
            Ok(totals)
        })?;
        Ok(Status::of(is_good))
    }
}

const REPLAY_EXAMPLES: &str = "\
Examples:
  gridtally bingo replay --deck deck.csv calls.csv --prizes line,full-house
  gridtally bingo replay --deck deck.csv calls.csv --pattern line --expect winner --summary";

#[derive(Args)]
#[command(after_help = REPLAY_EXAMPLES)]
#[command(mut_args(usual_flags("deck pattern prizes expect in-play long explain summary where output")))]
pub struct ReplayCommand {
    /// The cards; the other files are the logs of calls
    #[arg(long = "deck", value_name = "FILE")]
    deck_file: PathBuf,

    /// Compare the first prize's winners with those in this column
    #[arg(long, value_name = "COL")]
    expect: Option<String>,

    /// The column that holds a game's calls, or a column for each call [default: detected]
    #[arg(long, value_name = "COL", value_delimiter = ',', help_heading = "Input")]
    calls: Vec<String>,

    /// A row has one call, and consecutive rows with one id are a game
    #[arg(long, help_heading = "Input")]
    long: bool,

    #[command(flatten)]
    prizes: PrizeFlags,
    #[command(flatten)]
    pattern: PatternFlags,
    #[command(flatten)]
    deck: PlayedDeckFlags,
    #[command(flatten)]
    output: OutputFlags,
}

impl ReplayCommand {
    fn run(self, console: &Console) -> Result<Status> {
        let job = Replay {
            deck_file: self.deck_file.clone(),
            deck: self.deck.options(self.pattern.pattern()),
            prizes: self.prizes.prizes(&self.pattern),
            call_columns: self.calls,
            long: self.long,
            expect: self.expect,
        };
        Invocation::new(&self.output).reading(self.deck.input()).also_reading(Some(&self.deck_file)).run(job, console)
    }
}

const AUDIT_EXAMPLES: &str = "\
Examples:
  gridtally bingo audit deck.csv --summary
  gridtally bingo audit deck.csv --thorough --pattern line";

#[derive(Args)]
#[command(after_help = AUDIT_EXAMPLES)]
#[command(mut_args(usual_flags("thorough pattern explain summary output")))]
pub struct AuditCommand {
    /// Also find cards that are nearly alike or share a winning line
    ///
    /// On 90-ball tickets it checks the columns and the strips too.
    #[arg(long)]
    thorough: bool,

    #[command(flatten)]
    pattern: PatternFlags,
    #[command(flatten)]
    deck: DeckFlags,
    #[command(flatten)]
    output: OutputFlags,
}

impl AuditCommand {
    fn run(self, console: &Console) -> Result<Status> {
        if !self.thorough && self.pattern.pattern().is_some() {
            stop!(Usage, "only --thorough looks at winning lines; add it, or leave out --pattern");
        }
        let job = Audit::new(self.deck.options(self.pattern.pattern())).thorough(self.thorough);
        Invocation::new(&self.output).reading(&self.deck.input).run(job, console)
    }
}

const ODDS_EXAMPLES: &str = "\
Examples:
  gridtally bingo odds --pattern line
  gridtally bingo odds --balls 90 --pattern two-rows --summary";

#[derive(Args)]
#[command(after_help = ODDS_EXAMPLES)]
#[command(mut_args(usual_flags("balls pattern summary output")))]
pub struct OddsCommand {
    /// The game
    #[arg(long, default_value = "75")]
    balls: BallGameChoice,

    #[command(flatten)]
    pattern: PatternFlags,
    #[command(flatten)]
    output: OutputFlags,
}

impl OddsCommand {
    fn run(self, console: &Console) -> Result<Status> {
        let job = Odds { ball_game: self.balls.into(), pattern: self.pattern.pattern() };
        Invocation::new(&self.output).run(job, console)
    }
}

const SIMULATE_EXAMPLES: &str = "\
Examples:
  gridtally bingo simulate deck.csv --games 20000 --pattern line --summary
  gridtally bingo simulate deck.csv --cards 20,40 --prizes line,x --report plan.html -o games.csv";

#[derive(Args)]
#[command(after_help = SIMULATE_EXAMPLES)]
#[command(mut_args(usual_flags("games seed cards pattern prizes in-play explain summary output report")))]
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

    /// Play the same games with only the first N cards, for each N
    #[arg(long, value_name = "N[,N...]", value_delimiter = ',')]
    cards: Vec<usize>,

    #[command(flatten)]
    prizes: PrizeFlags,

    #[command(flatten)]
    pattern: PatternFlags,
    #[command(flatten)]
    deck: PlayedDeckFlags,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    report: ReportFlag,
}

impl SimulateCommand {
    fn run(self, console: &Console) -> Result<Status> {
        let job = Simulate {
            deck: self.deck.options(self.pattern.pattern()),
            games: self.games,
            seed: self.seed,
            balls: self.balls,
            prizes: self.prizes.prizes(&self.pattern),
            card_counts: self.cards,
        };
        Invocation::new(&self.output).reading(self.deck.input()).with_report(&self.report).run(job, console)
    }
}

const PRINT_EXAMPLES: &str = "\
Examples:
  gridtally bingo print deck.csv -o cards.html
  gridtally bingo print deck.csv --title 'Friday night' --in-play 'card<=40' -o cards.html";

#[derive(Args)]
#[command(after_help = PRINT_EXAMPLES)]
#[command(mut_args(usual_flags("title output in-play keep explain")))]
pub struct PrintCommand {
    /// A line above each card, beside its id
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,

    /// Write the page to this file
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    deck: PlayedDeckFlags,
}

impl PrintCommand {
    fn run(self, console: &Console) -> Result<Status> {
        let extension = self.output.as_ref().and_then(|path| path.extension());
        if extension.is_some_and(|extension| extension.eq_ignore_ascii_case("pdf")) {
            stop!(Usage, "the cards are an HTML page; write them to cards.html, and print that to PDF from a browser");
        }
        let destination = DestinationFlags::for_text(self.output);
        let deck = self.deck.options(None);
        let title = self.title.unwrap_or_default();
        let invocation = Invocation::to(&destination).reading(self.deck.input());
        let totals =
            invocation.run_with(View::Table, console, |request, page| print_deck(deck, &title, request, page))?;
        Ok(Status::of(totals.problems == 0))
    }
}
