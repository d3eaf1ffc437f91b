//! Rows that wait for their chunk's turn.
//!
//! A row is usually tested, listed and counted as it is added. That cannot be done under `--unique`, or if its ordinal
//! is tested or counted, as by `--where 'game<100'`. Both depend on the chunks before, which other workers may still
//! have in hand. So such a row is stored, and is tested when those chunks are done.

use crate::error::Result;
use crate::output::accumulator::Accumulator;
use crate::output::lookup::{Lookup, meets_conditions, passes_unique};
use crate::output::query::resolved::ResolvedQuery;
use crate::output::query::source::ValueSource;
use crate::output::row::Row;
use crate::output::rows::Rows;

/// The waiting rows of one chunk.
pub struct WaitingRows {
    /// Each column that the run uses, once. These are the columns of `rows`.
    pub sources: Vec<ValueSource>,
    pub rows: Rows,
    /// Whether any of the rows has an id, and so does not go by its ordinal.
    pub has_ids: bool,
    /// Whether each row has passed. It is empty until they have been tested.
    is_kept: Vec<bool>,
}

impl WaitingRows {
    pub fn new(query: &ResolvedQuery) -> Self {
        let mut sources = Vec::new();
        for source in query.sources() {
            if !sources.contains(&source) {
                sources.push(source);
            }
        }
        let rows = Rows::new(query.headings(&sources, &[], &[]));
        Self { sources, rows, has_ids: false, is_kept: Vec::new() }
    }

    pub fn clear(&mut self) {
        self.rows.clear();
        self.is_kept.clear();
        self.has_ids = false;
    }

    /// Tests each row against the conditions and `--unique`. It must be the chunk's turn.
    pub fn test(&mut self, query: &ResolvedQuery, first_ordinal: u64) -> Result<()> {
        self.rows.number_from(first_ordinal);
        let mut seen = query.seen_keys();
        let passes = |row| {
            let row = lookup(&self.sources, row);
            meets_conditions(query, row) && passes_unique(query, &mut seen, row)
        };
        self.is_kept.extend(self.rows.iter().map(passes));
        seen.check_limit()
    }

    #[inline]
    pub fn was_kept(&self, index: usize) -> bool {
        self.is_kept.get(index) == Some(&true)
    }

    /// Lists and counts the rows that have passed.
    pub fn add_kept_to(&self, accumulator: &mut Accumulator, query: &ResolvedQuery, first_ordinal: u64) {
        for (&is_kept, row) in self.is_kept.iter().zip(self.rows.iter()) {
            if is_kept {
                accumulator.add(query, row.ordinal() - first_ordinal, lookup(&self.sources, row));
            }
        }
    }
}

/// Looks values up in a stored row whose columns are `sources`.
fn lookup<'v>(sources: &[ValueSource], row: Row<'v>) -> impl Lookup<'v> {
    move |wanted| sources.iter().position(|&source| source == wanted).map(|column| row.value(column))
}
