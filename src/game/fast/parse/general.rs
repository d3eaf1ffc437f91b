//! Reads a list with the general parser, and puts its moves in the form that the kernels play.
//!
//! The templates learn from this what a text means. It also reads the lists that fit no template, which then cost their
//! parsing but are still played and judged on the fast path.

use crate::game::fast::game_moves::{GameMoves, MAX_MOVES};
use crate::game::moves::{Move, Mover};
use crate::game::read::moves::{MoveList, MoveReader};

/// One thread's general parser.
pub struct GeneralParser {
    pub reader: MoveReader,
    /// Whether a game that O, or another usual second side, starts is left to the general path.
    x_must_start: bool,
    list: MoveList,
}

impl GeneralParser {
    pub fn new(reader: MoveReader, x_must_start: bool) -> Self {
        Self { reader, x_must_start, list: MoveList::default() }
    }

    /// Reads a game. It returns false, and may leave anything in `game`, unless the moves are all on the board, are
    /// all cells or all choices, and are made in turn.
    pub fn read(&mut self, text: &str, game: &mut GameMoves) -> bool {
        self.reader.read(text, &mut self.list);
        let attempts = &self.list.moves;
        let movers = self.list.movers();
        let someone_moves_twice = movers.windows(2).any(|pair| pair[0] == pair[1] && pair[0] != Mover::Unknown);
        let starts_wrongly = self.x_must_start && movers.first().is_some_and(|first| first.second_side().is_some());
        if someone_moves_twice || starts_wrongly || !(1..=MAX_MOVES).contains(&attempts.len()) {
            return false;
        }
        game.count = attempts.len();
        game.are_cells = matches!(attempts[0], Move::Cell(_));
        for (number, attempt) in game.moves.iter_mut().zip(attempts) {
            match attempt.on_board(self.reader.rules) {
                Some(on_board) if matches!(attempt, Move::Cell(_)) == game.are_cells => *number = on_board as u16,
                _ => return false,
            }
        }
        true
    }
}
