//! Hands an input's text to the workers, in blocks.
//!
//! The blocks are of equal size and are numbered in input order, so that the workers' results can be put back in that
//! order. A block that is shorter than the others is the last.

use std::io::{self, Cursor, Read};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError};

use super::file::{PlainFile, shrunk_error};
use super::positioned::read_at;
use crate::input::decode::Stream;

/// Gives the next block to whichever thread asks for one.
pub enum BlockReader<'a> {
    /// The threads read a plain file at the same time, each at the offset of its own block.
    File(FileBlocks),
    /// The threads take turns at anything else.
    Stream(Mutex<StreamBlocks<'a>>),
}

impl<'a> BlockReader<'a> {
    /// Adds the length of each block to `bytes_read`.
    pub(super) fn of_file(plain_file: PlainFile, bytes_read: Arc<AtomicU64>) -> Self {
        Self::File(FileBlocks { plain_file, next_number: AtomicU64::new(0), bytes_read })
    }

    pub(super) fn of_stream(stream: Stream<'a>) -> Self {
        Self::Stream(Mutex::new(StreamBlocks { stream, next_number: 0 }))
    }

    pub fn of_text(text: &Arc<str>) -> Self {
        let bytes = Arc::<[u8]>::from(Arc::clone(text));
        Self::of_stream(Box::new(Cursor::new(bytes)))
    }

    /// The offset of the first block in its file, or 0 for a stream.
    pub fn start(&self) -> usize {
        match self {
            Self::File(blocks) => blocks.plain_file.start as usize,
            Self::Stream(_) => 0,
        }
    }

    /// Fills `buffer`, which must have the same size at every call, with the next block. Returns the block's number and
    /// its length.
    pub fn read(&self, buffer: &mut [u8]) -> (u64, io::Result<usize>) {
        match self {
            Self::File(blocks) => {
                let number = blocks.next_number.fetch_add(1, Relaxed);
                (number, blocks.read(number, buffer))
            }
            Self::Stream(blocks) => {
                let mut blocks = blocks.lock().unwrap_or_else(PoisonError::into_inner);
                let length = blocks.read(buffer);
                let number = blocks.next_number;
                blocks.next_number += 1;
                (number, length)
            }
        }
    }
}

/// The blocks of a plain file.
pub struct FileBlocks {
    plain_file: PlainFile,
    next_number: AtomicU64,
    bytes_read: Arc<AtomicU64>,
}

impl FileBlocks {
    fn read(&self, number: u64, buffer: &mut [u8]) -> io::Result<usize> {
        let PlainFile { file, start, length: file_length } = &self.plain_file;
        let offset = start + number * buffer.len() as u64;
        let length = read_fully(buffer, |rest, filled| read_at(file, rest, offset + filled as u64))?;
        self.bytes_read.fetch_add(length as u64, Relaxed);
        if length < buffer.len() && offset + (length as u64) < *file_length {
            return Err(shrunk_error());
        }
        Ok(length)
    }
}

/// The blocks of a pipe, or of text that has to be decoded.
pub struct StreamBlocks<'a> {
    stream: Stream<'a>,
    next_number: u64,
}

impl StreamBlocks<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = read_fully(buffer, |rest, _| self.stream.read(rest));
        let is_full = length.as_ref().is_ok_and(|&length| length == buffer.len());
        if !is_full {
            // The other threads must not read on after the end or an error.
            self.stream = Box::new(io::empty());
        }
        length
    }
}

/// Reads until `buffer` is full or the input ends, and returns the length. `read` is given the part of the buffer that
/// is still empty, and the length of the part that is filled. (`read_exact` loses the length of a short read.)
fn read_fully(buffer: &mut [u8], mut read: impl FnMut(&mut [u8], usize) -> io::Result<usize>) -> io::Result<usize> {
    let mut filled = 0;
    while filled < buffer.len() {
        match read(&mut buffer[filled..], filled) {
            Ok(0) => break,
            Ok(length) => filled += length,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    Ok(filled)
}
