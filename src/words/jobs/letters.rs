//! `words letters`: how often each letter occurs.

use fearless_simd::dispatch;

use super::report as page;
use crate::engine::{ChunkResult, CommittedChunk, FastPath, RecordJob, Request, Runnable, View, run_fast_path};
use crate::error::Result;
use crate::input::{Batch, Record, Records, SampleRecords, Tree};
use crate::output::{Column, Origin, Query, Sink, Totals, Value};
use crate::setters::setters;
use crate::simd;
use crate::words::fast::word_list::{Counted, Kernel};
use crate::words::read::detect::WordInput;
use crate::words::read::options::{Counter, WordOptions};
use crate::words::read::schema::WordSchema;
use crate::words::read::weights::{Weights, weighted};
use crate::words::spelt::Spelt;
use crate::words::usage::{LetterCounts, PositionCounts, Usage};

/// Counts the letters of a word list: a row for each letter. It is the command `words letters`.
#[derive(Clone, Debug)]
pub struct Letters {
    options: WordOptions,
    weighted: bool,
    weight_column: Option<String>,
    positions: bool,
}

impl Letters {
    /// The letters of the words that `options` takes.
    pub fn new(options: WordOptions) -> Self {
        Self { options, weighted: false, weight_column: None, positions: false }
    }

    setters! {
        /// Each word counts as often as the list's own count says.
        weighted: bool,
        /// A row for each letter at each position of a word.
        positions: bool,
    }

    /// Each word counts as often as this column says.
    #[must_use]
    pub fn weight(self, column: impl Into<String>) -> Self {
        Self { weighted: true, weight_column: Some(column.into()), ..self }
    }

    fn columns(&self) -> Vec<Column<Row>> {
        let letter = Column::text("letter", |row: &Row| Value::Text(&row.letter));
        let count = Column::integer("count", |row: &Row| row.sum(row.usage.count));
        if self.positions {
            return vec![Column::integer("position", |row| Value::count(row.position)), letter, count];
        }
        vec![
            letter,
            count,
            Column::integer("words", |row| row.sum(row.usage.words)),
            Column::integer("min", |row| Value::count(row.usage.fewest)),
            Column::integer("max", |row| Value::count(row.usage.most)),
        ]
    }
}

struct Row {
    position: usize,
    letter: String,
    usage: Usage,
    is_weighted: bool,
}

impl Row {
    fn sum(&self, sum: u128) -> Value<'static> {
        if self.is_weighted { weighted(sum) } else { Value::Integer(sum) }
    }
}

impl Runnable for Letters {
    /// `--summary` prints the same rows.
    fn view(&self, query: &Query) -> View {
        View::rows_or_counts(query)
    }

    fn run(self, request: Request) -> Result<Totals> {
        let (selection, is_weighted) = (request.select(&self.columns())?, self.weighted);
        let mut counter = LetterCounter { input: WordInput::list(self.options.clone().for_list()?), job: self };
        let (listener, mut run) = (request.listener, request.start_computed(&selection)?);
        let Counts { letters, positions } = run.read_inputs(&mut counter)?;
        let words = letters.words + positions.words;
        let by_letter =
            letters.sorted().into_iter().map(|(letter, usage)| Row { position: 0, letter, usage, is_weighted });
        let by_position = positions.sorted().into_iter().map(|(position, letter, count)| {
            let mut usage = Usage::NONE;
            usage.count = count;
            Row { position, letter, usage, is_weighted }
        });
        let rows: Vec<Row> = by_letter.chain(by_position).collect();
        if rows.is_empty() && run.collector.records() > 0 {
            listener.notice("no word has a letter that counts and a length that is wanted");
        }
        let mut passed = Vec::new();
        for row in rows {
            if run.collector.add_row(&Origin::default(), &row, 1)? {
                passed.push(page::LetterCount { position: row.position, letter: row.letter, count: row.usage.count });
            }
        }
        let ending = run.end()?;
        ending.write_report(|report_data| page::letters(report_data, &passed, words, is_weighted))?;
        ending.finish()
    }
}

struct LetterCounter {
    input: WordInput,
    job: Letters,
}

/// Only one of the two is in use.
#[derive(Default)]
struct Counts {
    letters: LetterCounts,
    positions: PositionCounts,
}

struct Plan {
    source: WordSchema,
    weights: Weights,
    kernel: Option<Kernel>,
}

#[derive(Default)]
struct Worker {
    counter: Counter,
    spelt: Spelt,
    tree: Tree,
    counted: Counted,
    counts: Counts,
}

