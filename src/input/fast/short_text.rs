//! A short text as a few numbers, which can be hashed and compared with no loop.

use std::hash::{BuildHasher, RandomState};
use std::ops::Range;

/// From the right place, this covers whatever follows a text with a byte that UTF-8 never has.
const FILLING: [[u8; 64]; 2] = [[0; 64], [0xFF; 64]];

const SLOTS: usize = 1 << 17;
pub const NOT_FOUND: u16 = u16::MAX;
/// 2^64 over the golden ratio.
const SPREAD: u64 = 0x9E37_79B9_7F4A_7C15;

/// Up to 16 bytes for each of `N`, which is at most 4.
#[derive(Clone, Copy)]
pub struct ShortText<const N: usize>([[u64; 2]; N]);

/// Word by word, since a text that has just been made is in registers, and comparing it as bytes would stall.
impl<const N: usize> PartialEq for ShortText<N> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.0
            .as_flattened()
            .iter()
            .zip(other.0.as_flattened())
            .fold(0, |differing, (own, other)| differing | (own ^ other))
            == 0
    }
}

#[inline(always)]
fn words(bytes: [u8; 16]) -> [u64; 2] {
    let both = u128::from_le_bytes(bytes);
    [both as u64, (both >> u64::BITS) as u64]
}

impl<const N: usize> ShortText<N> {
    /// `None` if the text is too long, or too near the end of `bytes`.
    #[inline(always)]
    pub fn of(bytes: &[u8], text: Range<usize>) -> Option<Self> {
        let length = Some(text.end - text.start).filter(|&length| length <= 16 * N)?;
        let padded = bytes.get(text.start..text.start + 16 * N)?.as_chunks::<16>().0;
        let filling = FILLING.as_flattened()[64 - length..][..16 * N].as_chunks::<16>().0;
        // A plain loop, since `from_fn` and an array's `map` are not always inlined.
        let mut parts = [[0; 2]; N];
        for part in 0..N {
            let (own, filling) = (words(padded[part]), words(filling[part]));
            parts[part] = [own[0] | filling[0], own[1] | filling[1]];
        }
        Some(Self(parts))
    }
}

impl<const N: usize> From<[u8; 16]> for ShortText<N> {
    #[inline(always)]
    fn from(bytes: [u8; 16]) -> Self {
        Self([words(bytes); N])
    }
}

impl From<[u8; 32]> for ShortText<2> {
    #[inline(always)]
    fn from(bytes: [u8; 32]) -> Self {
        let parts = bytes.as_chunks().0;
        Self([words(parts[0]), words(parts[1])])
    }
}

/// Numbers up to 60,000 short texts from 0, in the order in which they come. The table stays mostly empty,
/// so a look-up seldom takes more than one step.
pub struct Interner<const N: usize> {
    /// Each holds a text's number, or `NOT_FOUND`.
    slots: Box<[u16; SLOTS]>,
    texts: Vec<ShortText<N>>,
    /// Random, so that no file can be made to collide.
    seeds: [[u64; 2]; N],
}

impl<const N: usize> Default for Interner<N> {
    fn default() -> Self {
        let random = RandomState::new();
        Self {
            slots: vec![NOT_FOUND; SLOTS].try_into().expect("the length is the same"),
            texts: Vec::new(),
            seeds: std::array::from_fn(|part| [0, 1].map(|half| random.hash_one((part, half)))),
        }
    }
}

impl<const N: usize> Interner<N> {
    #[inline(always)]
    pub fn get(&self, text: &ShortText<N>) -> Option<u16> {
        self.find(text).ok()
    }

    /// The same for most texts, and with no branch, so that many look-ups overlap. `NOT_FOUND` proves nothing.
    #[inline(always)]
    pub fn peek(&self, text: &ShortText<N>) -> u16 {
        let number = self.slots[self.first_slot(text)];
        let is_it = self.texts.get(usize::from(number)) == Some(text);
        std::hint::select_unpredictable(is_it, number, NOT_FOUND)
    }

    /// The text's number, which is the next one if it is new.
    pub fn insert(&mut self, text: ShortText<N>) -> u16 {
        self.find(&text).unwrap_or_else(|slot| {
            self.slots[slot] = self.texts.len() as u16;
            self.texts.push(text);
            self.slots[slot]
        })
    }

    #[inline(always)]
    fn first_slot(&self, text: &ShortText<N>) -> usize {
        let mixed = text.0.iter().zip(&self.seeds).fold(0, |mixed, (part, seeds)| {
            let product = u128::from(part[0] ^ seeds[0]) * u128::from(part[1] ^ seeds[1]);
            mixed ^ product as u64 ^ (product >> 64) as u64
        });
        (mixed.wrapping_mul(SPREAD) >> (u64::BITS - SLOTS.ilog2())) as usize
    }

    /// The text's number, or else the slot for it.
    #[inline(always)]
    fn find(&self, text: &ShortText<N>) -> Result<u16, usize> {
        let mut slot = self.first_slot(text);
        loop {
            let number = self.slots[slot];
            if self.texts.get(usize::from(number)).ok_or(slot)? == text {
                return Ok(number);
            }
            slot = (slot + 1) % SLOTS;
        }
    }
}
