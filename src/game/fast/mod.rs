//! The vector kernels for game logs. They work in two steps: from text to moves, and from moves to how the game ended.
//!
//! | Board | Parsing | Playing |
//! |---|---|---|
//! | Tic-tac-toe | [`ShortListParser`], or else a [`TemplateSet`] | [`fingerprint_games`], 32 games at once |
//! | Any other | A [`TemplateSet`] | [`GravityKernel`] or [`NoGravityKernel`] |
//!
//! The kernels only find out which games come out alike. The general path replays the first game of each kind to make
//! its verdict, and it also reads every record that a kernel cannot.
//!
//! - `log_reader` finds the moves in a batch of records, wherever the log has them.
//! - `parse` reads a game that is written as one list, and `cells` one that has a table's cell for each move.
//! - `game_moves` and `packed_game` are the two forms in which a game goes from the first step to the second.
//! - `play` finds how the games ended.

pub mod cells;
mod game_moves;
pub mod log_reader;
mod packed_game;
mod parse;
mod play;

pub use game_moves::{MAX_MOVES, Played};
pub use packed_game::{Slot, UNKNOWN_SLOT, slot_of};
pub use parse::{Spelling, Templates};
pub use play::{
    Asked, Ending, FAULTY, FINGERPRINT_BITS, FINGERPRINTS, FOREIGN, LINE_BITS, MissTable, Rows, Stacks, fingerprint,
    is_won, plies_of,
};
