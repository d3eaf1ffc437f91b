//! Reads the cards of one record.
//!
//! - `location` finds their text. `grids` does so in a block of lines, and `cell_rows` where each cell has a row.
//! - `written` collects the cells of one card. It leaves the parsing to `numbers` or `words`, and both use `objects`
//!   for cells that say where they are.
//! - `arrangement` puts the cells in their places.
//! - `flaw` says what is wrong with a card.

mod arrangement;
mod cell_rows;
mod flaw;
mod grids;
mod location;
mod numbers;
mod objects;
mod words;
mod written;

pub use arrangement::{Arrangement, CellOrder};
pub use cell_rows::CellPlace;
pub use flaw::Flaw;
pub use grids::{DELIMITERS, card_caption, is_bingo_heading};
pub use location::{CardLocation, is_total_row};
pub use numbers::parse_cell;
pub use objects::{COLUMN_NAMES, ROW_NAMES, cells_share_an_id};
pub use words::{WORD_LIST_NAMES, WORD_NAMES, WordFormat, is_always_free, is_bracketed_list};
pub use written::{CardFormat, CellKind, WrittenCard};
