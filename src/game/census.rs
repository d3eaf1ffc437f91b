//! Counts games without walking them, by dynamic programming over positions.
//!
//! Many games pass through the same position, and what can follow does not depend on how they got there. So the
//! census keeps a layer for one ply at a time, which maps each position to the number of games that reach it. To make
//! the next layer, every position that is not won adds its number to each of its children. In tic-tac-toe:
//!
//! ```text
//!   X O .                 . O X                 X O X
//!   . . .  1 game   and   . . .  1 game   give  . . .  2 games
//!   . . .                 . . .                 . . .
//! ```
//!
//! The third layer thus has 252 positions for 504 games, and all layers together have 5,478 for 255,168.
//!
//! A layer is split into shards by the hash of the position, each with a lock of its own. A thread expands one shard
//! of the old layer at a time, and hands the children to the shards of the new layer in batches.

use std::hash::BuildHasher;
use std::sync::{Mutex, PoisonError};

use hashbrown::{DefaultHashBuilder, HashMap};
use rayon::prelude::*;

use super::position_key::PositionKey;
use super::tree::{GameTree, TreeCursor};
use super::{Outcome, Rules};

/// Far more than there are threads, so that two seldom want the same lock.
const SHARDS: usize = 256;
/// How many children a thread collects for a shard before it takes that shard's lock.
const BATCH_SIZE: usize = 512;
/// How much larger a hash table usually is than its entries.
const HASH_TABLE_SLACK: f64 = 1.7;

/// How a position is reached.
#[derive(Clone, Copy)]
struct Arrivals {
    /// The number of games that reach it.
    games: u128,
    /// Whether the move that led to it won.
    has_won: bool,
}

type Shard<const WORDS: usize> = HashMap<PositionKey<WORDS>, Arrivals>;
type ChildBatch<const WORDS: usize> = Vec<(PositionKey<WORDS>, Arrivals)>;

/// There are more games than 128 bits can count.
pub struct CountOverflow;

/// A position of a layer.
pub struct CountedPosition<const WORDS: usize> {
    pub key: PositionKey<WORDS>,
    pub outcome: Outcome,
    /// The number of games that reach it.
    pub games: u128,
}

/// All positions that have the same number of stones.
pub struct Layer<const WORDS: usize> {
    pub plies: usize,
    rules: Rules,
    shards: Vec<Shard<WORDS>>,
}

impl<const WORDS: usize> Layer<WORDS> {
    /// The memory that one position takes.
    pub const BYTES_PER_POSITION: f64 = size_of::<(PositionKey<WORDS>, Arrivals)>() as f64 * HASH_TABLE_SLACK;

    /// The layer that has only the empty board.
    pub fn first(tree: &GameTree) -> Self {
        let shard = HashMap::from([(PositionKey::EMPTY, Arrivals { games: 1, has_won: false })]);
        Self { plies: 0, rules: tree.rules, shards: vec![shard] }
    }

    /// The positions, in no order.
    pub fn positions(&self) -> impl Iterator<Item = CountedPosition<WORDS>> {
        self.shards.iter().flatten().map(|(&key, arrivals)| CountedPosition {
            key,
            outcome: Outcome::after(self.plies, arrivals.has_won, self.rules),
            games: arrivals.games,
        })
    }

    /// The layer one move later. Each shard of this one is freed as soon as it has been expanded.
    pub fn next(self, tree: &GameTree) -> Result<Self, CountOverflow> {
        let next = GrowingLayer::new();
        self.shards.into_par_iter().try_for_each_init(
            || ShardExpander::new(tree),
            |expander, parents| expander.expand(parents, self.plies, &next),
        )?;
        Ok(Self { plies: self.plies + 1, rules: self.rules, shards: next.into_shards() })
    }
}

/// A layer while threads are adding to it.
struct GrowingLayer<const WORDS: usize> {
    /// Picks a position's shard.
    hasher: DefaultHashBuilder,
    shards: Vec<Mutex<Shard<WORDS>>>,
}

impl<const WORDS: usize> GrowingLayer<WORDS> {
    fn new() -> Self {
        Self { hasher: DefaultHashBuilder::default(), shards: (0..SHARDS).map(|_| Mutex::default()).collect() }
    }

    #[inline]
    fn shard_of(&self, key: PositionKey<WORDS>) -> usize {
        self.hasher.hash_one(key) as usize % SHARDS
    }

    /// Adds the games of `batch` to one shard, and empties the batch.
    fn add(&self, shard: usize, batch: &mut ChildBatch<WORDS>) -> Result<(), CountOverflow> {
        let mut shard = self.shards[shard].lock().unwrap_or_else(PoisonError::into_inner);
        for (key, arrivals) in batch.drain(..) {
            let total = shard.entry(key).or_insert(Arrivals { games: 0, ..arrivals });
            total.games = total.games.checked_add(arrivals.games).ok_or(CountOverflow)?;
        }
        Ok(())
    }

    fn into_shards(self) -> Vec<Shard<WORDS>> {
        self.shards.into_iter().map(|shard| shard.into_inner().unwrap_or_else(PoisonError::into_inner)).collect()
    }
}

/// One thread's buffers for making children.
struct ShardExpander<'a, const WORDS: usize> {
    cursor: TreeCursor<'a, WORDS>,
    moves: Vec<u16>,
    /// The children that wait to be added to each shard.
    batches: Vec<ChildBatch<WORDS>>,
}

impl<'a, const WORDS: usize> ShardExpander<'a, WORDS> {
    fn new(tree: &'a GameTree) -> Self {
        Self { cursor: TreeCursor::new(tree), moves: Vec::new(), batches: vec![Vec::new(); SHARDS] }
    }

    /// Adds to `next` the children of `parents`, which have `plies` stones each.
    fn expand(&mut self, parents: Shard<WORDS>, plies: usize, next: &GrowingLayer<WORDS>) -> Result<(), CountOverflow> {
        let Self { cursor, moves, batches } = self;
        for (key, parent) in parents {
            if parent.has_won {
                continue;
            }
            cursor.jump(key, plies);
            cursor.list_moves(moves);
            for &cell in moves.iter() {
                let child = cursor.key_after(cell);
                let shard = next.shard_of(child);
                let batch = &mut batches[shard];
                batch.push((child, Arrivals { games: parent.games, has_won: cursor.wins(cell) }));
                if batch.len() == BATCH_SIZE {
                    next.add(shard, batch)?;
                }
            }
        }
        for (shard, batch) in batches.iter_mut().enumerate() {
            if !batch.is_empty() {
                next.add(shard, batch)?;
            }
        }
        Ok(())
    }
}
