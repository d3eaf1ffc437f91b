//! Where a job puts its rows. One worker owns it, and the collector empties it after each chunk.
//!
//! A row is tested, listed and counted as it is added, unless that needs its ordinal or `--unique`.
//! Both depend on the chunks before, so such a row waits until its chunk's turn has come.

mod verdict_cache;

use std::sync::Arc;

use super::accumulator::{Accumulator, Lookup, is_first, meets_conditions};
use super::problems::{ChunkProblem, ChunkProblems};
use super::query::binding::Binding;
use super::query::column::Heading;
use super::query::combinations::{self, Combinations};
use super::query::selection::{InputColumn, Selection, Source};
use super::rows::{Row, Rows};
use super::value::Value;
use super::writers::{Encoded, Writer};
use crate::error::Result;
use crate::input::Record;

/// A worker hands its groups over when it has this many, so that they are not held twice.
pub const WORKER_GROUPS: usize = 1 << 14;

/// What `--where` and `--unique` make of a row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FilterResult {
    Dropped,
    Kept,
    /// It is settled with its chunk: see [`Sink::was_kept`].
    Waiting(usize),
}

/// The rows that wait for their chunk's turn, with every column that the run uses.
struct Waiting {
    sources: Vec<Source>,
    rows: Rows,
    has_ids: bool,
    is_kept: Vec<bool>,
}

impl Waiting {
    fn lookup<'v>(&self, row: Row<'v>) -> impl Lookup<'v> {
        let sources = &self.sources;
        move |source| sources.iter().position(|used| *used == source).map(|index| row.value(index))
    }
}

pub struct Sink<'a, R> {
    selection: &'a Selection<R>,
    binding: &'a Binding,
    writer: &'a dyn Writer,
    pub(super) accumulator: Accumulator,
    pub(super) encoded: Encoded,
    pub(super) problems: ChunkProblems,
    pub(super) kernel_records: u64,
    records: u64,
    first_ordinal: u64,
    /// Whether a condition rules out every ordinal that this chunk can have.
    ordinals_fail: bool,
    waiting: Option<Waiting>,
    accepts_cached_verdicts: bool,
    /// Whether a row needs more of its record than its name.
    reads_columns: bool,
    class_rows: Vec<R>,
    class_passes: Vec<bool>,
    class_counts: Vec<u64>,
    /// `None` unless records are only counted, by their class and a few input columns.
    combinations: Option<Combinations>,
    joined_id: String,
}

/// The values of one of a job's rows, and of the record that it comes from.
#[inline(always)]
fn lookup<'v, R>(
    selection: &'v Selection<R>,
    binding: &'v Binding,
    record: &'v Record<'v>,
    id: Option<&'v str>,
    row: &'v R,
) -> impl Lookup<'v> {
    #[inline(always)]
    move |source: Source| match source {
        Source::Job(index) => Some(selection.getters[index](row)),
        Source::Input(index) => match binding.inputs[index] {
            InputColumn::Job(own) => Some(selection.getters[own](row)),
            _ => Some(Value::Text(binding.input(record, index))),
        },
        Source::Name => id.map(Value::Text),
    }
}

impl<'a, R> Sink<'a, R> {
    pub(super) fn new(
        selection: &'a Selection<R>,
        binding: &'a Binding,
        headings: Arc<[Heading]>,
        writer: &'a dyn Writer,
    ) -> Self {
        let keys_on_name = selection.tested_or_counted().any(|source| source == Source::Name);
        let waiting = (selection.is_unique() || keys_on_name).then(|| {
            let mut sources = Vec::new();
            selection.sources().for_each(|source| sources.extend((!sources.contains(&source)).then_some(source)));
            Waiting {
                rows: Rows::new(selection.headings(&sources, &[], &[])),
                sources,
                has_ids: false,
                is_kept: Vec::new(),
            }
        });
        let shows_name = keys_on_name || (selection.streams_rows && selection.listed.contains(&Source::Name));
        let differs = |column: &InputColumn| {
            matches!(column, InputColumn::At(_)) || (*column == InputColumn::FileName && binding.is_one_of_many)
        };
        let reads_columns = binding.inputs.iter().any(differs);
        let reads_record = reads_columns || (shows_name && !binding.id.is_empty());
        let mut columns: Vec<usize> = binding.columns().collect();
        columns.sort_unstable();
        columns.dedup();
        let only_counts = !selection.streams_rows && waiting.is_none() && reads_record && !binding.is_one_of_many;
        Self {
            combinations: (only_counts && columns.len() <= combinations::MAX_COLUMNS)
                .then(|| Combinations::new(columns)),
            selection,
            binding,
            writer,
            accumulator: Accumulator::new(selection, headings),
            encoded: Encoded::default(),
            problems: ChunkProblems::default(),
            kernel_records: 0,
            records: 0,
            first_ordinal: 1,
            ordinals_fail: false,
            waiting,
            accepts_cached_verdicts: !reads_record,
            reads_columns,
            class_rows: Vec::new(),
            class_passes: Vec::new(),
            class_counts: Vec::new(),
            joined_id: String::new(),
        }
    }

