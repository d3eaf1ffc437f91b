//! The vector path for tic-tac-toe, in two steps: a [`Spelling`] turns each game's text into a slot of
//! cells, and [`fingerprint`] plays 32 slots at once.
//!
//! The kernels only tell which games come out alike. What a fingerprint means is worked out once, by
//! the general referee, and whatever a spelling does not match goes to the general parser.

mod lanes;
mod lapses;
mod spelling;

pub use lanes::{FAULTY, FINGERPRINTS, FOREIGN, fingerprint, plies_of};
pub use lapses::Lapses;
pub use spelling::Spelling;

/// A game's cells from 0, a byte each, and then `NO_MOVE`.
pub type Slot = [u8; 16];

pub const OFF_BOARD: u8 = 9;
pub const NO_MOVE: u8 = 15;
/// The slot of a record that is for the general parser.
pub const UNKNOWN_SLOT: Slot = [14; 16];

/// A move as a byte of a slot, unless it is unreadable.
pub fn slot_byte(attempt: super::notation::Move) -> Option<u8> {
    attempt.is_readable().then(|| attempt.on_board(super::Rules::TIC_TAC_TOE).map_or(OFF_BOARD, |cell| cell as u8))
}
