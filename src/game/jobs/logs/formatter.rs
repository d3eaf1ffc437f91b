//! Formats the moves and cells of the output, in the notation of `--write-as`.
//!
//! Each method replaces the contents of a buffer that its caller reuses, so that no row needs an allocation.

use crate::game::moves::Move;
use crate::game::notation::OFF_BOARD;
use crate::game::{Notation, Rules};
use crate::output::{ColumnType, Value};
use crate::text::{joined, push_number};

/// One move as a value of the output: a number in the notation of cells, and otherwise text.
#[derive(Clone, Default)]
pub struct FormattedMove {
    number: Option<u16>,
    text: String,
}

impl FormattedMove {
    pub fn value(&self) -> Value<'_> {
        self.number.map_or(Value::label(&self.text), Value::integer)
    }
}

/// Formats moves for one board and one notation.
#[derive(Clone)]
pub struct MoveFormatter {
    pub rules: Rules,
    pub notation: Notation,
    /// The number of the first cell, row or column.
    pub base: u16,
    pub skips_i: bool,
}

impl MoveFormatter {
    /// The type of a column with one move.
    pub fn move_type(&self) -> ColumnType {
        if self.notation == Notation::Cells { ColumnType::Integer } else { self.list_type() }
    }

    /// The type of a column with a list of moves. Pairs have commas, which CSV must put in quotes.
    pub fn list_type(&self) -> ColumnType {
        if self.notation == Notation::Pairs { ColumnType::Text } else { ColumnType::Label }
    }

    /// Formats the moves that put stones on `cells`.
    pub fn format_moves(&self, cells: &[u16], text: &mut String) {
        text.clear();
        if self.notation == Notation::Cells {
            for &cell in cells {
                push_number(text, self.rules.choice_of(cell.into()) + usize::from(self.base));
            }
        } else if !cells.is_empty() {
            self.notation.format_moves_from(self.base, self.rules, cells, text);
        }
        self.skip_i(text);
    }

    /// Formats cells that are not moves, such as a winning line. They stay cells under gravity, where a move would be
    /// a column.
    pub fn format_cells(&self, cells: impl Iterator<Item = usize>, text: &mut String) {
        text.clear();
        if self.notation == Notation::Cells {
            for cell in cells {
                push_number(text, cell + usize::from(self.base));
            }
        } else {
            let cells: Vec<u16> = cells.map(|cell| cell as u16).collect();
            self.format_moves(&cells, text);
        }
    }

    /// Formats the move that puts a stone on `cell`, or nothing.
    pub fn format_move(&self, cell: Option<u16>, formatted: &mut FormattedMove) {
        formatted.text.clear();
        formatted.number = None;
        let Some(cell) = cell else { return };
        if self.notation == Notation::Cells {
            formatted.number = Some(self.rules.choice_of(cell.into()) as u16 + self.base);
        } else {
            self.notation.format_move(self.base, self.rules, cell, &mut formatted.text);
            self.skip_i(&mut formatted.text);
        }
    }

    /// Formats what an attempt aimed at. It is empty if the notation has no way to write it.
    #[inline]
    pub fn format_target(&self, target: Move, formatted: &mut FormattedMove) {
        let cell = target.on_board(self.rules);
        self.format_move(cell.map(|cell| cell as u16), formatted);
        // A plain number can be written even if the board has no such cell.
        if cell.is_none()
            && self.notation == Notation::Cells
            && let Move::Choice(number) = target
            && number != OFF_BOARD
        {
            formatted.number = Some(number + self.base);
        }
    }

    /// Moves for people to choose from, as in `3 or 7`.
    pub fn alternatives(&self, cells: &[usize]) -> String {
        let mut formatted = FormattedMove::default();
        let format = |&cell: &usize| {
            self.format_move(Some(cell as u16), &mut formatted);
            formatted.value().to_string()
        };
        joined(cells.iter().map(format), " or ")
    }

    /// With `--skip-i`, turns each letter from `i` on into the next one.
    fn skip_i(&self, text: &mut String) {
        if self.skips_i {
            let mut bytes = std::mem::take(text).into_bytes();
            for byte in &mut bytes {
                *byte += u8::from(*byte >= b'i');
            }
            *text = String::from_utf8(bytes).expect("moves are written in ASCII");
        }
    }
}
