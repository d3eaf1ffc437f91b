//! A game as the kernels hand it on.

use crate::game::Rules;
use crate::game::moves::Move;

/// A game's cells from 0, a byte each, and then `NO_MOVE`.
pub type Slot = [u8; 16];

pub const OFF_BOARD: u8 = 9;
pub const NO_MOVE: u8 = 15;
/// The slot of a record that is for the general parser.
pub const UNKNOWN_SLOT: Slot = [14; 16];

/// A move as a byte of a slot, unless it is unreadable.
pub fn slot_byte(attempt: Move) -> Option<u8> {
    attempt.is_readable().then(|| attempt.on_board(Rules::TIC_TAC_TOE).map_or(OFF_BOARD, |cell| cell as u8))
}
