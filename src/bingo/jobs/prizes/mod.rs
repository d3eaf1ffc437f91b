//! `bingo score --prizes` says who wins each of several prizes on one order of calls.
//!
//! `job` has the options and the columns, and writes the rows. `finder` finds the first winners of each prize.

mod finder;
mod job;

pub use job::Prizes;
