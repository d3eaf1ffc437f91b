//! The quick path for games, in two steps: from text to moves, and from moves to how the game ended.
//!
//! | | Reading | Playing |
//! |---|---|---|
//! | Tic-tac-toe | [`Spelling`], or else [`Templates`] | [`fingerprint`], 32 games at once |
//! | Other boards | [`Templates`] | [`Stacks`] under gravity, or else [`Rows`] |
//!
//! The kernels only tell which games come out alike. What that means is worked out once, by the general
//! referee, and whatever they cannot read goes to the general parser.

pub mod cells;
mod ending;
mod lanes;
mod learning;
pub mod log_reader;
mod misses;
mod rows;
mod slot;
mod spelling;
mod stacks;
mod template;
mod tokens;

pub use ending::{Asked, Ending, LINE_BITS};
pub use lanes::{FAULTY, FINGERPRINT_BITS, FINGERPRINTS, FOREIGN, fingerprint, is_won, plies_of};
pub use learning::Templates;
pub use misses::MissTable;
pub use rows::Rows;
pub use slot::{NO_MOVE, OFF_BOARD, Slot, UNKNOWN_SLOT, slot_byte, slot_of};
pub use spelling::Spelling;
pub use stacks::Stacks;
pub use template::{MAX_MOVES, Played};
