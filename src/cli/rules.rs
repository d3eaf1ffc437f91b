//! The flags that choose a game.

use clap::{Args, ValueEnum};

use crate::error::{Error, Result, stop};
use crate::game::Rules;

#[derive(Clone, Copy, ValueEnum)]
enum Known {
    /// 3x3, three in a row
    TicTacToe,
    /// 7x6 with gravity, four in a row
    ConnectFour,
    /// 15x15, five in a row
    Gomoku,
}

#[derive(Args)]
pub struct RuleFlags {
    /// The game, which the next flags can vary [default: tic-tac-toe]
    #[arg(long, help_heading = "Rules")]
    game: Option<Known>,

    /// The board's size, up to 26x26
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = super::flags::size, help_heading = "Rules")]
    board: Option<(usize, usize)>,

    /// How many in a row win
    #[arg(long, value_name = "K", help_heading = "Rules")]
    connect: Option<usize>,

    /// Stones fall, and a move is a column
    #[arg(long, help_heading = "Rules")]
    gravity: bool,

    /// A line longer than K does not win
    #[arg(long, help_heading = "Rules")]
    exact: bool,
}

impl RuleFlags {
    /// Whether a flag gives the board's size, and whether one gives the length of a line.
    pub fn fixes(&self) -> (bool, bool) {
        (self.board.is_some(), self.connect.is_some())
    }

    pub fn rules(&self) -> Result<Rules> {
        let known = match self.game {
            Some(Known::ConnectFour) => Rules::CONNECT_FOUR,
            Some(Known::Gomoku) => Rules::GOMOKU,
            None if self.connect.is_none() && self.board.is_some_and(|size| size != (3, 3)) => {
                stop!(Usage, "--board needs --connect K, the length of a winning line")
            }
            Some(Known::TicTacToe) | None => Rules::TIC_TAC_TOE,
        };
        let (width, height) = self.board.unwrap_or((known.width(), known.height()));
        let rules = Rules::new(width, height, self.connect.unwrap_or(known.connect()))
            .map_err(|why| Error::usage(format!("{why}; check --board and --connect")))?;
        Ok(rules.with_gravity(self.gravity || known.has_gravity()).with_exact(self.exact))
    }
}
