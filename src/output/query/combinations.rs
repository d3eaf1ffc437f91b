//! Counts of a kernel's classes together with a few input columns, as for `--by first,result`.
//!
//! Each different text gets a number, so a record's key is one word. Conditions are tested, and the real
//! keys made, only once for each combination.

use hashbrown::HashMap;

use super::keys;
use crate::input::{Batch, Interner, ShortText};
use crate::output::value::Value;

const NUMBER_BITS: usize = 16;
/// The class takes the fourth part of the word.
pub const MAX_COLUMNS: usize = 3;
const SMALL_CLASS_BITS: usize = 5;
/// For all columns together.
const SMALL_TEXT_BITS: usize = 12;
/// With more of either, the tables would outgrow the cache and gain nothing.
const MAX_TEXTS: usize = 4096;
const MAX_COMBINATIONS: usize = 1 << 16;

pub struct Combinations {
    columns: Vec<usize>,
    /// For each class, the first that has the same values in the columns that are used.
    like_class: Vec<u16>,
    class_of_values: HashMap<Vec<u8>, u16>,
    numbers: Interner<2>,
    texts: Vec<String>,
    counts: HashMap<u64, u64>,
    /// Takes the place of `counts` while all the numbers are small, so that a key is an index.
    of_small: Vec<u64>,
}

impl Combinations {
    pub fn new(columns: Vec<usize>) -> Self {
        Self {
            columns,
            like_class: Vec::new(),
            class_of_values: HashMap::new(),
            numbers: Interner::default(),
            texts: Vec::new(),
            counts: HashMap::new(),
            of_small: vec![0; 1 << (SMALL_CLASS_BITS + SMALL_TEXT_BITS)],
        }
    }

    pub fn cache_verdict<'v>(&mut self, used: impl Iterator<Item = Value<'v>>) {
        let mut values = Vec::new();
        used.for_each(|value| keys::pack(value, &mut values));
        self.like_class.push(*self.class_of_values.entry(values).or_insert(self.like_class.len() as u16));
    }

    /// Counts the records of a batch from `first` on, up to one with a text that is too long or one too many.
    /// Returns how many it has counted.
    #[inline(always)]
    pub fn add(&mut self, batch: &Batch, text: &str, first: usize, classes: &[u16]) -> usize {
        match self.columns[..] {
            [a] => self.add_with([a], batch, text, first, classes),
            [a, b] => self.add_with([a, b], batch, text, first, classes),
            [a, b, c] => self.add_with([a, b, c], batch, text, first, classes),
            _ => 0,
        }
    }

    #[inline(never)]
    fn add_with<const N: usize>(
        &mut self,
        columns: [usize; N],
        batch: &Batch,
        text: &str,
        first: usize,
        classes: &[u16],
    ) -> usize {
        for (counted, &class) in classes.iter().enumerate() {
            let (row, mut key) = (batch.first_row(first + counted), u64::from(self.like_class[usize::from(class)]));
            let (mut index, mut all_numbers) = (key as usize, 0);
            for column in columns {
                let field = batch.field(row, column);
                let number = ShortText::of(text.as_bytes(), field.clone())
                    .and_then(|short| self.numbers.get(&short).or_else(|| self.add_text(short, &text[field])));
                let Some(number) = number else { return counted };
                key = key << NUMBER_BITS | u64::from(number);
                (index, all_numbers) = (index << (SMALL_TEXT_BITS / N) | usize::from(number), all_numbers | number);
            }
            let small = self.of_small.get_mut(index).filter(|_| all_numbers >> (SMALL_TEXT_BITS / N) == 0);
            match small.or_else(|| self.counts.get_mut(&key)) {
                Some(count) => *count += 1,
                None => self.add_combination(key),
            }
        }
        classes.len()
    }

    #[cold]
    fn add_text(&mut self, short: ShortText<2>, text: &str) -> Option<u16> {
        (self.texts.len() < MAX_TEXTS).then(|| {
            self.texts.push(text.to_owned());
            self.numbers.insert(short)
        })
    }

    #[cold]
    fn add_combination(&mut self, key: u64) {
        self.counts.insert(key, 1);
    }

    pub fn is_full(&self) -> bool {
        self.counts.len() >= MAX_COMBINATIONS
    }

    /// Empties the counts. `visit` gets each class, its columns with their texts, and its count.
    pub fn drain(&mut self, mut visit: impl FnMut(usize, &[(usize, &str)], u64)) {
        let (columns, mut cells) = (&self.columns, Vec::new());
        let small = self.of_small.iter_mut().zip(0..).filter(|(count, _)| **count > 0);
        let small = small.map(|(count, index)| (index, std::mem::take(count), SMALL_TEXT_BITS / columns.len()));
        for (key, count, bits) in self.counts.drain().map(|(key, count)| (key, count, NUMBER_BITS)).chain(small) {
            let part = |from_the_end: usize| (key >> (bits * from_the_end)) as usize % (1 << bits);
            cells.clear();
            cells.extend(columns.iter().rev().zip(0..).map(|(&column, place)| (column, &*self.texts[part(place)])));
            visit((key >> (bits * columns.len())) as usize, &cells, count);
        }
    }
}
