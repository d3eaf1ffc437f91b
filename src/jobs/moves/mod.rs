//! `moves`: judges move logs.

mod columns;
mod detect;
mod fast;
mod general;
mod job;
mod labels;
mod options;
mod page;
mod source;
mod standings;
mod verdict;

pub use options::{Moves, check_notation};
