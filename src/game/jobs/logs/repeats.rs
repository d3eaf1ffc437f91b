//! Counts how many of a log's games differ.
//!
//! Two deterministic programs play the same game again and again. An interval takes each repeat for new evidence, and
//! is then far too narrow. Games are the same if the same players made the same moves. Each is kept as a 64-bit hash,
//! up to a limit.

use std::borrow::Cow;

use hashbrown::HashSet;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::text::{counted, grouped};

/// With more different games than this, the intervals are narrow in any case, and repeats get no notice.
pub const MAX_GAMES_FOR_NOTICE: usize = 100_000;
/// In fewer games than this, half may be repeats by chance.
const MIN_GAMES_FOR_NOTICE: u64 = 6;
/// An odd number with no pattern in its bits, which spreads each move over the whole hash.
const MIXER: u64 = 0x9E37_79B9_7F4A_7C15;

/// Which games are looked at.
#[derive(Clone)]
pub struct RepeatSearch {
    /// Only those between these two players, or else all between two different ones.
    pub between: Option<[String; 2]>,
    /// The search ends once it has more different games than this.
    pub limit: usize,
}

impl RepeatSearch {
    /// The start of the hash of a game between these players, or `None` if it is not looked at.
    #[inline]
    pub fn hash_of_players(&self, [first, second]: &[Cow<str>; 2]) -> Option<u64> {
        let is_wanted = match &self.between {
            Some([one, other]) => (first == one && second == other) || (first == other && second == one),
            None => first != second,
        };
        is_wanted.then(|| xxh3_64_with_seed(second.as_bytes(), xxh3_64_with_seed(first.as_bytes(), 0)))
    }
}

/// The hash of a game. `choices` are the cells or columns of its legal moves.
#[inline]
pub fn hash_of_game(hash_of_players: u64, choices: impl Iterator<Item = usize>) -> u64 {
    choices.fold(hash_of_players, |hash, choice| (hash.rotate_left(u32::BITS) ^ choice as u64).wrapping_mul(MIXER))
}

/// The games that have been looked at. Those without a move are not among them.
#[derive(Default)]
pub struct DistinctGames {
    games: u64,
    hashes: HashSet<u64>,
    is_over_limit: bool,
}

impl DistinctGames {
    #[inline]
    pub fn is_over_limit(&self) -> bool {
        self.is_over_limit
    }

    #[inline]
    pub fn add(&mut self, hash: u64, search: &RepeatSearch) {
        self.games += 1;
        self.hashes.insert(hash);
        self.is_over_limit |= self.hashes.len() > search.limit;
    }

    /// Adds the games of `other`, and leaves it empty. It learns whether the search has ended.
    pub fn absorb(&mut self, other: &mut Self, search: &RepeatSearch) {
        self.games += std::mem::take(&mut other.games);
        self.is_over_limit |= other.is_over_limit;
        if !self.is_over_limit {
            self.hashes.extend(other.hashes.drain());
            self.is_over_limit = self.hashes.len() > search.limit;
        }
        other.is_over_limit = self.is_over_limit;
    }

    /// How many games repeat an earlier one. `None` if no game had a move, or there were too many different ones.
    pub fn repeats(&self) -> Option<u64> {
        (self.games > 0 && !self.is_over_limit).then(|| self.games - self.hashes.len() as u64)
    }

    /// A warning if half of the games or more are repeats.
    pub fn notice(&self) -> Option<String> {
        let distinct = self.hashes.len();
        let has_many = self.games >= MIN_GAMES_FOR_NOTICE && 2 * self.repeats()? >= self.games;
        (has_many && distinct <= MAX_GAMES_FOR_NOTICE).then(|| {
            format!(
                "most games are repeats, with {} among {}; if the players always choose alike, repeats add no \
                 evidence and the intervals are too narrow, so vary the openings",
                counted(distinct, "distinct game"),
                grouped(self.games)
            )
        })
    }
}
