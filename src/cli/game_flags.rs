//! The flags that every command on move logs has, and those of the standings, which `merge` has too.

use clap::{Args, ValueEnum};

use super::choices::NotationChoice;
use super::rules::RuleFlags;
use crate::error::{Result, stop};
use crate::game::Notation;
use crate::game::jobs::moves::Moves;
use crate::game::read::log::LogOptions;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum OnIllegal {
    /// The game is invalid
    Stop,
    /// The same player tries again
    Skip,
    /// The player loses the game
    Lose,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum ScoreByChoice {
    /// The result that the moves give
    Moves,
    /// The result that the log records
    Recorded,
}

// The doc comments are the text of `--help`, so their brackets are not links.
#[allow(rustdoc::broken_intra_doc_links)]
#[derive(Clone, Copy, ValueEnum)]
enum WriteAs {
    /// Cells, or columns under gravity, from 1: 5 1 9
    Cells,
    /// Row and column from 0: [[1,1],[0,0]]
    Pairs,
    /// A letter for the column and a number for the row, from the bottom left: b2 a3
    Algebraic,
}

impl WriteAs {
    fn notation(self) -> Notation {
        match self {
            Self::Cells => Notation::Cells,
            Self::Pairs => Notation::Pairs,
            Self::Algebraic => Notation::Algebraic,
        }
    }
}

#[derive(Args)]
pub struct GameFlags {
    /// How moves are written [default: detected; magic only by this flag]
    #[arg(long, help_heading = "Input")]
    notation: Option<NotationChoice>,

    /// The number of the first cell, row or column [default: detected]
    #[arg(long, value_name = "0|1", value_parser = clap::value_parser!(u16).range(0..=1), help_heading = "Input")]
    base: Option<u16>,

    /// The number that fills lists of moves up to one length, such as -1 [default: detected]
    #[arg(long, value_name = "N", allow_negative_numbers = true, help_heading = "Input")]
    padding: Option<i16>,

    /// The column with the moves, or a column for each move; by name, or by position from 1
    #[arg(long, value_name = "COL", value_delimiter = ',', help_heading = "Input")]
    moves: Vec<String>,

    /// Each row is a move, and consecutive rows with one id are a game
    #[arg(long, help_heading = "Input")]
    long: bool,

    /// What an illegal move does
    #[arg(long, value_name = "ACTION", default_value = "stop")]
    on_illegal: OnIllegal,

    /// Compare each result with the one recorded in this column
    #[arg(long, value_name = "COL")]
    expect: Option<String>,

    /// More labels of recorded results, as in winner1st=A,winner2nd=B
    #[arg(long, value_name = "LABEL=RESULT", value_delimiter = ',')]
    label: Vec<String>,

    /// The columns that name who moved first and second
    ///
    /// One column with a list of both names will do too.
    #[arg(long, value_name = "COL,COL", value_delimiter = ',')]
    players: Vec<String>,

    /// How the output spells moves and cells [default: cells; in show, algebraic on a large board]
    #[arg(long, value_name = "NOTATION", help_heading = "Output")]
    write_as: Option<WriteAs>,

    /// The number of the first cell, row or column in the output [default: 1, and 0 for pairs]
    #[arg(long, value_name = "0|1", value_parser = clap::value_parser!(u16).range(0..=1), help_heading = "Output")]
    write_base: Option<u16>,

    /// Algebraic columns have no letter I, as on a Go board; in input and output
    #[arg(long, help_heading = "Input")]
    skip_i: bool,

    /// Add what perfect play makes of each position
    ///
    /// On gomoku and other large boards, it finds the wins by continuous fours.
    #[arg(long)]
    solve: bool,

    #[command(flatten)]
    rules: RuleFlags,
}

impl GameFlags {
    /// Whether a flag says how the output spells moves.
    pub fn has_notation_for_output(&self) -> bool {
        self.write_as.is_some() || self.write_base.is_some()
    }

    /// The options that these flags set. A command adds its own to them.
    pub fn into_options(self) -> Result<Moves> {
        if !self.label.is_empty() && self.expect.is_none() {
            stop!(Usage, "--label needs --expect to name the column of results");
        }
        self.into_options_finding_results()
    }

    /// The same for a command that finds the recorded results unaided.
    pub fn into_options_finding_results(self) -> Result<Moves> {
        let players = match &self.players[..] {
            [list] => Some([list.clone(), list.clone()]),
            columns => two_players(columns, "--players")?,
        };
        let rules = self.rules.rules()?;
        let log = LogOptions {
            notation: self.notation.map(Into::into),
            base: self.base,
            padding: self.padding,
            move_columns: self.moves,
            long: self.long,
            skip_illegal: self.on_illegal == OnIllegal::Skip,
            skip_i: self.skip_i,
            expect: self.expect,
            players,
            fixed_board: self.rules.has_board(),
            fixed_connect: self.rules.has_connect(),
            ..LogOptions::new(rules)
        };
        Ok(Moves {
            log,
            illegal_loses: self.on_illegal == OnIllegal::Lose,
            labels: self.label,
            write_as: self.write_as.map_or(Notation::Cells, WriteAs::notation),
            write_base: self.write_base,
            solve: self.solve,
            ..Moves::new(rules)
        })
    }
}

#[derive(Args)]
pub struct StandingsFlags {
    /// Rank the players named in these two columns
    #[arg(long, value_name = "FIRST_COL,SECOND_COL", value_delimiter = ',', help_heading = "Standings")]
    standings: Vec<String>,

    /// Fit the worth of moving first beside the ratings
    #[arg(long, help_heading = "Standings")]
    pub seat_advantage: bool,

    /// List each player against each opponent instead
    #[arg(long, help_heading = "Standings")]
    pub head_to_head: bool,
}

impl StandingsFlags {
    /// The two columns of `--standings`, if it was given.
    pub fn players(&self) -> Result<Option<[String; 2]>> {
        two_players(&self.standings, "--standings")
    }
}

/// The columns that `flag` names, which must be two or none.
fn two_players(columns: &[String], flag: &str) -> Result<Option<[String; 2]>> {
    match columns {
        [] => Ok(None),
        [first, second] => Ok(Some([first.clone(), second.clone()])),
        _ => stop!(Usage, "{flag} takes two columns: the player who moved first, and the other"),
    }
}
