//! Recognises gzip and zstd by their first bytes, and unpacks them.

use std::io::{self, Read};

use super::gzip::GzipMembers;
use super::stream::Stream;

/// The largest window, as a power of two: that of `zstd --long=31`, or the most that 32 bits can address. A file takes
/// only as much memory as the window that it was packed with.
const MAX_ZSTD_WINDOW_LOG: u32 = if usize::BITS < 64 { 30 } else { 31 };

/// A kind of compression that can be read.
#[derive(Clone, Copy)]
pub enum Compression {
    Gzip,
    Zstd,
}

impl Compression {
    /// The compression of a file that starts with `head`, if it has one.
    pub fn detect(head: &[u8]) -> Option<Self> {
        match head {
            [0x1F, 0x8B, ..] => Some(Self::Gzip),
            // The second form is a skippable frame, with which parallel compressors begin.
            [0x28, 0xB5, 0x2F, 0xFD, ..] | [0x50..=0x5F, 0x2A, 0x4D, 0x18, ..] => Some(Self::Zstd),
            _ => None,
        }
    }

    pub fn unpack(self, packed: Stream<'_>) -> io::Result<Stream<'_>> {
        match self {
            Self::Gzip => Ok(Box::new(ExplainedErrors { format: "gzip", decoder: GzipMembers::new(packed) })),
            Self::Zstd => {
                let mut decoder = zstd::Decoder::new(packed)?;
                decoder.window_log_max(MAX_ZSTD_WINDOW_LOG)?;
                Ok(Box::new(ExplainedErrors { format: "zstd", decoder }))
            }
        }
    }
}

/// Adds the format and a fix to a decoder's errors, which by themselves say little.
struct ExplainedErrors<R> {
    format: &'static str,
    decoder: R,
}

impl<R: Read> Read for ExplainedErrors<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.decoder.read(buffer).map_err(|error| explain(error, self.format))
    }
}

fn explain(error: io::Error, format: &str) -> io::Error {
    // An error of the system has nothing to do with the format.
    if error.raw_os_error().is_some() {
        return error;
    }
    // The zstd crate gives its errors as text alone.
    let message = if error.to_string().contains("memory") {
        format!("the {format} data needs more memory than can be had ({error}); pack it without --long")
    } else {
        format!("the {format} data is truncated or damaged ({error}); copy the file again")
    };
    io::Error::other(message)
}
