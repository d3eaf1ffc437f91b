//! A game of tic-tac-toe in 16 bytes, which is one small vector.
//!
//! Each byte is a move: a cell from 0 to 8, or [`OFF_BOARD`]. The bytes after the last move are [`NO_MOVE`]. Every
//! value is below 16, so a byte shuffle can look it up in a table of 16 entries.
//!
//! ```text
//! X . .
//! . X .     0 6 4 7 8 15 15 15 15 15 15 15 15 15 15 15
//! O O X
//! ```

use super::game_moves::GameMoves;
use crate::game::Rules;
use crate::game::moves::Move;

/// A byte for each move of a game of tic-tac-toe, and then [`NO_MOVE`].
pub type PackedGame = [u8; 16];

/// A move to a cell that the board does not have.
pub const OFF_BOARD: u8 = 9;
/// Every byte of a game that no kernel could read.
pub const UNREAD: u8 = 14;
/// What follows the last move. It has all four bits set, so an OR turns any other value into it.
pub const NO_MOVE: u8 = 15;

/// Stands for a record that is left to the general path.
pub const UNREAD_GAME: PackedGame = [UNREAD; 16];

/// One move more than a game can have, which is enough to show that it went on after its end.
pub const MAX_PACKED_MOVES: usize = 10;

/// The byte for a move, or `None` if the move is unreadable.
pub fn pack_move(attempt: Move) -> Option<u8> {
    if !attempt.is_readable() {
        return None;
    }
    Some(attempt.on_board(Rules::TIC_TAC_TOE).map_or(OFF_BOARD, |cell| cell as u8))
}

/// Packs the first [`MAX_PACKED_MOVES`] moves of a game of tic-tac-toe. One with no moves is [`UNREAD_GAME`].
#[inline(always)]
pub fn pack_game(game: &GameMoves) -> PackedGame {
    let count = game.count.min(MAX_PACKED_MOVES) as u8;
    if count == 0 {
        return UNREAD_GAME;
    }
    std::array::from_fn(|ply| if (ply as u8) < count { game.moves[ply] as u8 } else { NO_MOVE })
}
