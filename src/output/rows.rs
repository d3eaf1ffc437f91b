//! Typed rows on their way to a writer: one chunk's listing, or a table that is computed whole.
//!
//! Most records of a log fall into a few classes with equal values. Those values are stored once, and a
//! row of a class is only its number. A row does not hold its ordinal either, since that depends on the
//! chunks before: it holds its record's place in the chunk.

use std::fmt;
use std::sync::Arc;

use super::query::column::{Column, Heading};
use super::value::Value;

#[derive(Clone, Copy)]
pub(super) enum Cell {
    Empty,
    Ordinal,
    Integer(u64),
    /// An index into `Cells::huge`, which keeps a cell at 16 bytes.
    Huge(usize),
    Decimal(f64),
    Text {
        start: usize,
        length: u32,
    },
}

/// Values, row after row, with their text in one buffer.
#[derive(Default)]
struct Cells {
    cells: Vec<Cell>,
    text: String,
    huge: Vec<u128>,
}

impl Cells {
    /// `None` stands for the row's ordinal.
    #[inline(always)]
    fn push(&mut self, value: Option<Value>) {
        self.cells.push(match value {
            None => Cell::Ordinal,
            Some(Value::Empty) => Cell::Empty,
            Some(Value::Integer(number)) => u64::try_from(number).map(Cell::Integer).unwrap_or_else(|_| {
                self.huge.push(number);
                Cell::Huge(self.huge.len() - 1)
            }),
            Some(Value::Decimal(number)) => Cell::Decimal(number),
            Some(Value::Text(text)) => {
                self.text.push_str(text);
                Cell::Text { start: self.text.len() - text.len(), length: text.len() as u32 }
            }
        });
    }
}

/// Rows of one kind that follow one another.
#[derive(Clone, Copy)]
struct Stretch {
    first_place: u64,
    length: usize,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// These two come from consecutive records.
    Own,
    Classes,
    /// These come from one record. Its id, if it has one, is so many bytes of `Rows::ids`.
    Named {
        id_length: Option<u32>,
    },
}

/// A stretch as a writer sees it.
pub enum Part<'a> {
    Classes {
        first_ordinal: u64,
        classes: &'a [u16],
    },
    /// The rows of one record, which have its id in place of its ordinal if it has one.
    Named {
        ordinal: u64,
        id: Option<&'a str>,
        classes: &'a [u16],
    },
    /// The indexes of rows with values of their own.
    Own {
        first_ordinal: u64,
        rows: std::ops::Range<usize>,
    },
}

pub struct Rows {
    headings: Arc<[Heading]>,
    first_ordinal: u64,
    stretches: Vec<Stretch>,
    class_cells: Cells,
    class_of_row: Vec<u16>,
    ids: String,
    own_cells: Cells,
    length: usize,
}

impl Rows {
    pub fn new(headings: impl Into<Arc<[Heading]>>) -> Self {
        Self {
            headings: headings.into(),
            first_ordinal: 1,
            stretches: Vec::new(),
            class_cells: Cells::default(),
            class_of_row: Vec::new(),
            ids: String::new(),
            own_cells: Cells::default(),
            length: 0,
        }
    }

    /// A table with the listed `columns` of each of `rows`.
    pub fn of<'r, R: 'r>(columns: &[Column<R>], rows: impl IntoIterator<Item = &'r R>) -> Self {
        let listed = columns.iter().filter(|column| column.is_listed);
        let mut table = Self::new(listed.map(|column| column.heading.clone()).collect::<Vec<_>>());
        rows.into_iter().for_each(|row| table.push_with(&[], columns, row));
        table
    }

    pub fn headings(&self) -> &[Heading] {
        &self.headings
    }

    pub fn len(&self) -> usize {
        self.length
    }

    /// Drops the rows and keeps the classes.
    pub(super) fn clear(&mut self) {
        self.stretches.clear();
        self.class_of_row.clear();
        self.ids.clear();
        self.own_cells.cells.clear();
        self.own_cells.text.clear();
        self.own_cells.huge.clear();
        self.length = 0;
    }

