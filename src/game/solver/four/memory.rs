//! What the search has proven, shared by all threads without locks.
//!
//! An entry is one word, so it is never torn. Keys are scrambled one to one, and an entry holds all the bits
//! that its place does not imply. Two positions are therefore never confused.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

/// Odd, so multiplying by it loses nothing.
const SCRAMBLE: u64 = 0x9E37_79B9_7F4A_7C15;
const FIELD_BITS: u32 = 6;
const FIELD: u64 = (1 << FIELD_BITS) - 1;
const WORK_BITS: u32 = 4;
const DATA_BITS: u32 = 2 * FIELD_BITS + WORK_BITS;
/// Beyond any score.
const INFINITY: i32 = 31;

/// The least and the most that a position can score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub least: i32,
    pub most: i32,
}

pub struct Memory {
    /// The first of a pair keeps what took most work to prove, and the second the latest.
    pairs: Vec<AtomicU64>,
    index_bits: u32,
}

impl Memory {
    /// With fewer, the data would crowd out bits of the key. That is 1 MiB.
    pub const LEAST_INDEX_BITS: u32 = DATA_BITS;

    pub fn new(index_bits: u32) -> Self {
        // Made from zeroed memory in place, so only the pages that get used cost anything.
        Self { pairs: vec![0; 2 << index_bits].into_iter().map(AtomicU64::new).collect(), index_bits }
    }

    #[inline(always)]
    fn place(&self, key: u64) -> (&[AtomicU64; 2], u64) {
        let scrambled = key.wrapping_mul(SCRAMBLE);
        (&self.pairs.as_chunks().0[(scrambled >> (u64::BITS - self.index_bits)) as usize], scrambled << DATA_BITS)
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> Bounds {
        let (pair, check) = self.place(key);
        let (first, second) = (pair[0].load(Relaxed) ^ check, pair[1].load(Relaxed) ^ check);
        // An entry of this key is the lesser, since the rest of its bits cancel.
        let nearest = first.min(second);
        let data = std::hint::select_unpredictable(nearest >> DATA_BITS == 0, nearest, 0);
        Bounds { least: (data & FIELD) as i32 - INFINITY, most: INFINITY - (data >> FIELD_BITS & FIELD) as i32 }
    }

    /// Adds what a search of `nodes` positions has proven.
    #[inline(always)]
    pub fn put(&self, key: u64, bounds: Bounds, nodes: u64) {
        let (pair, check) = self.place(key);
        let known = self.get(key);
        let (least, most) = (bounds.least.max(known.least) + INFINITY, INFINITY - bounds.most.min(known.most));
        let (first, work) = (pair[0].load(Relaxed), u64::from((nodes | 1).ilog2() * 2 / 3).min((1 << WORK_BITS) - 1));
        let first_work = first >> (2 * FIELD_BITS) & ((1 << WORK_BITS) - 1);
        let entry = |work: u64| check | work << (2 * FIELD_BITS) | (most as u64) << FIELD_BITS | least as u64;
        if (first ^ check) >> DATA_BITS == 0 {
            pair[0].store(entry(work.max(first_work)), Relaxed);
        } else if work >= first_work {
            pair[0].store(entry(work), Relaxed);
            pair[1].store(first, Relaxed);
        } else {
            pair[1].store(entry(work), Relaxed);
        }
    }
}

impl Bounds {
    pub const UNKNOWN: Self = Self { least: -INFINITY, most: INFINITY };

    /// What a search has proven that was asked for `target` and found `score`.
    #[inline(always)]
    pub fn proven(score: i32, target: i32) -> Self {
        if score >= target { Self { least: score, ..Self::UNKNOWN } } else { Self { most: score, ..Self::UNKNOWN } }
    }

    #[inline(always)]
    pub fn for_opponent(self) -> Self {
        Self { least: -self.most, most: -self.least }
    }
}
