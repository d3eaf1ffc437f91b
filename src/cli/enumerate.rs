//! `gridtally enumerate`.

use clap::Args;

use super::Status;
use super::flags::OutputFlags;
use super::rules::{RuleFlags, solver};
use super::run::{Run, Setup};
use crate::error::Result;
use crate::game::tree::Tree;
use crate::jobs::enumerate::{Enumeration, columns};
use crate::output::Console;

const EXAMPLES: &str = "\
Examples:
  gridtally enumerate --by result,plies
  gridtally enumerate --positions --symmetry | gridtally boards --solve
  gridtally enumerate --board 4x4 --connect 4 --summary
  gridtally enumerate --game connect-four --positions --max-plies 8 --by plies";

/// List or count every game or position
#[derive(Args)]
#[command(after_help = EXAMPLES)]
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
    #[arg(long, value_name = "GIB", default_value_t = 4.0)]
    max_memory: f64,

    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    output: OutputFlags,
}

impl Command {
    pub fn run(self, console: &Console) -> Result<Status> {
        let rules = self.rules.rules()?;
        let tree = Tree::new(
            rules,
            self.max_plies,
            self.symmetry,
            self.optimal.then(|| solver(rules, "--optimal")).transpose()?,
        );
        let mut run = Run::open(
            None,
            &self.output,
            Setup { columns: columns(self.positions), summary: "result", ..Setup::default() },
            console,
        )?;
        Enumeration { tree, positions: self.positions, memory_gib: self.max_memory }.run(&mut run.output)?;
        run.finish()
    }
}
