//! `words letters`: how often each letter occurs in a word list, overall or at each position.
//!
//! `options` is the public job. `job` counts the words, on the fast path if they have no weights and positions are not
//! wanted. `row` turns the counts into rows, and `report` makes the HTML page.

mod job;
mod options;
mod report;
mod row;

pub use options::Letters;
