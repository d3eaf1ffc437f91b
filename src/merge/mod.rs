//! `merge`: adds up the count tables or bingo summaries of the parts of a job.

mod games;
mod job;
mod part;
mod reader;
mod sum;

pub use job::Merge;
