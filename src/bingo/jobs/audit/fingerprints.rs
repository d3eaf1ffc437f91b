//! Finds cards that differ in only one number, or that share a winning set, without comparing any two cards.
//!
//! The fingerprint of some cells is the sum of a hash of each. So the fingerprint of a card without one of its cells is
//! a subtraction. The cards `4 9 17` and `4 17 30` both have `hash(4) + hash(17)` among those, and a table finds the
//! match. The table keeps 72 bits of each fingerprint, so among a million cards a false match has a chance below 10^-7.

use xxhash_rust::xxh3::xxh3_128;

use super::first_cards::FirstCards;
use crate::bingo::card_view::CardView;
use crate::bingo::shape::Shape;
use crate::bingo::winning_sets::WinningSets;
use crate::text::joined;

/// The fingerprints of one card.
#[derive(Default)]
pub struct Fingerprints {
    /// For each number, the fingerprint of the card without it.
    all_but_one: Vec<u128>,
    /// The index and the fingerprint of each winning set that has a number.
    sets: Vec<(usize, u128)>,
}

impl Fingerprints {
    pub fn of(card: CardView, winning_sets: &WinningSets) -> Self {
        let hash = |ball: u32| xxh3_128(&card.identity(ball).to_le_bytes());
        let hashes: Vec<Option<u128>> = card.cells.iter().map(|cell| cell.number().map(hash)).collect();
        let whole_card = hashes.iter().flatten().copied().fold(0, u128::wrapping_add);
        let mut all_but_one = Vec::with_capacity(hashes.len());
        all_but_one.extend(hashes.iter().flatten().map(|hash| whole_card.wrapping_sub(*hash)));
        let mut sets = Vec::new();
        for (index, set) in winning_sets.on_card(card.cells).iter().enumerate() {
            if let Some(fingerprint) = set.iter().filter_map(|&cell| hashes[cell as usize]).reduce(u128::wrapping_add) {
                sets.push((index, fingerprint));
            }
        }
        Self { all_but_one, sets }
    }
}

/// The fingerprints of all the cards so far.
#[derive(Default)]
pub struct SeenFingerprints {
    all_but_one: FirstCards,
    sets: FirstCards,
}

/// The earliest cards that a card is like.
pub struct Likeness {
    /// A card with the same numbers, but for one.
    pub near_duplicate: Option<usize>,
    pub shared_set: Option<SharedSet>,
}

/// A winning set whose numbers also win on an earlier card.
pub struct SharedSet {
    pub set: usize,
    pub card: usize,
}

impl SeenFingerprints {
    /// Adds the card with this index. Cards come in deck order, from 0.
    pub fn add(&mut self, card: u32, fingerprints: &Fingerprints) -> Likeness {
        let Fingerprints { all_but_one, sets } = fingerprints;
        self.all_but_one.prefetch(all_but_one.iter().copied());
        self.sets.prefetch(sets.iter().map(|&(_, fingerprint)| fingerprint));
        // Taking a minimum runs through every fingerprint, so all of them are added.
        let shared_sets = sets
            .iter()
            .filter_map(|&(set, fingerprint)| Some(SharedSet { set, card: self.sets.add(fingerprint, card)? }));
        let shared_set = shared_sets.min_by_key(|shared| shared.card);
        let near_duplicate =
            all_but_one.iter().filter_map(|&fingerprint| self.all_but_one.add(fingerprint, card)).min();
        Likeness { near_duplicate, shared_set }
    }
}

/// What each winning set is called in a finding. A ticket's own corners come after the sets that all cards share.
pub fn set_names(winning_sets: &WinningSets, shape: Shape) -> Vec<String> {
    winning_sets.iter().map(|set| set_name(set, shape)).chain(["its corners".to_owned()]).collect()
}

fn set_name(set: &[u32], shape: Shape) -> String {
    let row = shape.row_of(set[0] as usize);
    let column = shape.column_of(set[0] as usize);
    if set.len() == shape.width() && set.iter().all(|&cell| shape.row_of(cell as usize) == row) {
        format!("row {}", row + 1)
    } else if set.len() == shape.height() && set.iter().all(|&cell| shape.column_of(cell as usize) == column) {
        format!("column {}", column + 1)
    } else {
        format!("cells {}", joined(set.iter().map(|cell| cell + 1), " "))
    }
}
