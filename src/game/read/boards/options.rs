//! What the user has said about an input of boards.

use super::order::Order;
use super::signs::BoardReader;
use crate::game::Rules;
use crate::game::position::First;

/// The options that decide how boards are found and read. What they leave open is detected.
#[derive(Clone, Debug)]
pub struct BoardOptions {
    pub rules: Rules,
    /// Detection needs it too, since it prefers a schema under which play can reach the boards.
    pub first: First,
    /// The column with the board, or a column for each row or cell.
    pub cell_columns: Vec<String>,
    /// What the input has for X and for O.
    pub marks: Option<[String; 2]>,
    pub order: Option<Order>,
}

impl BoardOptions {
    pub fn new(rules: Rules) -> Self {
        Self { rules, first: First::X, cell_columns: Vec::new(), marks: None, order: None }
    }

    /// The reader that takes these options as they are, and guesses nothing.
    pub(super) fn reader(&self) -> BoardReader {
        BoardReader { rules: self.rules, marks: self.marks.clone(), order: self.order.unwrap_or(Order::Rows) }
    }

    /// Whether the order is left to detection. Only gravity can show it, by stones that would float.
    pub(super) fn detects_order(&self) -> bool {
        self.order.is_none() && self.rules.has_gravity()
    }
}
