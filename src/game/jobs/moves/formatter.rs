//! Spells the moves, cells and positions of the output, as `--write-as` asks.

use crate::game::board::Board;
use crate::game::moves::Move;
use crate::game::notation::OFF_BOARD;
use crate::game::{Notation, Rules, drawing};
use crate::output::{Type, Value};
use crate::text::push_number;

#[derive(Clone)]
pub struct MoveFormatter {
    rules: Rules,
    notation: Notation,
    skips_i: bool,
    symmetries: Vec<Vec<u16>>,
}

/// One move: a number in the notation of cells, and otherwise text.
#[derive(Clone, Default)]
pub struct SpeltMove {
    number: Option<u16>,
    text: String,
}

impl SpeltMove {
    pub fn value(&self) -> Value<'_> {
        self.number.map_or(Value::label(&self.text), Value::integer)
    }
}

impl MoveFormatter {
    pub fn new(rules: Rules, notation: Notation, skips_i: bool) -> Self {
        Self { rules, notation, skips_i, symmetries: rules.symmetries() }
    }

    /// The type of a column with one move.
    pub fn move_type(&self) -> Type {
        if self.notation == Notation::Cells { Type::Integer } else { self.list_type() }
    }

    /// Pairs have commas, which CSV must put in quotes.
    pub fn list_type(&self) -> Type {
        if self.notation == Notation::Pairs { Type::Text } else { Type::Label }
    }

    /// Replaces `text` with the moves that put stones on `cells`.
    pub fn moves(&self, cells: &[u16], text: &mut String) {
        text.clear();
        match self.notation {
            Notation::Cells => cells.iter().for_each(|&cell| push_number(text, self.rules.choice_of(cell.into()) + 1)),
            _ if cells.is_empty() => {}
            notation => notation.spell(self.rules, cells, text),
        }
        self.skip_i(text);
    }

    /// Moves the letters from I on by one, if that is asked for.
    fn skip_i(&self, text: &mut String) {
        if self.skips_i {
            *text = text.bytes().map(|byte| char::from(byte + u8::from(byte >= b'i'))).collect();
        }
    }

    /// The same for cells that are no moves, and so are cells under gravity too.
    pub fn cells(&self, cells: impl Iterator<Item = usize>, text: &mut String) {
        text.clear();
        match self.notation {
            Notation::Cells => cells.for_each(|cell| push_number(text, cell + 1)),
            _ => self.moves(&cells.map(|cell| cell as u16).collect::<Vec<_>>(), text),
        }
    }

    pub fn one_move(&self, cell: Option<u16>, spelt: &mut SpeltMove) {
        spelt.text.clear();
        spelt.number =
            cell.filter(|_| self.notation == Notation::Cells).map(|cell| self.rules.choice_of(cell.into()) as u16 + 1);
        if let Some(cell) = cell.filter(|_| spelt.number.is_none()) {
            self.notation.spell_one(self.rules, cell, &mut spelt.text);
            self.skip_i(&mut spelt.text);
        }
    }

    /// The same for an attempt that may be illegal. It is empty if the notation has no way to write it.
    pub fn attempt(&self, attempt: Move, board: &Board, spelt: &mut SpeltMove) {
        let cell = attempt.on_board(self.rules).map(|number| match attempt {
            // A full column is written as its top cell.
            Move::Choice(_) if self.rules.has_gravity() => board.landing(number).unwrap_or(number),
            _ => number,
        });
        self.one_move(cell.map(|cell| cell as u16), spelt);
        if let (None, Move::Choice(number), Notation::Cells) = (cell, attempt, self.notation)
            && number != OFF_BOARD
        {
            spelt.number = Some(number + 1);
        }
    }

    pub fn position(&self, board: &Board, text: &mut String) {
        drawing::write_cells((0..self.rules.cells()).map(|cell| board.owner(cell)), self.rules.width(), text);
    }

    /// The least spelling of the position under the board's symmetries.
    pub fn canonical(&self, board: &Board, text: &mut String) {
        // `.` sorts before `O`, and that before `X`.
        let rank = |&cell: &u16| board.owner(cell.into()).map(std::cmp::Reverse);
        let least = self.symmetries.iter().min_by(|left, right| left.iter().map(rank).cmp(right.iter().map(rank)));
        drawing::write_cells(
            least.into_iter().flatten().map(|&cell| board.owner(cell.into())),
            self.rules.width(),
            text,
        );
    }
}
