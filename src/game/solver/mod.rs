//! Perfect play where a board can be solved, and forced wins where it cannot.
//!
//! There are three methods, and the rules decide which one is used:
//!
//! - `small` solves any board of up to 16 cells, with a table of all its positions.
//! - `connect_four` solves four in a row under gravity on up to 42 cells, by a search and a table of the opening.
//! - `vcf` finds wins by continuous fours on every other board, such as gomoku's. `windows` finds the fours.
//!
//! `perfect` puts the first two behind the public `Solver`, and `score` has the scores that they give. `evaluator`
//! puts all three behind the `Evaluator` that the jobs use, and `evaluation` has what it is asked and what it answers.

mod connect_four;
mod evaluation;
mod evaluator;
mod perfect;
mod score;
mod small;
mod vcf;
mod windows;

#[cfg(feature = "opening-table")]
pub use connect_four::opening_builder::build_opening_table;
pub use evaluation::{Evaluation, SolveDetails, SolveRequest};
pub use evaluator::Evaluator;
pub use perfect::{Solution, Solver};