impl LetterCounter {
    fn add(&self, plan: &Plan, worker: &mut Worker, record: &Record, sink: &mut Sink<Row>) {
        let (Worker { counter, spelt, tree, counts, .. }, options) = (worker, &self.input.options);
        let weight = match plan.weights.of(record) {
            Ok(weight) => weight,
            Err(why) => {
                sink.problem(record, "unreadable", || record.flaw.map_or(why, str::to_owned));
                return sink.end_records(1);
            }
        };
        plan.source.read_entry(record, tree, sink, |word| {
            if self.job.positions {
                spelt.fill(word, counter.parts(options).0);
                if options.takes_length(spelt.len()) {
                    counts.positions.add(spelt, weight);
                }
            } else if counter.count(word, options) {
                counts.letters.add(&counter.bag, weight);
            }
        });
    }
}

impl RecordJob for LetterCounter {
    type Kind = WordInput;
    type Row = Row;
    type Plan = Plan;
    type Worker = (Worker, Option<Batch>);
    type Total = Counts;

    fn record_kind(&self) -> &WordInput {
        &self.input
    }

    fn spans_chunks(&self) -> bool {
        true
    }

    fn plan(&mut self, source: &WordSchema, sample_records: &SampleRecords) -> Result<Plan> {
        let Letters { weighted, weight_column, positions, .. } = &self.job;
        let weights =
            if *weighted { Weights::find(weight_column.as_deref(), source, sample_records)? } else { Weights::Equal };
        let kernel =
            (!weighted && !positions).then(|| Kernel::learn(source, &self.input.options, sample_records)).flatten();
        Ok(Plan { source: source.clone(), weights, kernel })
    }

    fn columns(&self, source: &WordSchema, plan: &Plan) -> Option<Vec<usize>> {
        let weights = if let Weights::Column(column) = plan.weights { Some(column) } else { None };
        Some(source.columns().iter().copied().chain(weights).collect())
    }

    fn process(&self, plan: &Plan, (worker, _): &mut Self::Worker, record: &Record, sink: &mut Sink<Row>) {
        self.add(plan, worker, record, sink);
    }

    fn process_chunk(
        &self,
        plan: &Plan,
        (worker, batch): &mut Self::Worker,
        records: &mut Records,
        sink: &mut Sink<Row>,
    ) -> ChunkResult {
        let Some(kernel) = &plan.kernel else {
            return records.each_before(usize::MAX, |record| self.add(plan, worker, record, sink));
        };
        let batch = batch.get_or_insert_with(|| kernel.new_batch(records.layout()));
        run_fast_path(&mut Run { job: self, plan, kernel, text: records.chunk().text, worker, sink }, batch, records)
    }

    fn collect(&self, (worker, _): &mut Self::Worker, total: &mut Counts, _: &mut CommittedChunk<Row>) -> Result<()> {
        total.letters.absorb(&mut worker.counts.letters);
        total.positions.absorb(&mut worker.counts.positions);
        Ok(())
    }
}

/// The work on one chunk.
struct Run<'a, 's> {
    job: &'a LetterCounter,
    plan: &'a Plan,
    kernel: &'a Kernel,
    text: &'a str,
    worker: &'a mut Worker,
    sink: &'a mut Sink<'s, Row>,
}

impl FastPath for Run<'_, '_> {
    fn prepare(&mut self, batch: &Batch) {
        self.kernel.find(batch, self.text, &mut self.worker.counted.words);
        self.kernel.count(self.text, &mut self.worker.counted);
    }

    fn take(&mut self, _: &Batch, first: usize) -> usize {
        let (Worker { counted, counts, .. }, alphabet) = (&mut *self.worker, &self.kernel.alphabet);
        let (known, options) = (counted.known_from(first), &self.job.input.options);
        let words = counted.counts[first * alphabet.vectors..]
            .chunks_exact(alphabet.vectors)
            .zip(&counted.lengths[known.clone()]);
        let wanted = words.filter(|(_, length)| options.takes_length((**length).into())).map(|(word, _)| word);
        dispatch!(simd::level(), _simd => counts.letters.add_counted(alphabet, wanted));
        self.sink.end_records(known.len());
        self.sink.credit_kernel(known.len());
        known.len()
    }

    fn process(&mut self, record: &Record, _: &Batch, _: Option<usize>) {
        self.job.add(self.plan, self.worker, record, self.sink);
    }
}
