//! `gridtally merge`.

use std::path::PathBuf;

use clap::Args;

use super::Status;
use super::flags::DestinationFlags;
use super::run::check_paths;
use crate::error::Result;
use crate::input::ReadOptions;
use crate::jobs::merge::merge;
use crate::output::Console;
use crate::pipeline::Inputs;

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
        let (inputs, options) = (Inputs::new(&self.files, ReadOptions::default(), false), self.destination.options());
        check_paths(&inputs.paths, &options, None)?;
        merge(&inputs, &options, console).map(|()| Status::Clean)
    }
}
