//! Visits the values of a record that is a list or an object, and checks its whole structure on the way.
//!
//! The values that come before a fault are still visited, so that a malformed record can be named by its id.

use std::ops::Range;

use fearless_simd::dispatch;

use super::entries::{Entries, Entry, Punctuation};
use super::scan::{Fault, is_bare, skip_space, string_end};
use super::strings::{span_of, unescape};
use super::validate::{MAX_KERNEL_DEPTH, container_end};
use crate::input::limits::DEPTH_LIMIT;
use crate::input::record::FieldForm;
use crate::simd;

/// Calls `visit` with the range of each item of the list that is `text`.
pub fn for_each_item(text: &str, mut visit: impl FnMut(Range<usize>)) -> Result<(), Fault> {
    if !text.starts_with('[') {
        return Err(Fault::Malformed);
    }
    let bytes = text.as_bytes();
    let mut entries = Entries::new(bytes, 0, Punctuation::Strict);
    while let Some(Entry { value_start, .. }) = entries.next_entry()? {
        let value_end = checked_value_end(bytes, value_start, 1)?;
        visit(value_start..value_end);
        entries.pass_value(value_end)?;
    }
    if entries.end() == text.len() { Ok(()) } else { Err(Fault::Malformed) }
}

/// Calls `visit` with the key and the range of the value of each member of the object that is `text`.
///
/// An inner object is not visited itself. Its members are, under keys such as `player.name`. `key` is scratch space.
pub fn for_each_member(text: &str, key: &mut String, mut visit: impl FnMut(&str, Range<usize>)) -> Result<(), Fault> {
    key.clear();
    let open = skip_space(text.as_bytes(), 0);
    if text.as_bytes().get(open) != Some(&b'{') {
        return Err(Fault::Malformed);
    }
    let end = visit_object(text, open, 0, key, &mut visit)?;
    // A line that was cut out of a list still has its comma.
    if matches!(text[end..].trim_ascii(), "" | ",") { Ok(()) } else { Err(Fault::Malformed) }
}

/// Calls `visit` with each member's key, its value as plain text, and whether that was written without quotes.
/// Returns false if the object is malformed.
pub fn for_each_text(text: &str, mut visit: impl FnMut(&str, &str, bool)) -> bool {
    let read = for_each_member(text, &mut String::new(), |key, value| {
        let mut unescaped = String::new();
        let span = span_of(text, value, &mut unescaped);
        let source = if span.form == FieldForm::Unescaped { &unescaped } else { text };
        visit(key, &source[span.range()], span.form == FieldForm::Bare);
    });
    read.is_ok()
}

/// Whether `bytes[value]` is exactly one well-formed value.
pub fn is_sound_value(bytes: &[u8], value: Range<usize>) -> bool {
    checked_value_end(bytes, value.start, 1) == Ok(value.end)
}

/// Visits the members of the object at `open`, and returns its end. It stands inside `depth` others, and `key` holds
/// the path to it.
fn visit_object(
    text: &str,
    open: usize,
    depth: usize,
    key: &mut String,
    visit: &mut impl FnMut(&str, Range<usize>),
) -> Result<usize, Fault> {
    if depth == DEPTH_LIMIT {
        return Err(Fault::TooDeep);
    }
    let bytes = text.as_bytes();
    let path_length = key.len();
    let mut entries = Entries::new(bytes, open, Punctuation::Strict);
    while let Some(entry) = entries.next_entry()? {
        if depth > 0 {
            key.push('.');
        }
        unescape(&text[entry.key.start + 1..entry.key.end - 1], key);
        let value_end = if bytes.get(entry.value_start) == Some(&b'{') {
            visit_object(text, entry.value_start, depth + 1, key, visit)?
        } else {
            let value_end = checked_value_end(bytes, entry.value_start, depth + 1)?;
            visit(key, entry.value_start..value_end);
            value_end
        };
        key.truncate(path_length);
        entries.pass_value(value_end)?;
    }
    Ok(entries.end())
}

/// Checks the value at `start`, which stands inside `depth` lists and objects, and returns its end.
#[inline(always)]
fn checked_value_end(bytes: &[u8], start: usize, depth: usize) -> Result<usize, Fault> {
    if matches!(bytes.get(start), Some(b'{' | b'['))
        && depth <= MAX_KERNEL_DEPTH
        && simd::kernels_enabled()
        && let Some(end) = dispatch!(simd::level(), simd => container_end(simd, bytes, start))
    {
        return Ok(end);
    }
    checked_by_entries(bytes, start, depth)
}

/// As `checked_value_end`, but a value at a time. It decides whatever the kernel does not accept.
#[inline(always)]
pub(super) fn checked_by_entries(bytes: &[u8], start: usize, depth: usize) -> Result<usize, Fault> {
    match bytes.get(start) {
        Some(b'{' | b'[') => checked_container_end(bytes, start, depth),
        Some(b'"') => string_end(bytes, start).map_err(|_| Fault::Malformed),
        Some(&byte) if is_bare(byte) => Ok(start + bytes[start..].iter().take_while(|&&byte| is_bare(byte)).count()),
        _ => Err(Fault::Malformed),
    }
}

/// Checks the list or object at `open`, and returns its end.
fn checked_container_end(bytes: &[u8], open: usize, depth: usize) -> Result<usize, Fault> {
    if depth == DEPTH_LIMIT {
        return Err(Fault::TooDeep);
    }
    let mut entries = Entries::new(bytes, open, Punctuation::Strict);
    while let Some(entry) = entries.next_entry()? {
        entries.pass_value(checked_by_entries(bytes, entry.value_start, depth + 1)?)?;
    }
    Ok(entries.end())
}
