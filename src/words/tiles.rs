//! A rack of tiles that have values, some of which may hold several letters.
//!
//! A tile of one's own is never worse than a blank in its place. So the only choice is where to cut a word
//! into tiles, and a word without a pair such as `ll` has just one way.

use std::cmp::Reverse;

use hashbrown::HashSet;

use super::letters::is_joiner;
use super::spelt::Spelt;

pub struct Tile {
    pub letters: Spelt,
    pub value: u32,
    /// How many of them the rack has.
    pub held: usize,
}

pub struct TileRack {
    /// Every tile of the game, since a blank may stand for one that the rack lacks.
    pub tiles: Vec<Tile>,
    pub blanks: usize,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Play {
    pub blanks: usize,
    pub score: u64,
}

/// A word that has been laid up to some place.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Partial {
    place: usize,
    /// How many of each tile it has used.
    used: Vec<usize>,
    play: Play,
}

impl TileRack {
    /// The most letters that one blank can stand for.
    pub fn longest_tile(&self) -> usize {
        self.tiles.iter().map(|tile| tile.letters.len()).fold(1, usize::max)
    }

    /// The way to lay a word with the fewest blanks, and of those the one that scores most.
    pub fn best_play(&self, word: &Spelt) -> Option<Play> {
        let mut open = vec![Partial { place: 0, used: vec![0; self.tiles.len()], play: Play::default() }];
        let (mut seen, mut best) = (HashSet::new(), None);
        'ways: while let Some(mut way) = open.pop() {
            while way.place < word.len() {
                let mut single = None;
                for (index, Tile { letters, .. }) in self.tiles.iter().enumerate() {
                    if word.get(way.place, letters.len()) != Some(letters.text()) {
                        continue;
                    }
                    if letters.len() == 1 {
                        single = Some(index);
                    } else if let Some(other) = self.lay(way.clone(), Some(index), word) {
                        open.extend(seen.insert(other.clone()).then_some(other));
                    }
                }
                let Some(longer) = self.lay(way, single, word) else { continue 'ways };
                way = longer;
            }
            best = best.into_iter().chain([way.play]).min_by_key(|play| (play.blanks, Reverse(play.score)));
        }
        best
    }

    /// Lays this tile next, or a blank for it. `None` as the tile is a letter that the game has no tile for.
    fn lay(&self, mut way: Partial, tile: Option<usize>, word: &Spelt) -> Option<Partial> {
        match tile.filter(|&tile| way.used[tile] < self.tiles[tile].held) {
            Some(tile) => {
                way.used[tile] += 1;
                way.play.score += u64::from(self.tiles[tile].value);
            }
            None if way.play.blanks < self.blanks && !word.get(way.place, 1).is_some_and(is_joiner) => {
                way.play.blanks += 1
            }
            None => return None,
        }
        way.place += tile.map_or(1, |tile| self.tiles[tile].letters.len());
        Some(way)
    }
}
