//! Parses what is not a list: bare words, strings, and the numbers of a numbered list.

use super::datum::NodeKind;
use super::parser::{Frame, NO_BREAK_SPACE, NO_BREAK_SPACE_START, Parser};
use crate::input::formats::json::unescape;
use crate::text::is_digits;

/// The words that mean "no value" inside brackets.
const NULLS: [&str; 5] = ["null", "None", "NULL", "nan", "NaN"];
/// Calls that only wrap a value, besides those with a module's name such as `np.int64(3)`.
const WRAPPERS: [&str; 5] = ["array", "tensor", "c", "list", "tuple"];

impl Parser<'_> {
    /// Goes past a move's number, such as the `2.` of `1. b2 a1 2. c3`, and says whether there was one.
    #[inline]
    pub(super) fn skip_move_number(&mut self, items_before: usize) -> bool {
        let rest = &self.text[self.at..];
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        if !self.syntax.is_move_list || digits == 0 || !rest[digits..].starts_with(". ") {
            return false;
        }
        if self.last_move_number.is_none() && (items_before > 0 || !starts_with_move(&rest[digits + 1..])) {
            return false;
        }
        let number = rest[..digits].parse().unwrap_or(usize::MAX);
        // The numbers count either rounds or single moves. If one is left out, then so are some moves.
        self.is_broken |= match self.last_move_number {
            None => number > 1,
            Some(last) => number != last + 1 && number != items_before + 1,
        };
        self.last_move_number = Some(number);
        self.at += digits + 1;
        true
    }

    /// Parses a word without quotes, or the call that it names. The white space before it starts at `space_start`.
    #[inline]
    pub(super) fn bare_word(&mut self, space_start: usize, frame: Frame, depth: usize) -> u32 {
        let bytes = self.text.as_bytes();
        let word_start = self.at;
        self.at += 1;
        while let Some(&byte) = bytes.get(self.at) {
            if self.syntax.word_ends[usize::from(byte)] && self.ends_word_here(byte, frame) {
                break;
            }
            self.at += 1;
        }
        let word = self.text[word_start..self.at].trim_ascii_end();
        if bytes.get(self.at) == Some(&b'(') && self.is_call(word) {
            return self.brackets(Some(b'='), depth);
        }
        // The spaces of ` XO` are empty cells, but those that indent a new line are not.
        let keeps_spaces = !self.syntax.spaces_separate
            && frame.key_sign.is_none()
            && !self.text[space_start..word_start].contains(['\n', '\t']);
        let kind = if frame.is_in_brackets() && NULLS.contains(&word) { NodeKind::Null } else { NodeKind::Bare };
        self.add_node(kind, if keeps_spaces { space_start } else { word_start }, self.at)
    }

    /// Whether `byte`, which may end a word, does so at the current place.
    #[inline]
    fn ends_word_here(&self, byte: u8, frame: Frame) -> bool {
        let bytes = self.text.as_bytes();
        match byte {
            b'-' => bytes[self.at - 1].is_ascii_digit(),
            b':' | b'=' => self.syntax.marks[usize::from(byte)] || frame.key_sign == Some(byte),
            NO_BREAK_SPACE_START => bytes[self.at..].starts_with(NO_BREAK_SPACE),
            _ => true,
        }
    }

    /// Whether the word before a parenthesis names a type, as in `array([1])` or `Move(row=0, col=1)`.
    fn is_call(&self, word: &str) -> bool {
        let arguments = &self.text[self.at + 1..];
        let starts_with_key =
            arguments.trim_start_matches(|next: char| next.is_alphanumeric() || next == '_').starts_with('=');
        word.starts_with(char::is_alphabetic) && (word.contains('.') || WRAPPERS.contains(&word) || starts_with_key)
    }

    /// Parses the string that `quote` opens at the current place.
    pub(super) fn string(&mut self, quote: u8) -> u32 {
        let start = self.at + 1;
        let mut end = start;
        let mut has_escapes = false;
        while let Some(byte) = self.byte(end)
            && byte != quote
        {
            has_escapes |= byte == b'\\';
            end += if byte == b'\\' { 2 } else { 1 };
        }
        if end >= self.text.len() {
            self.is_broken = true;
            self.at = self.text.len();
            return self.add_node(NodeKind::Text, start, self.at);
        }
        self.at = end + 1;
        if !has_escapes {
            return self.add_node(NodeKind::Text, start, end);
        }
        let unescaped_start = self.tree.text.len();
        unescape(&self.text[start..end], &mut self.tree.text);
        self.add_node(NodeKind::Text, unescaped_start, self.tree.text.len())
    }
}

/// Whether the text after a `1.` starts with a move, and not with more of NumPy's floats, as in `[1. 4. nan]`.
fn starts_with_move(text: &str) -> bool {
    let word = text.trim_start().split([' ', ']', ',', '\r', '\n']).next().unwrap_or_default();
    let is_float = word.strip_suffix('.').is_some_and(|whole| is_digits(whole.trim_start_matches('-')));
    !word.is_empty() && !is_float && !NULLS.contains(&word)
}
