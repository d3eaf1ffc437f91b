//! What all the proposals for one sample share: telling data from names and from titles.

use crate::input::detect::context::DetectionContext;
use crate::input::detect::dyn_record_kind::DynRecordKind;
use crate::input::detect::sample::{Sample, SampledInput};
use crate::input::detect::vocabulary::Vocabulary;
use crate::input::options::ReadOptions;
use crate::text::decimal;

/// A title has no more lines than this.
pub const MAX_TITLE_LINES: usize = 20;
/// A line of a title is shorter than this, in bytes.
const TITLE_LINE_LIMIT: usize = 1000;
/// The record kind is asked only about text that is shorter than this, in bytes. Longer text is not its data.
const DATA_TEST_LIMIT: usize = 10_000;
/// The underline of a title is at least this long, so `---` is none.
const MIN_UNDERLINE_LENGTH: usize = 4;
/// In a word list every line may be a title, and each start that is tried takes time. So only this many of the first
/// starts are tried, and the last.
const EARLY_STARTS_TRIED: usize = 3;

/// The delimiters that a name or a phrase does not hold, unlike a space.
pub const PUNCTUATION_DELIMITERS: [char; 4] = [',', ';', '\t', '|'];

/// Proposes layouts for one sample. Each kind of layout adds its methods in a file of its own.
#[derive(Clone, Copy)]
pub struct Proposer<'a> {
    pub sample: &'a Sample,
    /// The offset after the lines of `--skip-lines` and the record kind's preamble.
    pub start: usize,
    pub options: &'a ReadOptions,
    pub vocabulary: &'a Vocabulary<'a>,
    record_kind: &'a dyn DynRecordKind,
}

impl<'a> Proposer<'a> {
    pub fn new(context: &'a DetectionContext, input: SampledInput<'a>) -> Self {
        Self {
            sample: input.sample,
            start: input.start,
            options: context.options,
            vocabulary: &context.vocabulary,
            record_kind: context.record_kind,
        }
    }

    /// Whether a cell or a line is a number, or the record kind's data.
    pub fn is_data(&self, text: &str) -> bool {
        !text.is_empty()
            && (decimal(text).is_some() || (text.len() < DATA_TEST_LIMIT && self.record_kind.is_data(text)))
    }

    /// Whether a cell names a column that holds the data, or one that `--id` names.
    pub fn names_data(&self, cell: &str) -> bool {
        self.vocabulary.names_data(cell) || self.options.id.iter().any(|id| id.trim() == cell && decimal(id).is_none())
    }

    /// Whether a line above the records may be part of their title.
    pub fn may_be_title(&self, line: &str) -> bool {
        let flags_allow_title = self.options.header != Some(false) && self.options.skip_lines.is_none();
        flags_allow_title
            && line.len() < TITLE_LINE_LIMIT
            && !line.starts_with('{')
            && (has_words(line) || is_underline(line))
            && !self.is_data(line)
    }

    /// The offsets at which the records may start: at once, or after a title of one line, of two, and so on.
    pub fn possible_starts(&self) -> Vec<usize> {
        let mut starts = vec![self.start];
        let mut lines = self.sample.lines(self.start).peekable();
        while starts.len() <= MAX_TITLE_LINES
            && let Some((offset, line)) = lines.next()
            && self.may_be_title(line)
            && lines.peek().is_some()
        {
            starts.push(self.sample.line_after(offset));
        }
        let last = starts.len() - 1;
        if last > EARLY_STARTS_TRIED {
            starts.drain(EARLY_STARTS_TRIED..last);
        }
        starts
    }

    /// If the first line is Excel's `sep=;`, this starts after that line and returns the delimiter that it names.
    pub fn pass_sep_line(&mut self) -> Option<u8> {
        let (offset, line) = self.sample.lines(self.start).next()?;
        let delimiter = line.trim_matches('"').strip_prefix("sep=")?.bytes().next()?;
        if !delimiter.is_ascii() || delimiter == b'"' {
            return None;
        }
        self.start = self.sample.line_after(offset);
        Some(delimiter)
    }
}

/// Whether a line is like `=====`.
fn is_underline(line: &str) -> bool {
    line.len() >= MIN_UNDERLINE_LENGTH
        && ['=', '-', '*'].iter().any(|&stroke| line.trim().chars().all(|mark| mark == stroke))
}

/// Whether the text has a word, which here is a run of at least three different letters. `XOX` and `h8` are not words.
pub fn has_words(text: &str) -> bool {
    text.split(|character: char| !character.is_alphabetic()).any(|run| {
        let mut letters = run.chars().map(|letter| letter.to_ascii_lowercase());
        let first = letters.next();
        let second = letters.find(|&letter| Some(letter) != first);
        letters.any(|letter| Some(letter) != first && Some(letter) != second)
    })
}
