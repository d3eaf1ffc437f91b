//! The first card with each print, in a table far larger than any cache.
//!
//! Its time goes to waiting for memory. So an entry is found in one place, and the places of a card's prints are
//! all asked for before any is needed.

/// One byte of a print picks one of these, so that none is ever large to grow.
const TABLES: usize = 256;
const FIRST_SLOTS: usize = 16;

/// A card counts from 1 here, since 0 is an empty slot.
#[derive(Clone, Copy, Default)]
struct Slot {
    key: [u32; 2],
    card: u32,
}

#[derive(Clone)]
struct Table {
    /// As many as a power of two.
    slots: Vec<Slot>,
    used: usize,
}

pub struct FirstCards(Vec<Table>);

impl Default for FirstCards {
    fn default() -> Self {
        Self(vec![Table { slots: vec![Slot::default(); FIRST_SLOTS], used: 0 }; TABLES])
    }
}

fn table_and_key(print: u128) -> (usize, [u32; 2]) {
    ((print >> 64) as usize % TABLES, [print as u32, (print >> 32) as u32])
}

impl Table {
    fn first_place(&self, key: [u32; 2]) -> usize {
        key[0] as usize & (self.slots.len() - 1)
    }

    /// The slot that has this key, or else the empty one where it belongs.
    fn slot(&mut self, key: [u32; 2]) -> &mut Slot {
        let mut place = self.first_place(key);
        while self.slots[place].card != 0 && self.slots[place].key != key {
            place = (place + 1) & (self.slots.len() - 1);
        }
        &mut self.slots[place]
    }

    #[cold]
    fn grow(&mut self) {
        let larger = vec![Slot::default(); 2 * self.slots.len()];
        for old in std::mem::replace(&mut self.slots, larger).into_iter().filter(|slot| slot.card != 0) {
            *self.slot(old.key) = old;
        }
    }
}

impl FirstCards {
    /// Brings the places of these prints into the cache.
    pub fn fetch(&self, prints: impl Iterator<Item = u128>) {
        let card_at = |(table, key): (usize, _)| self.0[table].slots[self.0[table].first_place(key)].card;
        std::hint::black_box(prints.map(table_and_key).map(card_at).fold(0, u32::wrapping_add));
    }

    /// Adds a print of the card with this index, and returns that of an earlier card which has it.
    pub fn add(&mut self, print: u128, index: u32) -> Option<usize> {
        let (table, key) = table_and_key(print);
        let table = &mut self.0[table];
        let slot = table.slot(key);
        if slot.card != 0 {
            return Some(slot.card as usize - 1).filter(|&first| first != index as usize);
        }
        *slot = Slot { key, card: index + 1 };
        table.used += 1;
        if table.used * 4 > table.slots.len() * 3 {
            table.grow();
        }
        None
    }
}
