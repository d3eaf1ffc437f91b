//! The output formats. Each is a [`Writer`], and only they turn values into text.
//!
//! `writer` has the trait, `encoded` what a worker prepares for it, and `format` the list of formats. The formats
//! themselves are `csv`, `json_lines`, `parquet` and `table`, and `caller` hands rows to a Rust program. `lines/` is
//! the row encoder that CSV and JSON Lines share, which writes into a `buffer`.

mod buffer;
mod caller;
mod csv;
mod encoded;
mod format;
mod json_lines;
mod lines;
mod parquet;
mod table;
mod writer;

pub use caller::CallerWriter;
pub use encoded::Encoded;
pub use format::OutputFormat;
pub use json_lines::push_to_json_list;
pub use writer::Writer;
