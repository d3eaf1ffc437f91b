//! Where in a record its boards are and how they are written, which is all that is needed to read them.

use super::cell_text::SignList;
use super::drawn::{board_caption, is_grid_line, is_prose, read_drawing};
use super::signs::BoardReader;
use crate::game::Rules;
use crate::game::board::Seat;
use crate::input::Record;
use crate::text::excerpt;

/// Only a drawing of more lines than this is likely to be where the sample was cut off.
const MAX_UNCUT_LINES: usize = 100;

/// How the boards of an input are read.
#[derive(Clone)]
pub struct BoardSchema {
    pub reader: BoardReader,
    /// One column with the board, or one for each row or each cell. It is empty for boards that are drawn.
    pub columns: Vec<usize>,
    /// Whether drawings have lines of text round them, as in the log of a program.
    pub passes_over_prose: bool,
}

/// The buffers in which one thread reads boards.
#[derive(Default)]
pub struct BoardScratch {
    list: SignList,
    cells: Vec<Option<Seat>>,
}

/// Where a record comes from. The end of a sample may cut a long drawing short.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RecordOrigin {
    Sample,
    WholeInput,
}

/// One board of a record.
#[derive(Clone, Copy)]
pub struct FoundBoard<'a> {
    /// The record, or for a drawing the lines of it that are this board.
    pub record: &'a Record<'a>,
    /// The name that a drawing has above it.
    pub caption: Option<&'a str>,
    /// The owner of each cell, row by row from the top. `None` if the board cannot be read.
    pub cells: Option<&'a [Option<Seat>]>,
}

impl BoardSchema {
    /// The column with the whole board, if there is one.
    pub fn only_column(&self) -> Option<usize> {
        if let [column] = self.columns[..] { Some(column) } else { None }
    }

    /// Calls `visit` with each board of a record. Only a record of drawings can have several.
    pub fn read(
        &self,
        record: &Record,
        origin: RecordOrigin,
        scratch: &mut BoardScratch,
        mut visit: impl FnMut(FoundBoard),
    ) {
        if self.columns.is_empty() && record.flaw.is_none() {
            self.read_drawings(record, origin, scratch, &mut visit);
            return;
        }
        let is_read = record.flaw.is_none()
            && self.read_columns(record, &mut scratch.list)
            && self.reader.resolve_signs(&scratch.list.signs, &mut scratch.cells);
        visit(FoundBoard { record, caption: None, cells: is_read.then_some(&scratch.cells) });
    }

    /// Replaces `list` with the signs in the board's columns, and returns whether they could all be read.
    fn read_columns(&self, record: &Record, list: &mut SignList) -> bool {
        let cells_each = self.reader.rules.cell_count() / self.columns.len();
        list.signs.clear();
        // A short row has lost cells, unless the table writes an empty cell as nothing.
        let is_whole = self.columns.iter().all(|&column| record.has_field(column))
            || self.columns.iter().any(|&column| record.has_field(column) && record.field(column).is_empty());
        is_whole
            && self
                .columns
                .iter()
                .all(|&column| self.reader.push_cells(record.untrimmed_field(column), cells_each, list))
    }

    fn read_drawings(
        &self,
        record: &Record,
        origin: RecordOrigin,
        scratch: &mut BoardScratch,
        visit: &mut dyn FnMut(FoundBoard),
    ) {
        let rules = self.reader.rules;
        let lines: Vec<&str> = record.lines().collect();
        let is_passed_over = |line: &str| self.passes_over_prose && is_prose(&self.reader, line);
        // Each caption or line of text starts another drawing.
        for drawing in lines.chunk_by(|_, next| board_caption(next).is_none() && !is_passed_over(next)) {
            let (caption, body) = match board_caption(drawing[0]) {
                Some("") => (None, &drawing[1..]),
                Some(name) => (Some(name), &drawing[1..]),
                None if is_passed_over(drawing[0]) => (None, &drawing[1..]),
                None => (None, drawing),
            };
            let may_be_cut_short = origin == RecordOrigin::Sample && body.len() > MAX_UNCUT_LINES;
            let Some(rows) = read_drawing(&self.reader, body, may_be_cut_short, &mut scratch.list) else {
                // A banner is text and rules, with no row.
                if self.passes_over_prose && body.iter().all(|line| is_grid_line(line)) {
                    continue;
                }
                let record = &record.part(drawing[0], drawing[drawing.len() - 1]);
                visit(FoundBoard { record, caption, cells: None });
                continue;
            };
            for (rows, signs) in rows.chunks(rules.height()).zip(scratch.list.signs.chunks(rules.cell_count())) {
                let is_read = self.reader.resolve_signs(signs, &mut scratch.cells);
                let record = &record.part(rows[0], rows[rows.len() - 1]);
                visit(FoundBoard { record, caption, cells: is_read.then_some(&scratch.cells) });
            }
        }
    }
}

/// The message for a board that cannot be read.
pub fn why_unreadable(record: &Record, rules: Rules) -> String {
    if let Some(flaw) = record.flaw {
        return flaw.to_owned();
    }
    let text = excerpt(record.text);
    format!(
        "{text} is not a {}x{} board of X, O and empty cells; mend it, or name its marks with --marks",
        rules.width(),
        rules.height()
    )
}
