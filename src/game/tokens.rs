//! Splits a move list into words, and notes the punctuation between them. Which punctuation a log
//! uses does not matter; whether it groups the words in twos does.

use crate::text::{byte_set, is_digits, is_one_of, is_padding, whole_number};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Word {
    /// Negative and huge numbers are `u16::MAX`, which is off every board.
    Number(u16),
    Padding,
    Other,
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub word: Word,
    pub start: usize,
    pub end: usize,
    /// The mark between the previous word and this one, or a space.
    pub separator: u8,
    pub after_bracket: bool,
    pub depth: u8,
}

const MARKS: &[u8] = b",;|/:>";

static ENDS_WORD: [bool; 256] = byte_set(b" \t\r\n\"'[](){},;|/:>\xC2");

/// Fills `tokens`, without padding at the end. False if the brackets do not match.
pub fn split(text: &str, tokens: &mut Vec<Token>) -> bool {
    tokens.clear();
    let bytes = text.as_bytes();
    // The open brackets, a byte each, the innermost lowest.
    let (mut open, mut at) = (0_u64, 0);
    let fresh = Token { word: Word::Padding, start: 0, end: 0, separator: b' ', after_bracket: false, depth: 0 };
    let mut next = fresh;
    // The number of words before the quote that is open.
    let mut quoted_from = None;
    let balanced = loop {
        let Some(&byte) = bytes.get(at) else { break open == 0 };
        let start = at;
        at += 1;
        match byte {
            b' ' | b'\t' | b'\r' | b'\n' => {}
            // Quotes round several words group them as brackets do: `["0,0", "1,1"]`.
            b'"' | b'\'' => match quoted_from.take() {
                Some(first) => next.after_bracket |= tokens.len() - first > 1,
                None => quoted_from = Some(tokens.len()),
            },
            0xC2 if bytes.get(at) == Some(&0xA0) => at += 1,
            b'[' | b'(' | b'{' if open >> 56 == 0 => (open, next.after_bracket) = (open << 8 | u64::from(byte), true),
            b']' | b')' | b'}' if matches!([open as u8, byte], [b'[', b']'] | [b'(', b')'] | [b'{', b'}']) => {
                (open, next.after_bracket) = (open >> 8, true);
            }
            b'[' | b'(' | b'{' | b']' | b')' | b'}' => break false,
            b'-' if bytes.get(at) == Some(&b'>') => {}
            b'-' if is_dash_between_words(bytes, start) && next.separator == b' ' && !tokens.is_empty() => {
                next.separator = byte
            }
            _ if MARKS.contains(&byte) => {
                // Two marks in a row have an empty word between them.
                if next.separator != b' ' || tokens.is_empty() {
                    tokens.push(Token { start, end: start, ..next });
                }
                next.separator = byte;
            }
            _ => {
                while bytes.get(at).is_some_and(|&byte| !ENDS_WORD[usize::from(byte)]) && !is_joining_dash(bytes, at) {
                    at += 1;
                }
                let word = &text[start..at];
                // `12.` numbers the moves, as in chess.
                if !(word.strip_suffix('.').is_some_and(is_digits) && bytes.get(at) == Some(&b' ')) {
                    let depth = (64 - open.leading_zeros()).div_ceil(8) as u8;
                    tokens.push(Token { word: classify(word), start, end: at, depth, ..next });
                    next = fresh;
                }
            }
        }
    };
    while tokens.last().is_some_and(|token| token.word == Word::Padding) {
        tokens.pop();
    }
    balanced
}

/// The dash of `0-2` or `5->1`, as opposed to a minus sign or padding.
fn is_joining_dash(bytes: &[u8], at: usize) -> bool {
    bytes[at] == b'-' && at > 0 && bytes[at - 1].is_ascii_digit()
}

fn is_dash_between_words(bytes: &[u8], at: usize) -> bool {
    is_joining_dash(bytes, at) || (at > 0 && matches!(bytes[at - 1], b']' | b')')) || bytes.get(at + 1) == Some(&b' ')
}

#[inline]
fn classify(word: &str) -> Word {
    if let [digit @ b'0'..=b'9'] = word.as_bytes() {
        return Word::Number(u16::from(digit - b'0'));
    }
    match whole_number(word) {
        Some(number) => Word::Number(u16::try_from(number).unwrap_or(u16::MAX)),
        None if is_digits(word) || word.strip_prefix('-').and_then(whole_number).is_some() => Word::Number(u16::MAX),
        None if is_padding(word) => Word::Padding,
        None => Word::Other,
    }
}

/// Rewrites moves that are objects, such as `[{"row": 0, "col": 2}]`, as a plain list.
pub fn flatten_objects(text: &str, flat: &mut String) {
    flat.clear();
    for object in text.split('{').skip(1) {
        let value = |keys: &[&str]| {
            let members = object.split_once('}')?.0.split(',').filter_map(|member| member.split_once(':'));
            members
                .map(|(key, value)| (key.trim().trim_matches(['"', '\'']), value.trim()))
                .find(|(key, _)| is_one_of(key, keys))
                .map(|(_, value)| value)
        };
        let (row, column) = (value(&["row", "r"]), value(&["col", "column", "c"]));
        match (row, column, value(&["cell", "position", "pos", "square", "move", "index"])) {
            (Some(row), Some(column), _) => flat.extend(["[", row, ",", column, "] "]),
            (_, _, Some(only)) | (None, Some(only), _) => flat.extend([only, ","]),
            _ => flat.push_str("unknown,"),
        }
    }
}
