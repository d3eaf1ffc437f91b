//! Parquet as CSV, a line for each row. A struct's fields are columns of their own, and a list is spelt as Python does.

mod file;
mod leaf;
mod rows;
mod schema;
mod stream;

pub use file::is_parquet;
pub use stream::ParquetFile;
