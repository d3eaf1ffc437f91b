//! The job `boards`, which judges positions: who has a line, whether play can reach them, and what they are worth.
//!
//! - `options` is the public builder.
//! - `job` runs it, and sends each chunk down a fast path or the general one.
//! - `judge` is the general path, which makes the verdict on a board.
//! - `small_boards` and `large_boards` are the fast paths. The first finds a cached verdict by the text of its board,
//!   and the second by what a kernel makes of the board.
//! - `verdict` is a row of the output, with its columns.
//! - `report` draws the page for `--report`.

mod job;
mod judge;
mod large_boards;
mod options;
mod report;
mod small_boards;
mod verdict;

pub use options::Boards;

pub use crate::game::read::boards::Order;
