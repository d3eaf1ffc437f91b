//! The file that the `parquet` crate reads from. The crate can read a plain `File`, but all threads would then share
//! one offset.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use bytes::Bytes;
use parquet::errors::{ParquetError, Result};
use parquet::file::reader::{ChunkReader, Length};

use crate::input::limits::PARQUET_PAGE_LIMIT;
use crate::input::open::positioned::read_at;

/// A file that any number of threads can read at once.
pub struct SharedFile {
    pub file: Arc<File>,
    pub length: u64,
    /// The count of the progress bar.
    pub bytes_read: Arc<AtomicU64>,
}

impl SharedFile {
    fn reader_at(&self, offset: u64) -> OffsetReader {
        OffsetReader { file: Arc::clone(&self.file), offset }
    }
}

impl Length for SharedFile {
    fn len(&self) -> u64 {
        self.length
    }
}

impl ChunkReader for SharedFile {
    type T = BufReader<OffsetReader>;

    fn get_read(&self, start: u64) -> Result<Self::T> {
        Ok(BufReader::new(self.reader_at(start)))
    }

    fn get_bytes(&self, start: u64, length: usize) -> Result<Bytes> {
        // A damaged file may ask for any length, so it is checked before it is allocated.
        if start.saturating_add(length as u64) > self.length || length > PARQUET_PAGE_LIMIT {
            return Err(ParquetError::EOF("a page is longer than the file, or than the limit of 512 MiB".to_owned()));
        }
        let mut bytes = vec![0; length];
        self.reader_at(start).read_exact(&mut bytes)?;
        self.bytes_read.fetch_add(length as u64, Relaxed);
        Ok(bytes.into())
    }
}

/// Reads a shared file from an offset of its own.
pub struct OffsetReader {
    file: Arc<File>,
    offset: u64,
}

impl Read for OffsetReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = read_at(&self.file, buffer, self.offset)?;
        self.offset += length as u64;
        Ok(length)
    }
}
