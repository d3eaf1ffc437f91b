//! The formats that are not read as they stand. Each is rewritten as CSV on the way in, and is then a table like any
//! other, so that neither detection nor the subjects need to know it.
//!
//! - `workbook`, `parquet` and `arff` each convert one format.
//! - `csv_text` writes cells, and `calendar` formats dates and times.
//! - `panics` turns a library's panic over a damaged file into an error.

mod arff;
mod calendar;
mod csv_text;
mod panics;
mod parquet;
mod workbook;

pub use self::parquet::{ParquetFile, is_parquet, parquet_rows};
pub use arff::{arff_as_csv, is_arff};
pub use panics::is_catching_panics;
pub use workbook::{is_workbook, read_sheet};
