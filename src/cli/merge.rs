//! `gridtally merge`.

use std::path::PathBuf;

use clap::Args;

use super::choices::FormatChoice;
use super::console::Console;
use super::flags::{DestinationFlags, sources};
use super::run::{Invocation, Status};
use crate::error::Result;
use crate::jobs::merge::Merge;

/// Add up the --by or --summary outputs of the parts of a job
#[derive(Args)]
#[command(after_help = "Examples:\n  gridtally merge part-1.csv part-2.csv -o whole.csv")]
pub struct Command {
    /// Count tables or bingo summaries, as CSV or JSON Lines, in the order of the parts
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    #[command(flatten)]
    destination: DestinationFlags,
}

impl Command {
    pub fn run(self, console: &Console) -> Result<Status> {
        let parts_may_be_empty = matches!(self.destination.format, Some(FormatChoice::Jsonl));
        let mut invocation = Invocation::to(&self.destination);
        invocation.inputs.sources = sources(&self.files);
        invocation.run(Merge { raw: self.destination.raw, parts_may_be_empty }, console)
    }
}
