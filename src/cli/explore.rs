//! The flags of `gridtally explore`, which counts the moves that were played from one position.

use clap::Args;

use super::console::Console;
use super::flags::{InputFlags, OutputFlags};
use super::game_flags::GameFlags;
use super::run::{Invocation, Status};
use crate::error::Result;
use crate::game::jobs::Explore;

const EXAMPLES: &str = "\
Examples:
  gridtally explore log.csv --symmetry
  gridtally explore log.csv --from '5 1' --solve
  gridtally explore log.csv --game connect-four --from 44 --where first=mcts";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Command {
    /// The position after these moves: cells or columns from 1, or algebraic [default: the empty board]
    #[arg(long, value_name = "MOVES")]
    from: Option<String>,

    /// Take the position in any orientation, and merge the moves that mirror each other
    #[arg(long)]
    symmetry: bool,

    #[command(flatten)]
    games: GameFlags,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    output: OutputFlags,
}

impl Command {
    pub fn run(self, console: &Console) -> Result<Status> {
        let games = self.games.into_options()?.reaches(self.from.unwrap_or_default()).symmetry(self.symmetry);
        Invocation::new(&self.output).reading(&self.input).run(Explore::new(games), console)
    }
}
