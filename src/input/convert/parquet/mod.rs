//! Converts Parquet to CSV, with a line for each row.
//!
//! A struct's fields become columns of their own, named like `player.name`. A list is one cell, written as Python
//! prints it, which the value parser reads already.
//!
//! A Parquet file is a series of *row groups*. Each stores its values column by column, and only flat columns are
//! stored: these are the *leaves* of the schema's tree. The `parquet` crate decodes a leaf, and this module puts the
//! rows back together. That is a hot path, so it writes its CSV straight into a buffer.
//!
//! - `file` opens a file, and converts one row group.
//! - `stream` converts several row groups at once, and gives their text in order.
//! - `schema` works out the columns, and explains the levels by which nesting is stored.
//! - `rows` puts rows together from the leaves.
//! - `leaf` reads one leaf, and `values` formats its values. `durations` finds the leaves that hold those.
//! - `shared_file` lets the `parquet` crate read one file from several threads.

mod durations;
mod file;
mod leaf;
mod rows;
mod schema;
mod shared_file;
mod stream;
mod values;

pub use file::{ParquetFile, is_parquet};
pub use stream::parquet_rows;
