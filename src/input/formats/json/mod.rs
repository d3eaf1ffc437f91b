//! Just enough JSON to find records and their members without building a tree.
//!
//! Structure is checked. Like Python's writer and people's editors, it allows bare words such as
//! `NaN` and a comma after the last item.

pub mod record;
pub mod skip;

use std::ops::Range;

use super::lines::{is_line_end, line_end};
use crate::input::limits::DEPTH_LIMIT;
use crate::input::record::{Form, Span};

#[derive(Debug, PartialEq, Eq)]
pub enum Fault {
    Malformed,
    TooDeep,
}

pub fn is_bare(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'+' | b'.')
}

pub fn skip_space(bytes: &[u8], at: usize) -> usize {
    at + bytes[at..].iter().take_while(|byte| byte.is_ascii_whitespace()).count()
}

/// The index after the string that opens at `open`, or `Err` with where its line ends.
fn string_end(bytes: &[u8], open: usize) -> Result<usize, usize> {
    let mut at = open + 1;
    while let Some(&byte) = bytes.get(at) {
        match byte {
            b'"' => return Ok(at + 1),
            b'\n' | b'\r' => return Err(at),
            b'\\' if bytes.get(at + 1).is_some_and(|&next| !is_line_end(next)) => at += 2,
            _ => at += 1,
        }
    }
    Err(bytes.len())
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

/// The end of the value at `start`, by its brackets alone, so that a malformed one is still one record.
/// `None` if the bytes end first.
pub fn value_end(bytes: &[u8], start: usize) -> Result<Option<usize>, Fault> {
    let (mut at, mut depth) = (start, 0);
    while let Some(&byte) = bytes.get(at) {
        match byte {
            b'"' => {
                at = string_end(bytes, at).unwrap_or_else(|end| end);
                continue;
            }
            b'[' | b'{' if depth == DEPTH_LIMIT => return Err(Fault::TooDeep),
            b'[' | b'{' => depth += 1,
            b',' | b']' | b'}' | b'\n' | b'\r' if depth == 0 && at > start => return Ok(Some(at)),
            b']' | b'}' if depth <= 1 => return Ok(Some(at + 1)),
            b']' | b'}' => depth -= 1,
            _ => {}
        }
        at += 1;
    }
    Ok(None)
}

/// The same for a record, which may have a key before its value.
pub fn record_end(bytes: &[u8], start: usize, has_key: bool) -> Result<Option<usize>, Fault> {
    if !has_key || bytes[start] != b'"' {
        return value_end(bytes, start);
    }
    let after_key = skip_space(bytes, string_end(bytes, start).unwrap_or_else(|end| end));
    match bytes.get(after_key) {
        Some(b':') => value_end(bytes, skip_space(bytes, after_key + 1)),
        next => Ok(next.map(|_| after_key)),
    }
}

/// The key of the member at `start`, with its quotes, and where the member's value starts.
pub fn key_and_value(bytes: &[u8], start: usize) -> Option<(Range<usize>, usize)> {
    let end = string_end(bytes, start).ok().filter(|_| bytes.get(start) == Some(&b'"'))?;
    let colon = Some(skip_space(bytes, end)).filter(|&colon| bytes.get(colon) == Some(&b':'))?;
    Some((start..end, skip_space(bytes, colon + 1)))
}

pub fn is_one_string(text: &str) -> bool {
    string_end(text.as_bytes(), 0) == Ok(text.len())
}

/// Calls `visit` with the range of each item of a list.
pub fn items(text: &str, mut visit: impl FnMut(Range<usize>)) -> Result<(), Fault> {
    if !text.starts_with('[') {
        return Err(Fault::Malformed);
    }
    let mut walk = Walk { text, key: &mut String::new(), visit: &mut |_: &str, _| {} };
    let end = walk.items(0, b']', |walk, at| walk.value(at, 1, false).inspect(|&end| visit(at..end)))?;
    if end == text.len() { Ok(()) } else { Err(Fault::Malformed) }
}

/// Calls `visit` with each member's key and the range of its value. Members of inner objects have
/// keys like `player.name`.
pub fn members(text: &str, key: &mut String, mut visit: impl FnMut(&str, Range<usize>)) -> Result<(), Fault> {
    key.clear();
    let bytes = text.as_bytes();
    let start = skip_space(bytes, 0);
    if bytes.get(start) != Some(&b'{') {
        return Err(Fault::Malformed);
    }
    let end = Walk { text, key, visit: &mut visit }.value(start, 0, true)?;
    if matches!(text[end..].trim_ascii(), "" | ",") { Ok(()) } else { Err(Fault::Malformed) }
}

/// Calls `visit` with each member's key and text, and whether it is bare. False if the object is malformed.
pub fn json_members(text: &str, mut visit: impl FnMut(&str, &str, bool)) -> bool {
    let read = members(text, &mut String::new(), |key, value| {
        let mut unescaped = String::new();
        let span = span_of(text, value, &mut unescaped);
        let source = if span.form == Form::Unescaped { &unescaped } else { text };
        visit(key, &source[span.start as usize..span.end as usize], span.form == Form::Bare);
    });
    read.is_ok()
}

struct Walk<'a, V> {
    text: &'a str,
    key: &'a mut String,
    visit: &'a mut V,
}

