//! Reads the file of `--tiles`, which says what each tile is worth.
//!
//! A line is split like a group of words, and not by the `csv` crate, because the file need not be CSV. Commas,
//! semicolons, tabs and runs of spaces all separate cells, even within one file, and a line may be a list such as
//! `["q", 10]`.

use std::path::Path;

use crate::engine::{Inputs, SideFile};
use crate::error::{Error, Result};
use crate::input::{Tree, each_word};
use crate::output::Listener;
use crate::text::{decimal, excerpt, is_one_of, whole_number};

const TILE_NAMES: [&str; 2] = ["tile", "letter"];
const VALUE_NAMES: [&str; 3] = ["value", "points", "score"];
/// How the file may list the blank, which always scores 0.
const BLANK_NAMES: [&str; 4] = ["?", "_", "*", "blank"];

const NOT_A_TILE_AND_VALUE: &str = "is not a tile and a whole number; write the like of q,10, or a header tile,value";

/// Which cells of a line hold the tile and its value. They count from the right, because an index on the left has no
/// name in the header, and an empty cell is not counted.
#[derive(Clone, Copy)]
struct TileColumns {
    tile: usize,
    value: usize,
}

impl TileColumns {
    fn named_in(header: &[String]) -> Option<Self> {
        let find = |names: &[&str]| header.iter().position(|cell| is_one_of(cell, names));
        Some(Self { tile: find(&TILE_NAMES)?, value: find(&VALUE_NAMES)? })
    }
}

/// Reads lines of a tile and its value. Below a header that names those two, there may be other columns.
pub fn read_tile_values(path: &Path, inputs: &Inputs, listener: &dyn Listener) -> Result<Vec<(String, u32)>> {
    let file = SideFile::open(path, "--tiles", inputs, listener)?;
    let mut values = Vec::new();
    let mut named_columns = None;
    for (index, (offset, line)) in file.sample.lines(0).enumerate() {
        let refuse = |why: &str| {
            let message = format!("line {}, {}, {why}", file.sample.line_number(offset), excerpt(line));
            Error::unrecognised(message).at(&file.name)
        };
        let cells = cells_from_the_right(line).map_err(refuse)?;
        let is_header = index == 0 && cells.iter().all(|cell| decimal(cell).is_none());
        if is_header {
            named_columns = TileColumns::named_in(&cells);
        } else if !is_nameless_blank(line, &cells) {
            let (tile, value) = tile_and_value(&cells, named_columns).ok_or_else(|| refuse(NOT_A_TILE_AND_VALUE))?;
            if !is_one_of(tile, &BLANK_NAMES) {
                values.push((tile.trim_matches(['[', ']']).to_owned(), value));
            }
        }
    }
    Ok(values)
}

fn cells_from_the_right(line: &str) -> std::result::Result<Vec<String>, &'static str> {
    let mut cells = Vec::new();
    each_word(line, &mut Tree::default(), |cell| cells.push(cell.to_owned()))?;
    cells.reverse();
    Ok(cells)
}

/// Whether a line lists the blank with an empty name, as `,0` does.
fn is_nameless_blank(line: &str, cells: &[String]) -> bool {
    line.trim_start().starts_with([',', ';']) && cells.iter().all(|cell| whole_number(cell).is_some())
}

/// Unless a header has named the columns, a line must be just a tile and then its value.
fn tile_and_value(cells: &[String], named_columns: Option<TileColumns>) -> Option<(&str, u32)> {
    let (tile, value) = match (named_columns, cells) {
        (Some(columns), _) => (cells.get(columns.tile)?, cells.get(columns.value)?),
        (None, [value, tile]) => (tile, value),
        (None, _) => return None,
    };
    Some((tile, u32::try_from(whole_number(value)?).ok()?))
}
