//! Streams text through a function that rewrites one record at a time.

use std::io::{self, Cursor, Read};

use crate::input::decode::Stream;
use crate::input::limits::RECORD_LIMIT;

const LEAST_READ: usize = 128 << 10;

pub trait Rewrite: Send {
    /// The length of the first record of `text`, and of what comes before it. A record that reaches the end of
    /// `text` may go on.
    fn length(&mut self, text: &[u8]) -> usize;

    /// Writes the record that `length` has just measured.
    fn rewrite(&mut self, record: &[u8], out: &mut Vec<u8>);
}

/// Rewrites the whole records of `text`, and returns their length.
pub fn rewrite_records(rewrite: &mut impl Rewrite, text: &[u8], is_end: bool, out: &mut Vec<u8>) -> usize {
    let mut done = 0;
    while done < text.len()
        && let end = done + rewrite.length(&text[done..]).max(1)
        && (end < text.len() || is_end)
    {
        rewrite.rewrite(&text[done..end], out);
        done = end;
    }
    done
}

pub struct Rewriter<'a, R> {
    rewrite: R,
    source: Option<Stream<'a>>,
    pending: Vec<u8>,
    ready: Cursor<Vec<u8>>,
}

impl<'a, R: Rewrite> Rewriter<'a, R> {
    pub fn new(rewrite: R, source: Stream<'a>, first: Vec<u8>) -> Self {
        Self { rewrite, source: Some(source), pending: Vec::new(), ready: Cursor::new(first) }
    }
}

impl<R: Rewrite> Read for Rewriter<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let length = self.ready.read(buffer)?;
            let Some(source) = self.source.as_mut().filter(|_| length == 0 && !buffer.is_empty()) else {
                return Ok(length);
            };
            if self.pending.len() > RECORD_LIMIT {
                return Err(io::Error::other(
                    "a record is longer than the limit of 16 MiB; check that its brackets are closed",
                ));
            }
            // Doubling keeps a long record from being measured again and again.
            let wanted = self.pending.len().clamp(LEAST_READ, RECORD_LIMIT / 4);
            if source.take(wanted as u64).read_to_end(&mut self.pending)? < wanted {
                self.source = None;
            }
            self.ready = Cursor::default();
            let done = rewrite_records(&mut self.rewrite, &self.pending, self.source.is_none(), self.ready.get_mut());
            self.pending.drain(..done);
        }
    }
}
