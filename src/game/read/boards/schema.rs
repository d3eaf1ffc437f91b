//! Where in a record its boards are, and how they are written.

use super::drawn::{self, board_caption};
use crate::game::board::Seat;
use crate::game::read::signs::{BoardReader, Cells, Sign, Signs};
use crate::input::Record;

#[derive(Clone)]
pub struct BoardSchema {
    pub reader: BoardReader,
    /// One column with the board, or one for each row or each cell. None for boards that are drawn.
    pub columns: Vec<usize>,
}

#[derive(Default)]
pub struct BoardScratch {
    signs: Signs,
    cells: Cells,
}

/// A board's cells, or `None` if they cannot be read.
type Found<'a> = Option<&'a [Option<Seat>]>;

impl BoardSchema {
    /// Calls `visit` for each board of a record, with its caption. The sample's end may cut a drawing short.
    pub fn read(
        &self,
        record: &Record,
        is_sample: bool,
        room: &mut BoardScratch,
        mut visit: impl FnMut(&Record, Option<&str>, Found),
    ) {
        if self.columns.is_empty() && record.flaw.is_none() {
            return self.read_drawn(record, is_sample, room, visit);
        }
        let is_read = record.flaw.is_none()
            && self.read_columns(record, &mut room.signs)
            && self.reader.settle(&room.signs.signs, &mut room.cells);
        visit(record, None, is_read.then_some(&room.cells));
    }

    fn read_columns(&self, record: &Record, room: &mut Signs) -> bool {
        let (reader, count) = (&self.reader, self.reader.rules.cells() / self.columns.len());
        room.signs.clear();
        // A short row has lost cells, unless the table writes an empty cell as nothing.
        let is_whole = self.columns.iter().all(|&column| record.has(column))
            || self.columns.iter().any(|&column| record.has(column) && record.field(column).is_empty());
        is_whole && self.columns.iter().all(|&column| reader.push(record.untrimmed_field(column), count, room))
    }

    fn read_drawn(
        &self,
        record: &Record,
        is_sample: bool,
        room: &mut BoardScratch,
        mut visit: impl FnMut(&Record, Option<&str>, Found),
    ) {
        let (rules, lines) = (self.reader.rules, record.lines().collect::<Vec<_>>());
        for drawing in lines.chunk_by(|_, next| board_caption(next).is_none()) {
            let caption = board_caption(drawing[0]);
            let (id, body) = (caption.filter(|id| !id.is_empty()), &drawing[usize::from(caption.is_some())..]);
            let Some(rows) = drawn::read(&self.reader, body, is_sample && body.len() > 100, &mut room.signs) else {
                visit(&record.part(drawing[0], drawing[drawing.len() - 1]), id, None);
                continue;
            };
            for (rows, signs) in rows.chunks(rules.height()).zip(room.signs.signs.chunks(rules.cells())) {
                let is_read = self.reader.settle(signs, &mut room.cells);
                visit(&record.part(rows[0], rows[rows.len() - 1]), id, is_read.then_some(&room.cells));
            }
        }
    }
}

/// Whether a text holds `count` cells.
pub fn holds_cells(reader: &BoardReader, text: &str, count: usize) -> bool {
    reader.push(text, count, &mut Signs::default())
}

pub fn is_number(reader: &BoardReader, text: &str) -> bool {
    matches!(reader.sign(text), Some(Sign::Number(_)))
}
