//! The file under the parquet crate. Its own `File` shares one offset between all threads.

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

/// A word list may start with these letters, but does not go on with a byte of Thrift.
pub fn is_parquet(head: &[u8]) -> bool {
    matches!(head, [b'P', b'A', b'R', b'1', 0x15 | 0x00 | 0x19, ..])
}

pub struct SharedFile {
    pub file: Arc<File>,
    pub length: u64,
    pub bytes_read: Arc<AtomicU64>,
}

pub struct ReaderAt(Arc<File>, u64);

impl Read for ReaderAt {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        read_at(&self.0, buffer, self.1).inspect(|&length| self.1 += length as u64)
    }
}

impl Length for SharedFile {
    fn len(&self) -> u64 {
        self.length
    }
}

impl ChunkReader for SharedFile {
    type T = BufReader<ReaderAt>;

    fn get_read(&self, start: u64) -> Result<Self::T> {
        Ok(BufReader::new(ReaderAt(Arc::clone(&self.file), start)))
    }

    fn get_bytes(&self, start: u64, length: usize) -> Result<Bytes> {
        if start.saturating_add(length as u64) > self.length || length > PARQUET_PAGE_LIMIT {
            return Err(ParquetError::EOF("a page is longer than the file, or than the limit of 512 MiB".to_owned()));
        }
        let mut bytes = vec![0; length];
        ReaderAt(Arc::clone(&self.file), start).read_exact(&mut bytes)?;
        self.bytes_read.fetch_add(length as u64, Relaxed);
        Ok(bytes.into())
    }
}
