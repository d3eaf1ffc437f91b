//! Reads a rack such as `a[ll]?`, and gives each of its tiles the value that `--tiles` lists for it.

use crate::error::{Result, stop};
use crate::text::excerpt;
use crate::words::bag::Bag;
use crate::words::letters::LetterRules;
use crate::words::sequence::LetterSequence;
use crate::words::splitter::Splitter;
use crate::words::tiles::{Play, Tile, TileRack};

/// What other programs take for a blank.
pub const OTHER_BLANKS: [char; 3] = ['_', '*', '.'];

/// A list of letters may be typed with commas or spaces between them.
pub fn without_separators(letters: &str) -> String {
    letters.replace([',', ' '], "")
}

/// Whether a rack is like `cat,dog`. In `c,a,t` the commas only part the tiles.
pub fn looks_like_several_racks(rack: &str, separators: &[char]) -> bool {
    let is_several_tiles = |part: &&str| part.trim().chars().count() > 1 && !part.trim().starts_with('[');
    rack.split(separators).filter(is_several_tiles).count() > 1
}

/// A rack's tiles without its blanks, and the number of those.
pub fn split_off_blanks(typed: &str, tile_set: Option<&TileSet>) -> Result<(String, usize)> {
    if tile_set.is_none() && typed.contains('[') && typed.contains(']') {
        stop!(Usage, "the rack {} has a tile of several letters, which needs --tiles", excerpt(typed));
    }
    Ok((typed.replace('?', ""), typed.matches('?').count()))
}

/// The letters that a rack can supply.
pub struct RackLetters {
    /// The letters on all its tiles.
    pub letters: Bag,
    /// The most letters that its blanks can stand for.
    pub max_blank_letters: usize,
    /// With `--tiles`, the tiles themselves.
    pub valued_tiles: Option<TileRack>,
}

impl RackLetters {
    pub fn new(typed: &str, tile_set: Option<&TileSet>, rules: LetterRules) -> Result<Self> {
        let (tiles, blanks) = split_off_blanks(typed, tile_set)?;
        let Some(tile_set) = tile_set else {
            return Ok(Self { letters: Bag::of(&tiles, rules), max_blank_letters: blanks, valued_tiles: None });
        };
        let valued_tiles = tile_set.rack(&tiles, blanks)?;
        Ok(Self {
            letters: Bag::of(&tiles.replace(['[', ']'], ""), rules),
            max_blank_letters: blanks * valued_tiles.longest_tile(),
            valued_tiles: Some(valued_tiles),
        })
    }

    /// The best play of `word`, whose letters are `bag`, if the rack can spell it. `sequence` is scratch space.
    #[inline]
    pub fn lay(&self, word: &str, bag: &Bag, splitter: &mut Splitter, sequence: &mut LetterSequence) -> Option<Play> {
        let missing = bag.missing_from(&self.letters);
        if missing > self.max_blank_letters {
            return None;
        }
        if let Some(tiles) = &self.valued_tiles {
            sequence.fill(word, splitter);
            return tiles.best_play(sequence);
        }
        let lacks_joiner =
            bag.entries().any(|(letter, count)| letter.is_joiner() && count > self.letters.count(letter));
        if lacks_joiner { None } else { Some(Play { blanks: missing, score: 0 }) }
    }
}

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
