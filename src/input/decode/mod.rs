//! Compression and text encodings, both known by content.

mod gzip;
mod transcode;
mod utf16;

use std::io::{self, Read};

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

/// The window of `zstd --long=31`, or the most that 32 bits can address. A file takes only the window
/// that it was packed with.
const ZSTD_WINDOW_LOG: u32 = if usize::BITS < 64 { 30 } else { 31 };

pub type Stream<'a> = Box<dyn Read + Send + 'a>;

#[derive(Clone, Copy)]
pub enum Compression {
    Gzip,
    Zstd,
}

impl Compression {
    pub fn detect(head: &[u8]) -> Option<Self> {
        match head {
            [0x1F, 0x8B, ..] => Some(Self::Gzip),
            // The second form is a skippable frame, with which parallel compressors begin.
            [0x28, 0xB5, 0x2F, 0xFD, ..] | [0x50..=0x5F, 0x2A, 0x4D, 0x18, ..] => Some(Self::Zstd),
            _ => None,
        }
    }

    pub fn unpack(self, packed: Stream<'_>) -> io::Result<Stream<'_>> {
        Ok(match self {
            Self::Gzip => Box::new(Unpacked("gzip", gzip::Members::new(packed))),
            Self::Zstd => {
                let mut decoder = zstd::Decoder::new(packed)?;
                decoder.window_log_max(ZSTD_WINDOW_LOG)?;
                Box::new(Unpacked("zstd", decoder))
            }
        })
    }
}

/// Names the format in a decoder's errors, which by themselves say little.
struct Unpacked<R>(&'static str, R);

impl<R: Read> Read for Unpacked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1.read(buffer).map_err(|error| {
            if error.raw_os_error().is_some() {
                return error;
            }
            let format = self.0;
            // The zstd crate gives its errors as text alone.
            io::Error::other(if error.to_string().contains("memory") {
                format!("the {format} data needs more memory than can be had ({error}); pack it without --long")
            } else {
                format!("the {format} data is truncated or damaged ({error}); copy the file again")
            })
        })
    }
}

/// The encoding of text that starts with `head`.
pub fn detect_encoding(head: &[u8]) -> &'static Encoding {
    if let Some((encoding, _)) = Encoding::for_bom(head) {
        return encoding;
    }
    if let Some(encoding) = utf16::detect(head) {
        return encoding;
    }
    // A vote, so that one damaged byte does not turn a UTF-8 file into mojibake.
    let (mut sound, mut damaged) = (0, 0);
    for piece in head.utf8_chunks() {
        sound += piece.valid().bytes().filter(|&byte| byte >= 0xC0).count();
        damaged += usize::from(!piece.invalid().is_empty());
    }
    if damaged > sound { WINDOWS_1252 } else { UTF_8 }
}

/// Bytes that are not valid in `encoding` come out as a byte that is not valid in UTF-8.
pub fn to_utf8<'a>(encoded: Stream<'a>, encoding: &'static Encoding) -> Stream<'a> {
    Box::new(transcode::Transcoder::new(encoded, encoding))
}
