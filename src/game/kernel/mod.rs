//! The vector path for tic-tac-toe, in two steps: a [`Spelling`] turns each game's text into a slot of
//! cells, and [`fingerprint`] plays 32 slots at once.
//!
//! The kernels only tell which games come out alike. What a fingerprint means is worked out once, by
//! the general referee, and whatever a spelling does not match goes to the general parser.

mod lanes;
mod lapses;
mod slot;
mod spelling;

pub use lanes::{FAULTY, FINGERPRINT_BITS, FINGERPRINTS, FOREIGN, fingerprint, plies_of};
pub use lapses::Lapses;
pub use slot::{NO_MOVE, OFF_BOARD, Slot, UNKNOWN_SLOT, slot_byte};
pub use spelling::Spelling;
