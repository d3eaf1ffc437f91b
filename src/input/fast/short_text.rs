//! A short text as a few numbers, which can be compared and hashed with no loop over its bytes.
//!
//! A fixed number of bytes is loaded from the start of the text, whatever its length. Those after its end are then
//! covered with `FF`, a byte that UTF-8 never has. So two texts are equal exactly if their numbers are, and no length
//! need be kept. For the text `XO.` in a chunk that goes on with a line end and `OOX`:
//!
//! ```text
//! loaded   X  O  .  \n O  O  X  …
//! filling  00 00 00 FF FF FF FF …
//! result   X  O  .  FF FF FF FF …
//! ```

use std::hash::{BuildHasher, RandomState};
use std::ops::Range;

/// A text is held in parts of this many bytes, which are two 64-bit words.
const PART_BYTES: usize = 16;
/// The length of the longest short text, which has four parts.
const MAX_BYTES: usize = 4 * PART_BYTES;
/// Zeros and then `FF`s. The filling for a text of any length is a slice of this.
const FILLING: [[u8; MAX_BYTES]; 2] = [[0; MAX_BYTES], [0xFF; MAX_BYTES]];

/// The size of an interner's hash table, which is over twice the most texts that it holds.
const SLOTS: usize = 1 << 17;
/// Stands for a text that has no number.
pub const NOT_FOUND: u16 = u16::MAX;
/// 2^64 over the golden ratio. Multiplying by it spreads every bit of a hash into the top ones.
const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;

/// A text of up to `16 * PARTS` bytes. `PARTS` is at most 4.
#[derive(Clone, Copy)]
pub struct ShortText<const PARTS: usize>([[u64; 2]; PARTS]);

impl<const PARTS: usize> ShortText<PARTS> {
    /// The text at `range` of `bytes`. It is `None` if that is too long, or too near the end of `bytes`.
    #[inline(always)]
    pub fn of(bytes: &[u8], range: Range<usize>) -> Option<Self> {
        let capacity = PART_BYTES * PARTS;
        let length = range.end - range.start;
        if length > capacity {
            return None;
        }
        let loaded = bytes.get(range.start..range.start + capacity)?.as_chunks::<PART_BYTES>().0;
        let filling = FILLING.as_flattened()[MAX_BYTES - length..][..capacity].as_chunks::<PART_BYTES>().0;
        // This is a plain loop, since `from_fn` and an array's `map` are not always inlined.
        let mut parts = [[0; 2]; PARTS];
        for part in 0..PARTS {
            let loaded = words(loaded[part]);
            let filling = words(filling[part]);
            parts[part] = [loaded[0] | filling[0], loaded[1] | filling[1]];
        }
        Some(Self(parts))
    }

    /// The same for a text that may have no bytes after it. It takes a copy more.
    #[inline]
    pub fn of_copy(text: &str) -> Option<Self> {
        let mut bytes = [0; MAX_BYTES];
        bytes.get_mut(..text.len())?.copy_from_slice(text.as_bytes());
        Self::of(&bytes, 0..text.len())
    }
}

#[inline(always)]
fn words(bytes: [u8; PART_BYTES]) -> [u64; 2] {
    let both = u128::from_le_bytes(bytes);
    [both as u64, (both >> u64::BITS) as u64]
}

impl<const PARTS: usize> PartialEq for ShortText<PARTS> {
    /// Compares word by word. A text that has just been made is in registers, and comparing it as bytes would stall.
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        let pairs = self.0.as_flattened().iter().zip(other.0.as_flattened());
        let differing_bits = pairs.fold(0, |differing_bits, (own, other)| differing_bits | (own ^ other));
        differing_bits == 0
    }
}

/// Takes any 16 bytes as a key, such as the codes of a row. Every part holds them.
impl<const PARTS: usize> From<[u8; 16]> for ShortText<PARTS> {
    #[inline(always)]
    fn from(bytes: [u8; 16]) -> Self {
        Self([words(bytes); PARTS])
    }
}

