//! Hunspell dictionaries. A `.dic` file has a count on its first line, and then an entry such as `walk/DSG` on each.
//!
//! The flags after the slash say which prefixes and suffixes the word takes. The `.aff` file beside the dictionary
//! defines them. Only two things in it matter here: the dictionary's encoding, and the flag of the misspellings that
//! are listed only to be refused.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, WINDOWS_1252};

use crate::input::limits::RECORD_LIMIT;
use crate::input::options::encoding_named;
use crate::input::record::{FieldForm, Fields, Span};
use crate::text::is_digits;

/// Whatever an `.aff` file has beyond this length is ignored.
const MAX_AFFIX_BYTES: u64 = 4 * RECORD_LIMIT as u64;

/// What an `.aff` file says about its dictionary.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Affixes {
    pub encoding: Option<&'static Encoding>,
    /// The flag of the words that are to be left out.
    forbidden_flag: Option<String>,
    /// How flags are written: `long` for two characters each, `num` for numbers between commas, and anything else for
    /// one character each.
    flag_kind: String,
    /// Sets of flags that an entry may name by their number, from 1.
    aliases: Vec<String>,
}

/// The `.aff` file that belongs to a `.dic` file, if there is one.
pub fn affix_file(dictionary: &Path) -> Option<PathBuf> {
    if dictionary.extension()? != "dic" {
        return None;
    }
    let path = dictionary.with_extension("aff");
    path.is_file().then_some(path)
}

impl Affixes {
    pub fn read(path: &Path) -> io::Result<Self> {
        let mut bytes = Vec::new();
        File::open(path)?.take(MAX_AFFIX_BYTES).read_to_end(&mut bytes)?;
        // The flags are in the file's own encoding, so a first pass is needed to learn what that is.
        let encoding = Self::parse(&bytes, WINDOWS_1252).encoding.unwrap_or(WINDOWS_1252);
        Ok(Self::parse(&bytes, encoding))
    }

    fn parse(bytes: &[u8], encoding: &'static Encoding) -> Self {
        let (text, ..) = encoding.decode(bytes);
        let mut affixes = Self::default();
        for line in text.lines() {
            let mut words = line.split_ascii_whitespace();
            let Some(keyword) = words.next() else { continue };
            let Some(value) = words.next() else { continue };
            match keyword {
                "SET" => affixes.encoding = encoding_named(value.trim_start_matches("microsoft-")).ok(),
                "FORBIDDENWORD" => affixes.forbidden_flag = Some(value.to_owned()),
                "FLAG" => affixes.flag_kind = value.to_owned(),
                // The first of these lines is their count. It takes the index 0, so that the sets count from 1.
                "AF" => affixes.aliases.push(value.to_owned()),
                _ => {}
            }
        }
        affixes
    }

    /// Whether an entry with these flags is to be left out.
    pub fn forbids(&self, flags: &str) -> bool {
        let Some(forbidden) = &self.forbidden_flag else { return false };
        let flags = self.expand_alias(flags).unwrap_or(flags);
        match self.flag_kind.as_str() {
            "num" => flags.split(',').any(|flag| flag == forbidden),
            "long" => flags.char_indices().step_by(2).any(|(at, _)| flags[at..].starts_with(forbidden)),
            _ => flags.contains(forbidden),
        }
    }

    fn expand_alias(&self, flags: &str) -> Option<&str> {
        let number: usize = flags.parse().ok()?;
        self.aliases.get(number).map(String::as_str)
    }
}

/// Splits the entry at `line` of the chunk `text`. Appends the span of its word to `fields`, and returns its flags.
/// Returns `None` for a comment, which is indented or has a slash for its first word.
pub fn split_entry<'a>(text: &'a str, line: Range<usize>, fields: &mut Fields) -> Option<&'a str> {
    let entry = &text[line.clone()];
    if entry.starts_with([' ', '\t']) || entry == "/" || entry.starts_with("/ ") || entry.starts_with("/\t") {
        return None;
    }
    let word_length = (0..entry.len()).find(|&at| ends_word(entry, at)).unwrap_or(entry.len());
    let (word, rest) = entry.split_at(word_length);
    let span = if word.contains("\\/") {
        let start = fields.unescaped.len();
        fields.unescaped.push_str(&word.replace("\\/", "/"));
        Span::new(start, fields.unescaped.len(), FieldForm::Unescaped)
    } else {
        Span::new(line.start, line.start + word.len(), FieldForm::Bare)
    };
    fields.spans.push(span);
    let after_slash = rest.strip_prefix('/').unwrap_or_default();
    Some(after_slash.split([' ', '\t']).next().unwrap_or_default())
}

/// Whether the byte at the offset `at` is the first after an entry's word.
#[inline]
fn ends_word(entry: &str, at: usize) -> bool {
    let bytes = entry.as_bytes();
    match bytes[at] {
        b'\t' => true,
        // A slash is part of the word if it comes first or is escaped.
        b'/' => at > 0 && bytes[at - 1] != b'\\',
        // A space is part of the word, unless a remark, a field such as `po:noun` or a field's number follows.
        b' ' => bytes.get(at + 1) == Some(&b'#') || bytes.get(at + 3) == Some(&b':') || is_digits(entry[at..].trim()),
        _ => false,
    }
}
