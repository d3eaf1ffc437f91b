//! Fast batch analysis of tic-tac-toe, Connect Four and gomoku logs, word lists and bingo decks.
//!
//! The rules of the three subjects are a library, and do no I/O:
//!
//! - [`game`]: play a game of k in a row, and learn how it stands.
//! - [`words`]: count and intersect the letters of words.
//! - [`bingo`]: find when a card wins.
//!
//! [`batch`] runs any job over whole files or readers and gives typed rows, and [`run`] is the command line.

pub mod batch;
pub mod bingo;
pub mod game;
pub mod words;

mod cli;
mod engine;
mod error;
mod input;
mod merge;
mod output;
mod random;
mod setters;
mod simd;
mod text;

#[cfg(fuzzing)]
#[path = "../tests/fuzz/harness.rs"]
pub mod fuzzing;
#[cfg(test)]
#[path = "../tests/rules/seeded.rs"]
mod seeded;

pub use cli::run;
#[cfg(feature = "opening-table")]
pub use game::solver::build_opening_table;
// Only for the panic hook in main.rs. It is no part of the stable API.
#[doc(hidden)]
pub use input::is_catching_panics;
