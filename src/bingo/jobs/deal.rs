//! `generate bingo --items`: cards of words, no two of which hold the same ones.
//!
//! As for all of `generate`, the order of the draws is fixed, so that a seed gives the same deck in every release.

use std::path::Path;

use hashbrown::HashSet;

use crate::bingo::read::calls::read_words;
use crate::bingo::read::written::is_always_free;
use crate::bingo::shape::Shape;
use crate::bingo::words::key;
use crate::engine::{Inputs, SideFile};
use crate::error::{Result, stop};
use crate::input::Separator;
use crate::output::{Destination, Format, Heading, Listener, Listing, Type, Value};
use crate::random::Random;
use crate::text::{counted, excerpt, grouped};

/// The different items of a list, in its order.
pub fn read_items(path: &Path, listener: &dyn Listener) -> Result<Vec<String>> {
    let file = SideFile::open(path, "--items", &Inputs::default(), listener)?;
    let (mut items, notices) = read_words(&file)?;
    notices.iter().for_each(|notice| file.warn(notice));
    if let [line] = &items[..] {
        let separator = Separator::ALL.into_iter().find(|separator| separator.find(line).is_some());
        items = separator.unwrap_or(Separator::Space).split(line);
    }
    let mut keys = HashSet::new();
    let (items, others): (Vec<_>, Vec<_>) = items
        .into_iter()
        .filter(|item| !item.is_empty())
        .partition(|item| !is_always_free(item) && keys.insert(key(item)));
    if let Some(first) = others.first() {
        let count = counted(others.len(), "item");
        file.warn(&format!("left out, as a repeat or the mark of a free cell: {count}, such as {}", excerpt(first)));
    }
    Ok(items)
}

pub struct Deal {
    pub shape: Shape,
    pub free_centre: bool,
    pub count: u64,
    pub seed: u64,
}

/// The ways to choose `count` of `items`, or a number too large to matter.
fn choices(items: usize, count: usize) -> u128 {
    let Some(left) = items.checked_sub(count) else { return 0 };
    let times = |winning_sets: u128, index: usize| {
        Some(winning_sets.checked_mul((items - index) as u128)? / (index + 1) as u128)
    };
    (0..count.min(left)).try_fold(1, times).unwrap_or(u128::MAX)
}

impl Deal {
    pub fn write(&self, items: &[String], destination: &Destination) -> Result<()> {
        let (shape, centre) = (self.shape, self.shape.centre().filter(|_| self.free_centre));
        if self.free_centre && centre.is_none() {
            stop!(Usage, "{shape} has no centre to be free");
        }
        let filled = shape.cells() - usize::from(self.free_centre);
        let is_enough = |&items: &usize| choices(items, filled) >= self.count.max(1).into();
        if !is_enough(&items.len()) {
            // With one cell to a card, the items must be as many as the cards.
            let least = if filled == 1 {
                self.count as usize
            } else {
                (filled..).take(1 << 20).find(is_enough).unwrap_or(usize::MAX)
            };
            let (cards, given) = (counted(self.count, "distinct card"), grouped(items.len()));
            stop!(
                Usage,
                "for {cards} of {filled} items each, the list needs {}, and it has {given}; add items, or lower --size or --count",
                grouped(least)
            );
        }
        let name = |cell: usize| format!("r{}c{}", cell / shape.width() + 1, cell % shape.width() + 1);
        let cells = (0..shape.cells()).map(|cell| Heading::new(name(cell), Type::Text));
        let headings: Vec<Heading> = [Heading::new("id", Type::Integer)].into_iter().chain(cells).collect();
        let (mut random, mut order, mut dealt) =
            (Random::new(self.seed), Vec::from_iter(0..items.len()), HashSet::new());
        let card = |id: u64| loop {
            let drawn = random.draw(&mut order, filled);
            let print = drawn
                .iter()
                .map(|&item| xxhash_rust::xxh3::xxh3_128(&(item as u64).to_le_bytes()))
                .fold(0, u128::wrapping_add);
            if dealt.insert(print) {
                let mut row: Vec<Value> = drawn.iter().map(|&item| Value::Text(&items[item])).collect();
                centre.into_iter().for_each(|centre| row.insert(centre, Value::Text("FREE")));
                break [Value::integer(id)].into_iter().chain(row);
            }
        };
        let writer = Format::Csv.writer(destination, false);
        let mut listing = Listing::new(&*writer);
        listing.write_all(headings, (1..=self.count).map(card))?;
        listing.finish()
    }
}
