//! One table on its way out through a writer, in order.

use std::sync::Arc;

use super::query::column::Heading;
use super::rows::Rows;
use super::value::Value;
use super::writers::{Encoded, Writer};
use crate::error::Result;

/// Rows that come one at a time are written in batches of this many.
pub const BATCH_ROWS: usize = 2048;

pub struct Listing<'a> {
    writer: &'a dyn Writer,
    /// The header waits for the first rows, so that a run which cannot start prints nothing.
    has_started: bool,
}

impl<'a> Listing<'a> {
    pub fn new(writer: &'a dyn Writer) -> Self {
        Self { writer, has_started: false }
    }

    /// Writes the next rows, if there are any, and before the first the header.
    pub fn write(&mut self, rows: &Rows) -> Result<()> {
        let mut encoded = Encoded::default();
        self.writer.encode(rows, &mut encoded);
        self.write_encoded(rows, &encoded)
    }

    /// Writes a table that may be too long to hold at once.
    pub fn write_all<'v>(
        &mut self,
        headings: impl Into<Arc<[Heading]>>,
        rows: impl Iterator<Item = impl IntoIterator<Item = Value<'v>>>,
    ) -> Result<()> {
        let mut batch = Rows::new(headings);
        for row in rows {
            batch.push(row);
            if batch.len() == BATCH_ROWS {
                self.write(&batch)?;
                batch.clear();
            }
        }
        self.write(&batch)
    }

    pub(super) fn write_encoded(&mut self, rows: &Rows, encoded: &Encoded) -> Result<()> {
        if !std::mem::replace(&mut self.has_started, true) {
            self.writer.start(rows.headings())?;
        }
        self.writer.write(rows, encoded)
    }

    pub(super) fn writer(&self) -> &'a dyn Writer {
        self.writer
    }

    pub fn finish(self) -> Result<()> {
        if self.has_started { self.writer.finish() } else { Ok(()) }
    }
}
