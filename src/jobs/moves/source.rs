//! Where in a record its moves are.

use crate::game::notation::{Move, MoveList, Reader};
use crate::input::Record;

#[derive(Clone, Debug)]
pub enum Source {
    /// The record is the list.
    Record,
    /// One column holds the list.
    List(usize),
    /// Each column holds one move, or padding. With `--long` there is just one.
    Moves(Vec<usize>),
    /// With `--long`: one move's row and column.
    RowAndColumn([usize; 2]),
}

impl Source {
    pub fn columns(&self) -> &[usize] {
        match self {
            Self::Record => &[],
            Self::List(column) => std::slice::from_ref(column),
            Self::Moves(columns) => columns,
            Self::RowAndColumn(columns) => columns,
        }
    }

    /// Adds a record's moves to `list`, which must be empty unless the record is one move.
    #[inline]
    pub fn append(&self, record: &Record, reader: &Reader, list: &mut MoveList) {
        match self {
            _ if record.flaw.is_some() => list.push(Some(Move::Broken)),
            Self::Record => reader.read(record.text, list),
            Self::List(column) if record.has(*column) => reader.read(record.field(*column), list),
            Self::List(_) => list.push(Some(Move::Broken)),
            Self::Moves(columns) => columns.iter().for_each(|&column| reader.read_one(record.field(column), list)),
            Self::RowAndColumn([row, column]) => {
                reader.read_row_and_column(record.field(*row), record.field(*column), list)
            }
        }
    }

    /// The moves as written, for a message.
    pub fn text(&self, record: &Record) -> String {
        match self {
            Self::Record => record.text.trim().to_owned(),
            _ => crate::text::joined(self.columns().iter().map(|&column| record.field(column)), " ").trim().to_owned(),
        }
    }
}
