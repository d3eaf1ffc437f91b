//! Turns any encoding into UTF-8 without hiding damage.
//!
//! Invalid bytes come out as a byte that UTF-8 never has. That makes their record unreadable, just as it would in a
//! UTF-8 file.
//!
//! `encoding_rs` does the decoding. Its adapter `encoding_rs_io` cannot replace this loop, because it always writes
//! U+FFFD for invalid bytes, and UTF-16 can hold a real U+FFFD. To take that character for text would accept a damaged
//! record with exit code 0, and to take it for damage would lose a sound record. `tests/cli/encodings.rs` has both
//! cases.

use std::io::{self, BufRead, BufReader, Read};
use std::ops::Range;

use encoding_rs::{Decoder, DecoderResult, Encoding};

use super::stream::Stream;

/// Stands for bytes that are not valid in their encoding. It is not valid in UTF-8 either.
const DAMAGE_MARK: u8 = 0xFF;
const BUFFER_BYTES: usize = 32 << 10;

/// Decodes `encoded` as it is read.
pub fn to_utf8<'a>(encoded: Stream<'a>, encoding: &'static Encoding) -> Stream<'a> {
    Box::new(Transcoder {
        encoded: BufReader::with_capacity(BUFFER_BYTES, encoded),
        decoder: Some(encoding.new_decoder_with_bom_removal()),
        decoded: vec![0; BUFFER_BYTES],
        unread: 0..0,
    })
}

struct Transcoder<'a> {
    encoded: BufReader<Stream<'a>>,
    /// It is `None` once the input has ended.
    decoder: Option<Decoder>,
    decoded: Vec<u8>,
    /// The part of `decoded` that has not been handed on yet.
    unread: Range<usize>,
}

impl Read for Transcoder<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.unread.is_empty() {
            let Some(decoder) = &mut self.decoder else { return Ok(0) };
            let encoded = self.encoded.fill_buf()?;
            let is_last = encoded.is_empty();
            // The last byte is kept free for the mark of damage.
            let output = &mut self.decoded[..BUFFER_BYTES - 1];
            let (result, read, written) = decoder.decode_to_utf8_without_replacement(encoded, output, is_last);
            self.encoded.consume(read);
            self.unread = 0..written;
            match result {
                DecoderResult::Malformed(..) => {
                    self.decoded[written] = DAMAGE_MARK;
                    self.unread.end += 1;
                }
                DecoderResult::InputEmpty if is_last => self.decoder = None,
                DecoderResult::InputEmpty | DecoderResult::OutputFull => {}
            }
        }
        let length = (&self.decoded[self.unread.clone()]).read(buffer)?;
        self.unread.start += length;
        Ok(length)
    }
}
