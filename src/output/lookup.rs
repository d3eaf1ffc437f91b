//! A row as a function from a column to its value, and the tests that such a row must pass.
//!
//! The values of a row lie in several places: the job's row, the record, and the name of the input. They are not
//! gathered first. Each is looked up when it is wanted, so a value that nothing asks for is never fetched.

use super::query::binding::{Binding, InputValue, RowOrigin};
use super::query::column::Getter;
use super::query::keys::{self, SeenKeys};
use super::query::resolved::ResolvedQuery;
use super::query::source::{InputLocation, ValueSource};
use super::value::Value;
use crate::input::Record;

/// A whole row. It gives `None` for a value that is not known yet, such as an ordinal before the chunk's turn.
pub trait Lookup<'v>: Fn(ValueSource) -> Option<Value<'v>> + Copy {}

impl<'v, F: Fn(ValueSource) -> Option<Value<'v>> + Copy> Lookup<'v> for F {}

/// The job's part of a row. It takes the index of one of the job's columns.
///
/// This hides the type of the job's rows. Code that runs for each record takes it as `impl`, to have it inlined, and
/// other code as `&dyn Fn`, to be compiled only once.
pub trait JobValues<'v>: Fn(usize) -> Value<'v> + Copy {}

impl<'v, F: Fn(usize) -> Value<'v> + Copy> JobValues<'v> for F {}

#[inline(always)]
pub fn job_values<'v, R>(getters: &'v [Getter<R>], row: &'v R) -> impl JobValues<'v> {
    #[inline(always)]
    move |column: usize| getters[column](row)
}

/// A row whose record is at hand. Without an `id`, its name is an ordinal that is not known yet.
#[inline(always)]
pub fn record_lookup<'v, 'job: 'v>(
    job_value: impl JobValues<'job>,
    binding: &'v Binding,
    record: &'v Record<'v>,
    id: Option<&'v str>,
) -> impl Lookup<'v> {
    #[inline(always)]
    move |source: ValueSource| -> Option<Value<'v>> {
        match source {
            ValueSource::Job(column) => Some(job_value(column)),
            ValueSource::Input(index) => match binding.locations[index] {
                InputLocation::StandIn(column) => Some(job_value(column)),
                _ => Some(Value::Text(binding.input_text(record, index))),
            },
            ValueSource::RecordName => id.map(Value::Text),
        }
    }
}

/// A row whose record is gone, and has left its `origin`. All its values are known.
pub fn origin_lookup<'v>(job_value: impl JobValues<'v>, origin: &'v RowOrigin) -> impl Lookup<'v> {
    move |source| {
        Some(match source {
            ValueSource::Job(column) => job_value(column),
            ValueSource::Input(index) => match &origin.inputs[index] {
                InputValue::Text(text) => Value::Text(text),
                InputValue::StandIn(column) => job_value(*column),
            },
            ValueSource::RecordName => origin.name(),
        })
    }
}

/// Whether no condition fails. One on a value that is not known yet is left for later.
#[inline(always)]
pub fn meets_conditions<'v>(query: &ResolvedQuery, row: impl Lookup<'v>) -> bool {
    for test in &query.conditions {
        if row(test.source).is_some_and(|value| !test.condition.holds(value)) {
            return false;
        }
    }
    true
}

/// Whether this is the first row with its `--unique` key, which is then remembered. Rows must come in input order.
#[inline]
pub fn passes_unique<'v>(query: &ResolvedQuery, seen: &mut SeenKeys, row: impl Lookup<'v>) -> bool {
    if !query.is_unique() {
        return true;
    }
    pack_key(&query.unique, row, &mut seen.scratch);
    let (_, is_new) = seen.keys.insert(&seen.scratch);
    is_new
}

/// Replaces `key` with the row's values for `sources`.
#[inline(always)]
pub fn pack_key<'v>(sources: &[ValueSource], row: impl Lookup<'v>, key: &mut Vec<u8>) {
    key.clear();
    for &source in sources {
        match (source, row(source).unwrap_or(Value::Empty)) {
            // A name is text in a key, since one input may have ids where another has ordinals.
            (ValueSource::RecordName, Value::Integer(ordinal)) => {
                keys::pack(Value::Text(itoa::Buffer::new().format(ordinal)), key)
            }
            (_, value) => keys::pack(value, key),
        }
    }
}
