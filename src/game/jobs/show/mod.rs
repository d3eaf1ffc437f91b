//! The command `show`: one game, drawn with its stones numbered, and a list of its flagged moves.
//!
//! `job` finds the game by its id or its ordinal, and keeps its plies. `text` puts those into words, and `diagram`
//! draws a position.

mod diagram;
mod job;
mod text;

pub use job::Show;
