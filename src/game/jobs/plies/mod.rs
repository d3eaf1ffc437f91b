//! The command `plies`: a row for each move of each game, and for each illegal attempt.
//!
//! A game is first judged as `moves` judges it, since each of its rows has the result. It is then played once more,
//! move by move.
//!
//! - `job` holds [`Plies`], and hands each chunk to one of the two paths.
//! - `row` is a row and its columns, and `row_builder` makes the rows of a game on the general path.
//! - `fast_path` caches the rows of tic-tac-toe.

mod fast_path;
mod job;
mod row;
mod row_builder;

pub use job::Plies;
pub use row::{ILLEGAL, MISSED_FORCED_WIN};
