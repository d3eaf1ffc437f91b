//! Lays a word with a rack of tiles that have values. A tile may hold several letters, as the Spanish `ll` does.
//!
//! A tile from the rack is never worse than a blank in its place. So the only choice is where to cut the word into
//! tiles, and a word without a pair such as `ll` can be cut in just one way.

use std::cmp::Reverse;

use hashbrown::HashSet;

use super::letters::is_joiner;
use super::sequence::LetterSequence;

/// One kind of tile.
pub struct Tile {
    pub letters: LetterSequence,
    pub value: u32,
    /// How many of them the rack has.
    pub held: usize,
}

/// A player's tiles, with their values.
pub struct TileRack {
    /// The tiles on the rack, and also the game's other tiles of several letters, since a blank may stand for one.
    pub tiles: Vec<Tile>,
    pub blanks: usize,
}

/// What laying a word costs and earns.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Play {
    pub blanks: usize,
    pub score: u64,
}

/// A play that has laid the first letters of a word.
#[derive(Clone, PartialEq, Eq, Hash)]
struct PartialPlay {
    /// The first letter that is not laid yet.
    position: usize,
    /// How many of each of the rack's tiles it has used.
    used: Vec<usize>,
    play: Play,
}

/// The partial plays that are still to be finished.
struct OpenPlays {
    stack: Vec<PartialPlay>,
    /// Different cuts may lead to the same partial play, which is then followed only once.
    seen: HashSet<PartialPlay>,
}

impl TileRack {
    /// The most letters that one blank can stand for.
    pub fn longest_tile(&self) -> usize {
        self.tiles.iter().map(|tile| tile.letters.len()).fold(1, usize::max)
    }

    /// The play with the fewest blanks, and of those the one that scores most. `None` if the word cannot be laid.
    pub fn best_play(&self, word: &LetterSequence) -> Option<Play> {
        let nothing_laid = PartialPlay { position: 0, used: vec![0; self.tiles.len()], play: Play::default() };
        let mut open = OpenPlays { stack: vec![nothing_laid], seen: HashSet::new() };
        let cost = |play: Play| (play.blanks, Reverse(play.score));
        let mut best = None;
        while let Some(partial) = open.stack.pop() {
            if let Some(play) = self.finish_letter_by_letter(partial, word, &mut open)
                && best.is_none_or(|best| cost(play) < cost(best))
            {
                best = Some(play);
            }
        }
        best
    }

    /// Lays the rest of the word one letter at a time. Wherever a longer tile fits too, that choice goes into `open`.
    fn finish_letter_by_letter(
        &self,
        mut partial: PartialPlay,
        word: &LetterSequence,
        open: &mut OpenPlays,
    ) -> Option<Play> {
        while partial.position < word.len() {
            let mut one_letter_tile = None;
            for (index, Tile { letters, .. }) in self.tiles.iter().enumerate() {
                if word.slice(partial.position, letters.len()) != Some(letters.text()) {
                    continue;
                }
                if letters.len() == 1 {
                    one_letter_tile = Some(index);
                } else if let Some(branch) = self.lay(partial.clone(), Some(index), word)
                    && open.seen.insert(branch.clone())
                {
                    open.stack.push(branch);
                }
            }
            partial = self.lay(partial, one_letter_tile, word)?;
        }
        Some(partial.play)
    }

    /// Lays the tile with the index `tile` next, or a blank if the rack has none of it left. `tile` is `None` for a
    /// letter that is not among the tiles at all.
    fn lay(&self, mut partial: PartialPlay, tile: Option<usize>, word: &LetterSequence) -> Option<PartialPlay> {
        if let Some(tile) = tile
            && partial.used[tile] < self.tiles[tile].held
        {
            partial.used[tile] += 1;
            partial.play.score += u64::from(self.tiles[tile].value);
        } else if partial.play.blanks < self.blanks
            && !word.letter(partial.position).is_some_and(|letter| letter.starts_with(is_joiner))
        {
            partial.play.blanks += 1;
        } else {
            return None;
        }
        partial.position += tile.map_or(1, |tile| self.tiles[tile].letters.len());
        Some(partial)
    }
}
