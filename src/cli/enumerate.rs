//! `gridtally enumerate`: the flags for listing or counting every game or position.

use clap::Args;

use super::console::Console;
use super::flags::OutputFlags;
use super::help::usual_flags;
use super::rules::RuleFlags;
use super::run::{Invocation, Status};
use crate::error::Result;
use crate::game::jobs::enumerate::Enumerate;

const EXAMPLES: &str = "\
Examples:
  gridtally enumerate --by result,plies
  gridtally enumerate --positions --symmetry | gridtally boards --solve
  gridtally enumerate --board 4x3 --connect 3 --summary
  gridtally enumerate --game connect-four --positions --max-plies 6 --by plies";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_args(usual_flags("game board connect positions symmetry optimal max-plies summary by output")))]
pub struct Command {
    /// Positions instead of games
    #[arg(long)]
    positions: bool,

    /// Merge moves that lead to the same position up to symmetry
    #[arg(long)]
    symmetry: bool,

    /// Only games without a mistake (up to 16 cells)
    #[arg(long)]
    optimal: bool,

    /// Cut games after this many moves, as Pending
    #[arg(long, value_name = "N")]
    max_plies: Option<usize>,

    /// Refuse a count that is expected to need more memory than this
    #[arg(long, value_name = "GIB", default_value_t = Enumerate::DEFAULT_MAX_MEMORY_GIB)]
    max_memory: f64,

    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    output: OutputFlags,
}

impl Command {
    pub fn run(self, console: &Console) -> Result<Status> {
        let job = Enumerate {
            rules: self.rules.rules()?,
            positions: self.positions,
            symmetry: self.symmetry,
            optimal: self.optimal,
            max_plies: self.max_plies,
            max_memory_gib: self.max_memory,
        };
        Invocation::new(&self.output).run(job, console)
    }
}
