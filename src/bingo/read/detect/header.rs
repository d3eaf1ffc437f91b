//! What the names of a table's columns say about the cells, as `B1` to `O5`, `r1c1` and `n17` do.

use crate::bingo::balls::column_of_letter;
use crate::bingo::read::card::CellOrder;
use crate::bingo::shape::{STANDARD_CELLS, STANDARD_NUMBERS, STANDARD_SIDE};
use crate::error::{Result, stop};
use crate::input::{Layout, name_and_number};
use crate::text::is_one_of;

/// What a card's id is called, the likeliest first.
pub const ID_NAMES: [&str; 19] = [
    "cardid",
    "ticketid",
    "id",
    "card",
    "ticket",
    "cardnumber",
    "cardno",
    "ticketnumber",
    "ticketno",
    "serial",
    "serialnumber",
    "serialno",
    "cardnum",
    "ticketnum",
    "no",
    "number",
    "name",
    "nr",
    "sno",
];
/// What the list of a card's cells is called.
pub const LIST_NAMES: [&str; 8] = ["cells", "numbers", "grid", "card", "ticket", "rows", "board", "squares"];
/// What a cell's number is called, in a table with a row for each cell.
pub const NUMBER_NAMES: [&str; 4] = ["number", "value", "ball", "num"];
/// What stands before the number in `n1`, `n2` and so on. The labels `0`, `1` and so on that pandas makes up do not
/// count, since they may be on an id as well.
const CELL_STEMS: [&str; 11] = ["n", "cell", "c", "num", "number", "square", "s", "pos", "word", "w", "item"];

/// Fewer columns with names such as `b1` and `n2` may be anything.
const MIN_NAMED_CELLS: usize = 9;
/// The column of a 75-ball card that has the free centre, from 0.
const N_COLUMN: u32 = 2;
/// The row that has the free centre, and the last row, from 0.
const CENTRE_ROW: u32 = 2;
const LAST_ROW: u32 = 4;

/// The columns of a table that hold the cells, and the order of those cells if it is known.
pub struct CellColumns {
    pub columns: Vec<usize>,
    pub order: Option<CellOrder>,
}

/// A column of the table whose name gives a row and a column of the card. The derived order is row by row.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct PlacedName {
    row: u32,
    column: u32,
    table_column: usize,
}

/// The columns that are named as cells, if there are enough of them.
pub fn named_cell_columns(layout: &Layout) -> Result<Option<CellColumns>> {
    let Some(names) = placed_names(layout) else {
        let columns = layout.find_numbered(&CELL_STEMS);
        return Ok((columns.len() >= MIN_NAMED_CELLS).then_some(CellColumns { columns, order: None }));
    };
    let lacks_only_centre = names.len() == STANDARD_NUMBERS && layout.find_numbered(&["n"]).len() == STANDARD_SIDE - 1;
    if layout.find_usual(&["b1", "o1"]).is_some() && names.len() != STANDARD_CELLS && !lacks_only_centre {
        stop!(Unrecognised, "the header names {} of the cells B1 to O5; add the missing column", names.len());
    }
    let columns = names.iter().map(|name| name.table_column).collect();
    Ok(Some(CellColumns { columns, order: Some(CellOrder::ByRows) }))
}

/// The width and the height of a card, if the names of the columns give them.
pub fn size_in_names(layout: &Layout) -> Option<(usize, usize)> {
    let names = placed_names(layout)?;
    let width = names.iter().take_while(|name| name.row == names[0].row).count();
    names.len().is_multiple_of(width).then_some((width, names.len() / width))
}

/// The columns whose names say where they are on the card, row by row.
fn placed_names(layout: &Layout) -> Option<Vec<PlacedName>> {
    let mut names = Vec::new();
    for (table_column, name) in layout.columns.iter().enumerate() {
        if let Some((row, column)) = place_in_name(name) {
            names.push(PlacedName { row, column, table_column });
        }
    }
    make_way_for_centre(&mut names);
    names.sort_unstable();
    let has_several_columns = names.iter().any(|name| name.column != names[0].column);
    // A name such as `r1c2` is surely a cell, however few there are.
    let all_name_a_row = names.iter().all(|name| layout.columns[name.table_column].starts_with(['r', 'R']));
    let is_card = (has_several_columns && names.len() >= MIN_NAMED_CELLS) || (all_name_a_row && names.len() > 1);
    is_card.then_some(names)
}

/// The row and the column in a name such as `G4`, `r4c3` or `row_4_col_3`.
fn place_in_name(name: &str) -> Option<(u32, u32)> {
    let (first_word, row) = name_and_number(name)?;
    if let Some(column) = column_of_letter(first_word) {
        return Some((row, column as u32));
    }
    let after_row = name
        .trim_start_matches(|character: char| !character.is_ascii_digit())
        .trim_start_matches(|character: char| character.is_ascii_digit());
    let (second_word, column) = name_and_number(after_row.trim_start_matches(['_', '-', ' ']))?;
    (is_one_of(first_word, &["r", "row"]) && is_one_of(second_word, &["c", "col", "column"])).then_some((row, column))
}

/// A header without the centre may name the N column `N1` to `N4`. Its `N3` and `N4` then move down a row.
fn make_way_for_centre(names: &mut [PlacedName]) {
    let n_rows: Vec<u32> = names.iter().filter(|name| name.column == N_COLUMN).map(|name| name.row).collect();
    if names.len() != STANDARD_NUMBERS || n_rows.len() != STANDARD_SIDE - 1 {
        return;
    }
    let top = names.iter().map(|name| name.row).min().unwrap_or(0);
    let ends_a_row_early = n_rows.iter().max().is_some_and(|last| last - top == LAST_ROW - 1);
    for name in names {
        if ends_a_row_early && name.column == N_COLUMN && name.row - top >= CENTRE_ROW {
            name.row = name.row.saturating_add(1);
        }
    }
}
