//! One table on its way out through a writer.

use std::sync::Arc;

use super::query::column::Heading;
use super::rows::Rows;
use super::value::Value;
use super::writers::{Encoded, Writer};
use crate::error::Result;

/// Rows that come one at a time are written in batches of this many, so that few are held and each write is large.
pub const BATCH_ROWS: usize = 2048;

/// One output, such as the main one or the rejects file: a header, then rows in order, then whatever ends the format.
///
/// A [`Writer`] is shared by the workers, so it cannot tell which rows are the first. The listing has one owner, and
/// calls the writer's `start`, `write` and `finish` in their order.
///
/// The header waits for the first call that writes, so that a run which cannot start prints nothing. To get a header
/// alone, write a table of no rows.
pub struct Listing<'a> {
    writer: &'a dyn Writer,
    has_started: bool,
}

impl<'a> Listing<'a> {
    pub fn new(writer: &'a dyn Writer) -> Self {
        Self { writer, has_started: false }
    }

    /// A listing whose header an earlier one has written.
    pub(super) fn started(writer: &'a dyn Writer) -> Self {
        Self { writer, has_started: true }
    }

    /// Writes a table that was computed whole, or the next part of one.
    pub fn write(&mut self, rows: &Rows) -> Result<()> {
        self.start(rows)?;
        self.writer.write_table(rows)
    }

    /// Writes a table that may be too long to hold at once. Full batches are streamed, as the rows of records are.
    pub fn write_all<'v>(
        &mut self,
        headings: impl Into<Arc<[Heading]>>,
        rows: impl Iterator<Item = impl IntoIterator<Item = Value<'v>>>,
    ) -> Result<()> {
        let mut batch = Rows::new(headings);
        for row in rows {
            batch.push(row);
            if batch.len() == BATCH_ROWS {
                // A table this long is on the hot path: `generate bingo` deals millions of cards into one.
                self.encode_and_write(&batch)?;
                batch.clear();
            }
        }
        self.write(&batch)
    }

    /// Writes streamed rows that a worker has encoded.
    pub(super) fn write_encoded(&mut self, rows: &Rows, encoded: &Encoded) -> Result<()> {
        self.start(rows)?;
        self.writer.write(rows, encoded)
    }

    /// Writes streamed rows that were made in input order, and so belong to no worker.
    pub(super) fn encode_and_write(&mut self, rows: &Rows) -> Result<()> {
        self.start(rows)?;
        self.writer.encode_and_write(rows)
    }

    /// Writes the header of `rows`, unless one has been written.
    fn start(&mut self, rows: &Rows) -> Result<()> {
        if self.has_started {
            return Ok(());
        }
        self.has_started = true;
        self.writer.start(rows.headings())
    }

    pub(super) fn writer(&self) -> &'a dyn Writer {
        self.writer
    }

    /// Ends the output, if anything was written.
    pub fn finish(self) -> Result<()> {
        if self.has_started { self.writer.finish() } else { Ok(()) }
    }
}
