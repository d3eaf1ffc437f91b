//! Joins blocks of bytes into chunks of whole records, so that each worker can read its chunk by itself.
//!
//! An input is read in blocks of a fixed size, which end anywhere. The cutter finds the end of the last whole record in
//! a block, and *carries* the rest over to the front of the next block:
//!
//! ```text
//! blocks   [g1,519⏎g2,14]      [253⏎g3,195⏎g]      [4,5⏎]
//! chunks   [g1,519⏎]           [g2,14253⏎g3,195⏎]  [g4,5⏎]
//! carry    g2,14               g
//! ```
//!
//! This is the one step that must see the blocks in order, and the other workers wait for it, so it looks at as little
//! as it can. Most framings search back from the end of the block. Only JSON values, and some of the subjects'
//! formats, are scanned from the start.
//!
//! - `cutter` moves the bytes, and keeps the carry.
//! - `boundary` finds the end of the last whole row, or of the last whole group of rows.
//! - `json` does that for JSON values, and checks what follows the last of them.

mod boundary;
mod cutter;
mod json;
#[cfg(test)]
mod tests;

pub use boundary::whole_rows_length;
pub use cutter::{Cut, Cutter};
