//! A row of phrases, in which a space need not end one: `ice cream, "salt, pepper", tea`.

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
    /// The likeliest to be meant comes first.
    pub const ALL: [Self; 6] = [Self::Mark('\t'), Self::Bar, Self::Mark(';'), Self::Mark(','), Self::Gap, Self::Space];

    /// Where it first occurs, and its length.
    pub fn find(self, text: &str) -> Option<(usize, usize)> {
        let first = |(at, found): (usize, &str)| (at, found.len());
        match self {
            Self::Mark(mark) => text.match_indices(mark).next().map(first),
            Self::Bar => text.match_indices(BARS).next().map(first),
            Self::Gap => text.match_indices("  ").next().map(first),
            Self::Space => text.match_indices(' ').next().map(first),
        }
    }

    /// The phrases of a row, trimmed. One may be in quotes, as in CSV.
    pub fn split(self, row: &str) -> Vec<String> {
        let mut rest = row.trim_matches([' ', '\r', '\n']);
        if self == Self::Bar {
            rest = rest.strip_prefix(BARS).and_then(|inside| inside.strip_suffix(BARS)).unwrap_or(rest);
        }
        let mut phrases = Vec::new();
        loop {
            rest = rest.trim_start_matches(' ');
            let after_quotes = quoted_length(rest).unwrap_or(0);
            let next = self.find(&rest[after_quotes..]);
            let end = next.map_or(rest.len(), |(at, _)| after_quotes + at);
            phrases.push(match rest[..end].trim() {
                quoted if after_quotes > 0 && quoted.len() == after_quotes => {
                    quoted[1..after_quotes - 1].replace("\"\"", "\"").trim().to_owned()
                }
                plain => plain.to_owned(),
            });
            let Some((_, length)) = next else { return phrases };
            rest = &rest[end + length..];
        }
    }
}

/// The length of the text in quotes that `text` starts with.
fn quoted_length(text: &str) -> Option<usize> {
    let mut end = 0;
    while text[end..].starts_with('"') {
        end += text[end + 1..].find('"')? + 2;
    }
    (end > 0).then_some(end)
}
