//! The words that flags choose among, and what each stands for.

use clap::ValueEnum;

use crate::bingo::balls::BallGame;
use crate::game::Notation;
use crate::game::jobs::boards::Order;
use crate::game::position::First;
use crate::output::OutputFormat;

#[derive(Clone, Copy, ValueEnum)]
pub enum FormatChoice {
    Csv,
    Jsonl,
    Table,
    Parquet,
}

impl From<FormatChoice> for OutputFormat {
    fn from(choice: FormatChoice) -> Self {
        match choice {
            FormatChoice::Csv => Self::Csv,
            FormatChoice::Jsonl => Self::JsonLines,
            FormatChoice::Table => Self::Table,
            FormatChoice::Parquet => Self::Parquet,
        }
    }
}

// The comments are shown by `--help`, so they are not Markdown.
#[allow(rustdoc::broken_intra_doc_links)]
#[derive(Clone, Copy, ValueEnum)]
pub enum NotationChoice {
    /// Row and column: [[0,0],[2,0]]
    Pairs,
    /// Cells row by row from the top left, or columns under gravity: 51937
    Cells,
    /// A letter for the column and a number for the row, from the bottom left: b2 a1
    Algebraic,
    /// Numbers of the magic square 2 9 4 / 7 5 3 / 6 1 8
    Magic,
}

impl From<NotationChoice> for Notation {
    fn from(choice: NotationChoice) -> Self {
        match choice {
            NotationChoice::Pairs => Self::Pairs,
            NotationChoice::Cells => Self::Cells,
            NotationChoice::Algebraic => Self::Algebraic,
            NotationChoice::Magic => Self::Magic,
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum FirstChoice {
    X,
    O,
    Any,
}

impl From<FirstChoice> for First {
    fn from(choice: FirstChoice) -> Self {
        match choice {
            FirstChoice::X => Self::X,
            FirstChoice::O => Self::O,
            FirstChoice::Any => Self::Any,
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum BallGameChoice {
    /// 5x5 with a free centre
    #[value(name = "75")]
    SeventyFive,
    /// 3 rows of 9, with 15 numbers
    #[value(name = "90")]
    Ninety,
}

impl From<BallGameChoice> for BallGame {
    fn from(choice: BallGameChoice) -> Self {
        match choice {
            BallGameChoice::SeventyFive => Self::SeventyFive,
            BallGameChoice::Ninety => Self::Ninety,
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum BoardOrderChoice {
    /// Along each row, from the top
    Rows,
    /// Up each column, from the left
    ColumnsUp,
    /// Along each row, from the bottom
    RowsUp,
}

impl From<BoardOrderChoice> for Order {
    fn from(choice: BoardOrderChoice) -> Self {
        match choice {
            BoardOrderChoice::Rows => Self::Rows,
            BoardOrderChoice::ColumnsUp => Self::ColumnsUp,
            BoardOrderChoice::RowsUp => Self::RowsUp,
        }
    }
}
