//! `boards`: judges positions.

mod detect;
mod job;
mod source;

pub use job::Boards;
