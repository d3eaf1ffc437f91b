//! `bingo check` says whether one card has won.
//!
//! `job` finds the card in its deck, and `claim` gives the verdict on it, as a row or as a picture.

mod claim;
mod job;

pub use job::{Check, ClaimOutput};
