//! Finds where the parts of a JSON text end, one after another.

use std::ops::Range;

use super::skip::{Inside, skip_inside};
use crate::input::formats::lines::{is_line_end, line_end};
use crate::input::limits::DEPTH_LIMIT;
use crate::simd::{self, find_first_of};

/// Why a JSON text cannot be read.
#[derive(Debug, PartialEq, Eq)]
pub enum Fault {
    Malformed,
    /// It is nested deeper than [`DEPTH_LIMIT`].
    TooDeep,
}

/// The key of an object's member, and the place of its value.
pub struct MemberStart {
    /// The key with its quotes.
    pub key: Range<usize>,
    pub value_start: usize,
}

/// Whether a byte may be part of a number or of a bare word such as `true` or `NaN`.
#[inline]
pub fn is_bare(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'+' | b'.')
}

/// The first offset from `at` on that is not white space.
#[inline]
pub fn skip_space(bytes: &[u8], at: usize) -> usize {
    at + bytes[at..].iter().take_while(|byte| byte.is_ascii_whitespace()).count()
}

/// Skips what may stand between records: white space, commas, comments and Markdown fences.
pub fn skip_between(bytes: &[u8], mut at: usize) -> usize {
    loop {
        match bytes.get(at) {
            Some(b' ' | b'\t' | b'\n' | b'\r' | b',') => at += 1,
            Some(b'#' | b'/' | b'`') => at = line_end(bytes, at),
            _ => return at,
        }
    }
}

/// The offset after the string that opens at `open`. If the string is not closed on its line, the error is the end
/// of that line.
#[inline]
pub fn string_end(bytes: &[u8], open: usize) -> Result<usize, usize> {
    let mut at = open + 1;
    while let Some(found) = find_first_of(*b"\"\\\n\r", bytes, at) {
        match bytes[found] {
            b'"' => return Ok(found + 1),
            b'\\' if bytes.get(found + 1).is_some_and(|&next| !is_line_end(next)) => at = found + 2,
            b'\\' => at = found + 1,
            _ => return Err(found),
        }
    }
    Err(bytes.len())
}

/// The offset after the string that opens at `open`, or the end of its line if it is not closed.
fn string_or_line_end(bytes: &[u8], open: usize) -> usize {
    string_end(bytes, open).unwrap_or_else(|line_end| line_end)
}

/// Whether the string that `text` starts with is all of it.
pub fn is_one_string(text: &str) -> bool {
    string_end(text.as_bytes(), 0) == Ok(text.len())
}

/// The end of the value at `start`, or `None` if the bytes end first.
///
/// Only brackets and quotes are looked at, so that a malformed value is still one record.
pub fn value_end(bytes: &[u8], start: usize) -> Result<Option<usize>, Fault> {
    let Inside { offset: mut at, mut depth } = match bytes.get(start) {
        Some(b'[' | b'{') if simd::kernels_enabled() => skip_inside(bytes, start),
        _ => Inside { offset: start, depth: 0 },
    };
    while let Some(&byte) = bytes.get(at) {
        match byte {
            b'"' => {
                at = string_or_line_end(bytes, at);
                continue;
            }
            b'[' | b'{' if depth == DEPTH_LIMIT => return Err(Fault::TooDeep),
            b'[' | b'{' => depth += 1,
            // A string or a bare word runs up to the punctuation after it.
            b',' | b']' | b'}' | b'\n' | b'\r' if depth == 0 && at > start => return Ok(Some(at)),
            b']' | b'}' if depth <= 1 => return Ok(Some(at + 1)),
            b']' | b'}' => depth -= 1,
            _ => {}
        }
        at += 1;
    }
    Ok(None)
}

/// The end of the record at `start`, or `None` if the bytes end first. A record is a value, with a key before it if
/// `has_key`.
pub fn record_end(bytes: &[u8], start: usize, has_key: bool) -> Result<Option<usize>, Fault> {
    if !has_key || bytes[start] != b'"' {
        return value_end(bytes, start);
    }
    let after_key = skip_space(bytes, string_or_line_end(bytes, start));
    match bytes.get(after_key) {
        Some(b':') => value_end(bytes, skip_space(bytes, after_key + 1)),
        // A key with no value is a malformed record by itself.
        Some(_) => Ok(Some(after_key)),
        None => Ok(None),
    }
}

/// Reads the `"key":` at `start`.
#[inline]
pub fn member_start(bytes: &[u8], start: usize) -> Result<MemberStart, Fault> {
    if bytes.get(start) != Some(&b'"') {
        return Err(Fault::Malformed);
    }
    let key_end = string_end(bytes, start).map_err(|_| Fault::Malformed)?;
    let colon = skip_space(bytes, key_end);
    if bytes.get(colon) != Some(&b':') {
        return Err(Fault::Malformed);
    }
    Ok(MemberStart { key: start..key_end, value_start: skip_space(bytes, colon + 1) })
}
