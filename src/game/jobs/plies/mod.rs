//! The command `plies`: a row for each move of each game, and for each illegal attempt.
//!
//! A game is judged as `moves` judges it, and its replay notes each ply. The rows are made from those notes, since
//! each row has the game's result.
//!
//! - `job` holds [`Plies`], and hands each chunk to one of the two paths.
//! - `row` is a row and its columns, and `row_builder` makes the rows of a game that has been replayed.
//! - `fast_path` caches rows under the keys that `keys` gives them.

mod fast_path;
mod job;
mod keys;
mod row;
mod row_builder;

pub use job::{Plies, PliesJob, check_options};
pub use row::{DECISION, ILLEGAL, MISSED_BLOCK, MISSED_WIN, PHASES, columns, flag_of};
pub use row_builder::ReplayedGame;
