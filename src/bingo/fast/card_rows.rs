//! Gives the kernel the codes of a card's cells, for each record of a batch. A card is a column for each cell, or a
//! list in one column.

use super::row_rules::RowRules;
use super::written_size::WrittenSize;
use crate::bingo::cell::Cell;
use crate::bingo::read::card::{CellKind, WrittenCard, parse_cell};
use crate::input::{Batch, CellList, EMPTY_CODE, Layout, MAX_NUMBER_CODE, RowCodes, UNKNOWN_CODE, WantedColumns};

/// One thread's reader of cards.
pub enum CardRows {
    /// The batch finds the codes.
    Columns,
    Lists(Box<CardLists>),
}

/// Reads the cards that are lists of one size.
pub struct CardLists {
    column: usize,
    size: WrittenSize,
    list: CellList,
    /// The codes of each record of the batch. They are unknown if it is not a list of that size.
    rows: Vec<RowCodes>,
}

impl CardRows {
    /// A reader for the cards in `columns`. It adds to `wanted` what the batch must find.
    pub fn new(columns: &[usize], size: &WrittenSize, layout: &Layout, wanted: &mut WantedColumns) -> Self {
        let &[column] = columns else {
            wanted.as_codes.extend(columns);
            return Self::Columns;
        };
        wanted.as_text.push(column);
        let list = CellList::new(layout, wanted.ignores_padding);
        Self::Lists(Box::new(CardLists { column, size: size.clone(), list, rows: Vec::new() }))
    }

    /// Reads the cards of a new batch.
    pub fn read(&mut self, batch: &Batch, text: &str) {
        let Self::Lists(lists) = self else { return };
        let CardLists { column, size, list, rows } = &mut **lists;
        rows.clear();
        rows.resize(batch.count(), [EMPTY_CODE; size_of::<RowCodes>()]);
        for (field, codes) in batch.fields(0, *column).zip(rows) {
            let is_list = field.is_some_and(|field| list.split(text, field));
            if is_list && list.count() == size.cells && list.row_lengths() == size.row_lengths {
                list.write_codes(text, codes);
            } else {
                codes.fill(UNKNOWN_CODE);
            }
        }
    }

    /// The codes of each record of the batch that was read last.
    pub fn codes<'a>(&'a self, batch: &'a Batch) -> &'a [RowCodes] {
        match self {
            Self::Columns => batch.row_codes(),
            Self::Lists(lists) => &lists.rows,
        }
    }

    /// Tells `rules` what the general parser makes of each word in a record, which may be new for a free or blank cell.
    pub fn teach(&self, rules: &mut RowRules, batch: &Batch, record: usize) {
        for &code in self.codes(batch)[record].iter().filter(|&&code| code > MAX_NUMBER_CODE) {
            let cell = match self {
                Self::Columns => batch.codes().text(code).and_then(|text| parse_cell(&text)),
                Self::Lists(lists) => lists.list.codes().text(code).and_then(|text| parse_list_item(&text)),
            };
            if let Some(cell) = cell {
                rules.learn(code, cell);
            }
        }
    }
}

/// The cell that a text is, both by itself and as an item of a list, where it could be split at its spaces.
fn parse_list_item(text: &str) -> Option<Cell> {
    let cell = parse_cell(text)?;
    let mut written = WrittenCard::default();
    written.add_list(&format!("[\"{text}\"]"), &CellKind::Numbers).ok()?;
    (written.cells == [cell]).then_some(cell)
}
