//! `generate bingo` makes random decks.
//!
//! `numbers` makes cards of numbers, and writes their table through `csv_line`. `deal` makes cards of words.
//!
//! A seed gives the same bytes in every release, so the order of the random draws must not change.

mod csv_line;
pub mod deal;
mod numbers;

pub use numbers::{write_deck, write_grids};
