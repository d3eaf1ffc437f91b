//! Finds the words of a batch and counts their letters, for the jobs that read a word list.

use std::ops::Range;

use fearless_simd::{Simd, dispatch};

use super::alphabet::{Alphabet, Lanes, NOTHING};
use super::counting;
use crate::input::{Batch, Layout, RecordTemplate, SampleRecords, WantedColumns};
use crate::simd;
use crate::words::read::options::WordOptions;
use crate::words::read::schema::WordSchema;

pub struct Kernel {
    record_template: RecordTemplate,
    source: WordSchema,
    pub alphabet: Alphabet,
}

/// Some words of one batch.
#[derive(Default)]
pub struct Counted {
    /// Where each is. It is empty for a record that is for the general path.
    pub words: Vec<Range<usize>>,
    /// `Alphabet::vectors` for each.
    pub counts: Vec<Lanes>,
    /// In letters. 0 for a word that is for the general path.
    pub lengths: Vec<u8>,
    padded: Vec<[u8; 16]>,
}

impl Counted {
    /// The words from `first` on, up to one that is for the general path.
    pub fn known_from(&self, first: usize) -> Range<usize> {
        first..first + memchr::memchr(0, &self.lengths[first..]).unwrap_or(self.lengths.len() - first)
    }
}

impl Kernel {
    pub fn learn(source: &WordSchema, options: &WordOptions, sample_records: &SampleRecords) -> Option<Self> {
        let record_template = RecordTemplate::learn(sample_records, None).filter(|_| source.columns().len() <= 1)?;
        let column = source.columns().first().copied().unwrap_or(0);
        let words: String =
            sample_records.records().filter_map(|record| source.word_in(record.field(column))).collect();
        let alphabet = Alphabet::learn(&words, "", options.rules)?.for_single_words();
        Some(Self { record_template, source: source.clone(), alphabet })
    }

    fn column(&self) -> usize {
        self.source.columns().first().copied().unwrap_or(0)
    }

    pub fn new_batch(&self, layout: &Layout) -> Batch {
        Batch::new(
            &self.record_template,
            layout,
            WantedColumns { as_text: vec![self.column()], as_codes: Vec::new(), is_tidy: true },
        )
    }

    /// Replaces `words` with that of each record.
    pub fn find(&self, batch: &Batch, text: &str, words: &mut Vec<Range<usize>>) {
        let fields = batch.fields(0, self.column()).map(Option::unwrap_or_default);
        words.clear();
        match self.source {
            WordSchema::Line => words.extend(fields),
            // R writes `NA` for no word.
            WordSchema::Columns(_) => {
                words.extend(fields.map(|cell| if &text[cell.clone()] == "NA" { 0..0 } else { cell }))
            }
            _ => words.extend(fields.map(|line| {
                let word = self.source.word_in(&text[line]).unwrap_or(&text[..0]);
                let start = word.as_ptr().addr() - text.as_ptr().addr();
                start..start + word.len()
            })),
        }
    }

    /// Counts the letters of `counted.words`.
    pub fn count(&self, text: &str, counted: &mut Counted) {
        counted.counts.resize(Batch::CAPACITY * self.alphabet.vectors, Lanes([0; 32]));
        counted.lengths.resize(counted.words.len(), 0);
        counted.padded.resize(counted.words.len(), [NOTHING; 16]);
        dispatch!(simd::level(), simd => match self.alphabet.vectors {
            1 => self.count_with::<_, 1>(simd, text, counted),
            2 => self.count_with::<_, 2>(simd, text, counted),
            _ => self.count_with::<_, 4>(simd, text, counted),
        });
    }

    #[inline(always)]
    fn count_with<S: Simd, const N: usize>(
        &self,
        simd: S,
        text: &str,
        Counted { words, counts, lengths, padded }: &mut Counted,
    ) {
        let one_hot = self.alphabet.one_hot.as_chunks::<N>().0.first_chunk().expect("each code has its lanes");
        let (counts, mut has_others) = (counts.as_chunks_mut::<N>().0, false);
        for (word, padded) in words.iter().zip(padded.iter_mut()) {
            let codes = counting::padded(simd, text.as_bytes(), word.clone());
            has_others |= codes.is_none();
            *padded = codes.unwrap_or([NOTHING; 16]);
        }
        for ((padded, counts), length) in padded.iter().zip(counts.iter_mut()).zip(lengths.iter_mut()) {
            *length = counting::count(simd, one_hot, padded.iter().copied(), counts);
        }
        for ((word, counts), length) in words.iter().zip(counts).zip(lengths).take_while(|_| has_others) {
            if *length == 0 {
                *length =
                    counting::count(simd, one_hot, counting::codes_of(&self.alphabet, &text[word.clone()]), counts);
            }
        }
    }
}
