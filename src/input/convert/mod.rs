//! The formats that are not read as they stand. Each is rewritten as CSV on the way in, and is then a table like any
//! other, so that neither detection nor the subjects need to know it.
//!
//! - `workbook`, `parquet` and `arff` each convert one format.
//! - `subject` lets a subject convert formats of its own, as games do with SGF.
//! - `rewriter` streams a text format through a conversion, one record at a time.
//! - `csv_text` writes cells, and `calendar` formats dates and times.
//! - `panics` turns a library's panic over a damaged file into an error.

mod arff;
mod calendar;
mod csv_text;
mod panics;
mod parquet;
mod rewriter;
mod subject;
mod workbook;

pub use self::parquet::{ParquetFile, is_parquet, parquet_rows};
pub use arff::{arff_as_csv, is_arff};
pub use csv_text::push_row;
pub use panics::is_catching_panics;
pub use rewriter::{Rewrite, Rewriter, rewrite_records};
pub use subject::{RecogniseFormat, SubjectFormat};
pub use workbook::{is_workbook, read_sheet};
