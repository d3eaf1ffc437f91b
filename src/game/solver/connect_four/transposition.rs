//! The transposition table, which remembers the bounds that the search has proven. Threads share it without locks.
//!
//! An entry is one word, so no thread can see half of one:
//!
//! ```text
//!   | check: 48 bits | work: 4 | INFINITY - upper bound: 6 | INFINITY + lower bound: 6 |
//! ```
//!
//! A position's key is scrambled one to one. The top 16 or more bits of the result choose a bucket, and the low 48 are
//! the check. Together they are the whole key, so two positions are never confused, and no score depends on what other
//! threads have stored. A word of zeros says that the score is between the two infinities, so it is an empty entry.
//!
//! A bucket has two entries. The first keeps what took the most work to prove, and the second the latest of the rest.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

/// 2^64 over the golden ratio. It is odd, so multiplying by it loses nothing.
const SCRAMBLE: u64 = 0x9E37_79B9_7F4A_7C15;

const BOUND_BITS: u32 = 6;
const BOUND_MASK: u64 = (1 << BOUND_BITS) - 1;
const WORK_SHIFT: u32 = 2 * BOUND_BITS;
const WORK_BITS: u32 = 4;
const MAX_WORK: u64 = (1 << WORK_BITS) - 1;
/// All of an entry but its check.
const DATA_BITS: u32 = WORK_SHIFT + WORK_BITS;

/// Beyond any score.
const INFINITY: i32 = 31;

/// The range that a position's score is known to lie in, with both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub lower: i32,
    pub upper: i32,
}

impl Bounds {
    pub const UNKNOWN: Self = Self { lower: -INFINITY, upper: INFINITY };

    /// What a null-window search has proven that was asked for `target` and returned `bound`.
    #[inline(always)]
    pub fn from_search(bound: i32, target: i32) -> Self {
        if bound >= target { Self { lower: bound, ..Self::UNKNOWN } } else { Self { upper: bound, ..Self::UNKNOWN } }
    }

    /// The bounds as the other player sees them.
    #[inline(always)]
    pub fn for_opponent(self) -> Self {
        Self { lower: -self.upper, upper: -self.lower }
    }

    #[inline(always)]
    fn intersection(self, other: Self) -> Self {
        Self { lower: self.lower.max(other.lower), upper: self.upper.min(other.upper) }
    }

    /// The low bits of an entry.
    #[inline(always)]
    fn pack(self) -> u64 {
        (((INFINITY - self.upper) as u64) << BOUND_BITS) | (INFINITY + self.lower) as u64
    }

    #[inline(always)]
    fn unpack(entry: u64) -> Self {
        let lower = (entry & BOUND_MASK) as i32 - INFINITY;
        let upper = INFINITY - ((entry >> BOUND_BITS) & BOUND_MASK) as i32;
        Self { lower, upper }
    }
}

pub struct TranspositionTable {
    /// Two for each bucket.
    entries: Vec<AtomicU64>,
    /// There are two to the power of this many buckets.
    index_bits: u32,
}

impl TranspositionTable {
    /// With fewer, the index and the check would not cover the key. Such a table takes 1 MiB.
    pub const MIN_INDEX_BITS: u32 = DATA_BITS;

    pub fn new(index_bits: u32) -> Self {
        // It is made from zeroed memory in place, so only the pages that get used cost anything.
        Self { entries: vec![0; 2 << index_bits].into_iter().map(AtomicU64::new).collect(), index_bits }
    }

    /// The bucket of `key`, and its check, shifted to where an entry has it.
    #[inline(always)]
    fn locate(&self, key: u64) -> (&[AtomicU64; 2], u64) {
        let scrambled = key.wrapping_mul(SCRAMBLE);
        let (buckets, _) = self.entries.as_chunks();
        let index = (scrambled >> (u64::BITS - self.index_bits)) as usize;
        (&buckets[index], scrambled << DATA_BITS)
    }

    /// What is known of the position that has this key.
    #[inline(always)]
    pub fn get(&self, key: u64) -> Bounds {
        let ([first, second], check) = self.locate(key);
        // The check cancels in an entry of this key, which makes it the lesser of the two. No branch is needed.
        let nearest = (first.load(Relaxed) ^ check).min(second.load(Relaxed) ^ check);
        let is_hit = nearest >> DATA_BITS == 0;
        Bounds::unpack(std::hint::select_unpredictable(is_hit, nearest, 0))
    }

    /// Adds the `bounds` that a search of so many `nodes` has proven to what is known of the position.
    #[inline(always)]
    pub fn store(&self, key: u64, bounds: Bounds, nodes: u64) {
        let ([first, second], check) = self.locate(key);
        let without_work = check | bounds.intersection(self.get(key)).pack();
        let work = work_of(nodes);
        let first_entry = first.load(Relaxed);
        let first_work = (first_entry >> WORK_SHIFT) & MAX_WORK;
        let first_has_this_key = (first_entry ^ check) >> DATA_BITS == 0;
        if first_has_this_key {
            first.store(without_work | (work.max(first_work) << WORK_SHIFT), Relaxed);
        } else if work >= first_work {
            first.store(without_work | (work << WORK_SHIFT), Relaxed);
            second.store(first_entry, Relaxed);
        } else {
            second.store(without_work | (work << WORK_SHIFT), Relaxed);
        }
    }
}

/// A number of nodes on a logarithmic scale, so that four bits tell searches of up to some millions apart.
#[inline(always)]
fn work_of(nodes: u64) -> u64 {
    u64::from((nodes | 1).ilog2() * 2 / 3).min(MAX_WORK)
}
