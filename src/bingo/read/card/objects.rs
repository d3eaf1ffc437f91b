//! A cell may be written as an object that says where it is, such as `{"row": 1, "col": 2, "number": 17}`.

use super::flaw::Flaw;
use crate::bingo::balls::column_of_letter;
use crate::input::{Datum, List, Syntax, Tree};
use crate::text::whole_number;

/// What a cell's row is called, in an object or a table.
pub const ROW_NAMES: [&str; 3] = ["row", "r", "line"];
/// What a cell's column is called, in an object or a table.
pub const COLUMN_NAMES: [&str; 4] = ["col", "column", "c", "letter"];

/// An object, with the row and column that it gives.
pub struct PlacedCell<'a> {
    row: u64,
    column: u64,
    pub object: Datum<'a>,
}

impl<'a> PlacedCell<'a> {
    fn new(object: Datum<'a>) -> Option<Self> {
        let row = whole_number(member(object, &ROW_NAMES)?)?;
        let column = member(object, &COLUMN_NAMES)?;
        let column = whole_number(column).or(column_of_letter(column).map(|column| column as u64))?;
        Some(Self { row, column, object })
    }

    fn place(&self) -> (u64, u64) {
        (self.row, self.column)
    }
}

/// A card's cells, sorted by row and column. `None` if the first of them does not say where it is.
pub fn placed_cells(list: List<'_>) -> Result<Option<Vec<PlacedCell<'_>>>, Flaw> {
    let has_place = |cell| member(cell, &ROW_NAMES).is_some() && member(cell, &COLUMN_NAMES).is_some();
    if !cells_of(list).next().is_some_and(has_place) {
        return Ok(None);
    }
    let Some(mut placed) = cells_of(list).map(PlacedCell::new).collect::<Option<Vec<_>>>() else {
        return Err(Flaw::unreadable("a cell lacks its row or its column; add it"));
    };
    placed.sort_by_key(PlacedCell::place);
    if placed.windows(2).any(|pair| pair[0].place() == pair[1].place()) {
        return Err(Flaw::unreadable("two cells have the same row and column; mend one"));
    }
    Ok(Some(placed))
}

/// Splits sorted cells into their rows.
pub fn rows_of<'c, 'a>(placed: &'c [PlacedCell<'a>]) -> impl Iterator<Item = &'c [PlacedCell<'a>]> {
    placed.chunk_by(|left, right| left.row == right.row)
}

/// Whether `text` is a list of cells that all have the same value under one of `keys`, as they would a card's id.
pub fn cells_share_an_id(text: &str, keys: &[&str]) -> bool {
    let mut tree = Tree::default();
    let (value, is_closed) = tree.parse(text, Syntax::NUMBERS);
    let Datum::List(list) = value else { return false };
    let is_shared = |&key: &&str| {
        let mut ids = cells_of(list).map(|cell| member(cell, &[key]));
        let Some(Some(first)) = ids.next() else { return false };
        ids.all(|id| id == Some(first))
    };
    is_closed && keys.iter().any(is_shared)
}

/// The items of a list, with each inner list replaced by its own items.
fn cells_of(list: List<'_>) -> impl Iterator<Item = Datum<'_>> {
    list.items().flat_map(|item| {
        let (row, single_cell) = match item {
            Datum::List(row) => (Some(row), None),
            cell => (None, Some(cell)),
        };
        row.into_iter().flat_map(List::items).chain(single_cell)
    })
}

/// The text that an object has under one of `keys`.
fn member<'a>(cell: Datum<'a>, keys: &[&str]) -> Option<&'a str> {
    if let Datum::Object(cell) = cell { cell.get(keys)?.scalar() } else { None }
}
