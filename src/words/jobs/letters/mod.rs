//! `words letters`: how often each letter occurs in a word list, overall or at each position.
//!
//! - `options` has the options, and runs the command.
//! - `job` counts the words. It takes the fast path if they have no weights and positions are not wanted.
//! - `row` turns the counts into rows, and `report` draws the page.

mod job;
mod options;
mod report;
mod row;

pub use options::Letters;
