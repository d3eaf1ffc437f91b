//! Adding records by their verdict ids.
//!
//! Millions of games of tic-tac-toe have only some dozens of different rows, such as "A wins in 5 plies on 1 5 9". A
//! fast path gives the sink each of those once, as a cached verdict, and after that only its id for each record.
//!
//! The sink tests a verdict against the conditions once. To list a record is then to copy two bytes, and to count it
//! is one increment. The counts become groups of the tallies only when the worker is done.
//!
//! How a record is added depends on what else the output needs of it:
//!
//! | The output needs | The record becomes |
//! |---|---|
//! | nothing, or its ordinal | a verdict id: `push_verdicts` |
//! | its id | its id and a verdict id: `add_verdicts_of_record` |
//! | a few input columns, only to count by | one more of a combination: `add_combinations` |
//! | anything else | a full row, with the verdict's values: `add_full_row_of_verdict` |
//!
//! In each case, a tally that has no input column in its key only counts verdict ids. So the dozen tallies of a report
//! together cost one increment for each record.

use super::combinations::{self, CachedRecords, Combinations, CountedColumn, GIVEN_BY_JOB, RecordRows};
use super::state::SinkState;
use crate::input::{Batch, Record};
use crate::output::lookup::{JobValues, meets_conditions, pack_key, record_lookup};
use crate::output::query::source::{InputLocation, ValueSource};
use crate::output::value::Value;

impl<'a> SinkState<'a> {
    /// Whether all records with one verdict have the same value from this source.
    fn is_shared(&self, source: ValueSource) -> bool {
        match source.with_stand_in(&self.binding.locations) {
            ValueSource::Job(column) => self.given_column != Some(column),
            ValueSource::Input(index) => {
                matches!(self.binding.locations[index], InputLocation::Path(_)) && !self.has_many_inputs
            }
            ValueSource::RecordName => false,
        }
    }

    /// Settles how each tally is counted. This waits for the first cached verdict, since a short input has none.
    fn plan_counting(&mut self) {
        let tallies = &self.query.tallies;
        let needs_record = |&tally: &usize| !tallies[tally].sources.iter().all(|&source| self.is_shared(source));
        self.tallies_by_record = (0..tallies.len()).filter(needs_record).collect();
        if (self.reads_input_columns || self.given_column.is_some()) && !self.query.needs_order() {
            self.combinations = self.new_combinations();
        }
    }

