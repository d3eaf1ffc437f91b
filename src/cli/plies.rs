//! The flags of `gridtally plies`, which lists the moves of a log.

use clap::Args;

use super::console::Console;
use super::flags::{InputFlags, OutputFlags};
use super::game_flags::GameFlags;
use super::help::usual_flags;
use super::run::{Invocation, Status};
use crate::error::Result;
use crate::game::jobs::Plies;

const EXAMPLES: &str = "\
Examples:
  gridtally plies log.csv --players first,second --by player,flag
  gridtally plies log.csv --solve --where mistake=1
  gridtally plies games.txt --solve --unique canonical --select canonical,value_before,best_moves";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_args(usual_flags("game solve players long explain summary by select where unique output")))]
pub struct Command {
    #[command(flatten)]
    games: GameFlags,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    output: OutputFlags,
}

impl Command {
    pub fn run(self, console: &Console) -> Result<Status> {
        let job = Plies::new(self.games.into_options()?);
        Invocation::new(&self.output).reading(&self.input).run(job, console)
    }
}
