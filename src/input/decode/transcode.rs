//! Turns any encoding into UTF-8 without hiding damage.
//!
//! The usual U+FFFD for bad bytes would pass as text. A byte that UTF-8 never has spoils its record instead,
//! just as it would in a UTF-8 file.

use std::io::{self, BufRead, BufReader, Read};
use std::ops::Range;

use encoding_rs::{Decoder, DecoderResult, Encoding};

const DAMAGE: u8 = 0xFF;
const BUFFER_BYTES: usize = 32 << 10;

pub struct Transcoder<R> {
    encoded: BufReader<R>,
    /// `None` once the input has ended.
    decoder: Option<Decoder>,
    decoded: Vec<u8>,
    unread: Range<usize>,
}

impl<R: Read> Transcoder<R> {
    pub fn new(encoded: R, encoding: &'static Encoding) -> Self {
        Self {
            encoded: BufReader::with_capacity(BUFFER_BYTES, encoded),
            decoder: Some(encoding.new_decoder_with_bom_removal()),
            decoded: vec![0; BUFFER_BYTES],
            unread: 0..0,
        }
    }
}

impl<R: Read> Read for Transcoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.unread.is_empty() {
            let Some(decoder) = &mut self.decoder else { return Ok(0) };
            let encoded = self.encoded.fill_buf()?;
            let is_last = encoded.is_empty();
            // The last byte is kept free for the mark of damage.
            let room = &mut self.decoded[..BUFFER_BYTES - 1];
            let (result, read, written) = decoder.decode_to_utf8_without_replacement(encoded, room, is_last);
            self.encoded.consume(read);
            self.unread = 0..written;
            match result {
                DecoderResult::Malformed(..) => {
                    self.decoded[written] = DAMAGE;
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
