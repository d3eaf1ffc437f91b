//! Counting records by their verdict together with a few input columns, as for `--by first,result`.
//!
//! The general way to count a row is to test it, pack its values into a key, and hash those bytes. But a log of
//! millions of games has only a few players and a few verdicts, and so few *combinations* of them. Here each different
//! text gets a small number, and is tested against the conditions once. A combination then fits one integer, and its
//! real key is packed only when the counts are drained.
//!
//! Each tally numbers the verdicts in its own way: those that agree in its columns are one *class*. So a log may have
//! thousands of verdicts, and `--by first,result` still has only one class for each result.
//!
//! Say that `minimax` is text 0 and `greedy` is text 1. A game of `greedy` against `minimax` in class 3 is then:
//!
//! ```text
//!               class     first     second
//! sparse key    3         1         0          16 bits for each text, for a hash table
//! dense index   00011     000001    000000     12 bits for all texts, for an array
//! ```
//!
//! A combination whose numbers are small enough has a dense index, and counting it takes no hashing at all. Any other
//! is counted by its sparse key.

use hashbrown::HashMap;

use crate::input::{Batch, Interner, Record, ShortText};
use crate::output::query::condition::Condition;
use crate::output::query::keys::KeySet;
use crate::output::value::Value;

/// The bits of each text's number in a sparse key.
const SPARSE_TEXT_BITS: usize = 16;
/// A sparse key has four parts, and the class takes one.
pub const MAX_COLUMNS: usize = 3;
/// The bits of the class in a dense index.
const DENSE_CLASS_BITS: usize = 5;
/// The bits of a dense index that the texts of all columns share equally.
const DENSE_TEXT_BITS: usize = 12;
// With more texts or combinations than these, the tables would outgrow the processor's cache and gain nothing.
const MAX_TEXTS: usize = 4096;
const MAX_SPARSE_COMBINATIONS: usize = 1 << 15;

/// The position that stands for the column whose text the job gives with each record, such as a ply's `player`.
pub const GIVEN_BY_JOB: usize = usize::MAX;

/// An input column that the run counts by or tests.
pub struct CountedColumn<'a> {
    /// Its position in the input, or [`GIVEN_BY_JOB`].
    pub position: usize,
    pub conditions: Vec<&'a Condition>,
}

/// How many records have had each combination of a verdict and the texts of some input columns.
pub struct Combinations<'a> {
    columns: Vec<CountedColumn<'a>>,
    text_numbers: Interner<2>,
    /// Indexed by a text's number.
    texts: Vec<String>,
    /// For each text's number and each column, whether the text meets that column's conditions.
    text_passes: Vec<[bool; MAX_COLUMNS]>,
    tallies: Vec<TallyCombinations>,
}

/// The counts for one tally.
struct TallyCombinations {
    /// Its index among the tallies of the query.
    tally: usize,
    /// Indexed by verdict id.
    class_of_verdict: Vec<u16>,
    /// The values that the verdicts of each class share, packed as a key.
    class_keys: KeySet,
    /// The id of one verdict of each class.
    verdict_of_class: Vec<usize>,
    sparse_counts: HashMap<u64, u64>,
    dense_counts: Vec<u64>,
}

/// One combination, as it is drained.
pub struct Combination<'a> {
    /// The index of the tally that it belongs to.
    pub tally: usize,
    /// A verdict that has its values in the columns of that tally.
    pub verdict_id: usize,
    /// How many records had it.
    pub count: u64,
    columns: &'a [CountedColumn<'a>],
    /// One for each of `columns`.
    texts: [&'a str; MAX_COLUMNS],
}

impl<'a> Combination<'a> {
    /// Its text in the input's column at this position, which must be one of those that are counted by.
    pub fn text_in(&self, position: usize) -> &'a str {
        let index = self.columns.iter().position(|column| column.position == position);
        self.texts[index.expect("a combination has every input column that the run reads")]
    }
}

impl<'a> Combinations<'a> {
    /// `tallies` are the indexes of those that count by an input column.
    pub fn new(columns: Vec<CountedColumn<'a>>, tallies: &[usize]) -> Self {
        let tallies = tallies.iter().map(|&tally| TallyCombinations::new(tally)).collect();
        Self { columns, text_numbers: Interner::default(), texts: Vec::new(), text_passes: Vec::new(), tallies }
    }

