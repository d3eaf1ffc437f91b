//! Counts of a kernel's classes together with a few input columns, as for `--by first,result`.
//!
//! Each different text gets a number, so a record's key is one word. Conditions are tested, and the real
//! keys made, only once for each combination.

use hashbrown::HashMap;

use crate::input::{Batch, ShortText};

const NUMBER_BITS: usize = 16;
/// The class takes the fourth part of the word.
pub const MOST_COLUMNS: usize = 3;
/// With more of either, the tables would outgrow the cache and gain nothing.
const MOST_TEXTS: usize = 4096;
const MOST_COMBINATIONS: usize = 1 << 16;

pub struct Combinations {
    columns: Vec<usize>,
    numbers: HashMap<ShortText<2>, u16>,
    texts: Vec<String>,
    counts: HashMap<u64, u64>,
}

impl Combinations {
    pub fn new(columns: Vec<usize>) -> Self {
        Self { columns, numbers: HashMap::new(), texts: Vec::new(), counts: HashMap::new() }
    }

    /// Counts a record of a batch. False if one of its texts is too long, or one too many.
    #[inline(always)]
    pub fn add(&mut self, class: u16, batch: &Batch, text: &str, record: usize) -> bool {
        let (row, mut key) = (batch.first_row(record), u64::from(class));
        for &column in &self.columns {
            let field = batch.field(text, row, column);
            let Some(short) = ShortText::of(text.as_bytes(), field.clone()) else { return false };
            let number = match self.numbers.get(&short) {
                Some(&number) => number,
                None if self.texts.len() == MOST_TEXTS => return false,
                None => {
                    self.texts.push(text[field].to_owned());
                    *self.numbers.entry(short).or_insert(self.texts.len() as u16 - 1)
                }
            };
            key = key << NUMBER_BITS | u64::from(number);
        }
        *self.counts.entry(key).or_default() += 1;
        true
    }

    pub fn is_full(&self) -> bool {
        self.counts.len() >= MOST_COMBINATIONS
    }

    /// Empties the counts. `visit` gets each class, its columns with their texts, and its count.
    pub fn drain(&mut self, mut visit: impl FnMut(usize, &[(usize, &str)], u64)) {
        let (columns, mut cells) = (&self.columns, Vec::new());
        for (key, count) in self.counts.drain() {
            let part = |from_the_end: usize| usize::from((key >> (NUMBER_BITS * from_the_end)) as u16);
            cells.clear();
            cells.extend(columns.iter().rev().zip(0..).map(|(&column, place)| (column, &*self.texts[part(place)])));
            visit(part(columns.len()), &cells, count);
        }
    }
}
