//! The part of a sink that does not depend on the type of the job's rows.
//!
//! Most methods here do the work of the `Sink` method of the same name, and are described there.

use std::sync::Arc;

use super::combinations::Combinations;
use super::waiting::WaitingRows;
use crate::error::Result;
use crate::input::Record;
use crate::output::accumulator::Accumulator;
use crate::output::lookup::{JobValues, meets_conditions, record_lookup};
use crate::output::problems::ChunkProblems;
use crate::output::query::binding::Binding;
use crate::output::query::column::Heading;
use crate::output::query::resolved::ResolvedQuery;
use crate::output::query::source::{InputLocation, ValueSource};
use crate::output::value::Value;
use crate::output::writers::{Encoded, Writer};

/// A worker hands its groups to the collector when it has this many, so that they are not held twice.
pub const MAX_WORKER_GROUPS: usize = 1 << 14;

/// What `--where` and `--unique` make of a row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FilterResult {
    Dropped,
    Kept,
    /// It has this index among the rows that wait for their chunk's turn. `Sink::was_kept` tells what became of it.
    Waiting(usize),
}

/// What a sink holds, apart from the job's own rows.
pub struct SinkState<'a> {
    pub(super) query: &'a ResolvedQuery,
    pub binding: &'a Binding,
    writer: &'a dyn Writer,

    /// The chunk's rows, and the counts that the collector has not taken yet.
    pub accumulator: Accumulator,
    /// What the writer made of the chunk's rows.
    pub encoded: Encoded,
    pub problems: ChunkProblems,
    /// How many records of the chunk have been ended.
    pub records: u64,
    /// How many of those took a fast path.
    pub kernel_records: u64,
    /// The ordinal of the chunk's first record. Until the chunk is numbered, it is only a lower bound.
    first_ordinal: u64,
    /// Whether a condition rules out every ordinal that this chunk can have.
    pub(super) all_ordinals_fail: bool,
    /// `None` if the query never makes a row wait.
    pub(super) waiting: Option<WaitingRows>,

    /// Whether the output needs nothing of a record but its verdict and its ordinal.
    pub(super) accepts_cached_verdicts: bool,
    /// Whether a row has input columns that may differ from one record to the next.
    pub(super) reads_input_columns: bool,
    /// Whether the sink goes on from one input to the next, so that the column `file` changes.
    pub(super) has_many_inputs: bool,
    /// The indexes of the tallies whose keys differ among the records of one verdict. All others count verdict ids.
    pub(super) tallies_by_record: Vec<usize>,
    /// For each cached verdict, whether its values meet the conditions.
    pub(super) verdict_passes: Vec<bool>,
    /// For each cached verdict, how many rows have had it and are not yet in the tallies that count verdict ids.
    pub(super) verdict_counts: Vec<u64>,
    /// The same for the tallies that are counted apart.
    pub(super) apart_counts: Vec<u64>,
    /// `None` unless records are only counted, by their verdict and a few input columns.
    pub(super) combinations: Option<Combinations<'a>>,
    /// A column of the job that is no part of a cached verdict, since the job gives its text with each record.
    pub(super) given_column: Option<usize>,
    /// Where an id of several columns is joined.
    pub(super) id_scratch: String,
}

impl<'a> SinkState<'a> {
    /// Works out how little of each record the query needs. `headings` are those of the listed columns.
    pub fn new(
        query: &'a ResolvedQuery,
        binding: &'a Binding,
        headings: Arc<[Heading]>,
        writer: &'a dyn Writer,
    ) -> Self {
        let tests_or_counts_names = query.tests_or_counts_names();
        let lists_names = query.streams_rows && query.listed.contains(&ValueSource::RecordName);
        let reads_ids = (tests_or_counts_names || lists_names) && !binding.id_columns.is_empty();
        let reads_input_columns = binding.locations.iter().any(|location| match location {
            InputLocation::Column(_) | InputLocation::Word(_) => true,
            InputLocation::Path(_) => binding.is_one_of_many,
            InputLocation::StandIn(_) => false,
        });
        let reads_records = reads_input_columns || reads_ids;
        let rows_may_wait = query.is_unique() || tests_or_counts_names;
        Self {
            query,
            binding,
            writer,
            accumulator: Accumulator::new(query, headings),
            encoded: Encoded::default(),
            problems: ChunkProblems::default(),
            records: 0,
            kernel_records: 0,
            first_ordinal: 1,
            all_ordinals_fail: false,
            waiting: rows_may_wait.then(|| WaitingRows::new(query)),
            accepts_cached_verdicts: !reads_records,
            reads_input_columns,
            has_many_inputs: binding.is_one_of_many,
            tallies_by_record: Vec::new(),
            verdict_passes: Vec::new(),
            verdict_counts: Vec::new(),
            apart_counts: Vec::new(),
            combinations: None,
            given_column: None,
            id_scratch: String::new(),
        }
    }

    /// Readies the sink for a chunk that comes after `records_before` records or more.
    pub fn start_chunk(&mut self, records_before: u64, max_explained_problems: usize) {
        self.accumulator.rows.clear();
        if let Some(waiting) = &mut self.waiting {
            waiting.clear();
        }
        self.problems.count = 0;
        self.problems.max_explained = max_explained_problems;
        self.records = 0;
        self.kernel_records = 0;
        self.first_ordinal = records_before + 1;
        self.all_ordinals_fail = self.ordinals_fail_up_to(u64::MAX);
    }

