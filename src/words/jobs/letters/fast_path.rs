//! The fast path of `words letters`. It counts the letters of a batch of words, and adds them up by letter or by
//! position, with or without weights.

use std::ops::Range;

use fearless_simd::dispatch;

use super::general_path::{LettersJob, LettersPlan, LettersScratch};
use super::row::LetterRow;
use crate::engine::{ChunkResult, FastPath, run_fast_path};
use crate::input::{Batch, Layout, Record, Records, WordOfLine};
use crate::output::Sink;
use crate::simd;
use crate::words::fast::counting::CountedWords;
use crate::words::fast::frequencies::{add_counted_words, add_weighted_words};
use crate::words::fast::positions::PositionTable;
use crate::words::fast::short_number::number_before;
use crate::words::fast::word_list::WordListReader;
use crate::words::read::weights::{Weight, Weights};

/// What one thread's fast path keeps from chunk to chunk.
pub struct LettersFastWorker {
    batch: Batch,
    buffers: Buffers,
}

struct Buffers {
    counted: CountedWords,
    /// The weight of each word of the batch.
    weights: [Weight; Batch::CAPACITY],
    /// `None` unless positions are counted.
    positions: Option<PositionTable>,
}

impl LettersFastWorker {
    pub fn new(job: &LettersJob, plan: &LettersPlan, reader: &WordListReader, layout: &Layout) -> Self {
        let positions = job.by_position.then(|| PositionTable::new(&reader.alphabet));
        let buffers =
            Buffers { counted: CountedWords::default(), weights: [Weight::EQUAL; Batch::CAPACITY], positions };
        Self { batch: reader.new_batch(layout, plan.weights.column()), buffers }
    }

    pub fn process_chunk(
        &mut self,
        job: &LettersJob,
        plan: &LettersPlan,
        reader: &WordListReader,
        scratch: &mut LettersScratch,
        records: &mut Records,
        sink: &mut Sink<LetterRow>,
    ) -> ChunkResult {
        let Self { batch, buffers } = self;
        let mut fast_path = LettersFastPath { job, plan, reader, text: records.chunk().text, buffers, scratch, sink };
        let result = run_fast_path(&mut fast_path, batch, records);
        if let Some(positions) = &mut buffers.positions {
            positions.drain_into(&reader.alphabet, &mut scratch.totals.positions);
        }
        result
    }
}

/// The work on one chunk.
struct LettersFastPath<'a, 's> {
    job: &'a LettersJob,
    plan: &'a LettersPlan,
    reader: &'a WordListReader,
    /// The text of the chunk.
    text: &'a str,
    buffers: &'a mut Buffers,
    scratch: &'a mut LettersScratch,
    sink: &'a mut Sink<'s, LetterRow>,
}

impl LettersFastPath<'_, '_> {
    /// Fills in the weights of the batch's words. A word whose weight cannot be used is left to the general path.
    fn read_weights(&mut self, batch: &Batch) {
        let Buffers { counted, weights, positions } = &mut *self.buffers;
        for (record, (word, weight)) in counted.words.iter_mut().zip(weights).enumerate() {
            if Range::is_empty(word) {
                continue;
            }
            let written = match self.plan.weights {
                Weights::Equal => return,
                // One byte of white space parts the two.
                Weights::OnLine(WordOfLine::First) => batch.field(record, 0).start..word.start - 1,
                Weights::OnLine(WordOfLine::Last) => word.end + 1..batch.field(record, 0).end,
                Weights::Column(column) => batch.field(record, column),
            };
            let parsed = match number_before(self.text.as_bytes(), written.end) {
                Some(number) if number.digits == written.len() => {
                    Some(Weight { whole: number.value.into(), fraction: 0 })
                }
                _ if self.plan.weights.column().is_some() => Weight::parse(&self.text[written]),
                _ => Weight::parse(self.text[written].trim_ascii()),
            };
            match parsed {
                // The table of positions cannot tell a weight of 0 from no word.
                Some(parsed) if positions.is_none() || parsed.units() > 0 => *weight = parsed,
                _ => *word = 0..0,
            }
        }
    }
}

impl FastPath for LettersFastPath<'_, '_> {
    fn prepare(&mut self, batch: &Batch) {
        self.reader.find_words(batch, self.text, &mut self.buffers.counted.words);
        self.read_weights(batch);
        self.buffers.counted.count(&self.reader.alphabet, self.text);
    }

    fn take(&mut self, _: &Batch, first: usize) -> usize {
        let Buffers { counted, weights, positions } = &mut *self.buffers;
        let alphabet = &self.reader.alphabet;
        let options = &self.job.kind.options;
        let letters = &mut self.scratch.totals.letters;

        let taken = counted.counted_from(first);
        let lengths = &counted.lengths[taken.clone()];
        let is_wanted = |length: &u8| options.takes_length((*length).into());
        let counts = counted.counts[first * alphabet.vectors..].chunks_exact(alphabet.vectors).zip(lengths);
        if let Some(positions) = positions {
            for (word, &length) in taken.clone().zip(lengths).filter(|(_, length)| is_wanted(length)) {
                let text = &self.text[counted.words[word].clone()];
                positions.add_word(alphabet, text, length.into(), weights[word].units());
            }
        } else if self.plan.weights == Weights::Equal {
            let words = counts.filter(|(_, length)| is_wanted(length)).map(|(counts, _)| counts);
            dispatch!(simd::level(), _simd => add_counted_words(letters, alphabet, words));
        } else {
            let words = counts.zip(&weights[first..]).filter(|((_, length), _)| is_wanted(length));
            let words = words.map(|((counts, _), &weight)| (counts, weight));
            dispatch!(simd::level(), _simd => add_weighted_words(letters, alphabet, words));
        }
        self.sink.end_records(taken.len());
        self.sink.count_kernel_records(taken.len());
        taken.len()
    }

    fn process(&mut self, record: &Record, _: &Batch, _: Option<usize>) {
        self.job.count_record(self.plan, self.scratch, record, self.sink);
    }
}
