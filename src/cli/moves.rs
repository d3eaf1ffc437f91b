//! `gridtally moves`.

use clap::{Args, ValueEnum};

use super::Status;
use super::flags::{InputFlags, OutputFlags, ReportFlag};
use super::rules::{RuleFlags, solver};
use super::run::{Run, Setup};
use crate::error::{Error, Result, stop};
use crate::game::Rules;
use crate::game::notation::Notation;
use crate::game::opening::Openings;
use crate::game::solver::Solver;
use crate::jobs::moves::{Labels, Moves, REVIEW_COLUMNS, columns, standings};
use crate::jobs::pages;
use crate::output::{Console, View};

const EXAMPLES: &str = "\
Examples:
  gridtally moves games.txt --summary
  gridtally moves log.csv --expect result --rejects bad.csv
  gridtally moves log.csv --standings first,second --review
  gridtally moves log.jsonl --game connect-four --by opening,result
  gridtally moves attempts.csv --long --id game --moves row,col --on-illegal skip";

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum OnIllegal {
    /// The game is invalid
    Stop,
    /// The same player tries again
    Skip,
}

/// Judge move logs: who won each game, and whether every move was legal
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Command {
    /// How moves are written [default: detected; magic only by this flag]
    #[arg(long)]
    notation: Option<Notation>,

    /// The number of the first cell, row or column [default: detected]
    #[arg(long, value_name = "0|1", value_parser = clap::value_parser!(u16).range(0..=1))]
    base: Option<u16>,

    /// The column with the moves, or a column for each move; by name, or by position from 1
    #[arg(long, value_name = "COL", value_delimiter = ',')]
    moves: Vec<String>,

    /// Each row is a move, and consecutive rows with one id are a game
    #[arg(long)]
    long: bool,

    /// What an illegal move does
    #[arg(long, value_name = "ACTION", default_value = "stop")]
    on_illegal: OnIllegal,

    /// Compare each result with the one recorded in this column
    #[arg(long, value_name = "COL")]
    expect: Option<String>,

    /// Teach --expect more labels, as in winner1st=A,winner2nd=B
    #[arg(long, value_name = "LABEL=RESULT", value_delimiter = ',', requires = "expect")]
    label: Vec<String>,

    /// Count missed wins, missed blocks and, on boards of up to 16 cells, mistakes
    #[arg(long)]
    review: bool,

    /// The moves in the column `opening`
    #[arg(long, value_name = "N", default_value_t = 1)]
    opening_plies: usize,

    /// Merge openings that reach the same position up to symmetry
    #[arg(long)]
    symmetry: bool,

    /// Rank the players named in these two columns
    #[arg(long, value_name = "FIRST_COL,SECOND_COL", value_delimiter = ',', conflicts_with = "summary")]
    standings: Vec<String>,

    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    report: ReportFlag,
}

impl Command {
    pub fn run(self, console: &Console) -> Result<Status> {
        let (rules, report) = (self.rules.rules()?, self.report.report.as_deref());
        self.check(rules)?;
        let labels = Labels::new(&self.label).map_err(Error::new)?;
        let (is_solved, skip_illegal, ranks) =
            (rules.cells() <= Solver::MOST_CELLS, self.on_illegal == OnIllegal::Skip, !self.standings.is_empty());
        let kinds_of_lapse = if self.review { 2 + usize::from(is_solved) } else { 0 };
        let for_standings = if ranks { standings::tallies(&self.standings, kinds_of_lapse) } else { Vec::new() };
        let standings_end = for_standings.len();
        let for_report = report.map_or(Vec::new(), |_| pages::moves_tallies(&REVIEW_COLUMNS[..2 * kinds_of_lapse]));
        let setup = Setup {
            columns: columns(skip_illegal, self.review, is_solved, self.expect.is_some()),
            summary: "result",
            view: ranks.then_some(View::Computed),
            tallies: [for_standings, for_report].concat(),
            report,
            also_reads: None,
        };
        let mut run = Run::open(Some(&self.input), &self.output, setup, console)?;
        let uses_any = |columns: &[&str]| columns.iter().any(|column| run.output.uses(column));
        let mut job = Moves {
            rules,
            notation: self.notation,
            base: self.base,
            move_columns: self.moves,
            long: self.long,
            skip_illegal,
            expect: self.expect,
            labels,
            review: uses_any(&REVIEW_COLUMNS),
            solver: uses_any(&REVIEW_COLUMNS[4..]).then(|| solver(rules, "counting mistakes")).transpose()?,
            openings: uses_any(&["opening"]).then(|| Openings::new(rules, self.opening_plies, self.symmetry)),
            first_move: uses_any(&["first_move"]),
        };
        if let Some(notice) = run.judge(&mut job)?.notice() {
            console.notice(&notice);
        }
        let tallies = run.tallies()?;
        let (for_standings, for_report) = tallies.own.split_at(standings_end);
        let standings = ranks.then(|| standings::table(for_standings, kinds_of_lapse));
        standings.iter().try_for_each(|table| run.output.write_table(table))?;
        run.report(&tallies, |frame| pages::moves(frame, rules, for_report, standings.as_ref()))?;
        run.finish()
    }

    fn check(&self, rules: Rules) -> Result<()> {
        if ![0, 2].contains(&self.standings.len()) {
            stop!("--standings takes two columns: the player who moved first, and the other");
        }
        if !self.standings.is_empty() && !self.output.by.is_empty() && self.report.report.is_none() {
            stop!(
                "--standings and --by are two tables; run them one at a time, or add --report to have both on its page"
            );
        }
        super::generate::check_notation(self.notation, rules)
    }
}
