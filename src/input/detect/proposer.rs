//! What the proposals for one sample are made from.

use super::sample::Sample;
use super::vocabulary::Vocabulary;
use crate::input::options::ReadOptions;
use crate::text::decimal;

/// A title has no more lines than this.
pub const MAX_TITLE_LINES: usize = 20;

pub struct Proposer<'a> {
    pub sample: &'a Sample,
    /// The offset after the lines of `--skip-lines` and the subject's own preamble.
    pub start: usize,
    pub options: &'a ReadOptions,
    pub vocabulary: &'a Vocabulary<'a>,
    pub is_subjects: &'a (dyn Fn(&str) -> bool + Sync),
}

impl Proposer<'_> {
    pub fn is_data(&self, text: &str) -> bool {
        !text.is_empty() && (decimal(text).is_some() || (text.len() < 10_000 && (self.is_subjects)(text)))
    }

    pub fn names_data(&self, cell: &str) -> bool {
        self.vocabulary.names_data(cell) || self.options.id.iter().any(|id| id.trim() == cell && decimal(id).is_none())
    }

    /// Whether a line above the records may be their title.
    pub fn may_be_title(&self, line: &str) -> bool {
        let is_underline = line.len() > 3
            && ["=", "-", "*"].iter().any(|stroke| line.trim().trim_matches(|mark| stroke.contains(mark)).is_empty());
        let may_skip = self.options.header != Some(false) && self.options.skip_lines.is_none();
        may_skip
            && line.len() < 1000
            && !line.starts_with('{')
            && (has_words(line) || is_underline)
            && !self.is_data(line)
    }
}

/// Whether there is a run of letters with three different ones, which `XOX` and `h8` are not.
pub fn has_words(text: &str) -> bool {
    text.split(|character: char| !character.is_alphabetic()).any(|run| {
        let mut letters = run.chars().map(|letter| letter.to_ascii_lowercase());
        let first = letters.next();
        let second = letters.find(|&letter| Some(letter) != first);
        letters.any(|letter| Some(letter) != first && Some(letter) != second)
    })
}
