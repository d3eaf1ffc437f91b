//! Gives each tile of a rack such as `a[ll]` the value that `--tiles` lists for it.

use crate::error::{Result, stop};
use crate::text::excerpt;
use crate::words::letters::LetterRules;
use crate::words::sequence::LetterSequence;
use crate::words::tiles::{Tile, TileRack};

/// Values are listed in capitals as often as not, so a tile is looked up in ever looser forms.
const COMPARABLE_FORMS: [fn(&str, LetterRules) -> String; 3] = [
    |tile, _| tile.to_owned(),
    |tile, _| tile.to_lowercase(),
    |tile, rules| LetterSequence::of(tile, rules.ignore_case(true)).text().to_owned(),
];

/// The tiles of a game, with their values.
pub struct TileSet {
    rules: LetterRules,
    /// Each tile in each of the comparable forms, and its value.
    values: Vec<([String; 3], u32)>,
    /// The tiles of several letters, in either case.
    long_tiles: Vec<LetterSequence>,
}

impl TileSet {
    pub fn new(values: &[(String, u32)], rules: LetterRules) -> Self {
        let spellings = values.iter().flat_map(|(tile, _)| [tile.clone(), tile.to_lowercase(), tile.to_uppercase()]);
        let tiles = spellings.map(|spelling| LetterSequence::of(&spelling, rules));
        Self {
            rules,
            values: values
                .iter()
                .map(|(tile, value)| (COMPARABLE_FORMS.map(|form| form(tile, rules)), *value))
                .collect(),
            long_tiles: tiles.filter(|tile| tile.len() > 1).collect(),
        }
    }

    /// The rack of the tiles `typed` and of some blanks, which have been taken out of `typed`.
    pub fn rack(&self, typed: &str, blanks: usize) -> Result<TileRack> {
        let mut tiles: Vec<Tile> = Vec::new();
        for letters in split_into_tiles(typed, self.rules)? {
            if let Some(tile) = tiles.iter_mut().find(|tile| tile.letters.text() == letters.text()) {
                tile.held += 1;
            } else {
                tiles.push(Tile { value: self.value_of(letters.text())?, letters, held: 1 });
            }
        }
        // A blank may stand for a tile of several letters that the rack lacks.
        for letters in &self.long_tiles {
            if tiles.iter().all(|tile| tile.letters.text() != letters.text()) {
                tiles.push(Tile { letters: letters.clone(), value: 0, held: 0 });
            }
        }
        Ok(TileRack { tiles, blanks })
    }

    fn value_of(&self, tile: &str) -> Result<u32> {
        for (index, form) in COMPARABLE_FORMS.iter().enumerate() {
            let wanted = form(tile, self.rules);
            let mut found = self.values.iter().filter(|(forms, _)| forms[index] == wanted).map(|&(_, value)| value);
            if let Some(value) = found.next() {
                if found.any(|other| other != value) {
                    stop!(Usage, "--tiles gives the tile {} more than one value; keep one", excerpt(tile));
                }
                return Ok(value);
            }
        }
        stop!(Usage, "the rack has the tile {}, and --tiles gives it no value; add a line for it", excerpt(tile))
    }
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
