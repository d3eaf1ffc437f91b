//! Exact scores for four in a row under gravity: a table for the opening of 7x6, and a search for the rest.

mod follow_up;
mod memory;
mod opening;
#[cfg(feature = "opening-table")]
pub mod opening_builder;
mod position;
mod retrieval;
#[cfg(any(test, feature = "opening-table"))]
mod retrieval_builder;
mod search;
mod solver;
#[cfg(test)]
mod tests;

pub use solver::FourSolver;
