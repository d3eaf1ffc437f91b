//! `boards`: judges positions.

mod detect;
mod drawn;
mod fast;
mod job;
mod options;
mod source;
mod verdict;

pub use options::{Boards, Order};
