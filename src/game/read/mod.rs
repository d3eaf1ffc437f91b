//! Games and boards from records.

pub mod boards;
pub mod formats;
pub mod log;
pub mod moves;
pub mod signs;
pub mod transcript;
