//! The start of an input, on which layouts are tried.

use std::sync::Arc;

use crate::input::formats::hunspell::Affixes;
use crate::input::formats::json;
use crate::input::formats::lines::{count_lines, is_blank, is_comment, line_end, next_line};
use crate::input::layout::{FolderColumns, SubjectFormat};

/// The decoded text at the start of an input.
pub struct Sample {
    pub text: String,
    /// Whether the sample is the whole input.
    pub is_complete: bool,
    /// The `.aff` file that lies beside a Hunspell dictionary.
    pub(in crate::input) affixes: Option<Arc<Affixes>>,
    pub(in crate::input) format: Option<KnownFormat>,
    pub(in crate::input) folder_columns: FolderColumns,
}

/// A format that was recognised when its input was opened, and that has only one layout.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum KnownFormat {
    /// It has been converted to CSV under a header.
    Arff,
    /// It has been converted likewise.
    Parquet,
    Subject(&'static dyn SubjectFormat),
}

impl KnownFormat {
    /// What messages call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Arff => "ARFF",
            Self::Parquet => "Parquet",
            Self::Subject(format) => format.name(),
        }
    }
}

/// A sample, and the place in it where detection starts.
#[derive(Clone, Copy)]
pub struct SampledInput<'a> {
    pub sample: &'a Sample,
    /// The record kind's own text above the records, such as the calls above a deck.
    pub preamble: &'a str,
    /// The offset after the lines of `--skip-lines` and the preamble.
    pub start: usize,
}

impl Sample {
    pub fn new(text: String, is_complete: bool, affixes: Option<Arc<Affixes>>) -> Self {
        Self { text, is_complete, affixes, format: None, folder_columns: FolderColumns::default() }
    }

    /// Whether the input holds nothing but white space.
    pub fn is_empty(&self) -> bool {
        self.is_complete && self.text.trim_ascii().is_empty()
    }

    /// The offset and text of each line from `start` on. The last may be cut short by the sample's end.
    pub(super) fn all_lines(&self, start: usize) -> impl Iterator<Item = (usize, &str)> + Clone {
        let bytes = self.text.as_bytes();
        let mut next_start = start;
        std::iter::from_fn(move || {
            let offset = next_start;
            let end = line_end(bytes, offset);
            next_start = next_line(bytes, end);
            (offset < bytes.len()).then(|| (offset, &self.text[offset..end]))
        })
    }

    /// The offset and text of each line from `start` on that is neither blank nor a comment.
    pub fn lines(&self, start: usize) -> impl Iterator<Item = (usize, &str)> + Clone {
        self.all_lines(start).filter(|(_, line)| !is_blank(line.as_bytes()) && !is_comment(line))
    }

    /// The offset of the first character from `start` on that is neither white space nor part of a comment.
    pub(super) fn content_start(&self, start: usize) -> Option<usize> {
        let (offset, line) = self.lines(start).next()?;
        Some(offset + line.len() - line.trim_ascii_start().len())
    }

    /// The start of the line after the one that holds `offset`.
    pub fn line_after(&self, offset: usize) -> usize {
        next_line(self.text.as_bytes(), line_end(self.text.as_bytes(), offset))
    }

    /// The number, from 1, of the line that holds `offset`.
    pub fn line_number(&self, offset: usize) -> u64 {
        1 + count_lines(&self.text[..offset])
    }

    /// Whether detection needs more of the input than this.
    pub fn is_too_short(&self) -> bool {
        if self.is_complete {
            return false;
        }
        // Only the start of a third line shows that a header and one record are whole.
        let third_line = || self.lines(0).nth(2).map(|(_, line)| line);
        match self.format {
            Some(KnownFormat::Subject(format)) => return format.whole_length(self.text.as_bytes()) == 0,
            Some(KnownFormat::Arff | KnownFormat::Parquet) => return third_line().is_none(),
            None => {}
        }
        let Some(start) = self.content_start(0) else { return true };
        let bytes = self.text.as_bytes();
        let is_unfinished = |start: usize| json::value_end(bytes, start) == Ok(None);
        match bytes.get(start) {
            // Only its end tells a long record from an object that holds the records.
            Some(b'{') if is_unfinished(start) => true,
            // A list needs only its first item.
            Some(b'[') if is_unfinished(start) => is_unfinished(json::skip_between(bytes, start + 1)),
            _ => third_line().is_none_or(|row| self.may_cut_a_grid_short(row)),
        }
    }

    /// A grid of numbers has as many rows as columns, and the sample should hold a whole one.
    fn may_cut_a_grid_short(&self, row: &str) -> bool {
        let is_numbers = row.bytes().all(|byte| byte.is_ascii_digit() || b" ,;\t".contains(&byte));
        is_numbers && row.len().pow(2) > self.text.len()
    }
}
