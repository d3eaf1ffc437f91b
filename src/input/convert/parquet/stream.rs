//! Gives the rows of a Parquet file as one stream of CSV.
//!
//! Several row groups are converted at once, each on a thread of its own, which sends its text through a channel. The
//! reader empties the channels in order. A channel holds only so many pieces, which bounds the memory.

use std::collections::VecDeque;
use std::io::{self, Cursor, Read};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvError, sync_channel};

use super::file::ParquetFile;
use crate::input::decode::Stream;

/// How many pieces of a row group may be converted before the reader has taken any.
const MAX_PIECES_AHEAD: usize = 128;
/// More threads would only wait, since one thread at a time takes their text.
const MAX_THREADS: usize = 8;

/// All the rows of `file`, without the header. If there are `wanted_columns`, the others are left empty.
pub fn parquet_rows(file: Arc<ParquetFile>, wanted_columns: Option<Vec<usize>>) -> Stream<'static> {
    Box::new(RowStream {
        file,
        wanted_columns,
        threads: rayon::current_num_threads().min(MAX_THREADS),
        next_row_group: 0,
        channels: VecDeque::new(),
        piece: Cursor::default(),
    })
}

struct RowStream {
    file: Arc<ParquetFile>,
    wanted_columns: Option<Vec<usize>>,
    /// How many row groups are converted at once.
    threads: usize,
    /// The first row group that has not been started.
    next_row_group: usize,
    /// A channel for each row group that has been started and not read to its end, in order. A thread ends when its
    /// channel is dropped.
    channels: VecDeque<Receiver<io::Result<Vec<u8>>>>,
    /// The piece of text that is being read.
    piece: Cursor<Vec<u8>>,
}

impl RowStream {
    fn start_next_row_group(&mut self) -> io::Result<()> {
        let (sender, receiver) = sync_channel(MAX_PIECES_AHEAD);
        let file = Arc::clone(&self.file);
        let wanted_columns = self.wanted_columns.clone();
        let row_group = self.next_row_group;
        // This cannot be a task on rayon's pool, whose threads may all be waiting for this very text.
        std::thread::Builder::new().spawn(move || {
            let mut send_piece = |piece| sender.send(Ok(piece)).is_ok();
            if let Err(error) = file.convert_row_group(row_group, wanted_columns.as_deref(), &mut send_piece) {
                // If the reader has gone, nobody needs the error.
                let _ = sender.send(Err(error));
            }
        })?;
        self.channels.push_back(receiver);
        self.next_row_group += 1;
        Ok(())
    }
}

impl Read for RowStream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let length = self.piece.read(buffer)?;
            if length > 0 || buffer.is_empty() {
                return Ok(length);
            }
            while self.channels.len() < self.threads && self.next_row_group < self.file.row_group_count() {
                self.start_next_row_group()?;
            }
            let Some(channel) = self.channels.front() else { return Ok(0) };
            match channel.recv() {
                Ok(piece) => self.piece = Cursor::new(piece?),
                // The thread has sent all of its row group.
                Err(RecvError) => {
                    self.channels.pop_front();
                }
            }
        }
    }
}
