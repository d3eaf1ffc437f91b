//! `generate bingo` makes random decks.
//!
//! `numbers` makes cards of numbers, and `deal` makes cards of words.
//!
//! A seed gives the same bytes in every release, so the order of the random draws must not change.

pub mod deal;
mod numbers;

pub use numbers::{write_deck, write_grids};
