//! The flags of `gridtally show`, which draws one game of a log.

use std::path::PathBuf;

use clap::Args;

use super::console::Console;
use super::flags::{DestinationFlags, InputFlags};
use super::game_flags::GameFlags;
use super::help::usual_flags;
use super::run::{Invocation, Status};
use crate::engine::{Request, View};
use crate::error::Result;
use crate::game::jobs::Show;
use crate::output::Destination;

const EXAMPLES: &str = "\
Examples:
  gridtally show g017 log.csv --players first,second --solve
  gridtally show 3 games.txt --steps";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_args(usual_flags("game steps solve players explain output")))]
#[command(mut_arg("keep", |flag| flag.hide(true)))]
pub struct Command {
    /// The game's id, or its number from 1 if the log has no ids
    #[arg(value_name = "ID")]
    name: String,

    /// Draw the board after every move
    #[arg(long)]
    steps: bool,

    /// Write to this file
    #[arg(long, short, value_name = "FILE", help_heading = "Output")]
    output: Option<PathBuf>,

    #[command(flatten)]
    games: GameFlags,
    #[command(flatten)]
    input: InputFlags,
}

impl Command {
    pub fn run(self, console: &Console) -> Result<Status> {
        let has_notation = self.games.has_notation_for_output();
        let show = Show { games: self.games.into_options()?, name: self.name, has_steps: self.steps, has_notation };
        let destination = DestinationFlags::for_text(self.output);
        let draw = |request: Request, output: &Destination| {
            let (drawing, totals) = show.draw(request)?;
            output.write(drawing.as_bytes())?;
            Ok(totals)
        };
        let totals = Invocation::to(&destination).reading(&self.input).run_with(View::Rows, console, draw)?;
        Ok(Status::of(totals.problems == 0))
    }
}
