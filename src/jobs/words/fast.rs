//! Counts the letters of a batch of words, for the jobs that read a word list.

use std::ops::Range;

use fearless_simd::{Simd, dispatch};

use super::options::WordOptions;
use super::source::Source;
use crate::input::{Batch, Layout, Skeleton, Trial, Wanted};
use crate::simd;
use crate::words::alphabet::{Alphabet, Lanes};
use crate::words::counting;

pub struct Kernel {
    skeleton: Skeleton,
    source: Source,
    pub alphabet: Alphabet,
}

/// The words of one batch.
#[derive(Default)]
pub struct Counted {
    /// `Alphabet::vectors` for each word.
    pub counts: Vec<Lanes>,
    /// In letters. 0 for a record that is for the general path.
    pub lengths: Vec<u8>,
}

impl Counted {
    /// The records from `first` on, up to one that is for the general path.
    pub fn known_from(&self, first: usize) -> Range<usize> {
        first..first + memchr::memchr(0, &self.lengths[first..]).unwrap_or(self.lengths.len() - first)
    }
}

impl Kernel {
    pub fn learn(source: &Source, options: &WordOptions, trial: &Trial) -> Option<Self> {
        let skeleton = Skeleton::learn(trial, None).filter(|_| source.columns().len() <= 1)?;
        let column = source.columns().first().copied().unwrap_or(0);
        let words: String = trial.records().filter_map(|record| source.word_in(record.field(column))).collect();
        Some(Self {
            skeleton,
            source: source.clone(),
            alphabet: Alphabet::learn(&words, "", options.rules)?.for_single_words(),
        })
    }

    pub fn new_batch(&self, layout: &Layout) -> Batch {
        Batch::new(&self.skeleton, layout, Wanted { as_text: self.source.columns().into(), ..Wanted::default() })
    }

    pub fn count(&self, batch: &Batch, text: &str, counted: &mut Counted) {
        counted.counts.resize(Batch::CAPACITY * self.alphabet.vectors, Lanes([0; 32]));
        counted.lengths.resize(batch.count(), 0);
        dispatch!(simd::level(), simd => match self.alphabet.vectors {
            1 => self.count_with::<_, 1>(simd, batch, text, counted),
            2 => self.count_with::<_, 2>(simd, batch, text, counted),
            _ => self.count_with::<_, 4>(simd, batch, text, counted),
        });
    }

    #[inline(always)]
    fn count_with<S: Simd, const N: usize>(&self, simd: S, batch: &Batch, text: &str, counted: &mut Counted) {
        let words = counted.lengths.iter_mut().zip(counted.counts.as_chunks_mut::<N>().0);
        for (row, (length, counts)) in words.enumerate() {
            *length = match self.word(batch, text, row) {
                Some(word) => counting::count(simd, &self.alphabet, text, word, counts),
                None => 0,
            };
        }
    }

    /// Where a record's word is, unless the record may be something else.
    #[inline(always)]
    pub fn word(&self, batch: &Batch, text: &str, row: usize) -> Option<Range<usize>> {
        if !batch.is_plain(row) {
            return None;
        }
        let field = batch.field(text, row, self.source.columns().first().copied().unwrap_or(0));
        // A bracket may open a list, and R writes `NA` for no word.
        let is_odd = text.as_bytes()[field.start] == b'[' || (!batch.is_lines() && &text[field.clone()] == "NA");
        match self.source {
            _ if is_odd || (batch.is_lines() && batch.may_be_no_record(text, field.clone())) => None,
            Source::Line | Source::Columns(_) => Some(field),
            _ => {
                let word = self.source.word_in(&text[field])?;
                let start = word.as_ptr().addr() - text.as_ptr().addr();
                Some(start..start + word.len())
            }
        }
    }
}
