//! An input after its sample, in numbered blocks.

use std::io::{self, Cursor, Read};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use super::positioned::read_at;
use super::source::{PlainFile, shrunk};
use crate::input::decode::Stream;

/// Blocks of equal size, numbered in input order, for many threads to take. A short one is the last.
pub enum Blocks<'a> {
    File { plain: PlainFile, next: AtomicU64, bytes_read: Arc<AtomicU64> },
    Stream(Mutex<(Stream<'a>, u64)>),
}

impl Blocks<'_> {
    pub fn of_text(text: &Arc<str>) -> Self {
        Self::Stream(Mutex::new((Box::new(Cursor::new(Arc::<[u8]>::from(Arc::clone(text)))), 0)))
    }

    /// The offset of the first block in its file.
    pub fn start(&self) -> usize {
        if let Self::File { plain, .. } = self { plain.start as usize } else { 0 }
    }

    /// Fills `buffer` with the next block. Returns its number and its length.
    pub fn read(&self, buffer: &mut [u8]) -> (u64, io::Result<usize>) {
        match self {
            Self::File { plain, next, bytes_read } => {
                let number = next.fetch_add(1, Relaxed);
                let offset = plain.start + number * buffer.len() as u64;
                let length = read_fully(buffer, |part, done| read_at(&plain.file, part, offset + done as u64));
                bytes_read.fetch_add(*length.as_ref().unwrap_or(&0) as u64, Relaxed);
                let ends_early = |length: &usize| *length < buffer.len() && offset + (*length as u64) < plain.length;
                (number, if length.as_ref().is_ok_and(ends_early) { Err(shrunk()) } else { length })
            }
            Self::Stream(shared) => {
                let mut guard = shared.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
                let (stream, next) = &mut *guard;
                let length = read_fully(buffer, |part, _| stream.read(part));
                if !matches!(length, Ok(length) if length == buffer.len()) {
                    *stream = Box::new(io::empty());
                }
                *next += 1;
                (*next - 1, length)
            }
        }
    }
}

fn read_fully(buffer: &mut [u8], mut read: impl FnMut(&mut [u8], usize) -> io::Result<usize>) -> io::Result<usize> {
    let mut done = 0;
    while done < buffer.len() {
        match read(&mut buffer[done..], done) {
            Ok(0) => break,
            Ok(length) => done += length,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    Ok(done)
}