/// Takes any 128 bits as a key.
impl From<u128> for ShortText<1> {
    #[inline(always)]
    fn from(bits: u128) -> Self {
        bits.to_le_bytes().into()
    }
}

/// Takes any 32 bytes as a key.
impl From<[u8; 32]> for ShortText<2> {
    #[inline(always)]
    fn from(bytes: [u8; 32]) -> Self {
        let parts = bytes.as_chunks().0;
        Self([words(parts[0]), words(parts[1])])
    }
}

/// Numbers short texts from 0, in the order in which they come. The caller must insert no more than 60,000.
///
/// It is a hash table that never grows. It stays mostly empty, so a look-up seldom takes more than one step.
pub struct Interner<const PARTS: usize> {
    /// Each holds a text's number, or `NOT_FOUND`.
    slots: Box<[u16; SLOTS]>,
    /// The text for each number.
    texts: Vec<ShortText<PARTS>>,
    /// These are random, so that no file can be made whose texts collide.
    seeds: [[u64; 2]; PARTS],
}

impl<const PARTS: usize> Default for Interner<PARTS> {
    fn default() -> Self {
        let random = RandomState::new();
        Self {
            slots: vec![NOT_FOUND; SLOTS].try_into().expect("the length is the same"),
            texts: Vec::new(),
            seeds: std::array::from_fn(|part| [0, 1].map(|word| random.hash_one((part, word)))),
        }
    }
}

impl<const PARTS: usize> Interner<PARTS> {
    /// The text's number, if it has been inserted.
    #[inline(always)]
    pub fn get(&self, text: &ShortText<PARTS>) -> Option<u16> {
        self.find(text).ok()
    }

    /// The text's number if it is in the first slot that it could be in, as most are. This has no branch, so that many
    /// look-ups overlap. `NOT_FOUND` proves nothing, and the caller must then ask `get`.
    #[inline(always)]
    pub fn peek(&self, text: &ShortText<PARTS>) -> u16 {
        let number = self.slots[self.first_slot(text)];
        let is_same_text = self.texts.get(usize::from(number)) == Some(text);
        std::hint::select_unpredictable(is_same_text, number, NOT_FOUND)
    }

    /// The text's number, which is the next one if the text is new.
    pub fn insert(&mut self, text: ShortText<PARTS>) -> u16 {
        match self.find(&text) {
            Ok(number) => number,
            Err(free_slot) => {
                let number = self.texts.len() as u16;
                self.slots[free_slot] = number;
                self.texts.push(text);
                number
            }
        }
    }

    /// Gives a new text this number, which must be above all that have been given.
    pub fn insert_as(&mut self, text: ShortText<PARTS>, number: u16) {
        // No slot leads to the numbers that are skipped, so it does not matter which text they have.
        self.texts.resize(number.into(), text);
        self.insert(text);
    }

    /// Hashes a text. The two words of each part are multiplied, and both halves of the product are mixed in.
    #[inline(always)]
    fn first_slot(&self, text: &ShortText<PARTS>) -> usize {
        let hash = text.0.iter().zip(&self.seeds).fold(0, |hash, (part, seeds)| {
            let product = u128::from(part[0] ^ seeds[0]) * u128::from(part[1] ^ seeds[1]);
            hash ^ product as u64 ^ (product >> 64) as u64
        });
        (hash.wrapping_mul(GOLDEN_RATIO) >> (u64::BITS - SLOTS.ilog2())) as usize
    }

    /// The text's number, or else the free slot for it.
    #[inline(always)]
    fn find(&self, text: &ShortText<PARTS>) -> Result<u16, usize> {
        let mut slot = self.first_slot(text);
        loop {
            let number = self.slots[slot];
            // No text has the number `NOT_FOUND`, so this is also the test for a free slot.
            let Some(known) = self.texts.get(usize::from(number)) else { return Err(slot) };
            if known == text {
                return Ok(number);
            }
            slot = (slot + 1) % SLOTS;
        }
    }
}
