//! Text for people: counts, lists and grids, and users' text made safe for a terminal.

use std::borrow::Cow;
use std::fmt::{Display, Write};

/// Enough to know a record by, and short enough to keep a message on one line.
const EXCERPT_CHARACTERS: usize = 60;

/// Whether a character would move the cursor, start an escape sequence or reorder a line.
pub fn is_unprintable(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// Escapes the characters that a terminal would obey.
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
    match text.char_indices().nth(EXCERPT_CHARACTERS) {
        Some((end, _)) => format!("'{}…'", &text[..end]),
        None => format!("'{text}'"),
    }
}

/// Text in the quotes of a POSIX shell.
pub fn shell_quoted(text: &str) -> String {
    format!("'{}'", text.replace('\'', "'\\''"))
}

/// Text as one word for a shell, in quotes only if it needs them.
pub fn shell_word(text: &str) -> String {
    let is_plain = text.chars().all(|character| character.is_alphanumeric() || ",._-".contains(character));
    if is_plain { text.to_owned() } else { shell_quoted(text) }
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
        if index > 0 {
            text.push_str(separator);
        }
        let _ = write!(text, "{item}");
    }
    text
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
    fn escapes_are_made_visible() {
        assert_eq!(printable("a\x1b[31m\n\u{202e}é"), "a\\u{1b}[31m\\n\\u{202e}é");
    }
}
