//! Undoes compression, and turns other encodings into UTF-8. Each decoder takes a [`Stream`] and gives another.
//!
//! - `stream` has that type.
//! - `compression` recognises and unpacks gzip and zstd, and `gzip` reads the members of a gzip file.
//! - `guess` works out the encoding of text that does not name one.
//! - `transcode` turns an encoding into UTF-8.

mod compression;
mod guess;
mod gzip;
mod stream;
mod transcode;

pub use compression::Compression;
pub use guess::guess_encoding;
pub use stream::Stream;
pub use transcode::to_utf8;
