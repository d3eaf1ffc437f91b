//! The command `show`: one game, drawn with its stones numbered, and a list of its flagged moves.
//!
//! `job` finds the game by its id or its ordinal, and keeps its plies. `account` puts those into words, and `diagram`
//! draws a position.

mod account;
mod diagram;
mod job;

pub use job::Show;
