//! `words letters`: how often each letter occurs.

use fearless_simd::dispatch;

use super::detect::WordInput;
use super::fast::{Counted, Kernel};
use super::options::{Counter, WordOptions};
use super::source::Source;
use super::usage::{LetterCounts, Usage};
use crate::error::Result;
use crate::input::{Batch, Record, Records, Shortcut, Tree, Trial, take_shortcut};
use crate::jobs::{Request, Runnable, View};
use crate::output::{Column, Origin, Query, Sink, Totals, Value};
use crate::pipeline::{Committed, Judge, Judged};
use crate::simd;

/// Counts the letters of a word list: a row for each letter. It is the command `words letters`.
#[derive(Clone, Debug)]
pub struct Letters(WordOptions);

impl Letters {
    /// The letters of the words that `options` takes.
    pub fn new(options: WordOptions) -> Self {
        Self(options)
    }
}

type Row = (String, Usage);

fn columns() -> [Column<Row>; 5] {
    [
        Column::text("letter", |(letter, _)| Value::Text(letter)),
        Column::integer("count", |(_, usage)| Value::count(usage.count)),
        Column::integer("words", |(_, usage)| Value::count(usage.words)),
        Column::integer("min", |(_, usage)| Value::count(usage.fewest)),
        Column::integer("max", |(_, usage)| Value::count(usage.most)),
    ]
}

impl Runnable for Letters {
    /// `--summary` prints the same rows.
    fn view(&self, query: &Query) -> View {
        View::rows_or_counts(query)
    }

    fn run(self, request: Request) -> Result<Totals> {
        let selection = request.select(&columns())?;
        let (listener, mut run) = (request.listener, request.start_computed(&selection)?);
        let rows = run.judge(&mut LetterCounter(WordInput { options: self.0.for_list()?, is_group: false }))?.sorted();
        if rows.is_empty() && run.collector.records() > 0 {
            listener.notice("no word has a letter that counts and a length that is wanted");
        }
        for row in rows {
            run.collector.add_row(&Origin::default(), &row, 1)?;
        }
        run.finish()
    }
}

struct LetterCounter(WordInput);

#[derive(Default)]
struct Worker {
    counter: Counter,
    tree: Tree,
    counted: Counted,
    counts: LetterCounts,
}

impl LetterCounter {
    fn add(
        &self,
        source: &Source,
        Worker { counter, tree, counts, .. }: &mut Worker,
        record: &Record,
        sink: &mut Sink<Row>,
    ) {
        source.read_entry(record, tree, sink, |word| {
            if counter.count(word, &self.0.options) {
                counts.add(&counter.bag);
            }
        });
    }
}

impl Judge for LetterCounter {
    type Subject = WordInput;
    type Row = Row;
    type Plan = (Source, Option<Kernel>);
    type Worker = (Worker, Option<Batch>);
    type Total = LetterCounts;

    fn subject(&self) -> &WordInput {
        &self.0
    }

    fn spans_chunks(&self) -> bool {
        true
    }

    fn plan(&mut self, source: &Source, trial: &Trial) -> Result<Self::Plan> {
        Ok((source.clone(), Kernel::learn(source, &self.0.options, trial)))
    }

    fn judge(&self, (source, _): &Self::Plan, (worker, _): &mut Self::Worker, record: &Record, sink: &mut Sink<Row>) {
        self.add(source, worker, record, sink);
    }

    fn judge_chunk(
        &self,
        (source, kernel): &Self::Plan,
        (worker, batch): &mut Self::Worker,
        records: &mut Records,
        sink: &mut Sink<Row>,
    ) -> Judged {
        let Some(kernel) = kernel else {
            return records.each_before(usize::MAX, |record| self.add(source, worker, record, sink));
        };
        let batch = batch.get_or_insert_with(|| kernel.new_batch(records.layout()));
        take_shortcut(&mut Run { job: self, source, kernel, text: records.chunk().text, worker, sink }, batch, records)
    }

    fn collect(&self, (worker, _): &mut Self::Worker, total: &mut LetterCounts, _: &mut Committed<Row>) -> Result<()> {
        total.absorb(&mut worker.counts);
        Ok(())
    }
}

/// The work on one chunk.
struct Run<'a, 's> {
    job: &'a LetterCounter,
    source: &'a Source,
    kernel: &'a Kernel,
    text: &'a str,
    worker: &'a mut Worker,
    sink: &'a mut Sink<'s, Row>,
}

impl Shortcut for Run<'_, '_> {
    fn prepare(&mut self, batch: &Batch) {
        self.kernel.find(batch, self.text, &mut self.worker.counted.words);
        self.kernel.count(self.text, &mut self.worker.counted);
    }

    fn take(&mut self, _: &Batch, first: usize) -> usize {
        let (Worker { counted, counts, .. }, alphabet) = (&mut *self.worker, &self.kernel.alphabet);
        let (known, options) = (counted.known_from(first), &self.job.0.options);
        let words = counted.counts[first * alphabet.vectors..]
            .chunks_exact(alphabet.vectors)
            .zip(&counted.lengths[known.clone()]);
        let wanted = words.filter(|(_, length)| options.takes_length((**length).into())).map(|(word, _)| word);
        dispatch!(simd::level(), _simd => counts.add_counted(alphabet, wanted));
        self.sink.end_records(known.len());
        self.sink.credit_kernel(known.len());
        known.len()
    }

    fn judge(&mut self, record: &Record, _: &Batch, _: Option<usize>) {
        self.job.add(self.source, self.worker, record, self.sink);
    }
}
