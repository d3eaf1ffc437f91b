//! Counts how many of a log's games differ.
//!
//! Two deterministic programs play the same game again and again. An interval takes each repeat for new evidence, and
//! is then far too narrow. Games are the same if the same players made the same moves. Each is kept as a 64-bit hash,
//! up to a limit.

use std::borrow::Cow;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use hashbrown::HashSet;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::text::{counted, grouped};

/// A search among all players ends after about this many games. They are enough for a warning, and in a long log the
/// search would take as long as the job.
const MAX_GAMES_AMONG_ALL: u64 = 250_000;
/// A search between two players ends once it has more different games than this, which bounds the memory.
pub const MAX_DISTINCT_GAMES: usize = 1_000_000;
/// A worker tells the others of this many games at a time.
const GAMES_PER_COUNT: u64 = 1024;
/// With more different games than this, the intervals are narrow in any case, and repeats get no notice.
const MAX_DISTINCT_FOR_NOTICE: usize = 100_000;
/// In fewer games than this, half may be repeats by chance.
const MIN_GAMES_FOR_NOTICE: u64 = 6;
/// An odd number with no pattern in its bits, which spreads each move over the whole hash.
const MIXER: u64 = 0x9E37_79B9_7F4A_7C15;

/// Which games are looked at.
pub enum RepeatSearch {
    /// The first games between any two different players. It holds how many the workers have seen.
    AmongAll(AtomicU64),
    /// All the games between these two.
    Between([String; 2]),
}

impl RepeatSearch {
    /// The start of the hash of a game between these players, or `None` if it is not looked at.
    #[inline(always)]
    pub fn hash_of_players(&self, [first, second]: &[Cow<str>; 2]) -> Option<u64> {
        match self {
            Self::AmongAll(_) if first == second => None,
            Self::AmongAll(_) => Some(xxh3_64_with_seed(second.as_bytes(), xxh3_64_with_seed(first.as_bytes(), 0))),
            Self::Between([one, other]) if first == one && second == other => Some(MIXER),
            Self::Between([one, other]) if first == other && second == one => Some(!MIXER),
            Self::Between(_) => None,
        }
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
    /// Those of a worker's games that the others have not been told of.
    uncounted: u64,
    has_stopped: bool,
}

impl DistinctGames {
    /// Whether the search has reached its limit, and looks at no more games.
    #[inline]
    pub fn has_stopped(&self) -> bool {
        self.has_stopped
    }

    #[inline]
    pub fn add(&mut self, hash: u64, search: &RepeatSearch) {
        self.games += 1;
        self.hashes.insert(hash);
        self.has_stopped |= self.hashes.len() > MAX_DISTINCT_GAMES;
        self.uncounted += 1;
        if let RepeatSearch::AmongAll(seen) = search
            && self.uncounted == GAMES_PER_COUNT
        {
            self.has_stopped |= seen.fetch_add(std::mem::take(&mut self.uncounted), Relaxed) >= MAX_GAMES_AMONG_ALL;
        }
    }

    /// Adds the games of `other`, and leaves it empty. It learns whether the search has stopped.
    pub fn absorb(&mut self, other: &mut Self) {
        self.games += std::mem::take(&mut other.games);
        for hash in other.hashes.drain() {
            if self.hashes.len() <= MAX_DISTINCT_GAMES {
                self.hashes.insert(hash);
            }
        }
        self.has_stopped |= other.has_stopped || self.hashes.len() > MAX_DISTINCT_GAMES;
        other.has_stopped = self.has_stopped;
    }

    /// How many games repeat an earlier one. `None` if no game had a move, or if the search has stopped.
    pub fn repeats(&self) -> Option<u64> {
        (self.games > 0 && !self.has_stopped).then(|| self.games - self.hashes.len() as u64)
    }

    /// A warning if half of the games or more are repeats.
    pub fn notice(&self) -> Option<String> {
        let distinct = self.hashes.len();
        if self.games < MIN_GAMES_FOR_NOTICE.max(2 * distinct as u64) || distinct > MAX_DISTINCT_FOR_NOTICE {
            return None;
        }
        // Where the search stops depends on the threads, so its numbers are not shown then.
        let finding = if self.has_stopped {
            "most games at the start of the log are repeats".to_owned()
        } else {
            format!("most games are repeats, with {} among {}", counted(distinct, "distinct game"), grouped(self.games))
        };
        Some(format!(
            "{finding}; if the players always choose alike, repeats add no evidence and the intervals are too narrow, \
             so vary the openings"
        ))
    }
}
