//! `words common`: the letters that every word of a group has.

use super::report as page;
use crate::engine::{ChunkResult, CommittedChunk, RecordJob, Request, Runnable, View};
use crate::error::Result;
use crate::input::{Interner, Record, Records, SampleRecords, Tree, line_start};
use crate::output::{Binding, Collector, Column, ColumnName, FilterResult, Query, Sink, Totals, Value};
use crate::setters::setters;
use crate::words::Bag;
use crate::words::fast::alphabet::Alphabet;
use crate::words::fast::intersection::{Intersector, WINDOW};
use crate::words::read::detect::WordInput;
use crate::words::read::options::{Counter, WordOptions};
use crate::words::read::schema::WordSchema;
use crate::words::usage::LetterCounts;

/// The kernel's first classes stand for a number of common letters alone, and the others for a whole row.
const LENGTH_CLASSES: usize = 256;
/// The commonest rows come early, and more classes than this would not stay in the cache.
const MAX_CACHED_VERDICTS: usize = 8192;

/// Finds the letters that the words of a group share: a row for each group. It is the command `words common`.
#[derive(Clone, Debug)]
pub struct CommonLetters {
    options: WordOptions,
    whole_file: bool,
    first_word_order: bool,
    long: bool,
}

impl CommonLetters {
    /// A group is a line, or a list in a table or JSON.
    pub fn new(options: WordOptions) -> Self {
        Self { options, whole_file: false, first_word_order: false, long: false }
    }

    setters! {
        /// A row has one word, and consecutive rows with one id are a group.
        long: bool,
        /// Each input is one group.
        whole_file: bool,
        /// The letters come as in the first word, instead of by code point.
        first_word_order: bool,
    }
}

#[derive(Default)]
struct Shared {
    words: usize,
    letters: String,
    length: usize,
    is_unreadable: bool,
}

impl Shared {
    fn if_read<'a>(&self, value: Value<'a>) -> Value<'a> {
        if self.is_unreadable { Value::Empty } else { value }
    }
}

fn columns() -> [Column<Shared>; 5] {
    [
        Column::name("group"),
        Column::integer("words", |group| group.if_read(Value::count(group.words))),
        Column::text("common", |group| group.if_read(Value::Text(&group.letters))),
        Column::integer("length", |group| group.if_read(Value::count(group.length))),
        Column::label("problem", |group| Value::text_or_empty(group.is_unreadable.then_some("unreadable"))),
    ]
}

impl Runnable for CommonLetters {
    fn view(&self, query: &Query) -> View {
        View::usual(query, "length")
    }

    fn run(self, request: Request) -> Result<Totals> {
        let mut selection = request.select(&columns())?;
        if request.report.is_some() {
            page::COUNTED.iter().for_each(|column| selection.count_by(vec![ColumnName::own(column)]));
        }
        let wanted_texts = selection.only_texts("common");
        let mut job = Common {
            input: WordInput { options: self.options.checked()?, is_group: true, is_long: self.long },
            whole_file: self.whole_file,
            first_word_order: self.first_word_order,
            needs_letters: selection.uses("common"),
            needs_words: selection.uses("words"),
            tests_letters: selection.tests("common"),
            tests_words: selection.tests("words"),
            wanted_lengths: wanted_texts.map(|texts| texts.map(|text| text.chars().count()).collect()),
            counts_letters: request.report.is_some(),
        };
        let mut run = request.start(&selection);
        let total = run.read_inputs(&mut job)?;
        let ending = run.end()?;
        ending.write_report(|report_data| page::groups(report_data, &total.letters))?;
        ending.finish()
    }
}

struct Common {
    input: WordInput,
    whole_file: bool,
    first_word_order: bool,
    /// Whether the output depends on the letters themselves, and on the number of words.
    needs_letters: bool,
    needs_words: bool,
    /// Whether a condition does.
    tests_letters: bool,
    tests_words: bool,
    /// If a condition names the letters that it wants, their lengths in code points.
    wanted_lengths: Option<Vec<usize>>,
    /// Whether to add up the common letters, for a report.
    counts_letters: bool,
}

struct Plan {
    source: WordSchema,
    alphabet: Option<Alphabet>,
}

/// A group so far.
#[derive(Default)]
struct Intersection {
    words: usize,
    common: Bag,
    first_word: String,
}

#[derive(Default)]
struct Worker {
    counter: Counter,
    tree: Tree,
    group: Intersection,
    sorted: Vec<char>,
    row: Shared,
    intersector: Option<Box<Intersector>>,
    classes: Vec<u16>,
    /// Numbers the outcomes that have a class.
    outcomes: Option<Interner<2>>,
    /// For a report: the common letters of rows that wait to learn whether they pass.
    waiting: Vec<(FilterResult, Bag)>,
    letters: LetterCounts,
}

