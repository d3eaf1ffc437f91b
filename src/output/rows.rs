//! Typed rows on their way to a writer: those of one chunk, or a table that is computed whole.
//!
//! A chunk has many thousands of rows, so two things are left out of them.
//!
//! A row does not hold its ordinal, which depends on the chunks before. It is known by its *record index*, the number
//! of records before its own in the chunk. The ordinal of the chunk's first record is set later.
//!
//! Most records of a log come out alike. Their values are stored once, as a cached verdict, and each of their rows is
//! only a verdict id. The other rows are *full rows*, which have cells of their own.
//!
//! The order of the two kinds is kept in a list of *stretches*. Here record 3 took the general path, and record 4 was
//! dropped by a filter:
//!
//! ```text
//! verdict_cells   0: (name, A, 5)   1: (name, Draw, 9)
//! verdict_ids     0 1 0 1
//! full_cells      (name, Invalid, 2)
//! stretches       3 verdict rows from record 0,  1 full row from record 3,  1 verdict row from record 5
//! ```

use std::ops::Range;
use std::sync::Arc;

use super::query::column::{Column, Heading};
use super::row::{CellStore, Row, StoredCell};
use super::value::Value;

/// Rows with the same columns, in order.
///
/// A job meets it when it makes a table of its own, with [`of`](Self::of), or [`new`](Self::new) and
/// [`push`](Self::push). The rows of records are put here by a sink.
pub struct Rows {
    headings: Arc<[Heading]>,
    /// The ordinal of the record at index 0.
    first_ordinal: u64,
    stretches: Vec<Stretch>,
    /// A row of cells for each cached verdict.
    verdict_cells: CellStore,
    /// The verdict id of each row that is a cached verdict.
    verdict_ids: Vec<u16>,
    /// The ids of the records that have a stretch to themselves, one after another.
    record_ids: String,
    full_cells: CellStore,
    length: usize,
}

/// Rows of one kind that follow one another.
#[derive(Clone, Copy)]
struct Stretch {
    /// The record index of its first row.
    first_record: u64,
    length: usize,
    kind: StretchKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum StretchKind {
    /// A full row for each of some consecutive records.
    Full,
    /// A cached verdict for each of some consecutive records.
    Verdicts,
    /// Cached verdicts that all belong to one record. Its id, if it has one, is so many bytes of `Rows::record_ids`.
    OneRecord { id_length: Option<u32> },
}

/// A stretch together with its data, as a writer sees it.
pub(super) enum StretchRows<'a> {
    /// The full rows with these indexes, for consecutive records.
    Full { first_ordinal: u64, indexes: Range<usize> },
    /// A cached verdict for each of some consecutive records.
    Verdicts { first_ordinal: u64, verdict_ids: &'a [u16] },
    /// The rows of one record, which show its id in place of its ordinal if it has one.
    OneRecord { ordinal: u64, id: Option<&'a str>, verdict_ids: &'a [u16] },
}

/// Tables.
impl Rows {
    pub fn new(headings: impl Into<Arc<[Heading]>>) -> Self {
        Self {
            headings: headings.into(),
            first_ordinal: 1,
            stretches: Vec::new(),
            verdict_cells: CellStore::default(),
            verdict_ids: Vec::new(),
            record_ids: String::new(),
            full_cells: CellStore::default(),
            length: 0,
        }
    }

    /// A table with the listed `columns` of each of `rows`.
    pub fn of<'r, R: 'r>(columns: &[Column<R>], rows: impl IntoIterator<Item = &'r R>) -> Self {
        let listed = columns.iter().filter(|column| column.is_listed);
        let mut table = Self::new(listed.map(|column| column.heading.clone()).collect::<Vec<_>>());
        for row in rows {
            table.push_with(&[], columns, row);
        }
        table
    }

