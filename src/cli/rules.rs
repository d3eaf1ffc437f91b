//! The flags that choose the rules of a game. Every command about games has them.

use clap::{Args, ValueEnum};

use crate::error::{Error, Result, stop};
use crate::game::Rules;

#[derive(Clone, Copy, ValueEnum)]
enum NamedGame {
    /// 3x3, three in a row
    #[value(alias = "tic_tac_toe")]
    TicTacToe,
    /// 7x6 with gravity, four in a row
    #[value(aliases = ["connect4", "connect_four"])]
    ConnectFour,
    /// 15x15, five in a row
    Gomoku,
    /// Gomoku in which Black loses by an overline, a double four or a double three
    Renju,
}

impl NamedGame {
    fn rules(self) -> Rules {
        match self {
            Self::TicTacToe => Rules::TIC_TAC_TOE,
            Self::ConnectFour => Rules::CONNECT_FOUR,
            Self::Gomoku => Rules::GOMOKU,
            Self::Renju => Rules::RENJU,
        }
    }
}

#[derive(Args)]
pub struct RuleFlags {
    /// The game [default: tic-tac-toe]
    ///
    /// --board, --connect, --gravity and --exact vary its rules.
    #[arg(long, help_heading = "Rules")]
    game: Option<NamedGame>,

    /// The board's size, up to 26x26
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = super::flags::parse_size, help_heading = "Rules")]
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
    /// Whether `--board` was given.
    pub fn has_board(&self) -> bool {
        self.board.is_some()
    }

    /// Whether `--connect` was given.
    pub fn has_connect(&self) -> bool {
        self.connect.is_some()
    }

    /// The rules of the named game, as the other flags vary them.
    pub fn rules(&self) -> Result<Rules> {
        let base = self.game.unwrap_or(NamedGame::TicTacToe).rules();
        let base_size = (base.width(), base.height());
        let (width, height) = self.board.unwrap_or(base_size);
        // Someone who names only another board is unlikely to mean three in a row.
        if self.game.is_none() && self.connect.is_none() && (width, height) != base_size {
            stop!(Usage, "--board needs --connect K, the length of a winning line");
        }
        if base.is_renju()
            && (self.gravity || self.exact || self.connect.is_some_and(|length| length != base.connect()))
        {
            stop!(Usage, "renju says itself which lines win; leave out --connect, --gravity and --exact");
        }
        let rules = Rules::new(width, height, self.connect.unwrap_or(base.connect()))
            .map_err(|why| Error::usage(format!("{why}; check --board and --connect")))?;
        Ok(rules.with_gravity(self.gravity || base.has_gravity()).with_exact(self.exact).with_renju(base.is_renju()))
    }
}
