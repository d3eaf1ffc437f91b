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
//! | anything else | a full row, with the verdict's values, as on the general path |

use super::state::SinkState;
use crate::input::{Batch, Record};
use crate::output::lookup::{meets_conditions, record_lookup};
use crate::output::query::source::{InputLocation, ValueSource};
use crate::output::value::Value;

impl SinkState<'_> {
    /// Tests and stores the next cached verdict. `job_value` gives its value in each of the job's columns.
    pub(super) fn cache_verdict<'v>(&mut self, job_value: &dyn Fn(usize) -> Value<'v>) {
        let no_record = Record::computed();
        let row = record_lookup(job_value, self.binding, &no_record, None);
        // Only the values that all records with this verdict share.
        let shared_values = |source: ValueSource| {
            let is_of_job = matches!(source.with_stand_in(&self.binding.locations), ValueSource::Job(_));
            if is_of_job || !self.reads_input_columns { row(source) } else { None }
        };
        self.verdict_passes.push(meets_conditions(self.query, shared_values));
        self.verdict_counts.push(0);
        match &mut self.waiting {
            Some(waiting) => waiting.rows.cache_verdict(waiting.sources.iter().copied().map(row)),
            None => self.accumulator.rows.cache_verdict(self.query.listed.iter().copied().map(row)),
        }
        if let Some(combinations) = &mut self.combinations {
            combinations.cache_verdict(self.query.sources().filter_map(shared_values));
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

    /// Whether a record's id and verdict ids are not enough to stand for its rows.
    #[inline(always)]
    pub(super) fn needs_full_rows(&self) -> bool {
        self.reads_input_columns || self.waiting.is_some()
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
        let counted = combinations.add(batch, text, first, verdict_ids);
        self.end_records(counted);
        counted
    }

    #[inline]
    pub(super) fn has_too_many_combinations(&self) -> bool {
        self.combinations.as_ref().is_some_and(|combinations| combinations.is_full())
    }

    /// Moves the counts of the combinations that meet the conditions into the tallies.
    /// `verdict_value` takes a verdict id and one of the job's columns.
    pub(super) fn tally_combinations<'v>(&mut self, verdict_value: &dyn Fn(usize, usize) -> Value<'v>) {
        let Self { combinations: Some(combinations), query, binding, accumulator, .. } = self else { return };
        combinations.drain(|combination| {
            let row = |source: ValueSource| match source {
                ValueSource::Job(column) => Some(verdict_value(combination.verdict_id, column)),
                ValueSource::Input(index) => Some(match binding.locations[index] {
                    InputLocation::Column(column) => Value::Text(combination.text_in(column)),
                    InputLocation::FileName => Value::Text(binding.input_name()),
                    InputLocation::StandIn(column) => verdict_value(combination.verdict_id, column),
                }),
                ValueSource::RecordName => None,
            };
            if meets_conditions(query, row) {
                accumulator.count(query, row, combination.count.into());
            }
        });
    }

    /// Moves the counts of the verdicts that pass into the tallies.
    /// `verdict_value` takes a verdict id and one of the job's columns.
    pub(super) fn tally_verdict_counts<'v>(&mut self, verdict_value: &dyn Fn(usize, usize) -> Value<'v>) {
        let no_record = Record::computed();
        for (verdict_id, count) in self.verdict_counts.iter_mut().enumerate() {
            if self.verdict_passes[verdict_id] && *count > 0 {
                let job_value = |column: usize| verdict_value(verdict_id, column);
                let row = record_lookup(job_value, self.binding, &no_record, None);
                self.accumulator.count(self.query, row, std::mem::take(count).into());
            }
        }
    }
}