    /// Adds a row with the `first` values, and then the listed `columns` of `row`.
    pub fn push_with<R>(&mut self, first: &[Value], columns: &[Column<R>], row: &R) {
        let listed = columns.iter().filter(|column| column.is_listed);
        self.push(first.iter().copied().chain(listed.map(|column| (column.get)(row))));
    }

    /// Adds a row that has no ordinal.
    pub fn push<'v>(&mut self, values: impl IntoIterator<Item = Value<'v>>) {
        self.push_at(self.length as u64, values, Some);
    }

    /// Adds a row of the record at `place` in its chunk. `None` stands for that record's ordinal.
    #[inline(always)]
    pub(super) fn push_at<'v, C>(
        &mut self,
        place: u64,
        columns: impl IntoIterator<Item = C>,
        value: impl Fn(C) -> Option<Value<'v>>,
    ) {
        for column in columns {
            self.own_cells.push(value(column));
        }
        self.extend_stretch(place, 1, Kind::Own);
    }

    /// Stores the values of the next class. Classes are numbered from 0.
    pub(super) fn cache_verdict<'v>(&mut self, values: impl Iterator<Item = Option<Value<'v>>>) {
        values.for_each(|value| self.class_cells.push(value));
    }

    /// Adds a row for each of the records from `first_place` on.
    #[inline]
    pub(super) fn push_verdicts(&mut self, first_place: u64, classes: &[u16]) {
        if !classes.is_empty() {
            self.class_of_row.extend_from_slice(classes);
            self.extend_stretch(first_place, classes.len(), Kind::Classes);
        }
    }

    /// Adds a row of each class for the one record at `place`.
    #[inline(always)]
    pub(super) fn push_named(&mut self, place: u64, id: Option<&str>, classes: impl Iterator<Item = u16>) {
        let before = self.class_of_row.len();
        self.class_of_row.extend(classes);
        if let length @ 1.. = self.class_of_row.len() - before {
            self.ids.push_str(id.unwrap_or_default());
            self.stretches.push(Stretch {
                first_place: place,
                length,
                kind: Kind::Named { id_length: id.map(|id| id.len() as u32) },
            });
            self.length += length;
        }
    }

    #[inline(always)]
    fn extend_stretch(&mut self, first_place: u64, length: usize, kind: Kind) {
        self.length += length;
        match self.stretches.last_mut() {
            Some(last) if last.kind == kind && last.first_place + last.length as u64 == first_place => {
                last.length += length
            }
            _ => self.stretches.push(Stretch { first_place, length, kind }),
        }
    }

    /// Sets the ordinal of the chunk's first record.
    pub(super) fn number_from(&mut self, first_ordinal: u64) {
        self.first_ordinal = first_ordinal;
    }

    /// Drops the rows of the record at `place` and of those after it.
    pub(super) fn end_before(&mut self, place: u64) {
        for stretch in &mut self.stretches {
            stretch.length = match (stretch.kind, place.saturating_sub(stretch.first_place) as usize) {
                (Kind::Named { .. }, 1..) => stretch.length,
                (_, records) => stretch.length.min(records),
            };
        }
        self.length = self.stretches.iter().map(|stretch| stretch.length).sum();
    }

    pub(super) fn parts(&self) -> impl Iterator<Item = Part<'_>> {
        let (mut classes_before, mut own_before, mut ids_before) = (0, 0, 0);
        self.stretches.iter().map(move |stretch| {
            let first_ordinal = self.first_ordinal + stretch.first_place;
            let next = |before: &mut usize, length: usize| std::mem::replace(before, *before + length)..*before;
            match stretch.kind {
                Kind::Own => Part::Own { first_ordinal, rows: next(&mut own_before, stretch.length) },
                Kind::Classes => Part::Classes {
                    first_ordinal,
                    classes: &self.class_of_row[next(&mut classes_before, stretch.length)],
                },
                Kind::Named { id_length } => Part::Named {
                    ordinal: first_ordinal,
                    id: id_length.map(|length| &self.ids[next(&mut ids_before, length as usize)]),
                    classes: &self.class_of_row[next(&mut classes_before, stretch.length)],
                },
            }
        })
    }

    pub fn iter(&self) -> impl Iterator<Item = Row<'_>> {
        self.parts().flat_map(move |part| {
            let (first_ordinal, step, id, classes, own) = match part {
                Part::Classes { first_ordinal, classes } => (first_ordinal, 1, None, classes, 0..0),
                Part::Named { ordinal, id, classes } => (ordinal, 0, id, classes, 0..0),
                Part::Own { first_ordinal, rows } => (first_ordinal, 1, None, &[][..], rows),
            };
            let of_class = move |(&class, index): (&u16, u64)| {
                self.class_row(class.into(), first_ordinal + step * index).named(id)
            };
            classes
                .iter()
                .zip(0..)
                .map(of_class)
                .chain(own.zip(first_ordinal..).map(|(index, at)| self.own_row(index, at)))
        })
    }

    /// The cells of rows with values of their own, and the text that they point into.
    pub(super) fn own_cells(&self, rows: std::ops::Range<usize>) -> (&[Cell], &[u8]) {
        let width = self.headings.len();
        (&self.own_cells.cells[rows.start * width..rows.end * width], self.own_cells.text.as_bytes())
    }

    pub(super) fn cached_verdict_count(&self) -> usize {
        self.class_cells.cells.len() / self.headings.len().max(1)
    }

    #[inline]
    pub(super) fn class_row(&self, class: usize, ordinal: u64) -> Row<'_> {
        self.row_in(&self.class_cells, class, ordinal)
    }

    #[inline]
    pub(super) fn own_row(&self, index: usize, ordinal: u64) -> Row<'_> {
        self.row_in(&self.own_cells, index, ordinal)
    }

    #[inline]
    fn row_in<'a>(&'a self, store: &'a Cells, index: usize, ordinal: u64) -> Row<'a> {
        let width = self.headings.len();
        Row { headings: &self.headings, cells: &store.cells[index * width..][..width], store, ordinal, id: None }
    }
}

