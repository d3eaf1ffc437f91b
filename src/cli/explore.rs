//! The flags of `gridtally explore`, which counts the moves that were played from one position.

use clap::Args;

use super::console::Console;
use super::flags::{InputFlags, OutputFlags};
use super::game_flags::GameFlags;
use super::help::usual_flags;
use super::run::{Invocation, Status};
use crate::error::Result;
use crate::game::jobs::Explore;

const EXAMPLES: &str = "\
Examples:
  gridtally explore log.csv --symmetry
  gridtally explore log.csv --from '5 1' --solve
  gridtally explore selfplay.jsonl --game connect-four --from 4 --where first=alpha";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_args(usual_flags("game from symmetry solve explain where output")))]
pub struct Command {
    /// The position after these moves [default: the empty board]
    ///
    /// They are cells or columns from 1, or algebraic.
    #[arg(long, value_name = "MOVES")]
    from: Option<String>,

    /// Treat turned and mirrored positions as the same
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
