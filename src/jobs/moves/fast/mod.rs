//! The quick path for games: records to moves, moves to keys, and keys to classes. The general path judges
//! any record that is not understood.

mod cells;
mod classes;
mod kernel;
mod keys;
mod reading;

pub use classes::Worker;
pub use kernel::{Kernel, Reader};
