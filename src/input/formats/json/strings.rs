//! The text of a JSON value, without its quotes and escapes.

use std::ops::Range;

use crate::input::record::{FieldForm, Span};
use crate::simd::find_first_of;

/// The length of an escape such as `\u00E9`.
const UNICODE_ESCAPE_LENGTH: usize = 6;

/// Where the text of the value at `value` is. `null` is empty, and a string with escapes is appended to `unescaped`.
pub fn span_of(text: &str, value: Range<usize>, unescaped: &mut String) -> Span {
    let span = written_span(text, value);
    if span.form != FieldForm::Unescaped {
        return span;
    }
    let start = unescaped.len();
    unescape(&text[span.range()], unescaped);
    Span::new(start, unescaped.len(), FieldForm::Unescaped)
}

/// As [`span_of`], except that a span of the form `Unescaped` still covers the string's inside in `text`.
#[inline]
pub fn written_span(text: &str, value: Range<usize>) -> Span {
    match &text.as_bytes()[value.clone()] {
        b"null" => Span::new(value.start, value.start, FieldForm::Bare),
        [b'"', inside @ .., _] => {
            let form = if inside.contains(&b'\\') { FieldForm::Unescaped } else { FieldForm::Quoted };
            Span::new(value.start + 1, value.end - 1, form)
        }
        _ => Span::new(value.start, value.end, FieldForm::Bare),
    }
}

/// The text of a string, or any other value as it is written.
pub fn unquote(written: &str) -> String {
    let inside = written.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let mut text = String::new();
    unescape(inside.unwrap_or(written), &mut text);
    text
}

/// Appends the inside of a string to `text`, with its escapes undone.
pub fn unescape(mut escaped: &str, text: &mut String) {
    while let Some(backslash) = find_first_of([b'\\'], escaped.as_bytes(), 0) {
        text.push_str(&escaped[..backslash]);
        let (character, length) = read_escape(&escaped[backslash..]);
        text.push(character);
        escaped = &escaped[backslash + length..];
    }
    text.push_str(escaped);
}

/// The character for the escape that `text` starts with, and the escape's length. An unknown escape stays as written.
#[inline]
fn read_escape(text: &str) -> (char, usize) {
    if let Some(first_unit) = utf16_unit(text) {
        // A character such as an emoji is written as two escapes.
        let second_unit = utf16_unit(&text[UNICODE_ESCAPE_LENGTH..]).unwrap_or(0);
        return match char::decode_utf16([first_unit, second_unit]).next() {
            Some(Ok(character)) => (character, UNICODE_ESCAPE_LENGTH * character.len_utf16()),
            _ => (char::REPLACEMENT_CHARACTER, UNICODE_ESCAPE_LENGTH),
        };
    }
    match text.as_bytes().get(1) {
        Some(b'n') => ('\n', 2),
        Some(b't') => ('\t', 2),
        Some(b'r') => ('\r', 2),
        Some(b'b') => ('\u{8}', 2),
        Some(b'f') => ('\u{C}', 2),
        Some(&byte @ (b'"' | b'\'' | b'\\' | b'/')) => (char::from(byte), 2),
        _ => ('\\', 1),
    }
}

/// The number in the `\uXXXX` that `text` starts with.
#[inline]
fn utf16_unit(text: &str) -> Option<u16> {
    let digits = text.strip_prefix("\\u")?.get(..4)?;
    // `from_str_radix` would accept a sign.
    if digits.starts_with('+') {
        return None;
    }
    u16::from_str_radix(digits, 16).ok()
}
