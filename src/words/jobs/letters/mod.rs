//! `words letters`: how often each letter occurs in a word list, overall or at each position.
//!
//! - `options` has the options, and runs the command.
//! - `job` hands each chunk to `fast_path`, which counts a batch of words at a time, or to `general_path`.
//! - `row` turns the counts into rows, and `report` draws the page.

mod fast_path;
mod general_path;
mod job;
mod options;
mod report;
pub mod row;

pub use options::Letters;
