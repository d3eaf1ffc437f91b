//! From the records of a batch to their moves, wherever the log has them.

use std::ops::Range;

use fearless_simd::{Simd, dispatch};

use super::cells::CellReader;
use crate::game::kernel::{Played, Slot, Spelling, Templates, UNKNOWN_SLOT, slot_of};
use crate::input::{Batch, Record};
use crate::jobs::moves::source::{Source, Way};
use crate::simd;

enum Method {
    List(usize, Templates),
    Cells(CellReader),
}

pub struct GameReader {
    way: Way,
    method: Method,
    /// With a row per move: the columns whose value a game takes from its first row.
    constant_columns: Vec<usize>,
    x_starts: bool,
    pub played: Played,
}

impl GameReader {
    /// If `x_starts`, a game that O starts is not read.
    pub fn new(way: &Way, constant_columns: Vec<usize>, x_starts: bool) -> Self {
        let method = match way.source {
            Source::List(column) => Method::List(column, Templates::new(way.reader)),
            _ => Method::Cells(CellReader::new(way.reader)),
        };
        Self { way: way.clone(), method, constant_columns, x_starts, played: Played::default() }
    }

    /// Fills `played`. False if the game is for the general path.
    #[inline(always)]
    pub fn read<S: Simd>(&mut self, simd: S, batch: &Batch, text: &str, game: usize) -> bool {
        let Self { way, played, .. } = self;
        match &mut self.method {
            _ if !batch.is_plain(game) => false,
            Method::List(column, templates) => {
                templates.read(simd, text.as_bytes(), batch.field(text, game, *column), played)
            }
            Method::Cells(cells) if way.long.is_none() => {
                cells.read_columns(batch, game, way.source.columns().len(), played)
            }
            Method::Cells(cells) => {
                let rows = batch.first_row(game)..batch.first_row(game + 1);
                let is_constant = |&column: &usize| {
                    let first = &text[batch.field(text, rows.start, column)];
                    rows.clone()
                        .skip(1)
                        .map(|row| &text[batch.field(text, row, column)])
                        .all(|cell| cell.is_empty() || cell == first)
                };
                self.constant_columns.iter().all(is_constant)
                    && cells.read_rows(batch, text, game, way, self.x_starts, played)
            }
        }
    }

    /// Takes a legal game that the general path had to read, as one to learn from.
    pub fn miss(&mut self, record: &Record, batch: &Batch, text: &str, game: usize) {
        if let Method::List(column, templates) = &mut self.method
            && record.field(*column) == &text[batch.field(text, game, *column)]
        {
            templates.miss(record.field(*column));
        }
    }

    /// Reads a batch of tic-tac-toe games, most of which have the `spelling` if there is one.
    #[inline(always)]
    pub fn read_slots<S: Simd>(
        &mut self,
        simd: S,
        spelling: Option<&Spelling>,
        batch: &Batch,
        text: &str,
        slots: &mut [Slot],
    ) {
        let Some(spelling) = spelling else {
            for (game, slot) in slots.iter_mut().enumerate() {
                *slot = if self.read(simd, batch, text, game) { slot_of(&self.played) } else { UNKNOWN_SLOT };
            }
            return;
        };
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
        let (bytes, column) = (text.as_bytes(), self.way.source.columns()[0]);
        if batch.is_lines() {
            for (Range { start, end }, slot) in batch.lines(text).zip(slots) {
                if !spelling.read::<S, VECTORS, TWO>(simd, bytes, start, end, slot) {
                    *slot = self.read_rarer(bytes, start..end);
                }
            }
            return;
        }
        for (game, slot) in slots.iter_mut().enumerate() {
            if !batch.is_plain(game) {
                *slot = UNKNOWN_SLOT;
            } else if let list = batch.field(text, game, column)
                && !spelling.read::<S, VECTORS, TWO>(simd, bytes, list.start, list.end, slot)
            {
                *slot = self.read_rarer(bytes, list);
            }
        }
    }

    #[cold]
    #[inline(never)]
    fn read_rarer(&mut self, bytes: &[u8], list: Range<usize>) -> Slot {
        let Method::List(_, templates) = &mut self.method else { return UNKNOWN_SLOT };
        let is_read = dispatch!(simd::level(), simd => templates.read(simd, bytes, list, &mut self.played));
        if is_read { slot_of(&self.played) } else { UNKNOWN_SLOT }
    }
}
