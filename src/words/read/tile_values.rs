//! `--tiles`: a file of what each tile is worth, and the rack that is made of those tiles.

use std::path::Path;

use crate::engine::{Inputs, SideFile};
use crate::error::{Error, Result, stop};
use crate::input::{Tree, each_word};
use crate::output::Listener;
use crate::text::{decimal, excerpt, is_one_of, whole_number};
use crate::words::LetterRules;
use crate::words::spelt::Spelt;
use crate::words::tiles::{Tile, TileRack};

const TILE_NAMES: [&str; 2] = ["tile", "letter"];
const VALUE_NAMES: [&str; 3] = ["value", "points", "score"];
const BLANK_NAMES: [&str; 4] = ["?", "_", "*", "blank"];

/// Reads lines of a tile and its value. Below a header that names those two, there may be other columns.
pub fn read_tile_values(path: &Path, inputs: &Inputs, listener: &dyn Listener) -> Result<Vec<(String, u32)>> {
    let file = SideFile::open(path, "--tiles", inputs, listener)?;
    // Columns count from the right, since an index on the left has no name in the header.
    let (mut values, mut columns) = (Vec::new(), None);
    for (index, (offset, line)) in file.sample.lines(0).enumerate() {
        let refuse = |why: &str| {
            let line = format!("line {}, {}, {why}", file.sample.line_number(offset), excerpt(line));
            Error::unrecognised(line).at(&file.name)
        };
        let mut cells = Vec::new();
        each_word(line, &mut Tree::default(), |cell| cells.insert(0, cell.to_owned())).map_err(refuse)?;
        if index == 0 && cells.iter().all(|cell| decimal(cell).is_none()) {
            let find = |names: &[&str]| cells.iter().position(|cell| is_one_of(cell, names));
            columns = find(&TILE_NAMES).zip(find(&VALUE_NAMES));
            continue;
        }
        // A blank may be listed with no name.
        if cells.iter().all(|cell| whole_number(cell).is_some()) && line.trim_start().starts_with([',', ';']) {
            continue;
        }
        let (tile, value) = (columns.or((cells.len() == 2).then_some((1, 0))))
            .and_then(|(tile, value)| Some((cells.get(tile)?, u32::try_from(whole_number(cells.get(value)?)?).ok()?)))
            .ok_or_else(|| {
                refuse("is not a tile and a whole number; write the like of q,10, or a header tile,value")
            })?;
        values.extend((!is_one_of(tile, &BLANK_NAMES)).then(|| (tile.trim_matches(['[', ']']).to_owned(), value)));
    }
    Ok(values)
}

/// The tiles of a rack such as `a[ll]?`, without its blanks.
fn tiles_in(mut rack: &str, rules: LetterRules) -> Result<Vec<Spelt>> {
    let mut tiles = Vec::new();
    while !rack.is_empty() {
        let (singles, rest) = rack.split_at(rack.find('[').unwrap_or(rack.len()));
        tiles.extend(Spelt::of(singles, rules).letters().map(|letter| Spelt::of(letter, rules)));
        let Some((long, rest)) = rest.strip_prefix('[').map_or(Some(("", "")), |rest| rest.split_once(']')) else {
            stop!(Usage, "the rack has a [ with no ]; write a tile of several letters as [ll]");
        };
        tiles.extend(Some(Spelt::of(long, rules)).filter(|tile| tile.len() > 0));
        rack = rest;
    }
    Ok(tiles)
}

/// A rack of the tiles `typed`. Values are listed in capitals as often as not, so either case finds them.
pub fn rack_of(typed: &str, blanks: usize, values: &[(String, u32)], rules: LetterRules) -> Result<TileRack> {
    let in_any_case = |tile: &str| Spelt::of(tile, rules.ignore_case(true)).text().to_owned();
    let mut tiles: Vec<Tile> = Vec::new();
    for letters in tiles_in(typed, rules)? {
        if let Some(tile) = tiles.iter_mut().find(|tile| tile.letters.text() == letters.text()) {
            tile.held += 1;
            continue;
        }
        let worth = |is_same: &dyn Fn(&str) -> bool| -> Vec<u32> {
            values.iter().filter(|(tile, _)| is_same(tile)).map(|(_, value)| *value).collect()
        };
        let matches = [
            worth(&|tile| tile == letters.text()),
            worth(&|tile| tile.to_lowercase() == letters.text().to_lowercase()),
            worth(&|tile| in_any_case(tile) == in_any_case(letters.text())),
        ];
        let name = excerpt(letters.text());
        match matches.iter().find_map(|values| values.split_first()) {
            None => stop!(Usage, "the rack has the tile {name}, and --tiles gives it no value; add a line for it"),
            Some((value, others)) if others.iter().any(|other| other != value) => {
                stop!(Usage, "--tiles gives the tile {name} more than one value; keep one")
            }
            Some((&value, _)) => tiles.push(Tile { letters, value, held: 1 }),
        }
    }
    let spellings = values.iter().flat_map(|(tile, _)| [tile.clone(), tile.to_lowercase(), tile.to_uppercase()]);
    for letters in spellings.map(|tile| Spelt::of(&tile, rules)).filter(|tile| tile.len() > 1) {
        if tiles.iter().all(|tile| tile.letters.text() != letters.text()) {
            tiles.push(Tile { letters, value: 0, held: 0 });
        }
    }
    Ok(TileRack { tiles, blanks })
}
