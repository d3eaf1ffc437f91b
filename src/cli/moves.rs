//! The flags of `gridtally moves`, which judges the games of a log.

use clap::Args;

use super::console::Console;
use super::flags::{InputFlags, OutputFlags, ReportFlag};
use super::game_flags::{GameFlags, ScoreByChoice, StandingsFlags};
use super::help::usual_flags;
use super::run::{Invocation, Status};
use crate::error::Result;
use crate::game::jobs::moves::Moves;

const EXAMPLES: &str = "\
Examples:
  gridtally moves games.txt --summary
  gridtally moves log.csv --expect result --rejects bad.csv
  gridtally moves log.csv --where result=B --where 'plies<7' --select game,first,plies
  gridtally moves selfplay.jsonl --game connect-four --by opening,result";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_args(usual_flags("game expect long explain summary by select where rejects output report")))]
pub struct Command {
    #[command(flatten)]
    games: GameFlags,

    /// Count missed wins, missed blocks and mistakes; on Connect Four, mistakes need --solve
    #[arg(long)]
    review: bool,

    /// How many moves the column `opening` has
    #[arg(long, value_name = "N", default_value_t = 1)]
    opening_plies: usize,

    /// Keep the games that pass through the position after these moves: cells or columns from 1, or algebraic
    #[arg(long, value_name = "MOVES")]
    reaches: Option<String>,

    /// Treat turned and mirrored positions as the same, in `opening` and --reaches
    #[arg(long)]
    symmetry: bool,

    #[command(flatten)]
    standings: StandingsFlags,

    /// Which result the standings count
    #[arg(long, value_name = "RESULT", default_value = "moves", help_heading = "Standings")]
    score_by: ScoreByChoice,

    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    report: ReportFlag,
}

impl Command {
    pub fn run(self, console: &Console) -> Result<Status> {
        let standings = self.standings.players()?;
        let mut job = Moves {
            review: self.review,
            opening_plies: self.opening_plies,
            reaches: self.reaches,
            symmetry: self.symmetry,
            score_by_recorded: self.score_by == ScoreByChoice::Recorded,
            seat_advantage: self.standings.seat_advantage,
            head_to_head: self.standings.head_to_head,
            ..self.games.into_options()?
        };
        job.log.standings = standings;
        Invocation::new(&self.output).reading(&self.input).with_report(&self.report).run(job, console)
    }
}
