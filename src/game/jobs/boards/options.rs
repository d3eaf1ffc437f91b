//! What can be asked of `boards`.

use crate::game::Rules;
use crate::game::position::First;
use crate::game::read::boards::{BoardOptions, Order};

/// Judges positions: a row for each board. It is the command `boards`.
#[derive(Clone, Debug)]
pub struct Boards {
    pub(crate) input: BoardOptions,
    pub(crate) solve: bool,
}

impl Boards {
    /// Boards under these rules, in whatever layout the input has.
    pub fn new(rules: Rules) -> Self {
        Self { input: BoardOptions::new(rules), solve: false }
    }

    /// Who moves first.
    #[must_use]
    pub fn first(mut self, first: First) -> Self {
        self.input.first = first;
        self
    }

    /// Adds the value under perfect play, and the moves that keep it.
    #[must_use]
    pub fn solve(mut self, solve: bool) -> Self {
        self.solve = solve;
        self
    }

    /// The order of the cells, instead of detecting it.
    #[must_use]
    pub fn order(mut self, order: Order) -> Self {
        self.input.order = Some(order);
        self
    }

    /// The column with the board, or a column for each row or cell.
    #[must_use]
    pub fn cell_columns(mut self, cell_columns: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.input.cell_columns = cell_columns.into_iter().map(Into::into).collect();
        self
    }

    /// What the input has for X and for O.
    #[must_use]
    pub fn marks(mut self, x: impl Into<String>, o: impl Into<String>) -> Self {
        self.input.marks = Some([x.into(), o.into()]);
        self
    }
}
