//! Compression and text encodings, both known by content.

use std::io::{self, Read};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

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
            Self::Gzip => Box::new(Unpacked("gzip", flate2::read::MultiGzDecoder::new(packed))),
            Self::Zstd => Box::new(Unpacked("zstd", zstd::Decoder::new(packed)?)),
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
            io::Error::other(format!("the {format} data is truncated or damaged ({error}); copy the file again"))
        })
    }
}

/// The encoding of text that starts with `head`.
pub fn detect_encoding(head: &[u8]) -> &'static Encoding {
    if let Some((encoding, _)) = Encoding::for_bom(head) {
        return encoding;
    }
    let zeros = |parity: usize| head.iter().skip(parity).step_by(2).filter(|&&byte| byte == 0).count();
    if memchr::memchr(0, head).is_some() {
        let (even, odd) = (zeros(0), zeros(1));
        if even.max(odd) * 4 > head.len() && even.min(odd) * 20 < even.max(odd) {
            return if odd > even { UTF_16LE } else { UTF_16BE };
        }
    }
    // A vote, so that one damaged byte does not turn a UTF-8 file into mojibake.
    let (mut sound, mut damaged) = (0, 0);
    for piece in head.utf8_chunks() {
        sound += piece.valid().bytes().filter(|&byte| byte >= 0xC0).count();
        damaged += usize::from(!piece.invalid().is_empty());
    }
    if damaged > sound { WINDOWS_1252 } else { UTF_8 }
}

pub fn to_utf8<'a>(encoded: Stream<'a>, encoding: &'static Encoding) -> Stream<'a> {
    Box::new(DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(encoded))
}
