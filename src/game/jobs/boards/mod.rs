//! The job `boards`, which judges positions: who has a line, whether play can reach them, and what they are worth.
//!
//! - `options` is the public builder.
//! - `job` runs it, and sends each chunk down one of the two paths.
//! - `judge` is the general path, which makes the verdict on a board.
//! - `fast_path` remembers the verdicts on small boards by their text.
//! - `verdict` is a row of the output, with its columns.
//! - `report` draws the page for `--report`.

mod fast_path;
mod job;
mod judge;
mod options;
mod report;
mod verdict;

pub use options::Boards;

pub use crate::game::read::boards::Order;
