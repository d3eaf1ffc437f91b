//! Hunspell dictionaries: a count, and then `word/FLAGS` a line. The `.aff` file beside one names its
//! encoding, and the flag of the spellings that are listed only to be refused.

use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, WINDOWS_1252};

use crate::input::limits::RECORD_LIMIT;
use crate::input::options::encoding_named;
use crate::input::record::{Fields, Form, Span};
use crate::text::is_digits;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Affixes {
    pub encoding: Option<&'static Encoding>,
    forbidden: Option<String>,
    /// How flags are written: `long`, `num`, or else a character each.
    flag_kind: String,
    /// With these, an entry has the number of its set of flags, from 1.
    aliases: Vec<String>,
}

/// The `.aff` file that belongs to a dictionary.
pub fn affix_file(dictionary: &Path) -> Option<PathBuf> {
    let is_dictionary = dictionary.extension().is_some_and(|ending| ending == "dic");
    Some(dictionary.with_extension("aff")).filter(|path| is_dictionary && path.is_file())
}

impl Affixes {
    pub fn read(path: &Path) -> std::io::Result<Self> {
        let mut bytes = Vec::new();
        std::fs::File::open(path)?.take(4 * RECORD_LIMIT as u64).read_to_end(&mut bytes)?;
        // Flags are in the file's own encoding, which only a first reading tells.
        let encoding = Self::parse(&WINDOWS_1252.decode(&bytes).0).encoding;
        Ok(Self::parse(&encoding.unwrap_or(WINDOWS_1252).decode(&bytes).0))
    }

    fn parse(text: &str) -> Self {
        let mut affixes = Self::default();
        for mut words in text.lines().map(str::split_ascii_whitespace) {
            match (words.next(), words.next()) {
                (Some("SET"), Some(name)) => {
                    affixes.encoding = encoding_named(name.trim_start_matches("microsoft-")).ok()
                }
                (Some("FORBIDDENWORD"), Some(flag)) => affixes.forbidden = Some(flag.to_owned()),
                (Some("FLAG"), Some(kind)) => affixes.flag_kind = kind.to_owned(),
                // The first of these lines is their count, and so takes the place 0.
                (Some("AF"), Some(flags)) => affixes.aliases.push(flags.to_owned()),
                _ => {}
            }
        }
        affixes
    }

    pub fn forbids(&self, flags: &str) -> bool {
        let Some(forbidden) = &self.forbidden else { return false };
        let flags = flags.parse().ok().and_then(|alias: usize| self.aliases.get(alias)).map_or(flags, String::as_str);
        match self.flag_kind.as_str() {
            "num" => flags.split(',').any(|flag| flag == forbidden),
            "long" => flags.char_indices().step_by(2).any(|(at, _)| flags[at..].starts_with(forbidden)),
            _ => flags.contains(forbidden),
        }
    }
}

/// Adds the span of the entry's word, and returns its flags. `None` for an indented line, which is a comment.
pub fn split<'a>(text: &'a str, line: Range<usize>, fields: &mut Fields) -> Option<&'a str> {
    let entry = Some(&text[line.clone()]).filter(|entry| !entry.starts_with([' ', '\t']))?;
    let bytes = entry.as_bytes();
    // A space may be part of a word, unless a remark, a field such as `po:noun` or a field's number follows.
    let is_end = |at: usize| match bytes[at] {
        b'/' => at > 0 && bytes[at - 1] != b'\\',
        b' ' => bytes.get(at + 1) == Some(&b'#') || bytes.get(at + 3) == Some(&b':') || is_digits(entry[at..].trim()),
        byte => byte == b'\t',
    };
    let (word, rest) = entry.split_at((0..bytes.len()).find(|&at| is_end(at)).unwrap_or(bytes.len()));
    let first = fields.unescaped.len();
    fields.spans.push(if word.contains("\\/") {
        fields.unescaped.push_str(&word.replace("\\/", "/"));
        Span::new(first, fields.unescaped.len(), Form::Unescaped)
    } else {
        Span::new(line.start, line.start + word.len(), Form::Bare)
    });
    Some(rest.strip_prefix('/').and_then(|rest| rest.split([' ', '\t']).next()).unwrap_or_default())
}