    /// An empty table with the columns that name a group, and then the listed `columns`. A group's column whose name
    /// is taken gets a prefix.
    pub fn with_groups<R>(group_headings: &[Heading], columns: &[Column<R>]) -> Self {
        let own = Self::of(columns, []);
        let mut headings = group_headings.to_vec();
        for heading in &mut headings {
            if own.headings().iter().any(|taken| taken.name == heading.name) {
                heading.name = format!("by_{}", heading.name);
            }
        }
        headings.extend_from_slice(own.headings());
        Self::new(headings)
    }

    pub fn headings(&self) -> &[Heading] {
        &self.headings
    }

    pub fn names(&self) -> Vec<&str> {
        self.headings.iter().map(|heading| heading.name.as_str()).collect()
    }

    pub fn len(&self) -> usize {
        self.length
    }

    /// Adds a row with the `first` values, and then the listed `columns` of `row`.
    pub fn push_with<R>(&mut self, first: &[Value], columns: &[Column<R>], row: &R) {
        let listed = columns.iter().filter(|column| column.is_listed);
        self.push(first.iter().copied().chain(listed.map(|column| (column.get)(row))));
    }

    /// Adds a row with a value for each heading.
    pub fn push<'v>(&mut self, values: impl IntoIterator<Item = Value<'v>>) {
        self.push_full_row(self.length as u64, values, Some);
    }

    pub fn iter(&self) -> impl Iterator<Item = Row<'_>> {
        self.stretches().flat_map(move |stretch| {
            let length = match &stretch {
                StretchRows::Full { indexes, .. } => indexes.len(),
                StretchRows::Verdicts { verdict_ids, .. } | StretchRows::OneRecord { verdict_ids, .. } => {
                    verdict_ids.len()
                }
            };
            (0..length).map(move |offset| self.row_of_stretch(&stretch, offset))
        })
    }

    #[inline]
    fn row_of_stretch<'a>(&'a self, stretch: &StretchRows<'a>, offset: usize) -> Row<'a> {
        match *stretch {
            StretchRows::Full { first_ordinal, ref indexes } => {
                self.full_row(indexes.start + offset, first_ordinal + offset as u64)
            }
            StretchRows::Verdicts { first_ordinal, verdict_ids } => {
                self.verdict_row(verdict_ids[offset].into(), first_ordinal + offset as u64)
            }
            StretchRows::OneRecord { ordinal, id, verdict_ids } => {
                self.verdict_row(verdict_ids[offset].into(), ordinal).with_id(id)
            }
        }
    }
}

/// Filling in the rows of a chunk.
impl Rows {
    /// Drops the rows and keeps the cached verdicts.
    pub fn clear(&mut self) {
        self.stretches.clear();
        self.verdict_ids.clear();
        self.record_ids.clear();
        self.full_cells.clear();
        self.length = 0;
    }