    /// Takes note of the next cached verdict. `key_in` packs its values in the columns of the tally with some index.
    pub fn cache_verdict(&mut self, key_in: impl Fn(usize) -> Vec<u8>) {
        for tally in &mut self.tallies {
            let (class, is_new) = tally.class_keys.insert(&key_in(tally.tally));
            if is_new {
                tally.verdict_of_class.push(tally.class_of_verdict.len());
            }
            tally.class_of_verdict.push(class as u16);
        }
    }

    /// Takes the `records`, and returns how many it has taken. It stops at a record with a
    /// text that can get no number, because it is too long or there are too many.
    ///
    /// `verdict_passes` is indexed by verdict id. So is `verdict_counts`, which also counts each record that passes.
    #[inline(always)]
    pub fn add(&mut self, records: CachedRecords, verdict_passes: &[bool], verdict_counts: &mut [u64]) -> usize {
        // With the number of columns as a constant, the loop over them is unrolled.
        match self.columns.len() {
            1 => self.add_with::<1>(records, verdict_passes, verdict_counts),
            2 => self.add_with::<2>(records, verdict_passes, verdict_counts),
            3 => self.add_with::<3>(records, verdict_passes, verdict_counts),
            _ => 0,
        }
    }

    #[inline(never)]
    fn add_with<const N: usize>(
        &mut self,
        CachedRecords { batch, text, first, verdict_ids }: CachedRecords,
        verdict_passes: &[bool],
        verdict_counts: &mut [u64],
    ) -> usize {
        let positions: [usize; N] = std::array::from_fn(|column| self.columns[column].position);
        for (taken, &verdict_id) in verdict_ids.iter().enumerate() {
            let row = batch.first_row(first + taken);
            let verdict_id = usize::from(verdict_id);
            let mut numbers = [0; N];
            let mut passes = verdict_passes[verdict_id];
            for column in 0..N {
                let field = batch.field(row, positions[column]);
                let number = ShortText::of(text.as_bytes(), field.clone())
                    .and_then(|short| self.number_of(short, || &text[field]));
                let Some(number) = number else { return taken };
                numbers[column] = number;
                passes &= self.text_passes[usize::from(number)][column];
            }
            self.count(verdict_id, numbers, passes, verdict_counts);
        }
        verdict_ids.len()
    }

    /// Takes several rows of one record, one for each of these verdicts. Returns false, and takes none, if a text can
    /// get no number. The other arguments are as for [`Self::add`].
    #[inline]
    pub fn add_rows(&mut self, rows: RecordRows, verdict_passes: &[bool], verdict_counts: &mut [u64]) -> bool {
        match self.columns.len() {
            1 => self.add_rows_with::<1>(rows, verdict_passes, verdict_counts),
            2 => self.add_rows_with::<2>(rows, verdict_passes, verdict_counts),
            3 => self.add_rows_with::<3>(rows, verdict_passes, verdict_counts),
            _ => false,
        }
    }

    fn add_rows_with<const N: usize>(
        &mut self,
        RecordRows { record, given_text, verdict_ids, step }: RecordRows,
        verdict_passes: &[bool],
        verdict_counts: &mut [u64],
    ) -> bool {
        let mut numbers = [0; N];
        let mut texts_pass = true;
        for (column, slot) in numbers.iter_mut().enumerate() {
            let position = self.columns[column].position;
            let text = if position == GIVEN_BY_JOB { given_text } else { record.field(position) };
            let Some(number) = ShortText::of_copy(text).and_then(|short| self.number_of(short, || text)) else {
                return false;
            };
            *slot = number;
            texts_pass &= self.text_passes[usize::from(number)][column];
        }
        for verdict_id in verdict_ids.iter().step_by(step).map(|&id| usize::from(id)) {
            self.count(verdict_id, numbers, texts_pass & verdict_passes[verdict_id], verdict_counts);
        }
        true
    }