    /// `None` if there are too many input columns, or if a value that is not in a field may change.
    fn new_combinations(&self) -> Option<Combinations<'a>> {
        let locations = &self.binding.locations;
        let mut positions: Vec<usize> = self.binding.columns().collect();
        if self.given_column.is_some() {
            positions.push(GIVEN_BY_JOB);
        }
        positions.sort_unstable();
        positions.dedup();
        let may_change = |location: &InputLocation| match location {
            InputLocation::Path(_) => self.has_many_inputs,
            InputLocation::Word(_) => true,
            InputLocation::Column(_) | InputLocation::StandIn(_) => false,
        };
        if locations.iter().any(may_change) || positions.len() > combinations::MAX_COLUMNS {
            return None;
        }
        let position_of = |source: ValueSource| match source.with_stand_in(locations) {
            ValueSource::Job(column) if self.given_column == Some(column) => Some(GIVEN_BY_JOB),
            ValueSource::Input(index) => match locations[index] {
                InputLocation::Column(position) => Some(position),
                _ => None,
            },
            _ => None,
        };
        let with_conditions = |position: usize| {
            let tests = self.query.conditions.iter().filter(|test| position_of(test.source) == Some(position));
            CountedColumn { position, conditions: tests.map(|test| &test.condition).collect() }
        };
        Some(Combinations::new(positions.into_iter().map(with_conditions).collect(), &self.tallies_by_record))
    }

    /// Tests and stores the next cached verdict. `job_value` gives its value in each of the job's columns.
    pub(super) fn cache_verdict<'v>(&mut self, job_value: &dyn Fn(usize) -> Value<'v>) {
        if self.verdict_passes.is_empty() {
            self.plan_counting();
        }
        let no_record = Record::computed();
        let row = record_lookup(job_value, self.binding, &no_record, None);
        let passes = meets_conditions(self.query, |source| if self.is_shared(source) { row(source) } else { None });
        self.verdict_passes.push(passes);
        self.verdict_counts.push(0);
        self.apart_counts.push(0);
        match &mut self.waiting {
            Some(waiting) => waiting.rows.cache_verdict(waiting.sources.iter().copied().map(row)),
            None => self.accumulator.rows.cache_verdict(self.query.listed.iter().copied().map(row)),
        }
        if let Some(combinations) = &mut self.combinations {
            // With no record, the input columns are empty for every verdict, and so tell none apart.
            let shared_value =
                |column| if self.given_column == Some(column) { Value::Empty } else { job_value(column) };
            let row = record_lookup(shared_value, self.binding, &no_record, None);
            combinations.cache_verdict(|tally| {
                let mut key = Vec::new();
                pack_key(&self.query.tallies[tally].sources, row, &mut key);
                key
            });
        }
    }

    #[inline]
    pub(super) fn verdict_may_pass(&self, verdict_id: u16) -> bool {
        self.verdict_passes[usize::from(verdict_id)] && !(self.all_ordinals_fail && self.binding.id_columns.is_empty())
    }

    /// Adds and ends a record for each of these verdicts.
    #[inline]
    pub(super) fn push_verdicts(&mut self, verdict_ids: &[u16]) {
        let query = self.query;
        let first_record = self.records;
        self.end_records(verdict_ids.len());
        if self.all_ordinals_fail {
            return;
        }
        if self.waiting.is_none() && !query.tallies.is_empty() {
            self.count_verdicts(verdict_ids);
        }
        let rows = match &mut self.waiting {
            Some(waiting) => &mut waiting.rows,
            None if query.streams_rows => &mut self.accumulator.rows,
            None => return,
        };
        let tests_verdicts = query.conditions.iter().any(|test| test.source != ValueSource::RecordName);
        // A sink gets its chunks in input order, so only its first row of a verdict can be new to `--unique`.
        let passes_only_once = query.is_unique() && !query.tests_or_counts_names();
        if !tests_verdicts && !passes_only_once {
            return rows.push_verdicts(first_record, verdict_ids);
        }
        let passes = &mut self.verdict_passes[..];
        let mut next = 0;
        while let Some(skipped) = verdict_ids[next..].iter().position(|&verdict_id| passes[usize::from(verdict_id)]) {
            let index = next + skipped;
            rows.push_verdicts(first_record + index as u64, &verdict_ids[index..=index]);
            passes[usize::from(verdict_ids[index])] = !passes_only_once;
            next = index + 1;
        }
    }

    /// Counts every verdict, whether or not it passes. Those that do not are left out when the counts are tallied.
    #[inline(always)]
    fn count_verdicts(&mut self, verdict_ids: &[u16]) {
        let counts = &mut self.verdict_counts[..];
        for &verdict_id in verdict_ids {
            counts[usize::from(verdict_id)] += 1;
        }
    }

    #[inline]
    pub(super) fn count_apart(&mut self, records: CachedRecords, second_ids: &[u16]) {
        let CachedRecords { batch, text, first, verdict_ids } = records;
        let tests_records = self.query.conditions.iter().any(|test| !self.is_shared(test.source));
        for (index, (&verdict_id, &second_id)) in verdict_ids.iter().zip(second_ids).enumerate() {
            let mut passes = self.verdict_passes[usize::from(verdict_id)];
            if tests_records && passes {
                passes = self.record_may_pass(&batch.record(text, first + index), None);
            }
            self.apart_counts[usize::from(second_id)] += u64::from(passes);
        }
    }

    /// Whether a record's id and verdict ids are not enough to stand for its rows.
    #[inline(always)]
    pub(super) fn needs_full_rows(&self) -> bool {
        self.reads_input_columns || self.waiting.is_some()
    }

    /// Adds a row that has the values of a cached verdict, and takes the rest from `record`.
    #[inline(always)]
    pub(super) fn add_full_row_of_verdict<'v>(
        &mut self,
        record: &Record,
        verdict_id: u16,
        job_value: impl JobValues<'v>,
    ) {
        if self.waiting.is_some() {
            self.add_row(record, None, record, job_value);
            return;
        }
        let row = record_lookup(job_value, self.binding, record, self.binding.id(record, &mut self.id_scratch));
        if meets_conditions(self.query, row) {
            self.accumulator.list(self.query, self.records, row);
            self.verdict_counts[usize::from(verdict_id)] += 1;
            for &tally in &self.tallies_by_record {
                self.accumulator.count_in(tally, self.query, row, 1);
            }
        }
    }

    /// Lists and counts a row for each of these verdicts, under the name of `record`.
    #[inline(always)]
    pub(super) fn add_verdicts_of_record(&mut self, record: &Record, verdict_ids: &[u16]) {
        if !self.query.tallies.is_empty() {
            self.count_verdicts(verdict_ids);
        }
        if self.query.streams_rows {
            let id = self.binding.id(record, &mut self.id_scratch);
            let rows = &mut self.accumulator.rows;
            let all = verdict_ids.iter().copied();
            if self.query.conditions.is_empty() {
                rows.push_verdicts_of_record(self.records, id, all);
            } else {
                let passing = all.filter(|&verdict_id| self.verdict_passes[usize::from(verdict_id)]);
                rows.push_verdicts_of_record(self.records, id, passing);
            }
        }
    }

    /// Counts and ends the records of a batch from `first` on, for as long as they can be counted as combinations.
    /// Returns how many it has counted.
    #[inline(always)]
    pub(super) fn add_combinations(&mut self, batch: &Batch, text: &str, first: usize, verdict_ids: &[u16]) -> usize {
        let Some(combinations) = &mut self.combinations else { return 0 };
        let records = CachedRecords { batch, text, first, verdict_ids };
        let counted = combinations.add(records, &self.verdict_passes, &mut self.verdict_counts);
        self.end_records(counted);
        counted
    }

    /// Counts some rows of a record as combinations, and returns whether it could.
    #[inline]
    pub(super) fn add_combinations_of_rows(&mut self, rows: RecordRows) -> bool {
        let Some(combinations) = &mut self.combinations else { return false };
        combinations.add_rows(rows, &self.verdict_passes, &mut self.verdict_counts)
    }

    #[inline]
    pub(super) fn has_too_many_combinations(&self) -> bool {
        self.combinations.as_ref().is_some_and(|combinations| combinations.is_full())
    }

    /// Moves the counts of the combinations into their tallies.
    /// `verdict_value` takes a verdict id and one of the job's columns.
    pub(super) fn tally_combinations<'v>(&mut self, verdict_value: &dyn Fn(usize, usize) -> Value<'v>) {
        let Self { combinations: Some(combinations), query, binding, accumulator, given_column, .. } = self else {
            return;
        };
        combinations.drain(|combination| {
            let job_value = |column: usize| {
                if *given_column == Some(column) {
                    Value::label(combination.text_in(GIVEN_BY_JOB))
                } else {
                    verdict_value(combination.verdict_id, column)
                }
            };
            let row = |source: ValueSource| match source {
                ValueSource::Job(column) => Some(job_value(column)),
                ValueSource::Input(index) => Some(match binding.locations[index] {
                    InputLocation::Column(column) => Value::Text(combination.text_in(column)),
                    InputLocation::Path(column) => Value::Text(binding.path_text(column)),
                    InputLocation::Word(_) => unreachable!("there are no combinations for such a column"),
                    InputLocation::StandIn(column) => job_value(column),
                }),
                ValueSource::RecordName => None,
            };
            accumulator.count_in(combination.tally, query, row, combination.count.into());
        });
    }

    /// Moves the counts of the verdicts that pass into the tallies that count verdict ids.
    /// `verdict_value` takes a verdict id and one of the job's columns.
    pub(super) fn tally_verdict_counts<'v>(&mut self, verdict_value: &dyn Fn(usize, usize) -> Value<'v>) {
        let no_record = Record::computed();
        for verdict_id in 0..self.verdict_counts.len() {
            let job_value = |column: usize| verdict_value(verdict_id, column);
            let row = record_lookup(job_value, self.binding, &no_record, None);
            let added = std::mem::take(&mut self.verdict_counts[verdict_id]);
            let count = if self.verdict_passes[verdict_id] { added } else { 0 };
            let apart_count = std::mem::take(&mut self.apart_counts[verdict_id]);
            self.accumulator.has_rows |= count > 0;
            for (tally, columns) in self.query.tallies.iter().enumerate() {
                let count = if columns.is_counted_apart { count + apart_count } else { count };
                if count > 0 && !self.tallies_by_record.contains(&tally) {
                    self.accumulator.count_in(tally, self.query, row, count.into());
                }
            }
        }
    }
}