/// One row of results: a value for each column.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    headings: &'a [Heading],
    cells: &'a [Cell],
    store: &'a Cells,
    ordinal: u64,
    /// It takes the place of the ordinal.
    id: Option<&'a str>,
}

impl<'a> Row<'a> {
    /// The value in the column of this name, or `None` if the row has no such column.
    pub fn get(&self, column: &str) -> Option<Value<'a>> {
        self.columns().position(|name| name == column).map(|index| self.value(index))
    }

    /// The names of the columns, in order.
    pub fn columns(&self) -> impl ExactSizeIterator<Item = &'a str> + use<'a> {
        self.headings.iter().map(|heading| heading.name.as_str())
    }

    /// The values, in the order of the columns.
    #[inline]
    pub fn values(&self) -> impl ExactSizeIterator<Item = Value<'a>> + use<'a> {
        let row = *self;
        self.cells.iter().map(move |&cell| row.value_of(cell))
    }

    #[inline]
    pub(super) fn value(&self, index: usize) -> Value<'a> {
        self.value_of(self.cells[index])
    }

    #[inline(always)]
    fn value_of(&self, cell: Cell) -> Value<'a> {
        match cell {
            Cell::Empty => Value::Empty,
            Cell::Ordinal => self.id.map_or(Value::integer(self.ordinal), Value::Text),
            Cell::Integer(number) => Value::integer(number),
            Cell::Huge(index) => Value::Integer(self.store.huge[index]),
            Cell::Decimal(number) => Value::Decimal(number),
            Cell::Text { start, length } => Value::Text(&self.store.text[start..start + length as usize]),
        }
    }

    pub(super) fn named(self, id: Option<&'a str>) -> Self {
        Self { id, ..self }
    }

    pub(super) fn is_ordinal(&self, index: usize) -> bool {
        matches!(self.cells[index], Cell::Ordinal)
    }

    pub(super) fn ordinal(&self) -> u64 {
        self.ordinal
    }
}

impl fmt::Debug for Row<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_map().entries(self.columns().zip(self.values())).finish()
    }
}
