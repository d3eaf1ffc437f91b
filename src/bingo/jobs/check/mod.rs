//! `bingo check` says whether one card has won.
//!
//! - `job` has the options, and runs the command.
//! - `finder` finds the card in its deck.
//! - `claim` gives the verdict on it, as a row or as a picture.

mod claim;
mod finder;
mod job;

pub use job::Check;
