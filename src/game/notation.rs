//! The four ways to write moves.

use super::Rules;

/// The cell of each number of the magic square 2 9 4 / 7 5 3 / 6 1 8.
pub(super) const MAGIC_CELLS: [u16; 10] = [OFF_BOARD, 7, 0, 5, 2, 4, 6, 3, 8, 1];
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
    pub(crate) fn name(self) -> &'static str {
        ["pairs", "cells", "algebraic", "magic"][self as usize]
    }

    /// Whether it can name every move of this game.
    pub(crate) fn suits(self, rules: Rules) -> bool {
        self != Self::Magic || (rules.width(), rules.height(), rules.has_gravity()) == (3, 3, false)
    }

    /// The base where nothing says otherwise.
    pub(crate) fn usual_base(self) -> u16 {
        u16::from(self != Self::Pairs)
    }

    /// Appends `cells` as a list in this notation and its usual base.
    pub(crate) fn spell(self, rules: Rules, cells: &[u16], text: &mut String) {
        let separator = match self {
            Self::Pairs => ",",
            Self::Cells | Self::Magic if rules.choices() <= 9 => "",
            _ => " ",
        };
        text.extend((self == Self::Pairs).then_some('['));
        for (ply, &cell) in cells.iter().enumerate() {
            text.push_str(if ply > 0 { separator } else { "" });
            self.spell_one(rules, cell, text);
        }
        text.extend((self == Self::Pairs).then_some(']'));
    }

    /// Appends the move that puts a stone on `cell`.
    #[inline]
    pub(crate) fn spell_one(self, rules: Rules, cell: u16, text: &mut String) {
        let (row, column, mut digits) =
            (usize::from(cell) / rules.width(), usize::from(cell) % rules.width(), itoa::Buffer::new());
        match self {
            Self::Pairs => text.extend(["[", digits.format(row), ",", itoa::Buffer::new().format(column), "]"]),
            Self::Cells => text.push_str(digits.format(rules.choice_of(cell.into()) + 1)),
            Self::Magic => {
                text.push_str(digits.format(MAGIC_CELLS.iter().position(|&magic| magic == cell).unwrap_or(0)))
            }
            Self::Algebraic => {
                text.push(char::from(b'a' + column as u8));
                text.push_str(digits.format(rules.height() - row));
            }
        }
    }
}
