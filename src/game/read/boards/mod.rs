//! Reads positions from records. A board may be one text, a column for each row or cell, or a drawing of several lines.
//!
//! Reading has two steps. The text is first cut into signs, one for each cell. The signs then become stones and empty
//! cells, which takes the whole board, since a number may or may not be an empty cell.
//!
//! - `options` is what the user has said about the input, such as the `order` of its cells.
//! - `detect` makes boards a record kind, and `columns` finds the columns that may hold them.
//! - `schema` is the outcome of detection, and reads the boards of a record.
//! - `cell_text` cuts a text into signs, and `drawn` does so for a drawing.
//! - `signs` says what the signs mean.

pub mod cell_text;
mod columns;
mod detect;
mod drawn;
mod options;
mod order;
mod schema;
pub mod signs;

pub use options::BoardOptions;
pub use order::Order;
pub use schema::{BoardSchema, BoardScratch, FoundBoard, RecordOrigin, why_unreadable};
