//! The vector kernels for game logs. They work in two steps: from text to moves, and from moves to how the game ended.
//!
//! | Board | Parsing | Playing |
//! |---|---|---|
//! | Tic-tac-toe | [`ShortListParser`], or else a [`TemplateSet`] | [`fingerprint_games`], 32 games at once |
//! | Any other | A [`TemplateSet`] | [`GravityKernel`] or [`NoGravityKernel`] |
//!
//! The kernels only find out which games come out alike. The general path replays the first game of each kind to make
//! its verdict.
//!
//! - `log_reader` finds the moves in a batch of records, wherever the log has them.
//! - `parse` reads a game that is written as one list, and `cells` one that has a table cell for each move.
//! - `game_moves` and `packed_game` are the two forms in which a game goes from the first step to the second.
//! - `play` finds how the games ended.
//! - `boards` is apart from all that: it reads and judges positions, for the job `boards`.

pub mod boards;
pub mod cells;
mod game_moves;
pub mod log_reader;
mod packed_game;
mod parse;
mod play;

pub use game_moves::{GameMoves, MAX_MOVES};
pub use packed_game::{PackedGame, UNREAD_GAME, pack_game};
pub use parse::{ShortListParser, TemplateSet};
pub use play::{
    Ending, EndingRequest, FINGERPRINT_BITS, GravityKernel, LINE_BITS, MIN_FAULTY_FINGERPRINT, MIN_UNREAD_FINGERPRINT,
    MissTable, NoGravityKernel, fingerprint_games, is_won, plies_of,
};
