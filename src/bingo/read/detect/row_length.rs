//! Guesses whether each row of a layout is a whole card, or only one row of a grid.
//!
//! Nine numbers in a row may be a 3x3 card, a row of a ticket or a row of a 9x9 card. Blank lines, a line of calls and
//! the number of rows are the evidence.

use super::located::{CellSearch, MIN_WORDS_ON_A_CARD, USUAL_CELL_COUNTS};
use crate::bingo::cell::Cell;
use crate::bingo::read::card::{CellKind, is_bracketed_list, parse_cell};
use crate::bingo::shape::{TICKET_CELLS, TICKET_NUMBERS};
use crate::input::{Framing, JsonContainer, Record, SampleRecords};
use crate::text::commonest;

const MAX_ROWS_COUNTED: usize = 50;
const LINES_SEARCHED_FOR_BLOCKS: usize = 2000;
/// The cells of a 3x3 card, which are also those of one row of a ticket.
const SMALL_CARD_CELLS: usize = 9;
/// Blanks are not counted, so a row that is a ticket may seem to lack this many cells.
const TICKET_BLANKS: usize = TICKET_CELLS - TICKET_NUMBERS;

pub fn rows_are_cards(search: CellSearch) -> bool {
    let sample_records = search.sample_records;
    let layout = &sample_records.layout;
    let counts: Vec<usize> =
        sample_records.records().take(MAX_ROWS_COUNTED).map(|row| filled_cells(&row, search.cell_kind)).collect();
    let row_length = commonest(&counts).unwrap_or(0);
    if matches!(layout.framing, Framing::JsonValues(JsonContainer::List { .. } | JsonContainer::Object { .. })) {
        return json_items_are_cards(sample_records, row_length);
    }
    let has_brackets = layout.is_json() || sample_records.text().trim_start().starts_with('[');
    if has_brackets || (layout.has_names() && row_length >= SMALL_CARD_CELLS) {
        return true;
    }
    match search.options.size {
        Some((width, height)) => row_length > width && row_length + TICKET_BLANKS >= width * height,
        None => lines_are_cards(sample_records, row_length),
    }
}

/// The number of cells in a row that are not blank.
fn filled_cells(row: &Record, cell_kind: &CellKind) -> usize {
    let in_field = |field: &str| match cell_kind {
        CellKind::Numbers => match parse_cell(field) {
            Some(Cell::Blank) => 0,
            Some(_) => 1,
            None => cell_kind.count_cells(field),
        },
        CellKind::Words(_) => {
            // A phrase beside other fields is one cell, unless it is long enough for a card.
            let count = cell_kind.count_cells(field);
            if row.width() == 1 || is_bracketed_list(field) || count >= MIN_WORDS_ON_A_CARD {
                count
            } else if field.is_empty() {
                0
            } else {
                1
            }
        }
    };
    row.fields().map(in_field).sum()
}

/// Decides for the items of a JSON document. A few short lists are the rows of one card.
fn json_items_are_cards(sample_records: &SampleRecords, row_length: usize) -> bool {
    let layout = &sample_records.layout;
    let items = sample_records.count_in_first_input();
    let has_keys = layout.has_names() && layout.whole_column().is_none();
    row_length > SMALL_CARD_CELLS
        || items > TICKET_CELLS
        || has_keys
        || sample_records.share(|item| item.text.matches('[').count() > 1) > 0.5
        || (row_length == SMALL_CARD_CELLS && items != SMALL_CARD_CELLS)
}

/// Decides for plain lines, by the blocks that blank lines cut them into.
fn lines_are_cards(sample_records: &SampleRecords, row_length: usize) -> bool {
    let heights = block_heights(sample_records.text());
    let height = commonest(&heights).unwrap_or(0);
    let blocks_of_that_height = heights.iter().filter(|&&other| other == height).count();
    let has_even_blocks = heights.len() > 1 && height > 1 && blocks_of_that_height * 2 > heights.len();
    let is_square = height == row_length;
    if row_length >= TICKET_NUMBERS {
        let has_calls = !sample_records.preamble().is_empty();
        let is_large_grid = if has_calls {
            has_even_blocks || is_square || !USUAL_CELL_COUNTS.contains(&row_length)
        } else {
            has_even_blocks && is_square
        };
        return !is_large_grid;
    }
    // A 3x3 card may have its id before it.
    (SMALL_CARD_CELLS..=SMALL_CARD_CELLS + 1).contains(&row_length) && !has_even_blocks && !is_square
}

fn block_heights(text: &str) -> Vec<usize> {
    let is_blank = |line: &&str| line.trim_matches([' ', ',', ';', '\t']).is_empty();
    let lines: Vec<&str> = text.lines().take(LINES_SEARCHED_FOR_BLOCKS).collect();
    lines.split(is_blank).map(<[_]>::len).filter(|&height| height > 0).collect()
}
