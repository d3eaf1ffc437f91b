//! What can be asked of `boards`.

use crate::game::Rules;
use crate::game::position::First;
use crate::setters::{list_setters, setters};

/// The order in which an input has the cells of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Order {
    /// Along each row, from the top.
    Rows,
    /// Up each column, from the left.
    ColumnsUp,
}

/// Judges positions: a row for each board. It is the command `boards`.
#[derive(Clone, Debug)]
pub struct Boards {
    pub(crate) rules: Rules,
    pub(crate) first: First,
    pub(crate) solve: bool,
    pub(crate) cell_columns: Vec<String>,
    pub(crate) marks: Option<[String; 2]>,
    pub(crate) order: Option<Order>,
}

impl Boards {
    /// Boards under these rules, in whatever layout the input has.
    pub fn new(rules: Rules) -> Self {
        Self { rules, first: First::X, solve: false, cell_columns: Vec::new(), marks: None, order: None }
    }

    setters! {
        /// Who moves first.
        first: First,
        /// Adds the value under perfect play, and the moves that keep it.
        solve: bool,
        /// The order of the cells, instead of detecting it.
        order: Order,
    }

    list_setters! {
        /// The column with the board, or a column for each row or cell.
        cell_columns,
    }

    /// What the input has for X and for O.
    #[must_use]
    pub fn marks(self, x: impl Into<String>, o: impl Into<String>) -> Self {
        Self { marks: Some([x.into(), o.into()]), ..self }
    }
}
