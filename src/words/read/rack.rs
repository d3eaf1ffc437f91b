//! Reads a rack such as `a[ll]?` into the letters and the blanks that it can supply.

use super::tile_set::TileSet;
use crate::error::{Result, stop};
use crate::text::excerpt;
use crate::words::bag::Bag;
use crate::words::letters::LetterRules;
use crate::words::sequence::LetterSequence;
use crate::words::splitter::Splitter;
use crate::words::tiles::{Play, TileRack};

/// What other programs take for a blank.
const OTHER_BLANKS: [char; 3] = ['_', '*', '.'];

/// The signs that are read as a blank besides `?`, which are those that the list's `first_words` lack. With `--tiles`
/// there are none, since every other tile of the rack must then have a value.
pub fn other_blanks(first_words: &str, has_tile_values: bool) -> Vec<char> {
    if has_tile_values {
        return Vec::new();
    }
    OTHER_BLANKS.into_iter().filter(|&sign| !first_words.contains(sign)).collect()
}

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
