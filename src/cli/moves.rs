//! `gridtally moves`.

use clap::{Args, ValueEnum};

use super::choices::NotationChoice;
use super::console::Console;
use super::flags::{InputFlags, OutputFlags, ReportFlag};
use super::rules::RuleFlags;
use super::run::{Invocation, Status};
use crate::error::{Result, stop};
use crate::jobs::moves::Moves;

const EXAMPLES: &str = "\
Examples:
  gridtally moves games.txt --summary
  gridtally moves log.csv --expect result --rejects bad.csv
  gridtally moves log.csv --where 'result=B' --where 'plies<7' --select game,first,plies
  gridtally moves log.csv --standings first,second --review
  gridtally moves log.jsonl --game connect-four --by opening,result
  gridtally moves attempts.csv --long --id game --moves row,col --on-illegal skip";

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum OnIllegal {
    /// The game is invalid
    Stop,
    /// The same player tries again
    Skip,
}

/// Judge move logs: who won each game, and whether every move was legal
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Command {
    /// How moves are written [default: detected; magic only by this flag]
    #[arg(long)]
    notation: Option<NotationChoice>,

    /// The number of the first cell, row or column [default: detected]
    #[arg(long, value_name = "0|1", value_parser = clap::value_parser!(u16).range(0..=1))]
    base: Option<u16>,

    /// The number that fills lists of moves up to one length, such as -1 [default: detected]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    padding: Option<i16>,

    /// The column with the moves, or a column for each move; by name, or by position from 1
    #[arg(long, value_name = "COL", value_delimiter = ',')]
    moves: Vec<String>,

    /// Each row is a move, and consecutive rows with one id are a game
    #[arg(long)]
    long: bool,

    /// What an illegal move does
    #[arg(long, value_name = "ACTION", default_value = "stop")]
    on_illegal: OnIllegal,

    /// Compare each result with the one recorded in this column
    #[arg(long, value_name = "COL")]
    expect: Option<String>,

    /// Teach --expect more labels, as in winner1st=A,winner2nd=B
    #[arg(long, value_name = "LABEL=RESULT", value_delimiter = ',', requires = "expect")]
    label: Vec<String>,

    /// Count missed wins, missed blocks and, on boards of up to 16 cells, mistakes
    #[arg(long)]
    review: bool,

    /// The moves in the column `opening`
    #[arg(long, value_name = "N", default_value_t = 1)]
    opening_plies: usize,

    /// Merge openings that reach the same position up to symmetry
    #[arg(long)]
    symmetry: bool,

    /// Rank the players named in these two columns
    #[arg(long, value_name = "FIRST_COL,SECOND_COL", value_delimiter = ',', conflicts_with = "summary")]
    standings: Vec<String>,

    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    report: ReportFlag,
}

impl Command {
    pub fn run(self, console: &Console) -> Result<Status> {
        let standings = match <[String; 2]>::try_from(self.standings) {
            Ok(players) => Some(players),
            Err(columns) if columns.is_empty() => None,
            Err(_) => stop!(Usage, "--standings takes two columns: the player who moved first, and the other"),
        };
        let job = Moves {
            rules: self.rules.rules()?,
            notation: self.notation.map(Into::into),
            base: self.base,
            padding: self.padding,
            move_columns: self.moves,
            long: self.long,
            skip_illegal: self.on_illegal == OnIllegal::Skip,
            expect: self.expect,
            labels: self.label,
            review: self.review,
            opening_plies: self.opening_plies,
            symmetry: self.symmetry,
            standings,
        };
        Invocation::new(&self.output).reading(&self.input).with_report(&self.report).run(job, console)
    }
}
