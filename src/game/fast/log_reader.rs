//! From the records of a batch to their moves, wherever the log has them.

use std::ops::Range;

use fearless_simd::{Simd, dispatch};

use super::cells::CellReader;
use super::{Played, Slot, Spelling, Templates, UNKNOWN_SLOT, slot_of};
use crate::game::read::log::schema::{LogSchema, Source};
use crate::input::{Batch, Record};
use crate::simd;

enum Method {
    List(usize, Templates),
    Cells(Box<CellReader>),
}

pub struct GameReader {
    schema: LogSchema,
    method: Method,
    /// With a row per move: the columns whose value a game takes from its first row.
    constant_columns: Vec<usize>,
    x_starts: bool,
    played: Played,
}

impl GameReader {
    /// If `x_starts`, a game that O starts is not read.
    pub fn new(schema: &LogSchema, constant_columns: Vec<usize>, x_starts: bool) -> Self {
        let method = match schema.source {
            Source::List(column) => Method::List(column, Templates::new(schema.reader)),
            _ => Method::Cells(Box::new(CellReader::new(schema.reader))),
        };
        Self { schema: schema.clone(), method, constant_columns, x_starts, played: Played::default() }
    }

    /// Reads as many games from `first` on as `played` has room for. One that is for the general path gets no moves.
    pub fn read(&mut self, batch: &Batch, text: &str, first: usize, played: &mut [Played]) {
        let schema = &self.schema;
        let cells = match &mut self.method {
            Method::List(column, templates) => {
                let lists = batch.fields(first, *column).zip(played);
                return dispatch!(simd::level(), simd => templates.read_all(simd, text.as_bytes(), lists));
            }
            Method::Cells(cells) => cells,
        };
        for ((game, &is_plain), played) in (first..).zip(&batch.plain()[first..]).zip(played) {
            let is_constant = |&column: &usize| {
                let mut cells =
                    (batch.first_row(game)..batch.first_row(game + 1)).map(|row| &text[batch.field(row, column)]);
                let first = cells.next();
                cells.all(|cell| cell.is_empty() || Some(cell) == first)
            };
            let is_read = match schema.long {
                _ if !is_plain => false,
                None => cells.read_columns(batch, game, schema.source.columns().len(), played),
                Some(_) => {
                    self.constant_columns.iter().all(is_constant)
                        && cells.read_rows(batch, text, game, schema, self.x_starts, played)
                }
            };
            if !is_read {
                played.count = 0;
            }
        }
    }

    /// Takes a legal game that the general path had to read, as one to learn from.
    pub fn miss(&mut self, record: &Record, batch: &Batch, text: &str, game: usize) {
        if let Method::List(column, templates) = &mut self.method
            && let list = if batch.is_lines() { record.text } else { &text[batch.field(game, *column)] }
            && list.trim_matches(' ') == record.field(*column).trim_matches(' ')
        {
            templates.miss(list);
        }
    }

    /// Reads a batch of tic-tac-toe games, most of which have the `spelling`.
    #[inline(always)]
    pub fn read_slots<S: Simd>(&mut self, simd: S, spelling: &Spelling, batch: &Batch, text: &str, slots: &mut [Slot]) {
        match spelling.shape() {
            (1, false) => self.read_spelt::<S, 1, false>(simd, spelling, batch, text, slots),
            (1, true) => self.read_spelt::<S, 1, true>(simd, spelling, batch, text, slots),
            (2, true) => self.read_spelt::<S, 2, true>(simd, spelling, batch, text, slots),
            (_, true) => self.read_spelt::<S, 3, true>(simd, spelling, batch, text, slots),
            _ => self.read_spelt::<S, 3, false>(simd, spelling, batch, text, slots),
        }
    }

    #[inline(always)]
    fn read_spelt<S: Simd, const VECTORS: usize, const TWO: bool>(
        &mut self,
        simd: S,
        spelling: &Spelling,
        batch: &Batch,
        text: &str,
        slots: &mut [Slot],
    ) {
        let (bytes, column) = (text.as_bytes(), self.schema.source.columns()[0]);
        match batch.is_lines() {
            // A line with a CR that the first lacks merely fails to fit.
            true if batch.raw_lines(0).next() == batch.lines(text, 0).next() => {
                self.read_each::<S, VECTORS, TWO>(simd, spelling, bytes, batch.raw_lines(0).map(Some), slots)
            }
            true => self.read_each::<S, VECTORS, TWO>(simd, spelling, bytes, batch.lines(text, 0).map(Some), slots),
            false => self.read_each::<S, VECTORS, TWO>(simd, spelling, bytes, batch.fields(0, column), slots),
        }
    }

    #[inline(always)]
    fn read_each<S: Simd, const VECTORS: usize, const TWO: bool>(
        &mut self,
        simd: S,
        spelling: &Spelling,
        bytes: &[u8],
        lists: impl Iterator<Item = Option<Range<usize>>>,
        slots: &mut [Slot],
    ) {
        for (list, slot) in lists.zip(slots) {
            match list {
                Some(list) if spelling.read::<S, VECTORS, TWO>(simd, bytes, list.start, list.end, slot) => {}
                Some(list) => *slot = self.read_rarer(bytes, list),
                None => *slot = UNKNOWN_SLOT,
            }
        }
    }

    #[cold]
    #[inline(never)]
    fn read_rarer(&mut self, bytes: &[u8], list: Range<usize>) -> Slot {
        let Method::List(_, templates) = &mut self.method else { return UNKNOWN_SLOT };
        if templates.read(bytes, list, &mut self.played) { slot_of(&self.played) } else { UNKNOWN_SLOT }
    }
}
