//! Cells that are written as objects, such as `{"row": 1, "col": 2, "number": 17}`.

use crate::input::{Datum, List, Syntax, Tree};
use crate::text::whole_number;

pub const ROW_NAMES: [&str; 3] = ["row", "r", "line"];
pub const COLUMN_NAMES: [&str; 4] = ["col", "column", "c", "letter"];

pub struct Placed<'a> {
    pub row: u64,
    column: u64,
    pub cell: Datum<'a>,
}

/// The items of a list, or of the lists in it.
fn cells_of(list: List<'_>) -> impl Iterator<Item = Datum<'_>> {
    list.items().flat_map(|item| {
        let inner = if let Datum::List(inner) = item { Some(inner) } else { None };
        inner.into_iter().flat_map(List::items).chain(inner.is_none().then_some(item))
    })
}

fn member<'a>(cell: Datum<'a>, keys: &[&str]) -> Option<&'a str> {
    if let Datum::Object(cell) = cell { cell.get(keys)?.scalar() } else { None }
}

/// A card's cells in the order of their own rows and columns. `None` if they do not say where they are.
pub fn placed_cells(list: List<'_>) -> Option<Result<Vec<Placed<'_>>, &'static str>> {
    cells_of(list).next().and_then(|first| member(first, &ROW_NAMES).and(member(first, &COLUMN_NAMES)))?;
    let letter = |text: &str| ["B", "I", "N", "G", "O"].iter().position(|letter| letter.eq_ignore_ascii_case(text));
    let place = |cell| {
        let (row, column) = (member(cell, &ROW_NAMES)?, member(cell, &COLUMN_NAMES)?);
        Some(Placed {
            row: whole_number(row)?,
            column: whole_number(column).or(letter(column).map(|at| at as u64))?,
            cell,
        })
    };
    let Some(mut placed) = cells_of(list).map(place).collect::<Option<Vec<_>>>() else {
        return Some(Err("a cell lacks its row or its column; add it"));
    };
    placed.sort_by_key(|cell| (cell.row, cell.column));
    let is_shared = placed.windows(2).any(|pair| (pair[0].row, pair[0].column) == (pair[1].row, pair[1].column));
    Some(if is_shared { Err("two cells have the same row and column; mend one") } else { Ok(placed) })
}

/// Whether `text` is a list of cells that all have the same value under one of `keys`, as they would a card's id.
pub fn share_an_id(text: &str, keys: &[&str]) -> bool {
    let mut tree = Tree::default();
    let (Datum::List(list), true) = tree.parse(text, Syntax::NUMBERS) else { return false };
    keys.iter().any(|&key| {
        let mut ids = cells_of(list).map(|cell| member(cell, &[key]));
        ids.next().flatten().is_some_and(|first| ids.all(|id| id == Some(first)))
    })
}
