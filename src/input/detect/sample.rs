//! The start of an input, on which layouts are tried.

use std::sync::Arc;

use crate::input::formats::hunspell::Affixes;
use crate::input::formats::json;
use crate::input::formats::lines::{count_lines, is_blank, is_comment, line_end, next_line};

pub struct Sample {
    pub text: String,
    /// Whether the sample is the whole input.
    pub is_complete: bool,
    pub(in crate::input) affixes: Option<Arc<Affixes>>,
    pub(in crate::input) table: Option<KnownTable>,
}

/// Text that was made from another format, and is known to be CSV under a header.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum KnownTable {
    Plain,
    /// Games with their own rules.
    Games,
}

impl Sample {
    pub fn new(text: String, is_complete: bool, affixes: Option<Arc<Affixes>>) -> Self {
        Self { text, is_complete, affixes, table: None }
    }

    /// Whether the input holds nothing but white space.
    pub fn is_empty(&self) -> bool {
        self.is_complete && self.text.trim_ascii().is_empty()
    }

    /// The offset and text of each line from `start` on. The last may be cut short by the sample's end.
    pub(super) fn all_lines(&self, mut start: usize) -> impl Iterator<Item = (usize, &str)> + Clone {
        std::iter::from_fn(move || {
            let (offset, end) = (start, line_end(self.text.as_bytes(), start));
            start = next_line(self.text.as_bytes(), end);
            (offset < self.text.len()).then(|| (offset, &self.text[offset..end]))
        })
    }

    /// The same without blank lines and comments.
    pub fn lines(&self, start: usize) -> impl Iterator<Item = (usize, &str)> + Clone {
        self.all_lines(start).filter(|(_, line)| !is_blank(line.as_bytes()) && !is_comment(line))
    }

    /// The start of the line after the one that holds `offset`.
    pub fn line_after(&self, offset: usize) -> usize {
        next_line(self.text.as_bytes(), line_end(self.text.as_bytes(), offset))
    }

    pub fn line_number(&self, offset: usize) -> u64 {
        1 + count_lines(&self.text[..offset])
    }

    /// Whether detection needs more of the input than this.
    pub fn is_too_short(&self) -> bool {
        if self.table.is_some() {
            return !self.is_complete && self.lines(0).nth(2).is_none();
        }
        let (bytes, mut lines) = (self.text.as_bytes(), self.lines(0));
        let Some((offset, first)) = lines.next().filter(|_| !self.is_complete) else { return !self.is_complete };
        let is_open = |start: usize| json::value_end(bytes, start) == Ok(None);
        let start = offset + first.len() - first.trim_ascii_start().len();
        match bytes[start] {
            // Only its end tells a long record from an object that holds the records.
            b'{' if is_open(start) => true,
            b'[' if is_open(start) => is_open(json::skip_between(bytes, start + 1)),
            _ => {
                // A grid of numbers has as many rows as columns, and the sample should hold a whole one.
                let is_numbers =
                    |line: &&str| line.bytes().all(|byte| byte.is_ascii_digit() || b" ,;\t".contains(&byte));
                let row = lines.nth(1).map(|(_, line)| line);
                row.is_none_or(|row| Some(row).filter(is_numbers).is_some_and(|row| row.len().pow(2) > bytes.len()))
            }
        }
    }
}
