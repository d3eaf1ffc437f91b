//! One row of results, and the compact form in which its values are stored.

use std::fmt;

use super::query::column::Heading;
use super::value::Value;

/// A stored value. It takes 16 bytes and borrows nothing: whatever is larger lies in its [`CellStore`].
#[derive(Clone, Copy)]
pub(super) enum StoredCell {
    Empty,
    /// The name of the row's record, which is filled in when the row is read.
    RecordName,
    Integer(u64),
    /// An index into `CellStore::huge_integers`.
    HugeInteger(usize),
    Decimal(f64),
    /// A piece of `CellStore::text`.
    Text {
        start: usize,
        length: u32,
    },
}

/// The cells of many rows, row after row.
#[derive(Default)]
pub(super) struct CellStore {
    pub cells: Vec<StoredCell>,
    /// The text of all the cells.
    pub text: String,
    /// The integers that need more than 64 bits.
    huge_integers: Vec<u128>,
}

impl CellStore {
    /// Adds a cell. `None` stands for the record's name, where that is not known yet.
    #[inline(always)]
    pub fn push(&mut self, value: Option<Value>) {
        self.cells.push(match value {
            None => StoredCell::RecordName,
            Some(Value::Empty) => StoredCell::Empty,
            Some(Value::Integer(number)) => match u64::try_from(number) {
                Ok(number) => StoredCell::Integer(number),
                Err(_) => {
                    self.huge_integers.push(number);
                    StoredCell::HugeInteger(self.huge_integers.len() - 1)
                }
            },
            Some(Value::Decimal(number)) => StoredCell::Decimal(number),
            Some(Value::Text(text)) => {
                self.text.push_str(text);
                StoredCell::Text { start: self.text.len() - text.len(), length: text.len() as u32 }
            }
        });
    }

    pub fn clear(&mut self) {
        self.cells.clear();
        self.text.clear();
        self.huge_integers.clear();
    }

    /// The row at `index`, as that of the record with this ordinal.
    #[inline]
    pub fn row<'a>(&'a self, headings: &'a [Heading], index: usize, ordinal: u64) -> Row<'a> {
        let width = headings.len();
        Row { headings, cells: &self.cells[index * width..][..width], store: self, ordinal, id: None }
    }
}

/// One row of results: a value for each column.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    headings: &'a [Heading],
    cells: &'a [StoredCell],
    store: &'a CellStore,
    ordinal: u64,
    /// If there is one, it is the record's name in place of the ordinal.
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
    pub(super) fn headings(&self) -> &'a [Heading] {
        self.headings
    }

    #[inline]
    pub(super) fn value(&self, column: usize) -> Value<'a> {
        self.value_of(self.cells[column])
    }

    #[inline(always)]
    fn value_of(&self, cell: StoredCell) -> Value<'a> {
        match cell {
            StoredCell::Empty => Value::Empty,
            StoredCell::RecordName => self.id.map_or(Value::integer(self.ordinal), Value::Text),
            StoredCell::Integer(number) => Value::integer(number),
            StoredCell::HugeInteger(index) => Value::Integer(self.store.huge_integers[index]),
            StoredCell::Decimal(number) => Value::Decimal(number),
            StoredCell::Text { start, length } => Value::Text(&self.store.text[start..start + length as usize]),
        }
    }

    pub(super) fn with_id(self, id: Option<&'a str>) -> Self {
        Self { id, ..self }
    }

    /// The last column in which the record's name is filled in, if there is any.
    pub(super) fn last_name_column(&self) -> Option<usize> {
        self.cells.iter().rposition(|cell| matches!(cell, StoredCell::RecordName))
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
