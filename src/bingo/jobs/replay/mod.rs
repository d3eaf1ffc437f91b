//! `bingo replay` plays every game of a log against one deck.
//!
//! `job` has the options and the columns, and runs the command. `games` plays the games of each chunk, and gives them
//! their rows.

mod games;
mod job;

pub use job::Replay;
