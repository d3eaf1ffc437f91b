//! Exact scores for four in a row under gravity: a table for the opening of 7x6, and a search for the rest.

mod follow_up;
mod memory;
mod opening;
mod position;
mod retrieval;
mod search;
mod solver;

#[cfg(feature = "opening-table")]
pub mod opening_builder;
#[cfg(any(test, feature = "opening-table"))]
mod retrieval_builder;
#[cfg(test)]
mod tests;

pub use solver::FourSolver;