    /// Adds a row that has the `value` of each of `columns`. `None` stands for the record's ordinal.
    #[inline(always)]
    pub(super) fn push_full_row<'v, C>(
        &mut self,
        record_index: u64,
        columns: impl IntoIterator<Item = C>,
        value: impl Fn(C) -> Option<Value<'v>>,
    ) {
        for column in columns {
            self.full_cells.push(value(column));
        }
        self.extend_stretch(record_index, 1, StretchKind::Full);
    }

    /// Stores the values of the cached verdict with the next id. `None` stands for the record's name.
    pub(super) fn cache_verdict<'v>(&mut self, values: impl Iterator<Item = Option<Value<'v>>>) {
        for value in values {
            self.verdict_cells.push(value);
        }
    }

    /// Adds a row for each of the records from the index `first_record` on.
    #[inline]
    pub(super) fn push_verdicts(&mut self, first_record: u64, verdict_ids: &[u16]) {
        if !verdict_ids.is_empty() {
            self.verdict_ids.extend_from_slice(verdict_ids);
            self.extend_stretch(first_record, verdict_ids.len(), StretchKind::Verdicts);
        }
    }

    /// Adds rows that all belong to one record.
    #[inline(always)]
    pub(super) fn push_verdicts_of_record(
        &mut self,
        record_index: u64,
        id: Option<&str>,
        verdict_ids: impl Iterator<Item = u16>,
    ) {
        let before = self.verdict_ids.len();
        self.verdict_ids.extend(verdict_ids);
        let length = self.verdict_ids.len() - before;
        if length > 0 {
            self.record_ids.push_str(id.unwrap_or_default());
            let kind = StretchKind::OneRecord { id_length: id.map(|id| id.len() as u32) };
            self.stretches.push(Stretch { first_record: record_index, length, kind });
            self.length += length;
        }
    }

    /// Adds rows to the last stretch if they continue it, and otherwise starts a new one.
    #[inline(always)]
    fn extend_stretch(&mut self, first_record: u64, length: usize, kind: StretchKind) {
        self.length += length;
        match self.stretches.last_mut() {
            Some(last) if last.kind == kind && last.first_record + last.length as u64 == first_record => {
                last.length += length
            }
            _ => self.stretches.push(Stretch { first_record, length, kind }),
        }
    }

    /// Sets the ordinal of the chunk's first record.
    pub(super) fn number_from(&mut self, first_ordinal: u64) {
        self.first_ordinal = first_ordinal;
    }

    /// Drops the rows of the record at `record_index` and of those after it.
    pub(super) fn end_before(&mut self, record_index: u64) {
        for stretch in &mut self.stretches {
            let records_left = record_index.saturating_sub(stretch.first_record) as usize;
            let stays_whole = matches!(stretch.kind, StretchKind::OneRecord { .. }) && records_left > 0;
            if !stays_whole {
                stretch.length = stretch.length.min(records_left);
            }
        }
        self.length = self.stretches.iter().map(|stretch| stretch.length).sum();
    }
}

/// Reading, for the writers that handle many rows at once.
impl Rows {
    pub(super) fn stretches(&self) -> impl Iterator<Item = StretchRows<'_>> {
        let mut next_full_row = 0;
        let mut next_verdict_row = 0;
        let mut next_id_byte = 0;
        self.stretches.iter().map(move |stretch| {
            let first_ordinal = self.first_ordinal + stretch.first_record;
            match stretch.kind {
                StretchKind::Full => {
                    StretchRows::Full { first_ordinal, indexes: advance(&mut next_full_row, stretch.length) }
                }
                StretchKind::Verdicts => StretchRows::Verdicts {
                    first_ordinal,
                    verdict_ids: &self.verdict_ids[advance(&mut next_verdict_row, stretch.length)],
                },
                StretchKind::OneRecord { id_length } => StretchRows::OneRecord {
                    ordinal: first_ordinal,
                    id: id_length.map(|length| &self.record_ids[advance(&mut next_id_byte, length as usize)]),
                    verdict_ids: &self.verdict_ids[advance(&mut next_verdict_row, stretch.length)],
                },
            }
        })
    }

    /// The cells of the full rows with these indexes.
    pub(super) fn full_cells(&self, indexes: Range<usize>) -> &[StoredCell] {
        let width = self.headings.len();
        &self.full_cells.cells[indexes.start * width..indexes.end * width]
    }

    /// The text that the cells of all full rows point into.
    pub(super) fn full_text(&self) -> &[u8] {
        self.full_cells.text.as_bytes()
    }

    #[inline]
    pub(super) fn full_row(&self, index: usize, ordinal: u64) -> Row<'_> {
        self.full_cells.row(&self.headings, index, ordinal)
    }

    pub(super) fn cached_verdict_count(&self) -> usize {
        self.verdict_cells.cells.len() / self.headings.len().max(1)
    }

    #[inline]
    pub(super) fn verdict_row(&self, verdict_id: usize, ordinal: u64) -> Row<'_> {
        self.verdict_cells.row(&self.headings, verdict_id, ordinal)
    }
}

/// The next `length` positions from `next`, which is moved past them.
#[inline]
fn advance(next: &mut usize, length: usize) -> Range<usize> {
    let start = *next;
    *next += length;
    start..*next
}
