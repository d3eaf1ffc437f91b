//! The flags of `gridtally merge`, and the job that they make.

use std::path::PathBuf;

use clap::Args;

use super::choices::FormatChoice;
use super::console::Console;
use super::flags::{DestinationFlags, sources};
use super::game_flags::StandingsFlags;
use super::run::{Invocation, Status};
use crate::error::Result;
use crate::merge::Merge;

#[derive(Args)]
#[command(
    after_help = "Examples:\n  gridtally merge part-1.csv part-2.csv -o whole.csv\n  gridtally merge part-1.csv part-2.csv --standings first,second"
)]
pub struct Command {
    /// Count tables or bingo summaries, as CSV, JSON Lines or Parquet, in the order of the parts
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
