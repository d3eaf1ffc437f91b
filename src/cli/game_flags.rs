//! The flags of every command that reads move logs.

use clap::{Args, ValueEnum};

use super::choices::NotationChoice;
use super::rules::RuleFlags;
use crate::error::{Result, stop};
use crate::game::Notation;
use crate::game::jobs::moves::Moves;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum OnIllegal {
    /// The game is invalid
    Stop,
    /// The same player tries again
    Skip,
    /// The player loses the game
    Lose,
}

// These lines are the help, where brackets are no links.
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

#[derive(Args)]
pub struct GameFlags {
    /// How moves are written [default: detected; magic only by this flag]
    #[arg(long)]
    notation: Option<NotationChoice>,

    /// The number of the first cell, row or column [default: detected]
    #[arg(long, value_name = "0|1", value_parser = clap::value_parser!(u16).range(0..=1))]
    base: Option<u16>,

    /// The number that fills lists of moves up to one length, such as -1 [default: detected]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    padding: Option<i16>,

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

    /// The columns that name who moved first and second
    #[arg(long, value_name = "FIRST_COL,SECOND_COL", value_delimiter = ',')]
    players: Vec<String>,

    /// How the output spells moves and cells
    #[arg(long, value_name = "NOTATION", default_value = "cells")]
    write_as: WriteAs,

    /// Algebraic columns have no letter I, as on a Go board; in input and output
    #[arg(long)]
    skip_i: bool,

    /// Add what perfect play makes of each position; on gomoku, the wins by continuous fours
    #[arg(long)]
    solve: bool,

    #[command(flatten)]
    rules: RuleFlags,
}

impl GameFlags {
    pub fn job(self) -> Result<Moves> {
        let (fixed_board, fixed_connect) = self.rules.fixes();
        Ok(Moves {
            notation: self.notation.map(Into::into),
            base: self.base,
            padding: self.padding,
            move_columns: self.moves,
            long: self.long,
            skip_illegal: self.on_illegal == OnIllegal::Skip,
            illegal_loses: self.on_illegal == OnIllegal::Lose,
            expect: self.expect,
            labels: self.label,
            players: two_players(self.players, "--players")?,
            write_as: match self.write_as {
                WriteAs::Cells => Notation::Cells,
                WriteAs::Pairs => Notation::Pairs,
                WriteAs::Algebraic => Notation::Algebraic,
            },
            solve: self.solve,
            skip_i: self.skip_i,
            fixed_board,
            fixed_connect,
            ..Moves::new(self.rules.rules()?)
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
    pub fn players(&self) -> Result<Option<[String; 2]>> {
        two_players(self.standings.clone(), "--standings")
    }
}

fn two_players(columns: Vec<String>, flag: &str) -> Result<Option<[String; 2]>> {
    match <[String; 2]>::try_from(columns) {
        Ok(players) => Ok(Some(players)),
        Err(columns) if columns.is_empty() => Ok(None),
        Err(_) => stop!(Usage, "{flag} takes two columns: the player who moved first, and the other"),
    }
}
