//! `boards`: judges positions.

mod fast_path;
mod job;
pub mod options;
mod report;
mod verdict;

pub use options::{Boards, Order};
