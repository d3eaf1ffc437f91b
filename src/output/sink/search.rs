//! The rows of a record that is a search of its own, as a rack is in a word list.
//!
//! Such a run gives what one run for each record would give, in the order of the records. So `--unique` and the counts
//! start anew with each, and nothing is kept from one to the next.

use super::job_sink::Sink;
use crate::output::lookup::{job_values, meets_conditions, origin_lookup, pack_key};
use crate::output::query::binding::RowOrigin;
use crate::output::query::counts::Counts;
use crate::output::query::keys::KeySet;
use crate::output::query::source::ValueSource;
use crate::output::query::tally::Tally;
use crate::output::value::Value;

/// What one worker has found in its current search.
#[derive(Default)]
pub struct Search {
    /// How many rows have passed.
    passed: usize,
    counts: Counts,
    /// The keys that `--unique` has met.
    seen: KeySet,
    key: Vec<u8>,
}

impl Search {
    /// Whether only the number of rows matters, so that [`Self::count`] will do.
    pub fn needs_only_count<R>(sink: &Sink<R>) -> bool {
        let query = sink.state.query;
        query.has_one_count_per_search() && query.conditions.is_empty() && query.unique_in_search.is_empty()
    }

    pub fn count(&mut self, rows: usize) {
        self.passed += rows;
    }

    /// Tests a row, and lists or counts it. Its input columns are those of `origin`.
    #[inline]
    pub fn add_row<R>(&mut self, origin: &RowOrigin, row: &R, sink: &mut Sink<R>) {
        let state = &mut sink.state;
        let query = state.query;
        let row = origin_lookup(job_values(sink.getters, row), origin);
        if !meets_conditions(query, row) {
            return;
        }
        if !query.unique_in_search.is_empty() {
            pack_key(&query.unique_in_search, row, &mut self.key);
            let (_, is_new) = self.seen.insert(&self.key);
            if !is_new {
                return;
            }
        }
        self.passed += 1;
        if !query.counts_searches {
            state.accumulator.list(query, state.records, row);
        } else if !query.has_one_count_per_search() {
            pack_key(&query.listed, row, &mut self.key);
            self.counts.add_packed(&self.key, 1);
        }
    }

    /// Lists the counts of the search, if those are the output, and ends its record. `row` describes the search.
    pub fn finish<R>(&mut self, row: &R, sink: &mut Sink<R>) {
        let passed = std::mem::take(&mut self.passed);
        self.seen.clear();
        if self.counts.len() == 0 {
            return list_total(row, Value::count(passed), sink);
        }
        let state = &mut sink.state;
        let key_headings = state.accumulator.rows.headings()[..state.query.listed.len()].to_vec();
        for row in Tally::new(key_headings, std::mem::take(&mut self.counts)).rows() {
            state.accumulator.rows.push_full_row(state.records, row, Some);
        }
        sink.end_records(1);
    }

    /// Ends a record that could not be searched for. Among counts it keeps its row, with an empty count.
    pub fn skip<R>(row: &R, sink: &mut Sink<R>) {
        list_total(row, Value::Empty, sink);
    }
}

/// Among counts, lists a row that only describes the search and gives its count. Then ends the record.
fn list_total<R>(row: &R, count: Value, sink: &mut Sink<R>) {
    let state = &mut sink.state;
    if state.query.counts_searches {
        let job_row = job_values(sink.getters, row);
        let value = |column: usize| match state.query.listed.get(column) {
            Some(&source @ ValueSource::Job(job_column)) if state.query.describes_search(source) => {
                Some(job_row(job_column))
            }
            None if column == state.query.listed.len() => Some(count),
            _ => Some(Value::Empty),
        };
        let rows = &mut state.accumulator.rows;
        rows.push_full_row(state.records, 0..rows.headings().len(), value);
    }
    sink.end_records(1);
}
