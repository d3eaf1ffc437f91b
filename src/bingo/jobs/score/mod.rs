//! `bingo score` says when each card wins.
//!
//! - `job` has the options and the columns, and runs the command.
//! - `scorer` gives each card its row on the general path, and `fast_path` does so for the cards of the kernel.
//! - `winners` keeps the winners that matter at the end, of which `summary` has the first and the last.
//! - `report` draws the page.

mod fast_path;
mod job;
mod report;
mod scorer;
pub mod summary;
mod winners;

pub use job::Score;
