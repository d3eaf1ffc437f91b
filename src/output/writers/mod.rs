//! The output formats. Each is a [`Writer`], and only they turn values into text.

mod caller;
mod csv;
mod digits;
mod format;
mod json_lines;
mod lines;
mod parquet;
mod plain;
mod table;
mod writer;

pub use caller::CallerWriter;
pub use csv::unguarded;
pub use format::Format;
pub use json_lines::push_to_json_list;
pub use writer::{Encoded, Writer};
