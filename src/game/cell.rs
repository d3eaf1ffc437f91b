//! A place on a board.

use super::Rules;

/// A place on a board. Rows count from 0 at the top, and columns from 0 at the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    row: usize,
    column: usize,
}

impl Cell {
    /// The cell in this row and column, which a given board may not have.
    pub const fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }

    /// From 0 at the top.
    pub const fn row(self) -> usize {
        self.row
    }

    /// From 0 at the left.
    pub const fn column(self) -> usize {
        self.column
    }

    /// The cell with this number, counted from 0, row by row.
    pub(crate) fn from_index(index: usize, rules: Rules) -> Self {
        Self::new(index / rules.width(), index % rules.width())
    }

    /// Its number from 0, row by row, if the board has it.
    pub(crate) fn index(self, rules: Rules) -> Option<usize> {
        let is_on_board = self.row < rules.height() && self.column < rules.width();
        is_on_board.then(|| self.row * rules.width() + self.column)
    }
}
