//! Counting records by their verdict together with a few input columns, as for `--by first,result`.
//!
//! The general way to count a row is to test it, pack its values into a key, and hash those bytes. But a log of
//! millions of games has only a few players and a few verdicts, and so few *combinations* of them. Here each different
//! text gets a small number, so that a combination fits one integer. The conditions are tested, and the real key is
//! packed, only once for each combination, when the counts are drained.
//!
//! Say that `minimax` is text 0 and `greedy` is text 1. A game of `greedy` against `minimax` with verdict 3 is then:
//!
//! ```text
//!               verdict   first     second
//! sparse key    3         1         0          16 bits for each text, for a hash table
//! dense index   00011     000001    000000     12 bits for all texts, for an array
//! ```
//!
//! A combination whose numbers are small enough has a dense index, and counting it takes no hashing at all. Any other
//! is counted by its sparse key.
//!
//! Verdicts that differ only in columns that the run does not use are counted as one, the first of them. That keeps the
//! numbers small: `--by first,result` needs one for each result, and not one for each winning line.

use hashbrown::HashMap;

use crate::input::{Batch, Interner, ShortText};
use crate::output::query::keys;
use crate::output::value::Value;

/// The bits of each text's number in a sparse key.
const SPARSE_TEXT_BITS: usize = 16;
/// A sparse key has four parts, and the verdict id takes one.
pub const MAX_COLUMNS: usize = 3;
/// The bits of the verdict id in a dense index.
const DENSE_VERDICT_BITS: usize = 5;
/// The bits of a dense index that the texts of all columns share equally.
const DENSE_TEXT_BITS: usize = 12;
// With more texts or combinations than these, the tables would outgrow the processor's cache and gain nothing.
const MAX_TEXTS: usize = 4096;
const MAX_SPARSE_COMBINATIONS: usize = 1 << 16;

/// How many records have had each combination of a verdict and the texts of some input columns.
pub struct Combinations {
    /// The positions of those columns in the input.
    columns: Vec<usize>,
    /// For each verdict id, that of the first verdict with the same values in the columns that the run uses.
    first_alike: Vec<u16>,
    /// The first verdict id for each set of such values, which are packed as a key.
    verdict_with_values: HashMap<Vec<u8>, u16>,
    text_numbers: Interner<2>,
    /// Indexed by a text's number.
    texts: Vec<String>,
    sparse_counts: HashMap<u64, u64>,
    dense_counts: Vec<u64>,
}

/// One combination, as it is drained.
pub struct Combination<'a> {
    pub verdict_id: usize,
    /// How many records had it.
    pub count: u64,
    columns: &'a [usize],
    /// One for each of `columns`.
    texts: [&'a str; MAX_COLUMNS],
}

impl<'a> Combination<'a> {
    /// Its text in the input's column at this position, which must be one of those that are counted by.
    pub fn text_in(&self, column: usize) -> &'a str {
        let index = self.columns.iter().position(|&counted| counted == column);
        self.texts[index.expect("a combination has every input column that the run reads")]
    }
}

impl Combinations {
    pub fn new(columns: Vec<usize>) -> Self {
        Self {
            columns,
            first_alike: Vec::new(),
            verdict_with_values: HashMap::new(),
            text_numbers: Interner::default(),
            texts: Vec::new(),
            sparse_counts: HashMap::new(),
            dense_counts: vec![0; 1 << (DENSE_VERDICT_BITS + DENSE_TEXT_BITS)],
        }
    }

    /// Takes note of the next cached verdict, by those of its values that the run uses.
    pub fn cache_verdict<'v>(&mut self, used_values: impl Iterator<Item = Value<'v>>) {
        let mut key = Vec::new();
        for value in used_values {
            keys::pack(value, &mut key);
        }
        let verdict_id = self.first_alike.len() as u16;
        self.first_alike.push(*self.verdict_with_values.entry(key).or_insert(verdict_id));
    }

    /// Counts the records of a batch from `first` on, and returns how many it has counted. It stops at a record with a
    /// text that can get no number, because it is too long or there are too many.
    #[inline(always)]
    pub fn add(&mut self, batch: &Batch, text: &str, first: usize, verdict_ids: &[u16]) -> usize {
        // With the number of columns as a constant, the loop over them is unrolled.
        match self.columns[..] {
            [a] => self.add_with([a], batch, text, first, verdict_ids),
            [a, b] => self.add_with([a, b], batch, text, first, verdict_ids),
            [a, b, c] => self.add_with([a, b, c], batch, text, first, verdict_ids),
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
        verdict_ids: &[u16],
    ) -> usize {
        let dense_bits = DENSE_TEXT_BITS / N;
        for (counted, &verdict_id) in verdict_ids.iter().enumerate() {
            let row = batch.first_row(first + counted);
            let mut sparse_key = u64::from(self.first_alike[usize::from(verdict_id)]);
            let mut dense_index = sparse_key as usize;
            let mut bits_in_use = 0;
            for column in columns {
                let field = batch.field(row, column);
                let number = ShortText::of(text.as_bytes(), field.clone())
                    .and_then(|short| self.text_numbers.get(&short).or_else(|| self.add_text(short, &text[field])));
                let Some(number) = number else { return counted };
                sparse_key = sparse_key << SPARSE_TEXT_BITS | u64::from(number);
                dense_index = dense_index << dense_bits | usize::from(number);
                bits_in_use |= number;
            }
            // A verdict id that is too large puts the index beyond the array.
            let dense_count =
                if bits_in_use >> dense_bits == 0 { self.dense_counts.get_mut(dense_index) } else { None };
            match dense_count.or_else(|| self.sparse_counts.get_mut(&sparse_key)) {
                Some(count) => *count += 1,
                None => self.add_sparse_combination(sparse_key),
            }
        }
        verdict_ids.len()
    }

    /// Gives a new text its number, if there is one left.
    #[cold]
    fn add_text(&mut self, short: ShortText<2>, text: &str) -> Option<u16> {
        if self.texts.len() >= MAX_TEXTS {
            return None;
        }
        self.texts.push(text.to_owned());
        Some(self.text_numbers.insert(short))
    }

    #[cold]
    fn add_sparse_combination(&mut self, key: u64) {
        self.sparse_counts.insert(key, 1);
    }

    /// Whether it should be drained before it takes more records.
    pub fn is_full(&self) -> bool {
        self.sparse_counts.len() >= MAX_SPARSE_COMBINATIONS
    }

    /// Hands each combination to `visit`, and empties the counts. Texts keep their numbers.
    pub fn drain(&mut self, mut visit: impl FnMut(&Combination)) {
        let Self { columns, texts, sparse_counts, dense_counts, .. } = self;
        // A sparse key and a dense index differ only in how many bits each text has.
        let unpack = |mut packed: u64, text_bits: usize, count: u64| {
            let mut own_texts = [""; MAX_COLUMNS];
            for text in own_texts[..columns.len()].iter_mut().rev() {
                *text = &texts[packed as usize % (1 << text_bits)];
                packed >>= text_bits;
            }
            Combination { verdict_id: packed as usize, count, columns, texts: own_texts }
        };
        for (key, count) in sparse_counts.drain() {
            visit(&unpack(key, SPARSE_TEXT_BITS, count));
        }
        for (index, count) in dense_counts.iter_mut().enumerate() {
            if *count > 0 {
                visit(&unpack(index as u64, DENSE_TEXT_BITS / columns.len(), std::mem::take(count)));
            }
        }
    }
}
