//! Formats the moves, cells and positions of the output, in the notation of `--write-as`.
//!
//! Each method replaces the contents of a buffer that its caller reuses, so that no row needs an allocation.

use std::cmp::Reverse;

use crate::game::board::Board;
use crate::game::moves::Move;
use crate::game::notation::OFF_BOARD;
use crate::game::{Notation, Rules, drawing};
use crate::output::{ColumnType, Value};
use crate::text::push_number;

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
    rules: Rules,
    notation: Notation,
    skips_i: bool,
    /// The cells of the board in the order of each of its turns and reflections.
    symmetries: Vec<Vec<u16>>,
}

impl MoveFormatter {
    pub fn new(rules: Rules, notation: Notation, skips_i: bool) -> Self {
        Self { rules, notation, skips_i, symmetries: rules.symmetries() }
    }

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
                push_number(text, self.rules.choice_of(cell.into()) + 1);
            }
        } else if !cells.is_empty() {
            self.notation.format_moves(self.rules, cells, text);
        }
        self.skip_i(text);
    }

    /// Formats cells that are not moves, such as a winning line. They stay cells under gravity, where a move would be
    /// a column.
    pub fn format_cells(&self, cells: impl Iterator<Item = usize>, text: &mut String) {
        text.clear();
        if self.notation == Notation::Cells {
            for cell in cells {
                push_number(text, cell + 1);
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
            formatted.number = Some(self.rules.choice_of(cell.into()) as u16 + 1);
        } else {
            self.notation.format_move(self.rules, cell, &mut formatted.text);
            self.skip_i(&mut formatted.text);
        }
    }

    /// Formats an attempt on `board`, which may be illegal. It is empty if the notation has no way to write it.
    pub fn format_attempt(&self, attempt: Move, board: &Board, formatted: &mut FormattedMove) {
        let cell = attempt.on_board(self.rules).map(|number| match attempt {
            // A full column is written as its top cell.
            Move::Choice(_) if self.rules.has_gravity() => board.landing_cell(number).unwrap_or(number),
            _ => number,
        });
        self.format_move(cell.map(|cell| cell as u16), formatted);
        // A plain number can be written even if the board has no such cell.
        if cell.is_none()
            && self.notation == Notation::Cells
            && let Move::Choice(number) = attempt
            && number != OFF_BOARD
        {
            formatted.number = Some(number + 1);
        }
    }

    pub fn format_position(&self, board: &Board, text: &mut String) {
        drawing::write_cells((0..self.rules.cell_count()).map(|cell| board.owner(cell)), self.rules.width(), text);
    }

    /// Formats the position in that turn or reflection of the board whose text sorts first.
    pub fn format_canonical(&self, board: &Board, text: &mut String) {
        // `.` sorts before `O`, and that before `X`.
        let rank = |&cell: &u16| board.owner(cell.into()).map(Reverse);
        let first = self.symmetries.iter().min_by(|left, right| left.iter().map(rank).cmp(right.iter().map(rank)));
        let owners = first.into_iter().flatten().map(|&cell| board.owner(cell.into()));
        drawing::write_cells(owners, self.rules.width(), text);
    }

    /// With `--skip-i`, turns each letter from `i` on into the next one.
    fn skip_i(&self, text: &mut String) {
        if self.skips_i {
            *text = text.bytes().map(|byte| char::from(if byte >= b'i' { byte + 1 } else { byte })).collect();
        }
    }
}
