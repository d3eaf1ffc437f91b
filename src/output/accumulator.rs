//! The rows and counts of the records that have passed, and the tests that they must pass.
//!
//! A row is handed over as a function from a column's source to its value, so a value that nothing
//! asks for is never fetched. It gives `None` for an ordinal that is not known yet.

use std::sync::Arc;

use super::query::column::Heading;
use super::query::counts::Counts;
use super::query::keys::{self, Seen};
use super::query::selection::{Selection, Source};
use super::rows::Rows;
use super::value::Value;

pub trait Lookup<'v>: Fn(Source) -> Option<Value<'v>> + Copy {}

impl<'v, F: Fn(Source) -> Option<Value<'v>> + Copy> Lookup<'v> for F {}

/// Whether no condition fails. One on an ordinal that is not known yet is left for later.
#[inline(always)]
pub fn meets_conditions<'v, R>(selection: &Selection<R>, value: impl Lookup<'v>) -> bool {
    for (source, condition) in &selection.conditions {
        if value(*source).is_some_and(|value| !condition.holds(value)) {
            return false;
        }
    }
    true
}

#[inline(always)]
fn pack_key<'v>(sources: &[Source], value: impl Lookup<'v>, key: &mut Vec<u8>) {
    key.clear();
    for &source in sources {
        match (source, value(source).unwrap_or(Value::Empty)) {
            // A name is text in a key, since one input may have ids where another has ordinals.
            (Source::Name, Value::Integer(ordinal)) => {
                keys::pack(Value::Text(itoa::Buffer::new().format(ordinal)), key)
            }
            (_, value) => keys::pack(value, key),
        }
    }
}

/// Whether this is the first row with its `--unique` key. Rows must come in input order.
#[inline]
pub fn is_first<'v, R>(selection: &Selection<R>, seen: &mut Seen, value: impl Lookup<'v>) -> bool {
    !selection.is_unique() || {
        pack_key(&selection.unique, value, &mut seen.next_key);
        seen.keys.insert(&seen.next_key).1
    }
}

pub struct Accumulator {
    pub rows: Rows,
    pub tallies: Vec<Counts>,
    /// Whether any row has passed.
    pub has_rows: bool,
    key: Vec<u8>,
}

impl Accumulator {
    pub fn new<R>(selection: &Selection<R>, headings: Arc<[Heading]>) -> Self {
        let tallies = selection.tallies.iter().map(|_| Counts::default()).collect();
        Self { rows: Rows::new(headings), tallies, has_rows: false, key: Vec::new() }
    }

    /// Lists and counts a row of the record at `place` in its chunk.
    #[inline(always)]
    pub fn add<'v, R>(&mut self, selection: &Selection<R>, place: u64, value: impl Lookup<'v>) {
        if selection.streams_rows {
            self.rows.push_at(place, selection.listed.iter().copied(), value);
        }
        self.count(selection, value, 1);
    }

    #[inline(always)]
    pub fn count<'v, R>(&mut self, selection: &Selection<R>, value: impl Lookup<'v>, count: u128) {
        self.has_rows = true;
        for (sources, counts) in selection.tallies.iter().zip(&mut self.tallies) {
            pack_key(sources, value, &mut self.key);
            counts.add_packed(&self.key, count);
        }
    }
}
