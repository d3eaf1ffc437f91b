//! The kernels for boards of any size. They work in two steps: from text to cells, and from cells to a key.
//!
//! - `cells` reads a record into a byte for each cell.
//! - `position` finds all that the verdict on those cells depends on, by shifts of the sets in `bitboard`.

mod bitboard;
mod cells;
mod position;

pub use cells::{BoardCellReader, write_cells};
pub use position::PositionKernel;
