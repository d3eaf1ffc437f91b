//! Formats that are not read as they stand. Each is turned into CSV on the way in, and is then a table like any other.

mod arff;
mod calendar;
pub mod csv_text;
pub mod hunspell;
pub mod json;
pub mod lines;
mod panics;
mod parquet;
pub mod rewriter;
pub mod subject;
pub mod table;
mod workbook;

pub use self::parquet::{ParquetFile, is_parquet};
pub use arff::{arff_as_csv, is_arff};
pub use workbook::{Sheet, is_workbook, read_sheet};
