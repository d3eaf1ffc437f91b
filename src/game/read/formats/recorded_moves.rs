//! The moves of a recorded game.
//!
//! They cannot be turned into cells as they are parsed, since the size of the board may come after them, or from a
//! flag. So they are kept as *points*, each a row and a column. Moves that are not plain points are kept as text, for
//! the parser that reads the lists of any other log.

use crate::game::moves::{Move, Mover};
use crate::game::read::moves::{MoveList, MoveReader};
use crate::game::{Notation, Player};

/// A move whose row and column count from 1.
#[derive(Clone, Copy)]
pub struct Point {
    /// From the top for pairs, and from the bottom for squares.
    pub row: u16,
    pub column: u16,
    /// Who made the move, if the format says.
    pub player: Option<Player>,
}

/// When the moves are written as text, which takes longer than to parse them.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum MovesText {
    Always,
    /// Only if they are not all plain points.
    #[default]
    IfNeeded,
}

#[derive(Default)]
pub struct RecordedMoves {
    pub points: Vec<Point>,
    /// The moves in the game's notation.
    text: String,
    when_written: MovesText,
    /// Whether only the text has all the moves.
    needs_parser: bool,
}

impl RecordedMoves {
    pub(super) fn clear(&mut self, when_written: MovesText) {
        self.points.clear();
        self.text.clear();
        self.when_written = when_written;
        self.needs_parser = false;
    }

    pub(super) fn is_empty(&self) -> bool {
        self.points.is_empty() && !self.needs_parser
    }

    /// The moves as text. It is empty if that was not written.
    pub(super) fn text(&self) -> &str {
        &self.text
    }

    /// The text, if the format is to write it.
    #[inline]
    pub(super) fn wanted_text(&mut self) -> Option<&mut String> {
        (self.when_written == MovesText::Always).then_some(&mut self.text)
    }

    /// Says that the points are not all the moves. If the text has not been written so far, the game must be read
    /// again.
    pub(super) fn leave_to_parser(&mut self) {
        self.needs_parser = true;
    }

    /// The text, for a format that has no points.
    pub(super) fn text_for_parser(&mut self) -> &mut String {
        self.needs_parser = true;
        self.when_written = MovesText::Always;
        &mut self.text
    }

    /// Whether the moves are needed as text, and were not written.
    pub(super) fn lacks_text(&self) -> bool {
        self.needs_parser && self.when_written != MovesText::Always
    }

    /// Fills an empty `list` with the moves. `reader` is that of the game's notation.
    #[inline]
    pub fn read(&self, reader: &MoveReader, skips_illegal: bool, list: &mut MoveList) {
        if self.needs_parser {
            reader.read(&self.text, list);
            return;
        }
        // While the players take turns and no move is skipped, who made a move changes nothing.
        let moves_twice = |pair: &[Point]| pair[0].player.is_some() & (pair[0].player == pair[1].player);
        let needs_movers = skips_illegal || self.points.windows(2).fold(false, |any, pair| any | moves_twice(pair));
        if needs_movers {
            for point in &self.points {
                list.with_mover(point.mover(), |list| list.push_move(point.to_move(reader)));
            }
        } else {
            // A copy cannot be changed by the writes to the list, so its fields are read only once.
            let reader = *reader;
            list.moves.extend(self.points.iter().map(move |point| point.to_move(&reader)));
        }
    }
}

impl Point {
    #[inline(always)]
    fn to_move(self, reader: &MoveReader) -> Move {
        if reader.notation == Notation::Algebraic {
            let letter = b'a' + (self.column - 1) as u8;
            reader.cell_at((reader.rules.height() as u16).checked_sub(self.row), Some(reader.column_of(letter)))
        } else {
            reader.cell_at(self.row.checked_sub(1), self.column.checked_sub(1))
        }
    }

    fn mover(self) -> Mover {
        match self.player {
            Some(Player::A) => Mover::X,
            Some(Player::B) => Mover::O,
            None => Mover::Unknown,
        }
    }
}
