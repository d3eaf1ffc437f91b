//! The fast paths for decks of numbers.

pub mod deck;
pub mod kernel;
mod row_rules;
pub mod simulation;