    /// Whether a row passes is hard to predict, so one that does not is counted 0 times.
    #[inline(always)]
    fn count<const N: usize>(
        &mut self,
        verdict_id: usize,
        numbers: [u16; N],
        passes: bool,
        verdict_counts: &mut [u64],
    ) {
        verdict_counts[verdict_id] += u64::from(passes);
        for tally in &mut self.tallies {
            tally.add(verdict_id, numbers, u64::from(passes));
        }
    }

    #[inline(always)]
    fn number_of<'t>(&mut self, short: ShortText<2>, text: impl FnOnce() -> &'t str) -> Option<u16> {
        self.text_numbers.get(&short).or_else(|| self.add_text(short, text()))
    }

    /// Gives a new text its number, if there is one left.
    #[cold]
    fn add_text(&mut self, short: ShortText<2>, text: &str) -> Option<u16> {
        if self.texts.len() >= MAX_TEXTS {
            return None;
        }
        let mut passes = [true; MAX_COLUMNS];
        for (passes, column) in passes.iter_mut().zip(&self.columns) {
            *passes = column.conditions.iter().all(|condition| condition.holds(Value::Text(text)));
        }
        self.text_passes.push(passes);
        self.texts.push(text.to_owned());
        Some(self.text_numbers.insert(short))
    }

    /// Whether it should be drained before it takes more records.
    pub fn is_full(&self) -> bool {
        self.tallies.iter().any(|tally| tally.sparse_counts.len() >= MAX_SPARSE_COMBINATIONS)
    }

    /// Hands each combination to `visit`, and empties the counts. Texts and classes keep their numbers.
    pub fn drain(&mut self, mut visit: impl FnMut(&Combination)) {
        let Self { columns, texts, tallies, .. } = self;
        for TallyCombinations { tally, verdict_of_class, sparse_counts, dense_counts, .. } in tallies {
            // A sparse key and a dense index differ only in how many bits each text has.
            let unpack = |mut packed: u64, text_bits: usize, count: u64| {
                let mut own_texts = [""; MAX_COLUMNS];
                for text in own_texts[..columns.len()].iter_mut().rev() {
                    *text = &texts[packed as usize % (1 << text_bits)];
                    packed >>= text_bits;
                }
                let verdict_id = verdict_of_class[packed as usize];
                Combination { tally: *tally, verdict_id, count, columns, texts: own_texts }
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
}

/// The records of a batch from `first` on, one for each of some cached verdicts.
#[derive(Clone, Copy)]
pub struct CachedRecords<'a> {
    pub batch: &'a Batch,
    /// The text of the chunk.
    pub text: &'a str,
    pub first: usize,
    pub verdict_ids: &'a [u16],
}

/// Some rows of one record, such as the plies of one player. They have every `step`th of the cached verdicts.
#[derive(Clone, Copy)]
pub struct RecordRows<'a> {
    pub record: &'a Record<'a>,
    /// Their text in the column of `Sink::give_column_with_records`, if there is one.
    pub given_text: &'a str,
    pub verdict_ids: &'a [u16],
    pub step: usize,
}

impl TallyCombinations {
    fn new(tally: usize) -> Self {
        Self {
            tally,
            class_of_verdict: Vec::new(),
            class_keys: KeySet::default(),
            verdict_of_class: Vec::new(),
            sparse_counts: HashMap::new(),
            dense_counts: vec![0; 1 << (DENSE_CLASS_BITS + DENSE_TEXT_BITS)],
        }
    }

    /// Adds `count` to the combination of this verdict and the texts with these `numbers`.
    #[inline(always)]
    fn add<const N: usize>(&mut self, verdict_id: usize, numbers: [u16; N], count: u64) {
        let class = u64::from(self.class_of_verdict[verdict_id]);
        let pack = |bits: usize| numbers.iter().fold(class, |packed, &number| packed << bits | u64::from(number));
        let dense_bits = DENSE_TEXT_BITS / N;
        let bits_in_use = numbers.iter().fold(0, |bits, number| bits | number);
        // A class that is too large puts the index beyond the array.
        if bits_in_use >> dense_bits == 0
            && let Some(dense_count) = self.dense_counts.get_mut(pack(dense_bits) as usize)
        {
            *dense_count += count;
        } else if count > 0 {
            *self.sparse_counts.entry(pack(SPARSE_TEXT_BITS)).or_default() += count;
        }
    }
}
