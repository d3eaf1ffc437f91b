//! Counts the letters of each record of a word list, on the fast path or the general one.

use fearless_simd::dispatch;

use super::row::{LetterRow, LetterTotals};
use crate::engine::{ChunkResult, CommittedChunk, FastPath, RecordJob, run_fast_path};
use crate::error::Result;
use crate::input::{Batch, Record, Records, SampleRecords, Tree};
use crate::output::Sink;
use crate::simd;
use crate::words::fast::counting::CountedWords;
use crate::words::fast::frequencies::add_counted_words;
use crate::words::fast::word_list::WordListReader;
use crate::words::read::counter::LetterCounter;
use crate::words::read::detect::WordKind;
use crate::words::read::schema::{UNREADABLE, WordSchema};
use crate::words::read::weights::Weights;
use crate::words::sequence::LetterSequence;

/// The record job of `words letters`.
pub struct LettersJob {
    pub kind: WordKind,
    pub is_weighted: bool,
    /// The column that `--weight` names.
    pub weight_column: Option<String>,
    pub by_position: bool,
}

pub struct LettersPlan {
    schema: WordSchema,
    weights: Weights,
    /// `None` if the input has no fast path.
    fast_plan: Option<WordListReader>,
}

#[derive(Default)]
pub struct LettersWorker {
    scratch: LettersScratch,
    /// It is apart from the rest, because the engine fills it while the fast path holds the scratch space.
    batch: Option<Batch>,
}

#[derive(Default)]
struct LettersScratch {
    counter: LetterCounter,
    sequence: LetterSequence,
    tree: Tree,
    counted: CountedWords,
    /// What this thread has counted since it was last collected.
    totals: LetterTotals,
}

impl RecordJob for LettersJob {
    type Kind = WordKind;
    type Row = LetterRow;
    type Plan = LettersPlan;
    type Worker = LettersWorker;
    type Total = LetterTotals;

    fn record_kind(&self) -> &WordKind {
        &self.kind
    }

    fn spans_chunks(&self) -> bool {
        true
    }

    fn plan(&mut self, schema: &WordSchema, sample_records: &SampleRecords) -> Result<LettersPlan> {
        let mut plan = LettersPlan { schema: schema.clone(), weights: Weights::Equal, fast_plan: None };
        if self.is_weighted {
            plan.weights = Weights::find(self.weight_column.as_deref(), schema, sample_records)?;
        } else if !self.by_position {
            plan.fast_plan = WordListReader::learn(schema, self.kind.options.rules, sample_records);
        }
        Ok(plan)
    }

    fn columns(&self, schema: &WordSchema, plan: &LettersPlan) -> Option<Vec<usize>> {
        let mut columns = schema.columns().to_vec();
        if let Weights::Column(column) = plan.weights {
            columns.push(column);
        }
        Some(columns)
    }

    fn process(&self, plan: &LettersPlan, worker: &mut LettersWorker, record: &Record, sink: &mut Sink<LetterRow>) {
        self.count_record(plan, &mut worker.scratch, record, sink);
    }

    fn process_chunk(
        &self,
        plan: &LettersPlan,
        worker: &mut LettersWorker,
        records: &mut Records,
        sink: &mut Sink<LetterRow>,
    ) -> ChunkResult {
        let LettersWorker { scratch, batch } = worker;
        let Some(reader) = &plan.fast_plan else {
            return records.for_each(|record| self.count_record(plan, scratch, record, sink));
        };
        let batch = batch.get_or_insert_with(|| reader.new_batch(records.layout()));
        let mut fast_path = LettersFastPath { job: self, plan, reader, text: records.chunk().text, scratch, sink };
        run_fast_path(&mut fast_path, batch, records)
    }

    fn collect(
        &self,
        worker: &mut LettersWorker,
        total: &mut LetterTotals,
        _: &mut CommittedChunk<LetterRow>,
    ) -> Result<()> {
        total.absorb(&mut worker.scratch.totals);
        Ok(())
    }
}

impl LettersJob {
    /// The general path.
    fn count_record(
        &self,
        plan: &LettersPlan,
        scratch: &mut LettersScratch,
        record: &Record,
        sink: &mut Sink<LetterRow>,
    ) {
        let weight = match plan.weights.of(record) {
            Ok(weight) => weight,
            Err(why) => {
                // A flaw of the whole record is the likelier cause, and so the better message.
                sink.problem(record, UNREADABLE, || record.flaw.map_or(why, str::to_owned));
                sink.end_records(1);
                return;
            }
        };
        let LettersScratch { counter, sequence, tree, totals, .. } = scratch;
        let options = &self.kind.options;
        plan.schema.read_list_entry(record, tree, sink, |word| {
            if self.by_position {
                sequence.fill(word, counter.splitter(options.rules));
                if options.takes_length(sequence.len()) {
                    totals.positions.add_word(sequence, weight);
                }
            } else if counter.count(word, options) {
                totals.letters.add_word(&counter.bag, weight);
            }
        });
    }
}

/// The work on one chunk.
struct LettersFastPath<'a, 's> {
    job: &'a LettersJob,
    plan: &'a LettersPlan,
    reader: &'a WordListReader,
    /// The text of the chunk.
    text: &'a str,
    scratch: &'a mut LettersScratch,
    sink: &'a mut Sink<'s, LetterRow>,
}

impl FastPath for LettersFastPath<'_, '_> {
    fn prepare(&mut self, batch: &Batch) {
        let counted = &mut self.scratch.counted;
        self.reader.find_words(batch, self.text, &mut counted.words);
        counted.count(&self.reader.alphabet, self.text);
    }

    fn take(&mut self, _: &Batch, first: usize) -> usize {
        let LettersScratch { counted, totals, .. } = &mut *self.scratch;
        let alphabet = &self.reader.alphabet;
        let options = &self.job.kind.options;

        let taken = counted.counted_from(first);
        let words = counted.counts[first * alphabet.vectors..]
            .chunks_exact(alphabet.vectors)
            .zip(&counted.lengths[taken.clone()])
            .filter(|&(_, &length)| options.takes_length(length.into()))
            .map(|(counts, _)| counts);
        dispatch!(simd::level(), _simd => add_counted_words(&mut totals.letters, alphabet, words));
        self.sink.end_records(taken.len());
        self.sink.count_kernel_records(taken.len());
        taken.len()
    }

    fn process(&mut self, record: &Record, _: &Batch, _: Option<usize>) {
        self.job.count_record(self.plan, self.scratch, record, self.sink);
    }
}