    pub(super) fn expect_at_most(&mut self, records: u64) {
        self.all_ordinals_fail = self.ordinals_fail_up_to(self.first_ordinal + records);
    }

    /// Whether some condition fails for every ordinal from the chunk's first to `last`.
    fn ordinals_fail_up_to(&self, last: u64) -> bool {
        let mut on_names = self.query.conditions.iter().filter(|test| test.source == ValueSource::RecordName);
        on_names.any(|test| !test.condition.may_hold_within(self.first_ordinal..=last))
    }

    /// Adds a row that takes its id from `record`, and its input columns from `input_row`.
    #[inline(always)]
    pub(super) fn add_row<'v>(
        &mut self,
        record: &Record,
        caption: Option<&str>,
        input_row: &Record,
        job_value: impl JobValues<'v>,
    ) -> FilterResult {
        let id = caption.or_else(|| self.binding.id(record, &mut self.id_scratch));
        let row = record_lookup(job_value, self.binding, input_row, id);
        if (self.all_ordinals_fail && id.is_none()) || !meets_conditions(self.query, row) {
            return FilterResult::Dropped;
        }
        let needs_turn = id.is_none() || self.query.is_unique();
        match &mut self.waiting {
            // Once a row waits, later ones must too, to stay in order.
            Some(WaitingRows { sources, rows, has_ids, .. }) if needs_turn || rows.len() > 0 => {
                *has_ids |= id.is_some();
                rows.push_full_row(self.records, sources.iter().copied(), row);
                FilterResult::Waiting(rows.len() - 1)
            }
            _ => {
                self.accumulator.add(self.query, self.records, row);
                FilterResult::Kept
            }
        }
    }

    #[inline]
    pub(super) fn end_records(&mut self, count: usize) {
        self.records += count as u64;
    }

    /// Whether a row with these values may pass, for a record with no id and no columns.
    #[inline(always)]
    pub(super) fn row_may_pass<'v>(&self, job_value: impl JobValues<'v>) -> bool {
        let no_record = Record::computed();
        !self.all_ordinals_fail
            && meets_conditions(self.query, record_lookup(job_value, self.binding, &no_record, None))
    }

    pub(super) fn record_may_pass(&self, record: &Record, caption: Option<&str>) -> bool {
        if self.query.conditions.is_empty() {
            return true;
        }
        let mut id_scratch = String::new();
        let id = caption.or_else(|| self.binding.id(record, &mut id_scratch));
        if self.all_ordinals_fail && id.is_none() {
            return false;
        }
        let may_pass = |input_row: &Record| {
            meets_conditions(self.query, |source: ValueSource| match source.with_stand_in(&self.binding.locations) {
                ValueSource::Job(_) => None,
                ValueSource::Input(index) => Some(Value::Text(self.binding.input_text(input_row, index))),
                ValueSource::RecordName => id.map(Value::Text),
            })
        };
        may_pass(record) || record.rows().any(|input_row| may_pass(&input_row))
    }

    /// The ordinal is right because a run that tests it has one worker.
    pub(super) fn is_in_play(&self, record: &Record, caption: Option<&str>) -> bool {
        let mut id_scratch = String::new();
        let id = caption.or_else(|| self.binding.id(record, &mut id_scratch));
        self.query.in_play.admits(|source| match source {
            ValueSource::Input(index) => Value::Text(self.binding.input_text(record, index)),
            _ => id.map_or(Value::integer(self.first_ordinal + self.records), Value::Text),
        })
    }

    pub(super) fn may_pass_without<'v>(
        &self,
        unknown: &[&str],
        input_row: &Record,
        job_value: &dyn Fn(usize) -> Value<'v>,
    ) -> bool {
        let row = record_lookup(job_value, self.binding, input_row, None);
        meets_conditions(self.query, |source: ValueSource| match source.with_stand_in(&self.binding.locations) {
            ValueSource::Job(column) if unknown.contains(&self.query.job_column_name(column)) => None,
            _ => row(source),
        })
    }

    #[inline]
    pub(super) fn was_kept(&self, filter_result: FilterResult) -> bool {
        match filter_result {
            FilterResult::Dropped => false,
            FilterResult::Kept => true,
            FilterResult::Waiting(index) => self.waiting.as_ref().is_some_and(|waiting| waiting.was_kept(index)),
        }
    }

    pub(super) fn has_only_counts(&self) -> bool {
        let has_few_groups = self.accumulator.counts.iter().all(|counts| counts.len() < MAX_WORKER_GROUPS);
        has_few_groups && !self.query.needs_order() && self.problems.explained.is_empty()
    }

    pub(super) fn number(&mut self, first_ordinal: u64) -> Result<()> {
        self.first_ordinal = first_ordinal;
        let all_ordinals_fail = self.ordinals_fail_up_to(first_ordinal + self.records);
        match &mut self.waiting {
            Some(waiting) if waiting.has_ids || !all_ordinals_fail => waiting.test(self.query, first_ordinal),
            // Rows that are never tested count as dropped.
            _ => Ok(()),
        }
    }

    pub(super) fn encode(&mut self) {
        // This is not done in `number`, during which the other workers may be waiting for their turn.
        if let Some(waiting) = &self.waiting {
            waiting.add_kept_to(&mut self.accumulator, self.query, self.first_ordinal);
        }
        let rows = &mut self.accumulator.rows;
        if self.problems.is_strict
            && let Some(first_problem) = self.problems.explained.first()
        {
            rows.end_before(first_problem.record_index);
        }
        rows.number_from(self.first_ordinal);
        self.writer.encode(rows, &mut self.encoded);
    }
}
