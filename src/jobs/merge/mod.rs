//! `merge`: adds up the count tables or bingo summaries of the parts of a job.

mod job;
mod part;
mod reader;

pub use job::Merge;
