//! Removes the colour codes that come along when a terminal's output is saved.

use std::borrow::Cow;

const ESCAPE: char = '\u{1B}';

/// `text` without codes such as `ESC[32m`. Any other escape stays.
#[inline]
pub fn without_colours(text: &str) -> Cow<'_, str> {
    if has_colours(text) { Cow::Owned(strip_colours(text)) } else { Cow::Borrowed(text) }
}

/// Whether `text` may have such a code.
#[inline]
pub fn has_colours(text: &str) -> bool {
    // A fold has no branch for each byte, so it compiles to vector compares.
    text.bytes().fold(false, |any, byte| any | (byte == ESCAPE as u8))
}

#[cold]
fn strip_colours(text: &str) -> String {
    let mut pieces = text.split(ESCAPE);
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match after_colour_code(piece) {
            Some(rest) => plain.push_str(rest),
            None => {
                plain.push(ESCAPE);
                plain.push_str(piece);
            }
        }
    }
    plain
}

/// The text after the `[1;32m` that `text` starts with, if it starts with such a code.
fn after_colour_code(text: &str) -> Option<&str> {
    let after_numbers = text.strip_prefix('[')?.trim_start_matches(|next: char| next.is_ascii_digit() || next == ';');
    // `K` clears to the line's end, and grep writes it after every colour.
    after_numbers.strip_prefix(['m', 'K'])
}
