//! Streams a text format through a conversion that rewrites one record at a time.
//!
//! A format implements [`Rewrite`], and needs to know nothing about where the reads end. [`Rewriter`] holds back an
//! unfinished record until the rest of it has come.

use std::io::{self, Cursor, Read};

use crate::input::decode::Stream;
use crate::input::limits::RECORD_LIMIT;

/// The least and the most that is read from the source at a time.
const MIN_READ_BYTES: usize = 128 << 10;
const MAX_READ_BYTES: usize = RECORD_LIMIT / 4;

/// A conversion from some text format to CSV.
pub trait Rewrite: Send {
    /// The length of the first record of `text`, together with whatever comes before it. A record that reaches the end
    /// of `text` may be unfinished, and is then measured again with more text.
    fn length(&mut self, text: &[u8]) -> usize;

    /// Appends the CSV for the record that `length` has just measured.
    fn rewrite(&mut self, record: &[u8], csv: &mut Vec<u8>);
}

/// Appends the CSV for the whole records of `text`, and returns their length. `is_end` says that no more text follows,
/// so that the last record is whole too.
pub fn rewrite_records(conversion: &mut impl Rewrite, text: &[u8], is_end: bool, csv: &mut Vec<u8>) -> usize {
    let mut start = 0;
    while start < text.len() {
        // Taking at least one byte makes sure that the loop ends.
        let end = start + conversion.length(&text[start..]).max(1);
        if end >= text.len() && !is_end {
            break;
        }
        conversion.rewrite(&text[start..end], csv);
        start = end;
    }
    start
}

/// A reader that gives the CSV which a conversion makes of a source.
pub struct Rewriter<'a, R> {
    conversion: R,
    /// It is `None` once it has ended.
    source: Option<Stream<'a>>,
    /// Text that has been read from the source, but not yet rewritten.
    pending: Vec<u8>,
    /// CSV that has been made, but not yet read.
    ready: Cursor<Vec<u8>>,
}

impl<'a, R: Rewrite> Rewriter<'a, R> {
    /// `header` is given as it is, before any record.
    pub fn new(conversion: R, source: Stream<'a>, header: Vec<u8>) -> Self {
        Self { conversion, source: Some(source), pending: Vec::new(), ready: Cursor::new(header) }
    }

    /// Reads more of the source, and rewrites the records that are whole by then.
    fn refill(&mut self) -> io::Result<()> {
        let Some(source) = &mut self.source else { return Ok(()) };
        if self.pending.len() > RECORD_LIMIT {
            return Err(io::Error::other(
                "a record is longer than the limit of 16 MiB; check that its brackets are closed",
            ));
        }
        // Doubling what is pending keeps a long record from being measured again and again.
        let wanted = self.pending.len().clamp(MIN_READ_BYTES, MAX_READ_BYTES);
        let is_end = source.take(wanted as u64).read_to_end(&mut self.pending)? < wanted;
        if is_end {
            self.source = None;
        }
        self.ready = Cursor::default();
        let rewritten = rewrite_records(&mut self.conversion, &self.pending, is_end, self.ready.get_mut());
        self.pending.drain(..rewritten);
        Ok(())
    }
}

impl<R: Rewrite> Read for Rewriter<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let length = self.ready.read(buffer)?;
            if length > 0 || buffer.is_empty() || self.source.is_none() {
                return Ok(length);
            }
            self.refill()?;
        }
    }
}
