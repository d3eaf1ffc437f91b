//! The fields of a JSON record: an object's members, a list's items, or the value as a whole.

use std::ops::Range;

use super::checked::{for_each_item, for_each_member};
use super::scan::{Fault, is_one_string, member_start};
use super::strings::span_of;
use crate::input::layout::{Framing, JsonSplit, Layout};
use crate::input::record::{FieldForm, Fields, Span};

/// Adds a span to `fields` for each of the layout's columns, from the record at `extent` of `text`.
pub fn split(text: &str, extent: Range<usize>, layout: &Layout, fields: &mut Fields) -> Result<(), Fault> {
    let Fields { spans, unescaped, key, .. } = fields;
    let first_span = spans.len();
    spans.resize(first_span + layout.columns.len().max(1), Span::MISSING);
    find_values(text, extent, layout, key, &mut spans[first_span..], |value| span_of(text, value, unescaped))
}

/// Puts each value of the record at `extent` into its column of `spans`, which must all be missing at first.
/// `span_of` makes the span from the range of the value as it is written. `key` is scratch space.
#[inline]
pub fn find_values(
    text: &str,
    mut extent: Range<usize>,
    layout: &Layout,
    key: &mut String,
    mut spans: &mut [Span],
    mut span_of: impl FnMut(Range<usize>) -> Span,
) -> Result<(), Fault> {
    let mut columns = &layout.columns[..];
    // A record that stands under a key has that key as its first column.
    if matches!(layout.framing, Framing::JsonValues(container) if container.has_keys()) {
        let member = member_start(text.as_bytes(), extent.start)?;
        spans[0] = span_of(member.key);
        spans = &mut spans[1..];
        columns = &columns[1..];
        extent.start = member.value_start.min(extent.end);
    }

    let record = &text[extent.clone()];
    let mut span_in_record = |value: Range<usize>| span_of(extent.start + value.start..extent.start + value.end);
    let mut next_column = 0;
    let mut is_sound = true;
    match layout.split {
        JsonSplit::Whole if record.starts_with('"') && !is_one_string(record) => is_sound = false,
        JsonSplit::Whole => spans[0] = span_in_record(0..record.len()),
        JsonSplit::Items => for_each_item(record, |value| {
            match spans.get_mut(next_column) {
                Some(span) => *span = span_in_record(value),
                None => is_sound = false,
            }
            next_column += 1;
        })?,
        JsonSplit::Members => for_each_member(record, key, |key, value| {
            if let Some(column) = column_of(key, columns, next_column) {
                // A key may not be repeated.
                is_sound &= spans[column].form == FieldForm::Missing;
                spans[column] = span_in_record(value);
                next_column = column + 1;
            }
        })?,
    }
    if is_sound { Ok(()) } else { Err(Fault::Malformed) }
}

/// The column for a key. Keys nearly always come in the order of the sample, so `expected` is tried first.
#[inline(always)]
fn column_of(key: &str, columns: &[String], expected: usize) -> Option<usize> {
    if columns.get(expected).is_some_and(|name| name == key) {
        return Some(expected);
    }
    let exact = columns.iter().position(|name| name == key);
    exact.or_else(|| columns.iter().position(|name| name.eq_ignore_ascii_case(key)))
}
