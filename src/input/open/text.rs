//! An input's bytes in two parts: the *head*, which is in memory and can be looked at again and again, and the rest.
//!
//! Opening an input and detecting its layout look only at the head. A pipe cannot be rewound, so whoever reads the
//! input afterwards is given the head again, followed by the rest.

use std::io::{self, Cursor, Read};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::blocks::BlockReader;
use super::file::PlainFile;
use crate::input::convert::{ParquetFile, parquet_rows};
use crate::input::decode::Stream;

/// The usual length of the head, which is the sample that detection works on.
pub const SAMPLE_BYTES: usize = 64 << 10;

/// The bytes of an input, at some stage of their way to UTF-8 text.
pub struct InputText<'a> {
    head: Vec<u8>,
    /// Whether the head is all that there is.
    is_complete: bool,
    rest: Rest<'a>,
}

/// Where the bytes after the head come from.
enum Rest<'a> {
    Stream {
        stream: Stream<'a>,
        /// The file, if the bytes are in it just as they are, so that the workers can read it themselves.
        plain_file: Option<PlainFile>,
    },
    Parquet {
        file: Arc<ParquetFile>,
        /// The columns to fill in, or `None` for all.
        wanted_columns: Option<Vec<usize>>,
    },
}

impl Rest<'_> {
    fn empty() -> Self {
        Self::Stream { stream: Box::new(io::empty()), plain_file: None }
    }
}

impl<'a> InputText<'a> {
    /// Reads the head of `stream`. `plain_file` is the file that the stream reads, if it does not decode it.
    pub fn of_stream(stream: Stream<'a>, plain_file: Option<PlainFile>) -> io::Result<Self> {
        Self::with_head(Rest::Stream { stream, plain_file })
    }

    /// Converts the first rows of `file` to make the head.
    pub fn of_parquet(file: Arc<ParquetFile>) -> io::Result<Self> {
        Self::with_head(Rest::Parquet { file, wanted_columns: None })
    }

    fn with_head(rest: Rest<'a>) -> io::Result<Self> {
        let mut text = Self { head: Vec::new(), is_complete: false, rest };
        text.grow_head(SAMPLE_BYTES)?;
        Ok(text)
    }

    pub fn head(&self) -> &[u8] {
        &self.head
    }

    /// Whether the head is the whole input.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    pub fn is_parquet(&self) -> bool {
        matches!(self.rest, Rest::Parquet { .. })
    }

    pub fn parquet_file(&self) -> Option<&ParquetFile> {
        if let Rest::Parquet { file, .. } = &self.rest { Some(file) } else { None }
    }

    /// Whether there is more than the head, and only one thread at a time can read it.
    pub fn must_be_read_in_turn(&self) -> bool {
        !self.is_complete && matches!(self.rest, Rest::Stream { plain_file: None, .. })
    }

    /// Reads until the head has `length` bytes, or the input ends.
    pub fn grow_head(&mut self, length: usize) -> io::Result<()> {
        match &mut self.rest {
            Rest::Parquet { file, .. } => (self.head, self.is_complete) = file.head(length)?,
            Rest::Stream { stream, plain_file } => {
                let wanted = length.saturating_sub(self.head.len());
                // Most of a folder's files are tiny and hundreds are open at once, so each takes only what it needs.
                let max_needed = plain_file.as_ref().map_or(usize::MAX, |file| file.length as usize + 1);
                self.head.reserve(wanted.min(max_needed));
                self.is_complete = stream.take(wanted as u64).read_to_end(&mut self.head)? < wanted;
                if self.is_complete {
                    // This closes the file.
                    self.rest = Rest::empty();
                    self.head.shrink_to_fit();
                }
            }
        }
        Ok(())
    }

    /// Drops the first `length` bytes, which must be in the head.
    pub fn skip(&mut self, length: usize) {
        self.head.drain(..length);
        if let Rest::Stream { plain_file: Some(plain_file), .. } = &mut self.rest {
            plain_file.start += length as u64;
        }
    }

    /// Lets a Parquet file leave all columns but these empty. It has no effect on other inputs.
    pub fn select_columns(&mut self, columns: Option<&[usize]>) {
        if let Rest::Parquet { wanted_columns, .. } = &mut self.rest {
            *wanted_columns = columns.map(<[usize]>::to_vec);
        }
    }

    /// Takes all the bytes as a stream, and leaves this text empty.
    pub fn take_stream(&mut self) -> Stream<'a> {
        let empty = Self { head: Vec::new(), is_complete: true, rest: Rest::empty() };
        std::mem::replace(self, empty).into_stream(0)
    }

    /// The bytes from the offset `start` of the head on.
    pub fn into_stream(self, start: usize) -> Stream<'a> {
        let mut head = Cursor::new(self.head);
        head.set_position(start as u64);
        if self.is_complete {
            // Reading on past the end would make a terminal wait for a second Ctrl-D.
            return Box::new(head);
        }
        match self.rest {
            Rest::Stream { stream, .. } => Box::new(head.chain(stream)),
            // The rows in the head are converted again, this time with only the wanted columns.
            Rest::Parquet { file, wanted_columns } => {
                let header = file.header().get(start..).unwrap_or_default().to_vec();
                Box::new(Cursor::new(header).chain(parquet_rows(file, wanted_columns)))
            }
        }
    }

    /// The bytes from the offset `start` of the head on, for the workers. `bytes_read` is the count of the progress
    /// bar.
    pub fn into_blocks(self, start: usize, bytes_read: Arc<AtomicU64>) -> BlockReader<'a> {
        match self.rest {
            Rest::Stream { plain_file: Some(mut plain_file), .. } if !self.is_complete => {
                // The workers read this part of the head again, and it must not be counted twice.
                bytes_read.fetch_sub((self.head.len() - start) as u64, Relaxed);
                plain_file.start += start as u64;
                BlockReader::of_file(plain_file, bytes_read)
            }
            _ => BlockReader::of_stream(self.into_stream(start)),
        }
    }
}
