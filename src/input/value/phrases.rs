//! Splits a row into phrases, which may hold spaces: `ice cream, "salt, pepper", tea`.

use std::ops::Range;

use crate::text::BARS;

/// What stands between the phrases of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Separator {
    Mark(char),
    /// The upright lines of a drawn table.
    Bar,
    /// Two spaces or more.
    Gap,
    Space,
}

impl Separator {
    /// Every separator. Where a row has several, the earlier is likelier to be meant.
    pub const ALL: [Self; 6] = [Self::Mark('\t'), Self::Bar, Self::Mark(';'), Self::Mark(','), Self::Gap, Self::Space];

    /// The offset and the length of its first occurrence in `text`.
    pub fn find(self, text: &str) -> Option<(usize, usize)> {
        let (offset, separator) = match self {
            Self::Mark(mark) => text.match_indices(mark).next(),
            Self::Bar => text.match_indices(BARS).next(),
            Self::Gap => text.match_indices("  ").next(),
            Self::Space => text.match_indices(' ').next(),
        }?;
        Some((offset, separator.len()))
    }

    pub fn occurs_more_than(self, times: usize, text: &str) -> bool {
        let after_next = |&offset: &usize| Some(self.find_from(text, offset)?.end);
        std::iter::successors(after_next(&0), after_next).nth(times).is_some()
    }

    /// The phrases of a row, trimmed. A phrase may be in quotes, as in CSV.
    pub fn split(self, row: &str) -> Vec<String> {
        let mut rest = row.trim_matches([' ', '\r', '\n']);
        if self == Self::Bar {
            // A drawn table may have a border on both sides.
            rest = rest.strip_prefix(BARS).and_then(|inside| inside.strip_suffix(BARS)).unwrap_or(rest);
        }
        let mut phrases = Vec::new();
        loop {
            rest = rest.trim_start_matches(' ');
            let quotes_end = quoted_length(rest).unwrap_or(0);
            let Some(separator) = self.find_from(rest, quotes_end) else {
                phrases.push(phrase_text(rest, quotes_end));
                return phrases;
            };
            phrases.push(phrase_text(&rest[..separator.start], quotes_end));
            rest = &rest[separator.end..];
        }
    }

    fn find_from(self, text: &str, from: usize) -> Option<Range<usize>> {
        let (offset, length) = self.find(&text[from..])?;
        Some(from + offset..from + offset + length)
    }
}

/// A phrase without the spaces round it. It loses its quotes too if all of it is in them, which end at `quotes_end`.
fn phrase_text(written: &str, quotes_end: usize) -> String {
    let written = written.trim();
    if quotes_end > 0 && written.len() == quotes_end {
        written[1..quotes_end - 1].replace("\"\"", "\"").trim().to_owned()
    } else {
        written.to_owned()
    }
}

/// The length of the text in quotes that `text` starts with, if it starts with any. A doubled quote does not end it.
fn quoted_length(text: &str) -> Option<usize> {
    let mut end = 0;
    while text[end..].starts_with('"') {
        end += text[end + 1..].find('"')? + 2;
    }
    (end > 0).then_some(end)
}
