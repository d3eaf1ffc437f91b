//! Where rows go once they have passed the filters. Each sink has an accumulator, and so has the collector.

use std::sync::Arc;

use super::lookup::{Lookup, pack_key};
use super::query::column::Heading;
use super::query::counts::Counts;
use super::query::resolved::ResolvedQuery;
use super::rows::Rows;

/// The listed rows that are not written yet, and the counts so far.
pub struct Accumulator {
    pub rows: Rows,
    /// One for each of the query's tallies.
    pub counts: Vec<Counts>,
    /// Whether any row has passed.
    pub has_rows: bool,
    key_scratch: Vec<u8>,
}

impl Accumulator {
    /// `headings` are those of the listed columns.
    pub fn new(query: &ResolvedQuery, headings: Arc<[Heading]>) -> Self {
        let counts = query.tallies.iter().map(|_| Counts::default()).collect();
        Self { rows: Rows::new(headings), counts, has_rows: false, key_scratch: Vec::new() }
    }

    /// Lists and counts a row of the record at `record_index` in its chunk.
    #[inline(always)]
    pub fn add<'v>(&mut self, query: &ResolvedQuery, record_index: u64, row: impl Lookup<'v>) {
        self.list(query, record_index, row);
        self.count(query, row, 1);
    }

    /// Lists a row of the record at `record_index` in its chunk, if rows are listed as they pass.
    #[inline(always)]
    pub fn list<'v>(&mut self, query: &ResolvedQuery, record_index: u64, row: impl Lookup<'v>) {
        if query.streams_rows {
            self.rows.push_full_row(record_index, query.listed.iter().copied(), row);
        }
    }

    /// Counts a row this many `times` in each tally.
    #[inline(always)]
    pub fn count<'v>(&mut self, query: &ResolvedQuery, row: impl Lookup<'v>, times: u128) {
        self.has_rows = true;
        for tally in 0..query.tallies.len() {
            self.count_in(tally, query, row, times);
        }
    }

    /// Counts a row this many `times` in the tally that has this index.
    #[inline(always)]
    pub fn count_in<'v>(&mut self, tally: usize, query: &ResolvedQuery, row: impl Lookup<'v>, times: u128) {
        pack_key(&query.tallies[tally].sources, row, &mut self.key_scratch);
        self.counts[tally].add_packed(&self.key_scratch, times);
    }
}
