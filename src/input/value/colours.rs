//! The colour codes that come along when a terminal's output is saved.

use std::borrow::Cow;

const ESCAPE: char = '\u{1B}';

/// `text` without codes such as `ESC[32m`. Any other escape stays.
#[inline]
pub fn without_colours(text: &str) -> Cow<'_, str> {
    if text.bytes().any(|byte| byte == ESCAPE as u8) { Cow::Owned(strip(text)) } else { Cow::Borrowed(text) }
}

#[cold]
fn strip(text: &str) -> String {
    let mut pieces = text.split(ESCAPE);
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let after_numbers =
            |code: &'_ str| code.trim_start_matches(|next: char| next.is_ascii_digit() || next == ';').len();
        let rest = piece.strip_prefix('[').map(|code| &code[code.len() - after_numbers(code)..]);
        // `K` clears to the line's end, and grep writes it after every colour.
        match rest.and_then(|rest| rest.strip_prefix(['m', 'K'])) {
            Some(rest) => plain.push_str(rest),
            None => plain.extend([ESCAPE.encode_utf8(&mut [0]), piece]),
        }
    }
    plain
}