#[derive(Default)]
struct Total {
    letters: LetterCounts,
    /// With `--whole-file`.
    group: Intersection,
    inputs: u64,
}

impl RecordJob for Common {
    type Kind = WordInput;
    type Row = Shared;
    type Plan = Plan;
    type Worker = Worker;
    type Total = Total;

    fn record_kind(&self) -> &WordInput {
        &self.input
    }

    fn spans_chunks(&self) -> bool {
        true
    }

    fn plan(&mut self, source: &WordSchema, sample_records: &SampleRecords) -> Result<Plan> {
        let (groups, mut most_words, mut tree) = (sample_records.first_count(), 0, Tree::default());
        for record in sample_records.records().take(200) {
            let mut words = 0;
            let _ = source.read(&record, true, &mut tree, |_| words += 1);
            most_words = most_words.max(words);
        }
        if most_words == 1 && groups > 1 && !self.whole_file {
            sample_records.warn(match (self.input.is_long, source.columns().is_empty() || sample_records.layout.columns.len() < 2) {
                (true, _) => "no two consecutive rows have the same id, so each word is a group; sort them, or set --id",
                (_, true) => "each line has one word, and is a group by itself; --whole-file finds the letters common to all lines",
                _ => "each row has one word, and is a group by itself; --long joins rows with one id, and --whole-file all",
            });
        }
        let in_any_order = !(self.first_word_order && self.needs_letters);
        let suits_kernel = *source == WordSchema::Line
            && !sample_records.is_small()
            && !self.whole_file
            && !self.counts_letters
            && in_any_order
            && (self.input.options.min_length, self.input.options.max_length) == (0, usize::MAX);
        let first_line = sample_records.records().next().filter(|_| suits_kernel);
        let alphabet =
            first_line.and_then(|line| Alphabet::learn(sample_records.text(), line.text, self.input.options.rules));
        Ok(Plan { source: source.clone(), alphabet })
    }

    fn process(&self, plan: &Plan, worker: &mut Worker, record: &Record, sink: &mut Sink<Self::Row>) {
        let Worker { counter, tree, group, .. } = worker;
        if !self.whole_file {
            group.words = 0;
        }
        let read = plan.source.read(record, true, tree, |word| {
            if counter.count(word, &self.input.options) {
                group.add(&mut counter.bag, word, 1);
            }
        });
        if let Err(why) = read {
            sink.problem(record, "unreadable", || why.to_owned());
        }
        if self.whole_file {
            return sink.end_records(1);
        }
        if read.is_err() {
            sink.push(record, None, &Shared { is_unreadable: true, ..Shared::default() });
            return;
        }
        self.finish_group(worker);
        match sink.push(record, None, &worker.row) {
            FilterResult::Kept if self.counts_letters => worker.letters.add(&worker.group.common, 1),
            filter_result @ FilterResult::Waiting(_) if self.counts_letters => {
                worker.waiting.push((filter_result, worker.group.common.clone()))
            }
            _ => {}
        }
    }

    fn process_chunk(
        &self,
        plan: &Plan,
        worker: &mut Worker,
        records: &mut Records,
        sink: &mut Sink<Self::Row>,
    ) -> ChunkResult {
        match plan.alphabet.as_ref().zip(records.chunk().kernel_line_end()) {
            Some((alphabet, line_end)) => self.judge_windows(plan, alphabet, line_end, worker, records, sink),
            None => records.each_before(usize::MAX, |record| self.process(plan, worker, record, sink)),
        }
    }

    fn collect(&self, worker: &mut Worker, total: &mut Total, chunk: &mut CommittedChunk<Self::Row>) -> Result<()> {
        worker
            .waiting
            .drain(..)
            .filter(|(filter_result, _)| chunk.was_kept(*filter_result))
            .for_each(|(_, bag)| total.letters.add(&bag, 1));
        total.letters.absorb(&mut worker.letters);
        let Intersection { words, common, first_word } = &mut worker.group;
        if self.whole_file && *words > 0 {
            total.group.add(common, first_word, std::mem::take(words));
        }
        Ok(())
    }

    fn end_input(&self, total: &mut Total, binding: &Binding, collector: &mut Collector<Shared>) -> Result<()> {
        if !self.whole_file {
            return Ok(());
        }
        total.inputs += 1;
        let mut worker = Worker { group: std::mem::take(&mut total.group), ..Worker::default() };
        self.finish_group(&mut worker);
        if collector.add_row(&binding.origin(&Record::computed(), None, total.inputs), &worker.row, 1)? {
            total.letters.add(&worker.group.common, 1);
        }
        Ok(())
    }
}

impl Intersection {
    /// Adds `words` words whose common letters are `bag`, which is spoilt.
    #[inline]
    fn add(&mut self, bag: &mut Bag, first_word: &str, words: usize) {
        if self.words == 0 {
            std::mem::swap(&mut self.common, bag);
            first_word.clone_into(&mut self.first_word);
        } else {
            self.common.intersect(bag);
        }
        self.words += words;
    }
}

