//! `words common`: the letters that every word of a group has.
//!
//! - `options` is the public job, and `row` is what it gives for a group.
//! - `job` plans an input, and intersects the bags of a group's words on the general path.
//! - `fast_path` runs the intersection kernel over plain lines.
//! - `report` makes the HTML page.

mod fast_path;
mod job;
mod options;
mod report;
mod row;

pub use options::CommonLetters;