impl<V: FnMut(&str, Range<usize>)> Walk<'_, V> {
    /// Checks one value and returns its end. Values inside an array are not `visible` as members.
    fn value(&mut self, start: usize, depth: usize, visible: bool) -> Result<usize, Fault> {
        let bytes = self.text.as_bytes();
        let end = match bytes.get(start) {
            Some(b'{' | b'[') if depth == DEPTH_LIMIT => return Err(Fault::TooDeep),
            Some(b'{') => return self.items(start, b'}', |walk, at| walk.member(at, depth + 1, visible)),
            Some(b'[') => self.items(start, b']', |walk, at| walk.value(at, depth + 1, false))?,
            Some(b'"') => string_end(bytes, start).map_err(|_| Fault::Malformed)?,
            Some(&byte) if is_bare(byte) => start + bytes[start..].iter().take_while(|&&byte| is_bare(byte)).count(),
            _ => return Err(Fault::Malformed),
        };
        if visible {
            (self.visit)(self.key, start..end);
        }
        Ok(end)
    }

    fn items(
        &mut self,
        open: usize,
        close: u8,
        mut item: impl FnMut(&mut Self, usize) -> Result<usize, Fault>,
    ) -> Result<usize, Fault> {
        let bytes = self.text.as_bytes();
        let mut at = skip_space(bytes, open + 1);
        while bytes.get(at) != Some(&close) {
            at = skip_space(bytes, item(self, at)?);
            match bytes.get(at) {
                Some(b',') => at = skip_space(bytes, at + 1),
                Some(&byte) if byte == close => {}
                _ => return Err(Fault::Malformed),
            }
        }
        Ok(at + 1)
    }

    fn member(&mut self, start: usize, depth: usize, visible: bool) -> Result<usize, Fault> {
        let (key, value) = key_and_value(self.text.as_bytes(), start).ok_or(Fault::Malformed)?;
        let parent = self.key.len();
        if depth > 1 {
            self.key.push('.');
        }
        if visible {
            unescape(&self.text[key.start + 1..key.end - 1], self.key);
        }
        let end = self.value(value, depth, visible);
        self.key.truncate(parent);
        end
    }
}

pub fn span_of(text: &str, value: Range<usize>, unescaped: &mut String) -> Span {
    let written = &text[value.clone()];
    if written == "null" {
        return Span::new(value.start, value.start, Form::Bare);
    }
    if !written.starts_with('"') {
        return Span::new(value.start, value.end, Form::Bare);
    }
    if !written.contains('\\') {
        return Span::new(value.start + 1, value.end - 1, Form::Quoted);
    }
    let first = unescaped.len();
    unescape(&written[1..written.len() - 1], unescaped);
    Span::new(first, unescaped.len(), Form::Unescaped)
}

/// Appends a string's text. An escape that JSON does not know is kept as written.
pub fn unescape(mut escaped: &str, text: &mut String) {
    let unit = |rest: &str| {
        let digits = rest.strip_prefix("\\u")?.get(..4).filter(|digits| !digits.starts_with('+'))?;
        u16::from_str_radix(digits, 16).ok()
    };
    while let Some(at) = escaped.bytes().position(|byte| byte == b'\\') {
        text.push_str(&escaped[..at]);
        escaped = &escaped[at..];
        let (character, length) = match (escaped.as_bytes().get(1), unit(escaped)) {
            (_, Some(first)) => match char::decode_utf16([first, unit(&escaped[6..]).unwrap_or(0)]).next() {
                Some(Ok(character)) => (character, 6 * character.len_utf16()),
                _ => (char::REPLACEMENT_CHARACTER, 6),
            },
            (Some(b'n'), _) => ('\n', 2),
            (Some(b't'), _) => ('\t', 2),
            (Some(b'r'), _) => ('\r', 2),
            (Some(b'b'), _) => ('\u{8}', 2),
            (Some(b'f'), _) => ('\u{C}', 2),
            (Some(&byte @ (b'"' | b'\'' | b'\\' | b'/')), _) => (char::from(byte), 2),
            _ => ('\\', 1),
        };
        text.push(character);
        escaped = &escaped[length..];
    }
    text.push_str(escaped);
}

#[cfg(test)]
mod tests;

/// The key of each member of the object at `open`, and where its value starts. Nothing if there is no object.
pub fn members_of(text: &str, open: usize) -> impl Iterator<Item = (String, usize)> {
    let bytes = text.as_bytes();
    let member = move |at: usize| key_and_value(bytes, skip_between(bytes, at));
    let first = (bytes.get(open) == Some(&b'{')).then(|| member(open + 1)).flatten();
    let members = std::iter::successors(first, move |&(_, value)| member(value_end(bytes, value).ok()??));
    members.map(|(key, value)| (unquote(&text[key]), value))
}

/// The text of a string, or any other value as it is written.
pub fn unquote(written: &str) -> String {
    let mut text = String::new();
    unescape(written.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(written), &mut text);
    text
}
