//! `generate bingo --items` makes cards of words. No two hold the same ones, unless the list is too short for that.
//! Then no two have them in the same places.

use std::path::Path;

use hashbrown::HashSet;
use xxhash_rust::xxh3::xxh3_128;

use super::numbers::cell_heading;
use crate::bingo::odds::binomial;
use crate::bingo::read::calls::{CallsKind, read_words};
use crate::bingo::read::card::is_always_free;
use crate::bingo::shape::Shape;
use crate::bingo::words::word_key;
use crate::engine::{Inputs, SideFile};
use crate::error::{Result, stop};
use crate::input::Separator;
use crate::output::{ColumnType, Destination, Heading, Listener, Listing, OutputFormat, Value};
use crate::random::Random;
use crate::text::{counted, excerpt, grouped};

/// The search for the number of items that would be enough gives up after so many.
const MAX_ITEM_COUNTS_TRIED: usize = 1 << 20;

/// The different items of a list, in its order.
pub fn read_items(path: &Path, listener: &dyn Listener) -> Result<Vec<String>> {
    let file = SideFile::open(path, "--items", &Inputs::default(), listener)?;
    let words = read_words(&file, CallsKind::Items)?;
    if let Some(title) = &words.title {
        file.warn(&format!(
            "{} is taken for a title, since it stands apart; if it is an item, remove the blank line",
            excerpt(title)
        ));
    }
    for notice in &words.notices {
        file.warn(notice);
    }
    let mut listed = words.calls;
    if let [only_line] = &listed[..] {
        let separator = Separator::ALL.into_iter().find(|separator| separator.find(only_line).is_some());
        listed = separator.unwrap_or(Separator::Space).split(only_line);
    }
    let mut keys = HashSet::new();
    let mut items = Vec::new();
    let mut left_out = Vec::new();
    for item in listed.into_iter().filter(|item| !item.is_empty()) {
        if !is_always_free(&item) && keys.insert(word_key(&item)) {
            items.push(item);
        } else {
            left_out.push(item);
        }
    }
    if let Some(first) = left_out.first() {
        let count = counted(left_out.len(), "item");
        file.warn(&format!("left out, as a repeat or the mark of a free cell: {count}, such as {}", excerpt(first)));
    }
    Ok(items)
}

/// A deck of words that is to be dealt.
pub struct WordDeck {
    pub shape: Shape,
    pub free_centre: bool,
    /// The number of cards.
    pub count: u64,
    pub first_id: u64,
    pub seed: u64,
}

impl WordDeck {
    /// Deals the cards from `items`, and writes them as a table.
    pub fn write(
        &self,
        items: &[String],
        format: OutputFormat,
        destination: &Destination,
        listener: &dyn Listener,
    ) -> Result<()> {
        let free_cell = self.free_cell(items.len())?;
        let items_per_card = if free_cell.is_some() { self.shape.cell_count() - 1 } else { self.shape.cell_count() };
        self.check_enough_items(items.len(), items_per_card)?;
        let listed = counted(items.len(), "item");
        if free_cell.is_some() && !self.free_centre {
            listener.notice(&format!("the list has {listed}, which is one short of a card, so the centre is free"));
        }
        let sets_differ = binomial(items.len(), items_per_card) >= self.count.into();
        if !sets_differ {
            listener.notice(&format!(
                "with {listed}, cards must share their sets of items, so they differ in arrangement; such cards tie for a full house, and `bingo audit` lists them"
            ));
        }
        let fingerprint = if sets_differ { fingerprint_of_set } else { fingerprint_of_order };

        let mut headings = vec![Heading::new("id", ColumnType::Integer)];
        headings.extend(
            (0..self.shape.cell_count()).map(|cell| Heading::new(cell_heading(self.shape, cell), ColumnType::Text)),
        );
        let mut random = Random::new(self.seed);
        let mut item_order = Vec::from_iter(0..items.len());
        let mut dealt = HashSet::new();
        let deal_row = |place: u64| loop {
            let drawn = random.draw(&mut item_order, items_per_card);
            if dealt.insert(fingerprint(drawn)) {
                let mut cells: Vec<Value> = drawn.iter().map(|&item| Value::Text(&items[item])).collect();
                if let Some(centre) = free_cell {
                    cells.insert(centre, Value::Text("FREE"));
                }
                break [Value::Integer(u128::from(self.first_id) + u128::from(place))].into_iter().chain(cells);
            }
        };
        // The items are the user's own text, so they go through the writer of all CSV output. The `csv` crate does not
        // guard formulas, and cannot quote just those fields that start with `#` or have a space at an end.
        let writer = format.writer(destination, false);
        let mut listing = Listing::new(&*writer);
        listing.write_all(headings, (0..self.count).map(deal_row))?;
        listing.finish()
    }

    fn free_cell(&self, item_count: usize) -> Result<Option<usize>> {
        if !self.free_centre {
            let is_one_short = item_count > 0 && item_count + 1 == self.shape.cell_count();
            return Ok(if is_one_short { self.shape.centre() } else { None });
        }
        let Some(centre) = self.shape.centre() else { stop!(Usage, "{} has no centre to be free", self.shape) };
        Ok(Some(centre))
    }

    fn check_enough_items(&self, item_count: usize, items_per_card: usize) -> Result<()> {
        let is_enough = |&item_count: &usize| arrangements(item_count, items_per_card) >= self.count.max(1).into();
        if is_enough(&item_count) {
            return Ok(());
        }
        // With one item to a card, the items must be as many as the cards.
        let min_items = if items_per_card == 1 {
            self.count as usize
        } else {
            (items_per_card..).take(MAX_ITEM_COUNTS_TRIED).find(is_enough).unwrap_or(usize::MAX)
        };
        stop!(
            Usage,
            "for {} of {items_per_card} items each, the list needs {}, and it has {}; add items, or lower --size or --count",
            counted(self.count, "distinct card"),
            grouped(min_items),
            grouped(item_count)
        )
    }
}

/// The number of ways to fill `places` from `item_count` items. It stops at the largest integer.
fn arrangements(item_count: usize, places: usize) -> u128 {
    (0..places).map(|place| item_count.saturating_sub(place) as u128).fold(1, u128::saturating_mul)
}

fn fingerprint_of_order(items: &[usize]) -> u128 {
    xxh3_128(&items.iter().flat_map(|&item| (item as u64).to_le_bytes()).collect::<Vec<u8>>())
}

/// The sum of a hash of each item, which does not depend on their order.
fn fingerprint_of_set(items: &[usize]) -> u128 {
    items.iter().map(|&item| xxh3_128(&(item as u64).to_le_bytes())).fold(0, u128::wrapping_add)
}
