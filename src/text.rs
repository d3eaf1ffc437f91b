//! Small facts about text that readers and writers share: what is a number, and what is safe to show.

use std::borrow::Cow;
use std::fmt::{Display, Write};

/// Reads a whole number as people and spreadsheets save one: `4`, `4.0`, `4.` or `1.5E+01`.
pub fn whole_number(text: &str) -> Option<u64> {
    if !text.as_bytes().first()?.is_ascii_digit() {
        return None;
    }
    if let Ok(number) = text.parse() {
        return Some(number);
    }
    // `1.000` is a thousand in much of Europe, so it is left unread rather than guessed.
    if let Some((whole, "" | "0" | "00")) = text.split_once(['.', ',']) {
        return whole.parse().ok();
    }
    if !text.contains(['e', 'E']) {
        return None;
    }
    let value: f64 = text.parse().ok()?;
    (value.fract() == 0.0 && value < 1e15).then_some(value as u64)
}

/// Reads a plain decimal number, with an optional sign and exponent. `inf` and `NaN` are words.
pub fn decimal(text: &str) -> Option<f64> {
    let numeric = |byte: u8| byte.is_ascii_digit() || matches!(byte, b'+' | b'-' | b'.' | b'e' | b'E');
    if text.bytes().all(numeric) { text.parse().ok() } else { None }
}

/// A table that is true for each of `bytes`.
pub const fn byte_set(bytes: &[u8]) -> [bool; 256] {
    let (mut set, mut index) = ([false; 256], 0);
    while index < bytes.len() {
        set[bytes[index] as usize] = true;
        index += 1;
    }
    set
}

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn is_one_of(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// What stands between the cells of a drawn grid.
pub const BARS: [char; 4] = ['|', '│', '┃', '║'];

/// Whether a cell is one of the usual ways to write "nothing here".
pub fn is_padding(cell: &str) -> bool {
    cell.bytes().all(|byte| matches!(byte, b'-' | b'?' | b'_' | b'.'))
        || is_one_of(cell, &["NA", "N/A", "NaN", "null", "None", "<NA>"])
}

/// Whether a character would move the cursor, start an escape sequence or reorder a line.
pub fn is_unprintable(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// Spells out the characters that a terminal would obey.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
        return Cow::Borrowed(text);
    }
    let mut shown = String::with_capacity(text.len() + 8);
    for character in text.chars() {
        if is_unprintable(character) {
            let _ = write!(shown, "{}", character.escape_default());
        } else {
            shown.push(character);
        }
    }
    Cow::Owned(shown)
}

/// The start of a user's text, in quotes, for a message.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("'{}…'", &text[..end]),
        None => format!("'{text}'"),
    }
}

/// A count with thousands separators.
pub fn grouped(count: impl Display) -> String {
    let digits = count.to_string();
    let mut text = String::with_capacity(digits.len() * 4 / 3);
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// `1 card`, `1,200 cards`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = grouped(count);
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

pub fn joined(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    let mut text = String::new();
    for (index, item) in items.into_iter().enumerate() {
        let _ = write!(text, "{}{item}", if index > 0 { separator } else { "" });
    }
    text
}

/// The most frequent item. Among equals, the one that comes first.
pub fn commonest<T: Clone + Eq + std::hash::Hash>(items: &[T]) -> Option<T> {
    let mut counts = hashbrown::HashMap::new();
    for item in items {
        *counts.entry(item).or_insert(0_usize) += 1;
    }
    items.iter().rev().max_by_key(|item| counts[item]).cloned()
}

/// Appends a number to a list that is separated by spaces.
#[inline]
pub fn push_number(list: &mut String, number: usize) {
    if !list.is_empty() {
        list.push(' ');
    }
    match number {
        0..=9 => list.push(char::from(b'0' + number as u8)),
        _ => list.push_str(itoa::Buffer::new().format(number)),
    }
}

/// The name in a caption above a drawing: `12` for `Card #12:`. `nouns` are the words that open one.
pub fn caption<'a>(line: &'a str, nouns: &[&str]) -> Option<&'a str> {
    let line = line.trim_matches([' ', '\t', ',', ';', '"']);
    let (noun, name) = line.split_at(line.find(|c: char| !c.is_alphabetic()).unwrap_or(line.len()));
    if is_one_of(noun, nouns) {
        return Some(name.trim_matches([' ', '\t', '#', ':', ',', ';', '.']));
    }
    line.strip_suffix(':').filter(|_| !noun.is_empty())
}

/// A grid in box-drawing characters. Each label must be `label_width` wide on the screen.
pub fn draw_grid(labels: &[String], columns: usize, label_width: usize) -> String {
    let rule = |left: &str, middle: &str, right: &str| {
        format!("{left}{}{right}\n", vec!["─".repeat(label_width + 2); columns].join(middle))
    };
    let rows: Vec<String> = labels.chunks(columns).map(|row| format!("│ {} │\n", row.join(" │ "))).collect();
    rule("┌", "┬", "┐") + &rows.join(&rule("├", "┼", "┤")) + &rule("└", "┴", "┘")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_numbers_as_spreadsheets_save_them() {
        for (text, number) in [("4", 4), ("04", 4), ("4.0", 4), ("4,00", 4), ("1.5E+01", 15)] {
            assert_eq!(whole_number(text), Some(number), "{text}");
        }
        for text in ["", "4.5", "-4", "1.000", "1e400", "4x", "NaN", "99999999999999999999"] {
            assert_eq!(whole_number(text), None, "{text}");
        }
    }

    #[test]
    fn escapes_are_spelt_out() {
        assert_eq!(printable("a\x1b[31m\n\u{202e}é"), "a\\u{1b}[31m\\n\\u{202e}é");
    }
}
