//! Reads a rack such as `a[ll]`, and gives each of its tiles the value that `--tiles` lists for it.

use crate::error::{Result, stop};
use crate::text::excerpt;
use crate::words::letters::LetterRules;
use crate::words::sequence::LetterSequence;
use crate::words::tiles::{Tile, TileRack};

/// The rack of the tiles `typed` and of some blanks, which have been taken out of `typed`.
pub fn read_rack(typed: &str, blanks: usize, values: &[(String, u32)], rules: LetterRules) -> Result<TileRack> {
    let mut tiles: Vec<Tile> = Vec::new();
    for letters in split_into_tiles(typed, rules)? {
        if let Some(tile) = tiles.iter_mut().find(|tile| tile.letters.text() == letters.text()) {
            tile.held += 1;
        } else {
            let value = value_of(letters.text(), values, rules)?;
            tiles.push(Tile { letters, value, held: 1 });
        }
    }
    add_other_long_tiles(&mut tiles, values, rules);
    Ok(TileRack { tiles, blanks })
}

/// Each letter is a tile, except that the letters between `[` and `]` are one tile together.
fn split_into_tiles(mut rack: &str, rules: LetterRules) -> Result<Vec<LetterSequence>> {
    let mut tiles = Vec::new();
    loop {
        let (single_letters, bracketed) = rack.split_at(rack.find('[').unwrap_or(rack.len()));
        for letter in LetterSequence::of(single_letters, rules).letters() {
            tiles.push(LetterSequence::of(letter, rules));
        }
        let Some(after_bracket) = bracketed.strip_prefix('[') else { return Ok(tiles) };
        let Some((long_tile, rest)) = after_bracket.split_once(']') else {
            stop!(Usage, "the rack has a [ with no ]; write a tile of several letters as [ll]");
        };
        let long_tile = LetterSequence::of(long_tile, rules);
        if long_tile.len() > 0 {
            tiles.push(long_tile);
        }
        rack = rest;
    }
}

/// The value of a tile. Values are listed in capitals as often as not, so ever looser comparisons are tried.
fn value_of(tile: &str, values: &[(String, u32)], rules: LetterRules) -> Result<u32> {
    let folded = |text: &str| LetterSequence::of(text, rules.ignore_case(true)).text().to_owned();
    let comparable_forms: [&dyn Fn(&str) -> String; 3] = [&str::to_owned, &str::to_lowercase, &folded];
    let name = excerpt(tile);
    for form in comparable_forms {
        let mut found = values.iter().filter(|(listed, _)| form(listed) == form(tile)).map(|&(_, value)| value);
        if let Some(value) = found.next() {
            if found.any(|other| other != value) {
                stop!(Usage, "--tiles gives the tile {name} more than one value; keep one");
            }
            return Ok(value);
        }
    }
    stop!(Usage, "the rack has the tile {name}, and --tiles gives it no value; add a line for it")
}

/// Adds the game's tiles of several letters that the rack lacks, in either case, since a blank may stand for one.
fn add_other_long_tiles(tiles: &mut Vec<Tile>, values: &[(String, u32)], rules: LetterRules) {
    for (listed, _) in values {
        for spelling in [listed, &listed.to_lowercase(), &listed.to_uppercase()] {
            let letters = LetterSequence::of(spelling, rules);
            if letters.len() > 1 && tiles.iter().all(|tile| tile.letters.text() != letters.text()) {
                tiles.push(Tile { letters, value: 0, held: 0 });
            }
        }
    }
}
