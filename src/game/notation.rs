//! The four ways to write moves. This file writes them, and `read::moves` parses them.

use super::Rules;

/// The cell of each number in the magic square 2 9 4 / 7 5 3 / 6 1 8. The number 0 is not in it.
pub(super) const MAGIC_CELLS: [u16; 10] = [OFF_BOARD, 7, 0, 5, 2, 4, 6, 3, 8, 1];
/// A cell number that no board has.
pub const OFF_BOARD: u16 = u16::MAX;

/// A way to write moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// Row and column from 0: `[[0,0],[2,0]]`.
    Pairs,
    /// Cells from 1, row by row from the top left, or columns under gravity: `51937`.
    Cells,
    /// A letter for the column and a number for the row, from the bottom left: `b2 a1`.
    Algebraic,
    /// Numbers of the magic square 2 9 4 / 7 5 3 / 6 1 8, on a 3x3 board without gravity.
    Magic,
}

impl Notation {
    /// The value of `--notation` that selects it.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Pairs => "pairs",
            Self::Cells => "cells",
            Self::Algebraic => "algebraic",
            Self::Magic => "magic",
        }
    }

    /// Whether it can name every move of this game.
    pub(crate) fn suits(self, rules: Rules) -> bool {
        self != Self::Magic || (rules.width() == 3 && rules.height() == 3 && !rules.has_gravity())
    }

    /// The number that it counts from, where nothing says otherwise.
    pub(crate) fn usual_base(self) -> u16 {
        if self == Self::Pairs { 0 } else { 1 }
    }

    /// Appends `cells` to `text`, as a list in this notation and its usual base.
    pub(crate) fn format_moves(self, rules: Rules, cells: &[u16], text: &mut String) {
        self.format_moves_from(self.usual_base(), rules, cells, text);
    }

    /// As [`Self::format_moves`], with cells and pairs that count from `base`.
    pub(crate) fn format_moves_from(self, base: u16, rules: Rules, cells: &[u16], text: &mut String) {
        let separator = match self {
            Self::Pairs => ",",
            // Single digits need nothing between them.
            Self::Cells | Self::Magic if rules.choice_count() <= 9 => "",
            _ => " ",
        };
        if self == Self::Pairs {
            text.push('[');
        }
        for (ply, &cell) in cells.iter().enumerate() {
            if ply > 0 {
                text.push_str(separator);
            }
            self.format_move(base, rules, cell, text);
        }
        if self == Self::Pairs {
            text.push(']');
        }
    }

    /// Appends to `text` the move that puts a stone on `cell`. Cells and pairs count from `base`.
    #[inline]
    pub(crate) fn format_move(self, base: u16, rules: Rules, cell: u16, text: &mut String) {
        let base = usize::from(base);
        let row = usize::from(cell) / rules.width();
        let column = usize::from(cell) % rules.width();
        let mut digits = itoa::Buffer::new();
        match self {
            Self::Pairs => {
                text.push('[');
                text.push_str(digits.format(row + base));
                text.push(',');
                text.push_str(digits.format(column + base));
                text.push(']');
            }
            Self::Cells => text.push_str(digits.format(rules.choice_of(cell.into()) + base)),
            Self::Algebraic => {
                text.push(char::from(b'a' + column as u8));
                text.push_str(digits.format(rules.height() - row));
            }
            Self::Magic => {
                let number = MAGIC_CELLS.iter().position(|&magic_cell| magic_cell == cell).unwrap_or(0);
                text.push_str(digits.format(number));
            }
        }
    }
}
