//! `words find` and `words rack`: the words of a list that meet some criteria, in input order and once each.
//!
//! The two commands are one search, in which a rack is one more criterion.
//!
//! - `options` has the options of both, which fill in the `criteria`, and runs the search.
//! - `matcher` tests one word against the criteria.
//! - `job` plans an input and lists the `matches` of each chunk, which come from `general` and `fast_path`.
//! - `bulk` searches the words that `job` has held, once for each rack or set of a file.

mod bulk;
mod criteria;
mod fast_path;
mod general;
mod job;
mod matcher;
mod matches;
mod options;

pub use options::{Find, Rack};
