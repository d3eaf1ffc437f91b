//! A game as the kernels hand it on.

use super::template::Played;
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

/// A tenth move is enough to show that a game went on after its end.
#[inline(always)]
pub fn slot_of(played: &Played) -> Slot {
    let count = played.count.min(10) as u8;
    if count == 0 {
        return UNKNOWN_SLOT;
    }
    std::array::from_fn(|ply| if (ply as u8) < count { played.moves[ply] as u8 } else { NO_MOVE })
}
