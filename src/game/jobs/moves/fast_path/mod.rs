//! The quick path for games: records to moves, moves to keys, and keys to classes. The general path judges
//! any record that is not understood.

mod kernel;
mod keys;
mod worker;

pub use kernel::{Kernel, Reader};
pub use worker::Worker;
