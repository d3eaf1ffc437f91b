//! Reads a chunk record by record, under any layout. This is the general path: it handles every case, and the fast
//! paths hand it whatever they do not know.
//!
//! A record is read in two steps. First `rows` finds the next row and splits it into fields. Then, if the layout is
//! grouped, the rows after it that have the same id are added to the record.

use std::ops::Range;

use super::chunk::Chunk;
use super::formats::Ending;
use super::layout::Layout;
use super::record::{Fields, Record};
use super::rows::{Doubt, OverLimit, RowReader};
use crate::text::is_padding;

/// An offset that is past the end of any chunk, so that every record starts before it.
pub(super) const CHUNK_END: usize = usize::MAX;

/// A reader of one chunk's records. It is not an `Iterator`, because each record borrows buffers that the next reuses.
pub struct Records<'a> {
    reader: RowReader<'a>,
}

impl<'a> Records<'a> {
    pub fn new(chunk: Chunk<'a>, layout: &'a Layout, fields: &'a mut Fields) -> Self {
        Self {
            reader: RowReader { chunk, layout, fields, position: 0, ending: Ending::EndOfInput, doubts: Vec::new() },
        }
    }

    /// Says whether the input ends with this chunk. If not, its last record cannot have been cut short.
    pub fn with_ending(self, ending: Ending) -> Self {
        Self { reader: RowReader { ending, ..self.reader } }
    }

    pub fn chunk(&self) -> Chunk<'a> {
        self.reader.chunk
    }

    pub fn layout(&self) -> &'a Layout {
        self.reader.layout
    }

    /// The offset in the chunk at which the next read starts.
    pub fn position(&self) -> usize {
        self.reader.position
    }

    /// Makes the next read start at `offset`, which must be between two records.
    pub fn seek(&mut self, offset: usize) {
        self.reader.position = offset;
    }

    /// The first doubt of each kind, in the order in which they were met.
    pub fn into_doubts(self) -> Vec<Doubt> {
        self.reader.doubts
    }

    /// The next record, or `None` at the end of the chunk.
    pub fn read(&mut self) -> Result<Option<Record<'_>>, OverLimit> {
        self.read_before(CHUNK_END)
    }

    /// Calls `visit` with each record that is left.
    #[inline]
    pub fn for_each(&mut self, visit: impl FnMut(&Record)) -> Result<(), OverLimit> {
        self.for_each_before(CHUNK_END, visit)
    }

    /// Calls `visit` with each record that is left, and goes back to the first of them for a second pass.
    pub fn look_ahead(&mut self, visit: impl FnMut(&Record)) {
        let start = self.position();
        // A record that is over a limit stops the second pass at the same place, and that pass reports it.
        let _ = self.for_each(visit);
        self.seek(start);
    }

    /// Calls `visit` with each record that starts before the offset `limit`.
    #[inline]
    pub fn for_each_before(&mut self, limit: usize, mut visit: impl FnMut(&Record)) -> Result<(), OverLimit> {
        while let Some(record) = self.read_before(limit)? {
            visit(&record);
        }
        Ok(())
    }

    /// The next record, if it starts before the offset `limit`.
    #[inline]
    pub fn read_before(&mut self, limit: usize) -> Result<Option<Record<'_>>, OverLimit> {
        self.reader.fields.clear();
        let Some(rows) = self.append_record(limit)? else { return Ok(None) };
        let text = self.reader.chunk.text;
        let record = if self.reader.layout.grouped {
            self.reader.fields.group(text, rows)
        } else {
            self.reader.fields.row(text, 0)
        };
        Ok(Some(
            record
                .with_parsed(self.reader.fields.parsed.as_deref())
                .with_folder_columns(&self.reader.layout.folder_columns),
        ))
    }

    /// Appends the rows of the next record to the fields, and returns their indices. The rows that are there already
    /// stay, so that detection can hold many records at once.
    #[inline]
    pub(super) fn append_record(&mut self, limit: usize) -> Result<Option<Range<usize>>, OverLimit> {
        let first_row = self.reader.fields.rows.len();
        if !self.reader.append_row(limit)? {
            return Ok(None);
        }
        if self.reader.layout.grouped {
            self.append_rest_of_group(first_row)?;
        }
        Ok(Some(first_row..self.reader.fields.rows.len()))
    }

    /// Appends rows until one has another id. A row with no id belongs to the group before it.
    fn append_rest_of_group(&mut self, first_row: usize) -> Result<(), OverLimit> {
        let text = self.reader.chunk.text;
        let id_columns = &self.reader.layout.id;
        // The group's id is that of its first row that has one.
        let mut id_row = first_row;
        loop {
            let position_before = self.reader.position;
            if !self.reader.append_row(CHUNK_END)? {
                return Ok(());
            }
            let last_row = self.reader.fields.rows.len() - 1;
            let group = self.reader.fields.row(text, id_row);
            let row = self.reader.fields.row(text, last_row);
            if id_columns.iter().any(|&column| ids_differ(group.field(column), row.field(column))) {
                // The row starts the next record, and will be read again.
                self.reader.fields.rows.pop();
                self.reader.position = position_before;
                return Ok(());
            }
            if id_columns.iter().all(|&column| is_padding(group.field(column))) {
                id_row = last_row;
            }
        }
    }
}

/// Whether two cells of an id column name different records. A cell that is empty, or only padding such as
/// `-` or `NA`, names none.
#[inline]
fn ids_differ(first: &str, second: &str) -> bool {
    first != second && !is_padding(first) && !is_padding(second)
}
