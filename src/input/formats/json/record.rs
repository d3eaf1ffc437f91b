//! The fields of a JSON record: an object's members, a list's items, or the value as a whole.

use std::ops::Range;

use super::Fault;
use crate::input::formats::json;
use crate::input::layout::{Framing, Layout, Split};
use crate::input::record::{Fields, Form, Span};

/// Adds a span for each of the layout's columns, from the record at `extent` of `text`.
pub fn split(text: &str, mut extent: Range<usize>, layout: &Layout, fields: &mut Fields) -> Result<(), Fault> {
    let Fields { spans, unescaped, key, .. } = fields;
    let (first, mut columns) = (spans.len(), &layout.columns[..]);
    spans.resize(first + columns.len().max(1), Span::MISSING);
    let mut spans = &mut spans[first..];
    if matches!(layout.framing, Framing::JsonValues(within) if within.has_keys()) {
        let (name, value) = json::key_and_value(text.as_bytes(), extent.start).ok_or(Fault::Malformed)?;
        spans[0] = json::span_of(text, name, unescaped);
        (spans, columns, extent.start) = (&mut spans[1..], &columns[1..], value.min(extent.end));
    }
    let record = &text[extent.clone()];
    let mut span_of =
        |value: Range<usize>| json::span_of(text, extent.start + value.start..extent.start + value.end, unescaped);
    let (mut next, mut is_sound) = (0, true);
    match layout.split {
        Split::Whole if record.starts_with('"') && !json::is_one_string(record) => is_sound = false,
        Split::Whole => spans[0] = span_of(0..record.len()),
        Split::Items => json::items(record, |value| {
            is_sound &= spans.get_mut(next).map(|span| *span = span_of(value)).is_some();
            next += 1;
        })?,
        Split::Members => json::members(record, key, |key, value| {
            // Keys nearly always come in the order of the sample.
            let column = (columns.get(next).filter(|name| *name == key).map(|_| next))
                .or_else(|| columns.iter().position(|name| name == key))
                .or_else(|| columns.iter().position(|name| name.eq_ignore_ascii_case(key)));
            if let Some(column) = column {
                is_sound &= spans[column].form == Form::Missing;
                (spans[column], next) = (span_of(value), column + 1);
            }
        })?,
    }
    if is_sound { Ok(()) } else { Err(Fault::Malformed) }
}
