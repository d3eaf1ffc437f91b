//! Converts one sheet of an xlsx, xlsb, xls or ods workbook to the CSV that a spreadsheet would save.
//!
//! The `calamine` crate parses the workbook, which is held in memory.
//!
//! - `book` opens the workbook, chooses the sheet and reads its cells.
//! - `cells` formats the cells, and lays them out as CSV.

mod book;
mod cells;

pub use book::{is_workbook, read_sheet};
