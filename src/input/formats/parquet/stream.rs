//! A Parquet file as a stream of text. Several row groups are decoded at once, each a bounded way ahead of the reader.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::mpsc::{Receiver, sync_channel};

use parquet::errors::ParquetError;
use parquet::file::reader::{FileReader, SerializedFileReader};

use super::file::SharedFile;
use super::rows::Rows;
use super::schema::{self, Node};
use crate::error::{Error, ErrorKind, Result};
use crate::input::decode::Stream;
use crate::input::formats::csv_text::push_row;
use crate::input::formats::panics::without_panic;

/// Small enough that the allocator reuses its memory, and does not map it anew.
const PIECE_BYTES: usize = 32 << 10;
/// How many pieces a row group may be decoded ahead.
const PIECES_AHEAD: usize = 128;
/// More would only wait, since one thread at a time takes their text.
const MAX_DECODERS: usize = 8;

pub struct ParquetFile {
    reader: SerializedFileReader<SharedFile>,
    columns: Vec<(String, Node)>,
    /// Whether some text has had a line end in it, so that lines are no longer rows.
    pub has_line_ends: Arc<AtomicBool>,
}

/// Runs a step of the parquet crate.
fn checked<T>(step: impl FnOnce() -> std::result::Result<T, ParquetError>) -> io::Result<T> {
    let why = match without_panic(step) {
        Some(Ok(result)) => return Ok(result),
        Some(Err(error)) => error.to_string(),
        None => "its parts do not fit together".to_owned(),
    };
    Err(io::Error::other(match why.contains("Disabled feature") {
        true => "its compression is not read; write it with snappy, zstd, gzip or lz4".to_owned(),
        false => format!("the Parquet data is cut short or damaged ({why}); copy the file again"),
    }))
}

impl ParquetFile {
    pub fn open(file: Arc<File>, length: u64, name: &str, bytes_read: Arc<AtomicU64>) -> Result<Arc<Self>> {
        let open = || {
            let reader = SerializedFileReader::new(SharedFile { file, length, bytes_read })?;
            Ok((schema::columns(reader.metadata().file_metadata().schema()), reader))
        };
        let (columns, reader) = checked(open).map_err(|error| Error::reading(name, error))?;
        let too_deep =
            || Error::new(ErrorKind::Limit, format!("{name}: a column is nested deeper than the limit of 64 levels"));
        Ok(Arc::new(Self { reader, columns: columns.ok_or_else(too_deep)?, has_line_ends: Arc::default() }))
    }

    pub fn header(&self) -> Vec<u8> {
        let names: Vec<String> = self.columns.iter().map(|(name, _)| name.replace(['\n', '\r'], " ")).collect();
        let mut header = Vec::new();
        push_row(names.iter().map(String::as_bytes), &mut header);
        header
    }

    /// The header and enough rows for a sample, with every column. True if they are all there are.
    pub fn head(&self, length: usize) -> io::Result<(Vec<u8>, bool)> {
        let mut text = self.header();
        for group in 0..self.reader.num_row_groups() {
            self.decode(group, None, |piece| {
                text.extend(piece);
                text.len() < length
            })?;
            if text.len() >= length {
                return Ok((text, false));
            }
        }
        Ok((text, true))
    }

    /// All rows, with only the `wanted` columns filled in.
    pub fn rows(self: Arc<Self>, wanted: Option<Vec<usize>>) -> Stream<'static> {
        let decoders = rayon::current_num_threads().min(MAX_DECODERS);
        Box::new(Pieces {
            file: self,
            wanted,
            decoders,
            next_group: 0,
            groups: VecDeque::new(),
            piece: Cursor::default(),
        })
    }

    /// Hands over a row group's text a piece at a time, as long as `take` wants more.
    fn decode(&self, group: usize, wanted: Option<&[usize]>, mut take: impl FnMut(Vec<u8>) -> bool) -> io::Result<()> {
        let is_wanted = |column: usize| wanted.is_none_or(|wanted| wanted.contains(&column));
        let columns: Vec<_> =
            self.columns.iter().zip(0..).map(|((_, node), column)| is_wanted(column).then_some(node)).collect();
        checked(|| {
            let (mut rows, mut has_more) = (Rows::new(&*self.reader.get_row_group(group)?, &columns)?, true);
            while has_more {
                let mut piece = Vec::with_capacity(2 * PIECE_BYTES);
                while has_more && piece.len() < PIECE_BYTES {
                    has_more = rows.write(&columns, &self.has_line_ends, &mut piece)?;
                }
                has_more &= take(piece);
            }
            Ok(())
        })
    }
}

struct Pieces {
    file: Arc<ParquetFile>,
    wanted: Option<Vec<usize>>,
    decoders: usize,
    next_group: usize,
    /// What the threads of the next groups send. A thread ends when its receiver is dropped.
    groups: VecDeque<Receiver<io::Result<Vec<u8>>>>,
    piece: Cursor<Vec<u8>>,
}

impl Read for Pieces {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let length = self.piece.read(buffer)?;
            if length > 0 || buffer.is_empty() {
                return Ok(length);
            }
            while self.groups.len() < self.decoders && self.next_group < self.file.reader.num_row_groups() {
                let (sender, receiver) = sync_channel(PIECES_AHEAD);
                let (file, wanted, group) = (Arc::clone(&self.file), self.wanted.clone(), self.next_group);
                // Not on rayon's pool, whose threads may all be waiting for this text.
                std::thread::Builder::new().spawn(move || {
                    let decoded = file.decode(group, wanted.as_deref(), |piece| sender.send(Ok(piece)).is_ok());
                    decoded.err().map(|error| sender.send(Err(error)).is_ok())
                })?;
                self.groups.push_back(receiver);
                self.next_group += 1;
            }
            match self.groups.front().map(Receiver::recv) {
                Some(Ok(piece)) => self.piece = Cursor::new(piece?),
                Some(Err(_)) => drop(self.groups.pop_front()),
                None => return Ok(0),
            }
        }
    }
}
