//! `boards`: judges positions.

mod detect;
mod drawn;
mod job;
mod options;
mod source;

pub use options::{Boards, Order};
