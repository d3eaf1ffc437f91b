//! A hash table from each fingerprint to the first card that has it.
//!
//! It grows far larger than any cache, so its time goes to waiting for memory. That is why it is written by hand: an
//! entry is found in one place, and the places of all a card's fingerprints can be asked for before any is needed.

/// One byte of a fingerprint picks one of so many shards, so that growing never copies much at once.
const SHARDS: usize = 256;
const INITIAL_SLOTS: usize = 16;
const NO_CARD: u32 = 0;

/// The low 64 bits of a fingerprint. As two halves, they leave a slot without padding.
type SlotKey = [u32; 2];

#[derive(Clone, Copy, Default)]
struct Slot {
    key: SlotKey,
    /// One more than the card's index, or `NO_CARD` in an empty slot.
    card: u32,
}

/// A table with linear probing.
#[derive(Clone)]
struct Shard {
    /// Their number is a power of two.
    slots: Vec<Slot>,
    used: usize,
}

/// The first card with each fingerprint.
pub struct FirstCards {
    shards: Vec<Shard>,
}

impl Default for FirstCards {
    fn default() -> Self {
        Self { shards: vec![Shard { slots: vec![Slot::default(); INITIAL_SLOTS], used: 0 }; SHARDS] }
    }
}

fn shard_of(fingerprint: u128) -> usize {
    (fingerprint >> 64) as usize % SHARDS
}

fn key_of(fingerprint: u128) -> SlotKey {
    [fingerprint as u32, (fingerprint >> 32) as u32]
}

impl Shard {
    fn first_place(&self, key: SlotKey) -> usize {
        key[0] as usize & (self.slots.len() - 1)
    }

    /// The slot that has this key, or else the empty one where it belongs.
    fn slot(&mut self, key: SlotKey) -> &mut Slot {
        let mut place = self.first_place(key);
        while self.slots[place].card != NO_CARD && self.slots[place].key != key {
            place = (place + 1) & (self.slots.len() - 1);
        }
        &mut self.slots[place]
    }

    fn is_over_three_quarters_full(&self) -> bool {
        self.used * 4 > self.slots.len() * 3
    }

    #[cold]
    fn grow(&mut self) {
        let larger = vec![Slot::default(); 2 * self.slots.len()];
        for old in std::mem::replace(&mut self.slots, larger).into_iter().filter(|slot| slot.card != NO_CARD) {
            *self.slot(old.key) = old;
        }
    }
}

impl FirstCards {
    /// Brings the slots of these fingerprints into the cache. The loads do not depend on each other, so they overlap,
    /// and `black_box` keeps the compiler from dropping them.
    pub fn prefetch(&self, fingerprints: impl Iterator<Item = u128>) {
        let load = |fingerprint: u128| {
            let shard = &self.shards[shard_of(fingerprint)];
            shard.slots[shard.first_place(key_of(fingerprint))].card
        };
        std::hint::black_box(fingerprints.map(load).fold(0, u32::wrapping_add));
    }

    /// Adds a fingerprint of the card with this index, and returns the index of an earlier card that has it.
    pub fn add(&mut self, fingerprint: u128, index: u32) -> Option<usize> {
        let key = key_of(fingerprint);
        let shard = &mut self.shards[shard_of(fingerprint)];
        let slot = shard.slot(key);
        if slot.card != NO_CARD {
            let first = slot.card - 1;
            return (first != index).then_some(first as usize);
        }
        *slot = Slot { key, card: index + 1 };
        shard.used += 1;
        if shard.is_over_three_quarters_full() {
            shard.grow();
        }
        None
    }
}
