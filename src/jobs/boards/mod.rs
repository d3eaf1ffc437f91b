//! `boards`: judges positions.

mod detect;
mod drawn;
mod fast;
mod job;
mod options;
mod page;
mod source;
mod verdict;

pub use options::{Boards, Order};
