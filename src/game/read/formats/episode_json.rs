//! Finds values in the JSON of a Kaggle episode. A value stays the text that it is written as, so nothing is built for
//! the megabytes of an episode that are not read.
//!
//! serde_json reads the keys and the lists. Two things are done by hand, because it refuses a whole document for
//! one fault:
//!
//! - An object is cut into its members by their brackets. The format is recognised from the first part of a long
//!   episode, and an episode that is cut short or damaged still gives its board and its players.
//! - Python writes `NaN` and `Infinity`, and people leave a comma after the last item. Such things are masked in a copy
//!   of the list.

use serde_json::value::RawValue;

use crate::input::formats::json::record_end;
use crate::input::{Datum, Syntax, Tree, line_end};

/// Where a value ends, going by its brackets alone.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ValueEnd {
    At(usize),
    /// The text ends first.
    CutShort,
    TooDeep,
}

impl ValueEnd {
    /// Finds the end of the value that `text` starts with.
    pub fn find(text: &[u8]) -> Self {
        let has_key = false;
        match record_end(text, 0, has_key) {
            Ok(Some(end)) => Self::At(end),
            Ok(None) => Self::CutShort,
            Err(_) => Self::TooDeep,
        }
    }

    /// The length of the value. One without an end takes the whole of `text`.
    pub fn length_in(self, text: &[u8]) -> usize {
        match self {
            Self::At(end) => end,
            Self::CutShort | Self::TooDeep => text.len(),
        }
    }
}

/// The members of an object, as far as they can be read.
pub struct JsonObject<'a> {
    members: Vec<(String, &'a str)>,
}

impl<'a> JsonObject<'a> {
    /// Any text that is not an object gives no members.
    pub fn parse(text: &'a str) -> Self {
        let mut members = Vec::new();
        let mut rest = text.strip_prefix('{').unwrap_or_default();
        while let Some((key, after_key)) = split_key(skip_separators(rest)) {
            let length = ValueEnd::find(after_key.as_bytes()).length_in(after_key.as_bytes());
            members.push((key, after_key[..length].trim_ascii_end()));
            rest = &after_key[length..];
        }
        Self { members }
    }

    /// The text of a member's value, which is empty if there is no such member.
    pub fn get(&self, key: &str) -> &'a str {
        self.members.iter().find(|(own_key, _)| own_key == key).map_or("", |(_, value)| value)
    }

    pub fn has(&self, key: &str) -> bool {
        !self.get(key).is_empty()
    }

    /// The member that is an object itself.
    pub fn object(&self, key: &str) -> Self {
        Self::parse(self.get(key))
    }
}

/// Skips the white space, commas and comment lines before a member.
fn skip_separators(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches([' ', '\t', '\n', '\r', ',']);
        if !text.starts_with(['#', '/', '`']) {
            return text;
        }
        text = &text[line_end(text.as_bytes(), 0)..];
    }
}

/// The key of the member that `text` starts with, and the text from its value on.
fn split_key(text: &str) -> Option<(String, &str)> {
    let mut strings = serde_json::Deserializer::from_str(text).into_iter::<String>();
    let key = strings.next()?.ok()?;
    let value = text[strings.byte_offset()..].trim_ascii_start().strip_prefix(':')?;
    Some((key, value.trim_ascii_start()))
}

/// The text of a string, or any other value as it is written.
pub fn unquote(value: &str) -> String {
    if !value.starts_with('"') {
        return value.to_owned();
    }
    // The parser for fields is used, because serde_json refuses a lone surrogate, which Python may write in a name.
    match Tree::default().parse(value, Syntax::MOVES) {
        (Datum::Text(text), true) => text.to_owned(),
        _ => value.to_owned(),
    }
}

/// The text of each item of a list. `None` if it is not a list, or is malformed.
pub fn list_items(list: &str) -> Option<Vec<&str>> {
    if let Some(items) = strict_list_items(list) {
        return Some(items);
    }
    // Masking moves nothing, so each item of the copy is at the same place in the original.
    let masked = mask_extensions(list);
    let original = |item: &str| {
        let start = item.as_ptr().addr() - masked.as_ptr().addr();
        &list[start..start + item.len()]
    };
    Some(strict_list_items(&masked)?.into_iter().map(original).collect())
}

fn strict_list_items(list: &str) -> Option<Vec<&str>> {
    let items: Vec<&RawValue> = serde_json::from_str(list).ok()?;
    Some(items.into_iter().map(RawValue::get).collect())
}

/// A copy of `text`, of the same length, with only its structure left. Every bare word becomes a number, every string
/// is blank, and a comma after the last item is a space. So `[NaN, "a",]` becomes `[111, " " ]`.
fn mask_extensions(text: &str) -> String {
    let mut masked = String::with_capacity(text.len());
    let mut is_in_string = false;
    let mut is_escaped = false;
    for (at, byte) in text.bytes().enumerate() {
        let is_quote = byte == b'"' && !is_escaped;
        is_escaped = is_in_string && byte == b'\\' && !is_escaped;
        is_in_string ^= is_quote;
        masked.push(match byte {
            b'"' if is_quote => '"',
            b'\n' | b'\r' => '\n',
            _ if is_in_string || byte.is_ascii_whitespace() => ' ',
            b',' if is_trailing_comma(text, at) => ' ',
            b'[' | b']' | b'{' | b'}' | b':' | b',' => char::from(byte),
            b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'-' | b'+' | b'.' => '1',
            // Anything else is damage, which serde_json must still refuse.
            _ => '?',
        });
    }
    masked
}

/// Whether the comma `at` stands between an item and a closing bracket.
fn is_trailing_comma(text: &str, at: usize) -> bool {
    text[at + 1..].trim_ascii_start().starts_with([']', '}']) && !text[..at].trim_ascii_end().ends_with(['[', '{'])
}
