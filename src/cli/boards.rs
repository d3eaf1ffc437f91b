//! The flags of `gridtally boards`.

use clap::Args;

use super::choices::{BoardOrderChoice, FirstChoice};
use super::console::Console;
use super::flags::{InputFlags, OutputFlags, ReportFlag};
use super::help::usual_flags;
use super::rules::RuleFlags;
use super::run::{Invocation, Status};
use crate::error::Result;
use crate::game::jobs::boards::Boards;
use crate::game::read::boards::BoardOptions;

const EXAMPLES: &str = "\
Examples:
  gridtally boards boards.txt --summary
  gridtally boards boards.txt --where 'problem!='
  gridtally boards boards.txt --solve
  gridtally boards signs.csv --marks 1,-1 --by result";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_args(usual_flags("game first solve marks explain summary by select where output report")))]
pub struct Command {
    /// Who moves first
    #[arg(long, default_value = "x", ignore_case = true)]
    first: FirstChoice,

    /// Add the value under perfect play, and the moves that keep it
    ///
    /// On gomoku and other large boards, it finds the wins by continuous fours.
    #[arg(long)]
    solve: bool,

    /// The column with the board, or a column for each row or cell [default: detected]
    #[arg(long, value_name = "COL", value_delimiter = ',')]
    cells: Vec<String>,

    /// What the input has for X and for O, as in 1,2 or R,Y
    #[arg(long, value_name = "X,O", value_parser = parse_marks, allow_hyphen_values = true)]
    marks: Option<[String; 2]>,

    /// The order of a board's cells [default: rows, or another where only that is legal]
    #[arg(long)]
    order: Option<BoardOrderChoice>,

    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    report: ReportFlag,
}

/// Reads the value of `--marks`. The job checks that the two differ.
fn parse_marks(text: &str) -> std::result::Result<[String; 2], String> {
    match text.split(',').map(str::trim).collect::<Vec<_>>()[..] {
        [x, o] => Ok([x, o].map(str::to_owned)),
        _ => Err("give two marks, as in 1,2".to_owned()),
    }
}

impl Command {
    pub fn run(self, console: &Console) -> Result<Status> {
        let input = BoardOptions {
            rules: self.rules.rules()?,
            first: self.first.into(),
            cell_columns: self.cells,
            marks: self.marks,
            order: self.order.map(Into::into),
        };
        let job = Boards { input, solve: self.solve };
        Invocation::new(&self.output).reading(&self.input).with_report(&self.report).run(job, console)
    }
}
