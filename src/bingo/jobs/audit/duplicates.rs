//! Finds repeats among millions of cards.
//!
//! Each card is remembered by a digest of 12 bytes for its numbers, and another for its id. With 96 bits, the chance of
//! one false match among ten million cards is below 10^-15.

use std::borrow::Cow;

use hashbrown::HashTable;
use xxhash_rust::xxh3::{xxh3_64, xxh3_128};

const DIGEST_BYTES: usize = 12;
/// This bit is set in the first byte of a hash. A short id has its length there, which is too small to have the bit.
const HASH_MARK: u8 = 0x10;

/// A hash, or a short id as its length and its bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Digest([u8; DIGEST_BYTES]);

impl Digest {
    /// Stands for a card without an id, or without readable numbers. It matches nothing.
    pub const NONE: Self = Self([0; DIGEST_BYTES]);

    pub fn of(bytes: &[u8]) -> Self {
        let mut digest = [0; DIGEST_BYTES];
        digest.copy_from_slice(&xxh3_128(bytes).to_le_bytes()[..DIGEST_BYTES]);
        digest[0] |= HASH_MARK;
        Self(digest)
    }

    /// A short id is kept as it is, so that a finding can name the earlier card.
    pub fn of_id(id: &str) -> Self {
        if id.len() >= DIGEST_BYTES {
            return Self::of(id.as_bytes());
        }
        let mut digest = [0; DIGEST_BYTES];
        digest[0] = id.len() as u8;
        digest[1..=id.len()].copy_from_slice(id.as_bytes());
        Self(digest)
    }

    /// The id, if it was short enough to keep.
    pub fn short_id(&self) -> Option<Cow<'_, str>> {
        let length = usize::from(self.0[0]);
        (1..DIGEST_BYTES).contains(&length).then(|| String::from_utf8_lossy(&self.0[1..=length]))
    }
}

/// A digest for each card so far, and the first card with each different one.
#[derive(Default)]
pub struct DigestRegister {
    digests: Vec<Digest>,
    /// Indexes into `digests`.
    first_cards: HashTable<u32>,
}

impl DigestRegister {
    pub fn card_count(&self) -> usize {
        self.digests.len()
    }

    pub fn digest_of(&self, card: usize) -> Digest {
        self.digests[card]
    }

    /// Adds the next card, and returns the index of the first earlier one with the same digest.
    pub fn add(&mut self, digest: Digest) -> Option<usize> {
        let Self { digests, first_cards } = self;
        let card = digests.len() as u32;
        digests.push(digest);
        if digest == Digest::NONE {
            return None;
        }
        let has_digest = |&other: &u32| digests[other as usize] == digest;
        let hash_of = |&other: &u32| xxh3_64(&digests[other as usize].0);
        let first = *first_cards.entry(xxh3_64(&digest.0), has_digest, hash_of).or_insert(card).get();
        (first != card).then_some(first as usize)
    }
}
