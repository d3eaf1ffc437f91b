//! `bingo simulate` plays a deck against random orders of calls.
//!
//! - `job` has the options and the columns, and runs the command.
//! - `games` plays the games on all threads, and gives each its rows.
//! - `lengths` sums up how long they were, and `report` draws the page.

mod games;
mod job;
mod lengths;
mod report;

pub use job::Simulate;
