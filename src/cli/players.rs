//! The flags of `gridtally standings`, `compare` and `review`.

use clap::Args;

use super::console::Console;
use super::flags::{InputFlags, OutputFlags, ReportFlag};
use super::game_flags::{GameFlags, ScoreByChoice};
use super::help::usual_flags;
use super::run::{Invocation, Status};
use crate::error::{Result, stop};
use crate::game::jobs::players::{Compare, Review, ScoreBy, Standings};

const STANDINGS_EXAMPLES: &str = "\
Examples:
  gridtally standings log.csv
  gridtally standings log.csv --head-to-head
  gridtally standings log.csv --players first,second --select player,elo,illegal_rate
  gridtally standings selfplay.jsonl --game connect-four --report standings.html";

const COMPARE_EXAMPLES: &str = "\
Examples:
  gridtally compare minimax greedy log.csv
  gridtally compare minimax greedy log.csv --sprt 0,30 --select verdict";

const REVIEW_EXAMPLES: &str = "\
Examples:
  gridtally review log.csv
  gridtally review log.csv --by player,phase
  gridtally review selfplay.jsonl --game connect-four --by step --report review.html";

#[derive(Args)]
struct ScoreByFlag {
    /// Score every game one way [default: by its moves if it ends on the board, and else by its recorded result]
    #[arg(long, value_name = "RESULT")]
    score_by: Option<ScoreByChoice>,
}

impl ScoreByFlag {
    fn get(&self) -> ScoreBy {
        match self.score_by {
            None => ScoreBy::MovesOrRecord,
            Some(ScoreByChoice::Moves) => ScoreBy::Moves,
            Some(ScoreByChoice::Recorded) => ScoreBy::Record,
        }
    }
}

#[derive(Args)]
#[command(after_help = STANDINGS_EXAMPLES)]
#[command(mut_args(usual_flags("game players head-to-head seat-advantage explain by select where output report")))]
#[command(mut_arg("keep", |flag| flag.hide(true)), mut_arg("summary", |flag| flag.hide(true)))]
#[command(mut_arg("by", |flag| flag.help("Rank the players anew for each value of these columns").long_help(None)))]
pub struct StandingsCommand {
    /// List each player against each opponent instead
    #[arg(long)]
    head_to_head: bool,

    /// Fit the worth of moving first beside the ratings
    #[arg(long)]
    seat_advantage: bool,

    #[command(flatten)]
    score_by: ScoreByFlag,
    #[command(flatten)]
    games: GameFlags,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    report: ReportFlag,
}

impl StandingsCommand {
    pub fn run(self, console: &Console) -> Result<Status> {
        let games = self.games.into_options_finding_results()?;
        let games = games.head_to_head(self.head_to_head).seat_advantage(self.seat_advantage);
        let job = Standings::new(games).score_by(self.score_by.get());
        Invocation::new(&self.output).reading(&self.input).with_report(&self.report).run(job, console)
    }
}

#[derive(Args)]
#[command(after_help = COMPARE_EXAMPLES)]
#[command(mut_args(usual_flags("game players sprt explain select where output")))]
#[command(mut_arg("keep", |flag| flag.hide(true)), mut_arg("summary", |flag| flag.hide(true)))]
#[command(mut_arg("by", |flag| flag.hide(true)))]
pub struct CompareCommand {
    /// The player to test, as the log names it
    new: String,

    /// The player to measure it against
    old: String,

    /// The two differences in Elo to decide between [default: 0,10]
    #[arg(long, value_name = "LOW,HIGH", allow_hyphen_values = true)]
    sprt: Option<String>,

    #[command(flatten)]
    score_by: ScoreByFlag,
    #[command(flatten)]
    games: GameFlags,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    output: OutputFlags,
}

impl CompareCommand {
    pub fn run(self, console: &Console) -> Result<Status> {
        let games = self.games.into_options_finding_results()?;
        let mut job = Compare::new(games, self.new, self.old).score_by(self.score_by.get());
        if let Some(bounds) = &self.sprt {
            let numbers: Vec<_> = bounds.split(',').map(|number| number.trim().parse()).collect();
            let [Ok(low), Ok(high)] = numbers[..] else { stop!(Usage, "--sprt takes two numbers, as in 0,10") };
            job = job.sprt(low, high);
        }
        Invocation::new(&self.output).reading(&self.input).run(job, console)
    }
}

#[derive(Args)]
#[command(after_help = REVIEW_EXAMPLES)]
#[command(mut_args(usual_flags("game players explain by select where output report")))]
#[command(mut_arg("keep", |flag| flag.hide(true)), mut_arg("summary", |flag| flag.hide(true)))]
#[command(mut_arg("by", |flag| flag.help("Group the moves by these columns of the log or of plies, such as phase").long_help(None)))]
#[command(mut_arg("solve", |flag| flag.hide(true)))]
pub struct ReviewCommand {
    #[command(flatten)]
    games: GameFlags,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    report: ReportFlag,
}

impl ReviewCommand {
    pub fn run(self, console: &Console) -> Result<Status> {
        let job = Review::new(self.games.into_options()?);
        Invocation::new(&self.output).reading(&self.input).with_report(&self.report).run(job, console)
    }
}
