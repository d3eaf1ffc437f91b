//! Reads the file of `--racks` or `--sets`, in which each record is the letters of one search.
//!
//! It has a rack or a set on each line, or is a table or JSON with a column of them. A set may have the letters that a
//! word must have beside it.

use std::borrow::Cow;

use unicode_segmentation::UnicodeSegmentation;

use super::rack::looks_like_several_racks;
use crate::error::{Result, stop};
use crate::input::{
    Candidate, Framing, Grade, Grader, Layout, Record, RecordKind, SampleRecords, Tree, Vocabulary, each_word,
    unquoted, without_colours,
};
use crate::text::{excerpt, is_one_of};
use crate::words::index::{LetterUse, MAX_KEY_LETTERS};

/// What the column of letters is called. Those of [`SURE_NAMES`] come first.
const LETTER_NAMES: [&str; 10] = ["rack", "racks", "set", "sets", "only", "letters", "tiles", "hand", "word", "words"];
/// A first line with one of these names is a header, and needs no notice.
const SURE_NAMES: [&str; 4] = ["rack", "racks", "set", "sets"];
const REQUIRE_NAMES: [&str; 5] = ["require", "required", "centre", "center", "middle"];
const SEPARATORS: [char; 5] = [',', ';', '\t', '|', ' '];

/// The letters of one search, as they are written.
#[derive(Hash)]
pub struct SearchLetters<'a> {
    pub letters: Cow<'a, str>,
    /// It is empty for a rack.
    pub required: Cow<'a, str>,
}

/// Where a record has its letters.
#[derive(Clone, Copy)]
pub enum SearchSchema {
    Line,
    Columns { letters: usize, required: Option<usize> },
}

/// The record kind of a file of racks, or of sets.
pub struct SearchKind {
    pub letter_use: LetterUse,
}

impl SearchKind {
    /// What a record is called, and its column in the output.
    pub fn noun(&self) -> &'static str {
        if self.letter_use == LetterUse::Once { "rack" } else { "set" }
    }

    /// The letters of a record, or why they cannot be read. `tree` is scratch space.
    #[inline]
    pub fn read<'a>(
        &self,
        schema: SearchSchema,
        record: &Record<'a>,
        tree: &mut Tree,
    ) -> std::result::Result<SearchLetters<'a>, String> {
        if let Some(flaw) = record.flaw {
            return Err(flaw.to_owned());
        }
        let noun = self.noun();
        let search = match schema {
            SearchSchema::Line => self.read_line(record.text, tree)?,
            SearchSchema::Columns { letters, required } => SearchLetters {
                letters: read_field(record, letters, tree)?,
                required: required.map_or(Ok("".into()), |column| read_field(record, column, tree))?,
            },
        };
        if search.letters.is_empty() {
            Err(format!("the {noun} has no letters; add them, or take the record out"))
        } else if search.letters.len() > MAX_KEY_LETTERS {
            Err(format!("the {noun} is longer than the limit of 1,000 bytes; check the line ends"))
        } else if looks_like_several_racks(&search.letters, &SEPARATORS) {
            Err(format!("{} is not one {noun}; give each a line of its own", excerpt(&search.letters)))
        } else {
            Ok(search)
        }
    }

    #[inline]
    fn read_line<'a>(&self, line: &'a str, tree: &mut Tree) -> std::result::Result<SearchLetters<'a>, String> {
        let only = |letters: Cow<'a, str>| Ok(SearchLetters { letters, required: "".into() });
        if !line.contains(|sign: char| SEPARATORS.contains(&sign) || sign == '"' || sign.is_control()) {
            return only(line.into());
        }
        let plain = without_colours(line);
        let text = unquoted(plain.trim_matches(SEPARATORS));
        if text.starts_with("[\"") || text.starts_with("['") {
            return only(join_tiles(&text, tree)?.into());
        }
        if self.letter_use == LetterUse::AnyNumber {
            let mut parts = Vec::new();
            each_word(&text.replace('|', ","), tree, |part| parts.push(part.to_owned()))?;
            match &parts[..] {
                [letters] => return only(letters.clone().into()),
                // In `a,b` the comma only parts the letters.
                [letters, required] if letters.chars().count() > 1 => {
                    return Ok(SearchLetters { letters: letters.clone().into(), required: required.clone().into() });
                }
                _ => {}
            }
        }
        only(text.trim().to_owned().into())
    }

    /// The column of letters in a table or JSON, and whether its name says so.
    fn find_letters(&self, layout: &Layout, required: Option<usize>) -> Result<Option<(usize, bool)>> {
        if let Some(column) = layout.find_usual(&LETTER_NAMES) {
            return Ok(Some((column, true)));
        }
        if let Some(column) = layout.whole_column() {
            return Ok(Some((column, false)));
        }
        if !layout.has_names() {
            return Ok(None);
        }
        let is_other = |column: usize| layout.is_row_index(column) || Some(column) == required;
        match (0..layout.columns.len()).filter(|&column| !is_other(column)).collect::<Vec<_>>()[..] {
            [column] => Ok(Some((column, false))),
            _ => {
                let noun = self.noun();
                stop!(
                    Unrecognised,
                    "cannot find the {noun}s: {}; call their column `{noun}`",
                    layout.describe_columns()
                )
            }
        }
    }
}

