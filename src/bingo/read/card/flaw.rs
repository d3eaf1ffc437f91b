//! A card that is wrong does not stop a run. It is reported with a code and a message.

use crate::bingo::shape::Shape;
use crate::text::{counted, excerpt};

const UNREADABLE: &str = "unreadable";

/// Why a card cannot be played, or what an audit finds wrong with it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw {
    /// The value of the column `problem`.
    pub code: &'static str,
    pub message: String,
}

impl Flaw {
    pub fn new(code: &'static str, message: String) -> Self {
        Self { code, message }
    }

    pub fn unreadable(message: impl Into<String>) -> Self {
        Self::new(UNREADABLE, message.into())
    }

    pub fn is_unreadable(&self) -> bool {
        self.code == UNREADABLE
    }

    pub fn not_closed() -> Self {
        Self::unreadable("a bracket or a quote is not closed, or the list is far too long")
    }

    pub fn not_a_cell(text: &str) -> Self {
        Self::unreadable(format!("{} is not a cell; write a whole number below 2^32, or FREE", excerpt(text)))
    }

    /// `found` is what the card has, such as `24 cells`.
    pub fn wrong_shape(found: &str, shape: Shape) -> Self {
        Self::new("wrong-shape", format!("the card has {found}, but each in this deck is {shape}; mend it"))
    }

    pub fn wrong_cell_count(cells: usize, shape: Shape) -> Self {
        let mut found = counted(cells, "cell");
        if cells > shape.cell_count() && cells.is_multiple_of(shape.cell_count()) {
            found += &format!(", as if it were {} run together", counted(cells / shape.cell_count(), "card"));
        }
        Self::wrong_shape(&found, shape)
    }

    pub fn wrong_row_count(rows: usize, shape: Shape) -> Self {
        Self::wrong_shape(&counted(rows, "row"), shape)
    }
}