impl Common {
    /// Fills in the worker's row from its group.
    fn finish_group(&self, worker: &mut Worker) {
        let Worker { counter, group, sorted, row, .. } = worker;
        let text = &mut row.letters;
        let (splitter, spare) = counter.parts(&self.input.options);
        if group.words == 0 {
            group.common.fill("", splitter);
        }
        text.clear();
        match (self.needs_letters, self.first_word_order) {
            (false, _) => {}
            (true, true) => group.common.write_as_in(&group.first_word, splitter, spare, text),
            (true, false) => group.common.write_sorted(sorted, text),
        }
        (row.words, row.length, row.is_unreadable) = (group.words, group.common.len(), false);
    }

    /// Whether a group from the kernel may pass the filters. Most of a row's cost is its letters, which this does
    /// not need.
    #[inline(always)]
    fn may_pass(&self, row: &Shared, sink: &Sink<Shared>) -> bool {
        match (self.tests_letters, self.tests_words) {
            (true, _) => self.wanted_lengths.as_ref().is_none_or(|lengths| lengths.contains(&row.length)),
            (false, true) => sink.may_pass(row),
            (false, false) => sink.verdict_may_pass(row.length as u16),
        }
    }

    /// Runs the kernel over the chunk a window at a time, and the general path over what it does not know.
    fn judge_windows(
        &self,
        plan: &Plan,
        alphabet: &Alphabet,
        line_end: u8,
        worker: &mut Worker,
        records: &mut Records,
        sink: &mut Sink<Shared>,
    ) -> ChunkResult {
        let bytes = records.chunk().text.as_bytes();
        let mut kernel = worker.intersector.take().unwrap_or_default();
        let by_length = sink.accepts_cached_verdicts() && !self.needs_letters && !self.needs_words;
        let by_outcome = sink.accepts_cached_verdicts() && !self.tests_letters;
        for length in sink.cached_verdict_count()..LENGTH_CLASSES {
            sink.cache_verdict(Shared { length, ..Shared::default() });
        }
        while let from = records.position()
            && from < bytes.len()
        {
            let Some(last) = memchr::memrchr(line_end, &bytes[from..bytes.len().min(from + WINDOW)]) else {
                records.each_before(from + 1, |record| self.process(plan, worker, record, sink))?;
                continue;
            };
            let (window, to) = (&bytes[from..=from + last], from + last + 1);
            let count = kernel.run(alphabet, window);
            let groups = kernel.groups(count);
            if by_length && groups.iter().fold(true, |all, group| all & group.is_known) {
                worker.classes.extend(groups.iter().map(|group| u16::from(group.length)));
                push_verdicts(&mut worker.classes, sink);
                records.seek(to);
                continue;
            }
            let start_of =
                |index: usize| groups.get(index).map_or(to, |group| from + line_start(window, group.start.into()));
            for (index, group) in groups.iter().enumerate() {
                if by_outcome
                    && group.is_known
                    && let Some(outcome) = kernel.outcome(alphabet, index).map(Into::into)
                {
                    let outcomes = worker.outcomes.get_or_insert_default();
                    let number = outcomes.get(&outcome).or_else(|| {
                        (sink.cached_verdict_count() < MAX_CACHED_VERDICTS).then(|| {
                            let mut row =
                                Shared { words: group.words.into(), length: group.length.into(), ..Shared::default() };
                            kernel.write_common(alphabet, index, &mut row.letters);
                            sink.cache_verdict(row);
                            outcomes.insert(outcome)
                        })
                    });
                    if let Some(number) = number {
                        worker.classes.push(LENGTH_CLASSES as u16 + number);
                        continue;
                    }
                }
                push_verdicts(&mut worker.classes, sink);
                if !group.is_known {
                    records.seek(start_of(index));
                    records.each_before(start_of(index + 1), |record| self.process(plan, worker, record, sink))?;
                    continue;
                }
                sink.credit_kernel(1);
                let row = &mut worker.row;
                (row.words, row.length, row.is_unreadable) = (group.words.into(), group.length.into(), false);
                if !self.may_pass(row, sink) {
                    sink.end_records(1);
                    continue;
                }
                row.letters.clear();
                if self.needs_letters {
                    kernel.write_common(alphabet, index, &mut row.letters);
                }
                sink.push(&Record::computed(), None, row);
            }
            push_verdicts(&mut worker.classes, sink);
            records.seek(to);
        }
        worker.intersector = Some(kernel);
        Ok(())
    }
}

/// Adds a record of each class, and empties the list.
fn push_verdicts(classes: &mut Vec<u16>, sink: &mut Sink<Shared>) {
    if !classes.is_empty() {
        sink.push_verdicts(classes);
        sink.credit_kernel(classes.len());
        classes.clear();
    }
}
