//! Converts one sheet of an xlsx, xlsb, xls or ods workbook to the CSV that a spreadsheet would save.
//!
//! The `calamine` crate parses the workbook, which is held in memory.
//!
//! - `sheet` chooses the sheet, and converts it.
//! - `file` opens the workbook and reads a sheet's cells. For ods, `ods_scan` makes a first pass.
//! - `cells` formats the cells, and lays them out as CSV.

mod cells;
mod file;
mod ods_scan;
mod sheet;

pub use file::is_workbook;
pub use sheet::read_sheet;