    pub fn binding(&self) -> &'a Binding {
        self.binding
    }

    /// Goes on to another input with the same columns.
    pub fn rebind(&mut self, binding: &'a Binding) {
        self.binding = binding;
    }

    pub fn has_problems(&self) -> bool {
        self.problems.count > 0
    }

    /// How many records of this chunk have been ended. That is the place, from 0, of the one being judged.
    pub fn records(&self) -> u64 {
        self.records
    }

    /// Adds a row of the record that is being judged. `caption` is a name that the job found for it.
    #[inline(always)]
    pub fn add_row(&mut self, record: &Record, caption: Option<&str>, row: &R) -> FilterResult {
        self.add_named_row(record, caption, record, row)
    }

    /// The same for a record of several rows, one of which has the input columns.
    #[inline(always)]
    pub fn add_row_from(&mut self, record: &Record, cells: &Record, row: &R) -> FilterResult {
        self.add_named_row(record, None, cells, row)
    }

    #[inline(always)]
    fn add_named_row(&mut self, record: &Record, caption: Option<&str>, cells: &Record, row: &R) -> FilterResult {
        let id = caption.or_else(|| self.binding.id(record, &mut self.joined_id));
        let value = lookup(self.selection, self.binding, cells, id, row);
        if (self.ordinals_fail && id.is_none()) || !meets_conditions(self.selection, value) {
            return FilterResult::Dropped;
        }
        let needs_turn = id.is_none() || self.selection.is_unique();
        match &mut self.waiting {
            // Once a row waits, later ones must too, to stay in order.
            Some(Waiting { sources, rows, has_ids, .. }) if needs_turn || rows.len() > 0 => {
                *has_ids |= id.is_some();
                rows.push_at(self.records, sources.iter().copied(), value);
                FilterResult::Waiting(rows.len() - 1)
            }
            _ => {
                self.accumulator.add(self.selection, self.records, value);
                FilterResult::Kept
            }
        }
    }

    /// Ends this many records, whether or not they gave rows.
    #[inline]
    pub fn end_records(&mut self, count: usize) {
        self.records += count as u64;
    }

    /// Adds a record that has one row.
    #[inline]
    pub fn push(&mut self, record: &Record, caption: Option<&str>, row: &R) -> FilterResult {
        let filter_result = self.add_row(record, caption, row);
        self.end_records(1);
        filter_result
    }

    /// Whether a row of a record with no id and no columns may pass. It lets a kernel leave out the
    /// costly columns, which no condition tests, of the rows that will be dropped.
    #[inline(always)]
    pub fn may_pass(&self, row: &R) -> bool {
        let record = Record::computed();
        !self.ordinals_fail
            && meets_conditions(self.selection, lookup(self.selection, self.binding, &record, None, row))
    }

    /// Whether a record's id and input columns may pass, whatever its rows hold. It spares costly work on the others.
    pub fn record_may_pass(&self, record: &Record, caption: Option<&str>) -> bool {
        let mut room = String::new();
        let id = caption.or_else(|| self.binding.id(record, &mut room));
        let may_pass = |cells: &Record| {
            meets_conditions(self.selection, |source: Source| match source.resolve(&self.binding.inputs) {
                Source::Job(_) => None,
                Source::Input(index) => Some(Value::Text(self.binding.input(cells, index))),
                Source::Name => id.map(Value::Text),
            })
        };
        !(self.ordinals_fail && id.is_none()) && (may_pass(record) || record.rows().any(|row| may_pass(&row)))
    }

    /// Whether a row has passed. For one that waited, this is known once the chunk's turn has come.
    pub fn was_kept(&self, filter_result: FilterResult) -> bool {
        match (filter_result, &self.waiting) {
            (FilterResult::Waiting(row), Some(waiting)) => waiting.is_kept.get(row) == Some(&true),
            _ => filter_result == FilterResult::Kept,
        }
    }

    /// Notes a problem of the record that is being judged. `message` is called only if it will be shown.
    #[inline]
    pub fn problem(&mut self, record: &Record, code: &'static str, message: impl FnOnce() -> String) {
        self.problems.count += 1;
        if self.explains_problems() {
            self.problems.explained.push(ChunkProblem::new(record, self.records, code, message()));
        }
    }

    /// Whether the next problem needs a message. If not, `count_problems` will do.
    #[inline]
    pub fn explains_problems(&self) -> bool {
        self.problems.explained.len() < self.problems.to_explain
    }

    pub fn count_problems(&mut self, count: usize) {
        self.problems.count += count as u64;
    }

    /// Notes that a kernel, and not the general parser, read this many records.
    pub fn credit_kernel(&mut self, records: usize) {
        self.kernel_records += records as u64;
    }

    /// Whether the chunk's rows need `number` and `encode` before the collector takes them.
    pub fn needs_numbering(&self) -> bool {
        self.selection.needs_order()
    }

    /// Whether it holds nothing but a few counts, so that it can take another chunk before it is emptied.
    pub fn has_only_counts(&self) -> bool {
        let are_few = self.accumulator.tallies.iter().all(|counts| counts.len() < WORKER_GROUPS);
        are_few && !self.needs_numbering() && self.problems.explained.is_empty()
    }

    /// Gives the chunk's records their ordinals, and settles the rows that waited. Chunks must come in order.
    pub fn number(&mut self, first_ordinal: u64) -> Result<()> {
        self.first_ordinal = first_ordinal;
        let is_hopeless = self.no_ordinal_passes(first_ordinal + self.records);
        let Some(waiting) = self.waiting.as_mut().filter(|waiting| waiting.has_ids || !is_hopeless) else {
            return Ok(());
        };
        waiting.rows.number_from(first_ordinal);
        let (mut is_kept, mut seen) = (std::mem::take(&mut waiting.is_kept), self.selection.seen());
        is_kept.extend(waiting.rows.iter().map(|row| {
            let value = waiting.lookup(row);
            meets_conditions(self.selection, value) && is_first(self.selection, &mut seen, value)
        }));
        waiting.is_kept = is_kept;
        seen.check_limit()
    }

    /// Whether a condition fails for every ordinal from the first up to `last`.
    fn no_ordinal_passes(&self, last: u64) -> bool {
        let mut on_name = self.selection.conditions.iter().filter(|(source, _)| *source == Source::Name);
        on_name.any(|(_, condition)| !condition.holds_within(self.first_ordinal..=last))
    }

    /// Takes in the waiting rows that were kept, and encodes the chunk's rows. In a strict run, they
    /// end before the first problem.
    pub fn encode(&mut self) {
        if let Some(waiting) = &self.waiting {
            for (_, row) in waiting.is_kept.iter().zip(waiting.rows.iter()).filter(|(is_kept, _)| **is_kept) {
                self.accumulator.add(self.selection, row.ordinal() - self.first_ordinal, waiting.lookup(row));
            }
        }
        let rows = &mut self.accumulator.rows;
        if let Some(problem) = self.problems.explained.first().filter(|_| self.problems.is_strict) {
            rows.end_before(problem.place);
        }
        rows.number_from(self.first_ordinal);
        self.writer.encode(rows, &mut self.encoded);
    }

    /// Readies the sink for a chunk that comes after `records_before` records or more.
    pub(super) fn start_chunk(&mut self, records_before: u64, problems_to_explain: usize) {
        self.accumulator.rows.clear();
        if let Some(waiting) = &mut self.waiting {
            waiting.rows.clear();
            waiting.is_kept.clear();
            waiting.has_ids = false;
        }
        (self.problems.count, self.problems.to_explain) = (0, problems_to_explain);
        (self.records, self.kernel_records, self.first_ordinal) = (0, 0, records_before + 1);
        self.ordinals_fail = self.no_ordinal_passes(u64::MAX);
    }

    /// Says that at most this many records lie between the sink's last chunk and the end of its next.
    /// Rows that a condition such as `game>1000000` rules out then need not be made.
    pub fn expect_at_most(&mut self, records: u64) {
        self.ordinals_fail = self.no_ordinal_passes(self.first_ordinal + records);
    }
}
