//! The flags of `gridtally merge`, and the job that they make.

use std::path::PathBuf;

use clap::Args;

use super::choices::FormatChoice;
use super::console::Console;
use super::flags::{DestinationFlags, sources};
use super::game_flags::StandingsFlags;
use super::help::usual_flags;
use super::run::{Invocation, Status};
use crate::error::Result;
use crate::merge::Merge;

const EXAMPLES: &str = "\
Examples:
  gridtally merge part-1.csv part-2.csv -o whole.csv
  gridtally merge part-1.csv part-2.csv --standings first,second";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_args(usual_flags("standings output")))]
pub struct Command {
    /// What --by, --summary, review or words letters wrote for each part, in order
    ///
    /// The files may be CSV, JSON Lines or Parquet.
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    #[command(flatten)]
    standings: StandingsFlags,
    #[command(flatten)]
    destination: DestinationFlags,
}

impl Command {
    pub fn run(self, console: &Console) -> Result<Status> {
        let job = Merge {
            raw: self.destination.raw,
            parts_may_be_empty: matches!(self.destination.format(), Some(FormatChoice::Jsonl)),
            seat_advantage: self.standings.seat_advantage,
            head_to_head: self.standings.head_to_head,
            standings: self.standings.players()?,
        };
        let mut invocation = Invocation::to(&self.destination);
        invocation.inputs.sources = sources(&self.files);
        invocation.run(job, console)
    }
}
