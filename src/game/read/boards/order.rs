//! The orders in which inputs write the cells of a board.

/// The order in which an input has the cells of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Order {
    /// Along each row, from the top.
    Rows,
    /// Up each column, from the left.
    ColumnsUp,
    /// Along each row, from the bottom.
    RowsUp,
}

impl Order {
    /// What `--order` calls it.
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Rows => "rows",
            Self::ColumnsUp => "columns-up",
            Self::RowsUp => "rows-up",
        }
    }
}
