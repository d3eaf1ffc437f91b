//! Formats that are not read as they stand. Each is turned into CSV on the way in, and is then a table like any other.

mod arff;
mod calendar;
mod csv_text;
pub mod games;
mod panics;
mod parquet;
mod rewriter;
mod workbook;

pub use self::parquet::{ParquetFile, is_parquet};
pub use arff::{arff_as_csv, is_arff};
pub use workbook::{Sheet, is_workbook, read_sheet};