fn read_field<'a>(record: &Record<'a>, column: usize, tree: &mut Tree) -> std::result::Result<Cow<'a, str>, String> {
    let text = record.field(column);
    Ok(if record.holds_text_list(column) { join_tiles(text, tree)?.into() } else { without_colours(text) })
}

/// A list such as `["a", "ll"]`, written as a rack is typed: `a[ll]`.
fn join_tiles(list: &str, tree: &mut Tree) -> std::result::Result<String, String> {
    let mut rack = String::new();
    each_word(list, tree, |tile| {
        if tile.graphemes(true).count() > 1 {
            rack.extend(["[", tile, "]"]);
        } else {
            rack.push_str(tile);
        }
    })?;
    Ok(rack)
}

impl RecordKind for SearchKind {
    type Schema = SearchSchema;
    type Scratch = Tree;

    fn vocabulary(&self) -> Vocabulary<'_> {
        Vocabulary {
            cells_may_be_any_word: false,
            noun: self.noun(),
            fix: "write its letters on a line of their own, or in a column called rack or set",
            columns: &[&LETTER_NAMES, &REQUIRE_NAMES],
            stems: &[],
            flagged: Vec::new(),
            ids: &[],
            lists: &["racks", "sets"],
        }
    }

    fn is_data(&self, text: &str) -> bool {
        text.starts_with('[') || text.contains('?')
    }

    fn candidates(&self, sample_records: &SampleRecords) -> Result<Vec<Candidate<SearchSchema>>> {
        let layout = &sample_records.layout;
        if layout.framing == Framing::Lines {
            let header = if layout.has_header { layout.columns.first() } else { None };
            let notice = header.filter(|name| !is_one_of(name, &SURE_NAMES)).map(|name| {
                format!("the first line, {}, is taken for a header; a line `{}` says so", excerpt(name), self.noun())
            });
            return Ok(vec![
                sample_records.candidate(SearchSchema::Line, &[0])?.named(header.is_some()).with_notices(notice),
            ]);
        }
        if matches!(layout.framing, Framing::Blocks | Framing::Dictionary) {
            return Ok(Vec::new());
        }
        let required = layout.find_usual(&REQUIRE_NAMES);
        let Some((letters, is_named)) = self.find_letters(layout, required)? else { return Ok(Vec::new()) };
        let schema = SearchSchema::Columns { letters, required };
        Ok(vec![sample_records.candidate(schema, &[letters])?.named(is_named).pinned(is_named)])
    }

    fn grade(&self, schema: &SearchSchema, record: &Record, tree: &mut Tree, grader: &mut Grader) {
        let Ok(search) = self.read(*schema, record, tree) else { return grader.add(Grade::UNREADABLE, ()) };
        // A title of two words reads as a set and the letters that it requires.
        let is_odd = search.letters.contains(|sign: char| sign.is_ascii_digit())
            || search
                .required
                .chars()
                .any(|letter| !search.letters.to_lowercase().contains(&letter.to_lowercase().to_string()));
        grader.add(if is_odd { Grade::ODD.without_complaint() } else { Grade::SOUND }, search);
    }

    fn flags(&self, _: &SearchSchema, _: &Layout) -> Vec<String> {
        Vec::new()
    }
}
