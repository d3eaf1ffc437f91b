//! Perfect play where a board can be solved, and forced wins where it cannot.

mod four;
mod fours;
mod oracle;
mod perfect;
mod score;
mod small;

#[cfg(feature = "opening-table")]
pub use four::opening_builder::build_opening_table;
pub use oracle::{Details, Finding, Oracle, Question};
pub use perfect::{Solution, Solver};
