//! Counts games without walking them: dynamic programming over positions, a ply at a time.
//!
//! A layer maps each position to the number of games that reach it. It is split into shards by hash,
//! so that threads can expand some shards while they add to others.

use std::hash::BuildHasher;
use std::sync::{Mutex, PoisonError};

use hashbrown::{DefaultHashBuilder, HashMap};
use rayon::prelude::*;

use super::tree::{Cursor, Key, Tree};
use super::{Outcome, Rules};

const SHARDS: usize = 256;
/// Children that wait for one shard's lock.
const BATCH: usize = 512;

#[derive(Clone, Copy)]
struct Reached {
    games: u128,
    has_won: bool,
}

/// More games reach a position than 128 bits can count.
pub struct Overflow;

pub struct Layer<const N: usize> {
    pub plies: usize,
    rules: Rules,
    shards: Vec<HashMap<Key<N>, Reached>>,
}

impl<const N: usize> Layer<N> {
    /// What a position costs, with a hash table's usual slack.
    const BYTES_PER_POSITION: f64 = size_of::<(Key<N>, Reached)>() as f64 * 1.7;

    pub fn first(tree: &Tree) -> Self {
        Self {
            plies: 0,
            rules: tree.rules,
            shards: vec![HashMap::from([(Key::EMPTY, Reached { games: 1, has_won: false })])],
        }
    }

    /// Each position, its outcome, and the number of games that reach it, in no order.
    pub fn positions(&self) -> impl Iterator<Item = (Key<N>, Outcome, u128)> {
        self.shards
            .iter()
            .flatten()
            .map(|(key, reached)| (*key, Outcome::after(self.plies, reached.has_won, self.rules), reached.games))
    }

    pub fn next(self, tree: &Tree) -> Result<Self, Overflow> {
        let hasher = DefaultHashBuilder::default();
        let next: Vec<Mutex<HashMap<Key<N>, Reached>>> = (0..SHARDS).map(|_| Mutex::default()).collect();
        let add = |shard: usize, children: &mut Vec<(Key<N>, Reached)>| {
            let mut shard = next[shard].lock().unwrap_or_else(PoisonError::into_inner);
            children.drain(..).try_for_each(|(key, child)| {
                let reached = shard.entry(key).or_insert(Reached { games: 0, ..child });
                reached.games = reached.games.checked_add(child.games).ok_or(Overflow)?;
                Ok(())
            })
        };
        let room = || (Cursor::<N>::new(tree), Vec::new(), vec![Vec::new(); SHARDS]);
        self.shards.into_par_iter().try_for_each_init(room, |(cursor, cells, waiting), parents| {
            for (key, parent) in parents.into_iter().filter(|(_, parent)| !parent.has_won) {
                cursor.jump(key, self.plies);
                cursor.choices(cells);
                for &cell in cells.iter() {
                    let child = cursor.key_after(cell);
                    let shard = hasher.hash_one(child) as usize % SHARDS;
                    waiting[shard].push((child, Reached { games: parent.games, has_won: cursor.wins(cell) }));
                    if waiting[shard].len() == BATCH {
                        add(shard, &mut waiting[shard])?;
                    }
                }
            }
            waiting
                .iter_mut()
                .enumerate()
                .filter(|(_, children)| !children.is_empty())
                .try_for_each(|(shard, children)| add(shard, children))
        })?;
        let shards = next.into_iter().map(|shard| shard.into_inner().unwrap_or_else(PoisonError::into_inner)).collect();
        Ok(Self { plies: self.plies + 1, rules: self.rules, shards })
    }

    /// The bytes that making each ply's layer is likely to take, with the layer before it.
    ///
    /// A ply has no more positions than ways to place its stones, nor than paths to it. Playouts
    /// tell how many of the placements are cut off by an earlier win.
    pub fn estimate_bytes(tree: &Tree) -> Vec<f64> {
        let rules = tree.rules;
        let choose = |from: usize, count: usize| {
            (0..count).map(|index| (from - index) as f64 / (index + 1) as f64).product::<f64>()
        };
        // Under gravity, the ways to spread some stones over the columns.
        let mut profiles = vec![0.0; rules.cells() + 1];
        profiles[0] = 1.0;
        for _ in 0..rules.width() {
            profiles = (0..profiles.len())
                .map(|stones| profiles[stones.saturating_sub(rules.height())..=stones].iter().sum())
                .collect();
        }
        let mut previous = 0.0;
        let plies = tree.estimate::<N>().into_iter().enumerate().map(|(stones, ply)| {
            let shapes = if rules.has_gravity() { profiles[stones] } else { choose(rules.cells(), stones) };
            let positions =
                (shapes * choose(stones, stones / 2) * ply.survival / tree.symmetry_count() as f64).min(ply.paths);
            (positions + std::mem::replace(&mut previous, positions)) * Self::BYTES_PER_POSITION
        });
        plies.collect()
    }
}
