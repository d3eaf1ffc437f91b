//! The fast path of a search. The prefilter rules out most words of a batch, and only the rest reach the matcher.

use std::ops::Range;

use fearless_simd::dispatch;

use super::general::WordTester;
use super::matcher::{Matcher, WordFit};
use super::matches::MatchRow;
use crate::engine::FastPath;
use crate::input::{Batch, Record, SampleRecords, Tree};
use crate::output::Sink;
use crate::simd;
use crate::words::fast::counting::CountedWords;
use crate::words::fast::prefilter::{Marks, Prefilter};
use crate::words::fast::word_list::WordListReader;
use crate::words::letters::is_ascii_letters;
use crate::words::read::schema::WordSchema;
use crate::words::tiles::Play;

/// What the fast path has learnt from the sample of an input.
pub struct SearchFastPlan {
    pub reader: WordListReader,
    prefilter: Prefilter,
    /// See [`Matcher::prefilter_is_exact`].
    prefilter_is_exact: bool,
}

impl SearchFastPlan {
    /// `None` if the input has no fast path.
    pub fn learn(matcher: &Matcher, schema: &WordSchema, sample_records: &SampleRecords) -> Option<Self> {
        let reader = WordListReader::learn(schema, matcher.rules, sample_records)?;
        let prefilter = matcher.prefilter(&reader.alphabet);
        let prefilter_is_exact = matcher.prefilter_is_exact(&reader.alphabet);
        Some(Self { reader, prefilter, prefilter_is_exact })
    }
}

/// The words of a batch that are left after the prefilter's first step.
#[derive(Default)]
pub struct Shortlist {
    counted: CountedWords,
    /// For each word, the index of its record in the batch.
    record_indexes: Vec<usize>,
    /// For each word, the blanks that it takes, or `None` if the prefilter's second step rules it out.
    blanks: Vec<Option<u8>>,
    marks: Marks,
}

/// The work on one chunk.
pub struct SearchFastPath<'a, 's> {
    pub matcher: &'a Matcher,
    pub schema: &'a WordSchema,
    pub fast_plan: &'a SearchFastPlan,
    /// The text of the chunk.
    pub text: &'a str,
    pub shortlist: &'a mut Shortlist,
    pub tester: &'a mut WordTester,
    pub tree: &'a mut Tree,
    pub sink: &'a mut Sink<'s, MatchRow>,
}

impl FastPath for SearchFastPath<'_, '_> {
    fn prepare(&mut self, batch: &Batch) {
        let Shortlist { counted, record_indexes, blanks, marks } = &mut *self.shortlist;
        let SearchFastPlan { reader, prefilter, .. } = self.fast_plan;
        reader.find_words(batch, self.text, &mut counted.words);

        record_indexes.resize(batch.count(), 0);
        let stretch = stretch_of(&counted.words);
        let kept = dispatch!(simd::level(), simd => {
            prefilter.mark(simd, self.text.as_bytes(), stretch.clone(), marks);
            prefilter.retain_by_marks(marks, &mut counted.words, record_indexes)
        });
        counted.words.truncate(kept);
        record_indexes.truncate(kept);

        counted.count(&reader.alphabet, self.text);
        blanks.resize(kept, None);
        let words = counted.counts.chunks_exact(reader.alphabet.vectors).zip(&counted.lengths);
        dispatch!(simd::level(), simd => {
            for (blanks, (counts, &length)) in blanks.iter_mut().zip(words) {
                *blanks = prefilter.test_counts(simd, counts, length);
            }
        });
    }

    fn take(&mut self, batch: &Batch, first: usize) -> usize {
        let Shortlist { counted, record_indexes, blanks, .. } = &*self.shortlist;
        let words = counted.counted_from(record_indexes.partition_point(|&record| record < first));
        for index in words.clone() {
            let Some(blanks) = blanks[index] else { continue };
            let word = &self.text[counted.words[index].clone()];
            let record_offset = || batch.record(self.text, record_indexes[index]).offset;
            if self.fast_plan.prefilter_is_exact && (blanks == 0 || is_ascii_letters(word)) {
                let play = Play { blanks: blanks.into(), score: 0 };
                self.tester.matches.add(word, WordFit { length: counted.lengths[index].into(), play }, record_offset());
            } else {
                self.tester.test_word(self.matcher, word, record_offset);
            }
        }
        // The records that were ruled out are taken too, up to the first word that was not counted.
        let end = record_indexes.get(words.end).copied().unwrap_or(batch.count());
        let taken = end - first;
        self.sink.end_records(taken);
        self.sink.count_kernel_records(taken);
        taken
    }

    fn process(&mut self, record: &Record, _: &Batch, _: Option<usize>) {
        self.tester.test_record(self.matcher, self.schema, record, self.tree, self.sink);
    }
}

/// The stretch of text from the first word to the last. Empty ranges are not words.
#[inline]
fn stretch_of(words: &[Range<usize>]) -> Range<usize> {
    let mut words = words.iter().filter(|word| !word.is_empty());
    let Some(first) = words.next() else { return 0..0 };
    let last = words.next_back().unwrap_or(first);
    first.start..last.end
}
