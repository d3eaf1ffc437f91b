//! Perfect play where a board can be solved, and forced wins where it cannot.

mod evaluator;
mod four;
mod fours;
mod perfect;
mod score;
mod small;

pub use evaluator::{Details, Evaluator, Finding, SolveRequest};
#[cfg(feature = "opening-table")]
pub use four::opening_builder::build_opening_table;
pub use perfect::{Solution, Solver};
