//! `words common`: the letters that every word of a group has.
//!
//! - `options` has the options, and runs the command. `row` has the row of a group, and its columns.
//! - `job` plans an input, and intersects the bags of a group's words on the general path.
//! - `fast_path` runs the intersection kernel over plain lines.
//! - `report` draws the page.

mod fast_path;
mod job;
mod options;
mod report;
mod row;

pub use options::CommonLetters;
