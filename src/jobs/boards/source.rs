//! Finds the boards in a record.

use crate::game::board::Seat;
use crate::game::drawing::{BoardReader, Cells, DrawnLine};
use crate::game::position::First;
use crate::input::Record;
use crate::text::caption;

/// What the user has said about the boards.
pub struct BoardInput {
    pub reader: BoardReader,
    pub first: First,
    pub cell_columns: Vec<String>,
}

/// Where in a record its board is.
pub enum Source {
    Record,
    Column(usize),
    /// A column for each cell, or for each row.
    Columns(Vec<usize>),
    /// The record is a block of lines, with one or more boards.
    Drawn,
}

impl Source {
    pub fn columns(&self) -> &[usize] {
        match self {
            Self::Column(column) => std::slice::from_ref(column),
            Self::Columns(columns) => columns,
            Self::Record | Self::Drawn => &[],
        }
    }
}

/// A board's cells, or `None` if they cannot be read.
type Reading<'a> = Option<&'a [Option<Seat>]>;

impl BoardInput {
    /// Calls `visit` for each board of a record, with its caption and, if they can be read, its cells.
    pub fn read(
        &self,
        source: &Source,
        record: &Record,
        cells: &mut Cells,
        mut visit: impl FnMut(&Record, Option<&str>, Reading),
    ) {
        let reader = &self.reader;
        cells.clear();
        let is_read = match source {
            _ if record.flaw.is_some() => false,
            Source::Record => reader.read_line(record.text, cells),
            Source::Column(column) => reader.read_line(record.untrimmed_field(*column), cells),
            Source::Columns(columns) if columns.len() == reader.rules.cells() => {
                let texts = || columns.iter().map(|&column| record.field(column));
                // A short row has lost cells, unless the table writes an empty cell as nothing.
                let is_whole = columns.iter().all(|&column| record.has(column))
                    || columns.iter().any(|&column| record.has(column) && record.field(column).is_empty());
                is_whole && reader.push_cells(texts(), cells) && !reader.is_numeric(cells, texts())
            }
            Source::Columns(rows) => reader
                .read_line(&crate::text::joined(rows.iter().map(|&column| record.untrimmed_field(column)), "/"), cells),
            Source::Drawn => return self.read_drawn(record, cells, visit),
        };
        visit(record, None, is_read.then_some(cells));
    }

    fn read_drawn(&self, record: &Record, cells: &mut Cells, mut visit: impl FnMut(&Record, Option<&str>, Reading)) {
        let (width, height) = (self.reader.rules.width(), self.reader.rules.height());
        let lines: Vec<&str> = record.lines().collect();
        let caption_of = |line| caption(line, &["board", "game", "position"]);
        for drawing in lines.chunk_by(|_, next| caption_of(next).is_none()) {
            let id = caption_of(drawing[0]);
            let body = &drawing[usize::from(id.is_some())..];
            let read = |cells: &mut Cells, dashes_are_rules: bool| {
                cells.clear();
                let mut rows = Vec::new();
                for &line in body {
                    match self.reader.read_drawn_line(line, cells)? {
                        DrawnLine::RuleOrEmptyRow if dashes_are_rules => cells.truncate(cells.len() - width),
                        DrawnLine::Row | DrawnLine::RuleOrEmptyRow => rows.push(line),
                        DrawnLine::Rule => {}
                    }
                }
                Some(rows).filter(|rows| !rows.is_empty() && rows.len() % height == 0)
            };
            let one_board = read(cells, false).filter(|rows| rows.len() == height);
            match one_board
                .or_else(|| read(cells, true).filter(|rows| rows.len() == height))
                .or_else(|| read(cells, false))
                .or_else(|| read(cells, true))
            {
                Some(rows) => {
                    for (rows, cells) in rows.chunks(height).zip(cells.chunks(width * height)) {
                        let is_numeric = self.reader.is_numeric(cells, rows.iter().copied());
                        visit(
                            &record.part(record.between(rows[0], rows[height - 1])),
                            id.filter(|id| !id.is_empty()),
                            (!is_numeric).then_some(cells),
                        );
                    }
                }
                None => visit(
                    &record.part(record.between(drawing[0], drawing[drawing.len() - 1])),
                    id.filter(|id| !id.is_empty()),
                    None,
                ),
            }
        }
    }
}
