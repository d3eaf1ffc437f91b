//! The record kind of a word list or of groups of words, which is all that the general detector knows of words.

use std::hash::{Hash, Hasher};

use super::evidence::{WORD_NAMES, WORD_STEMS, is_plain_word};
use super::{columns, lines, long};
use crate::error::Result;
use crate::input::{
    Candidate, Description, Framing, Grade, Grader, HashLines, Layout, Record, RecordKind, SampleRecords, Tree,
    Vocabulary,
};
use crate::text::excerpt;
use crate::words::read::options::WordOptions;
use crate::words::read::schema::{TextHolds, WordSchema};

/// The usual names of the column that names a group.
const ID_NAMES: [&str; 3] = ["id", "groupid", "group"];

/// Words or groups of words, with what the user has said about them.
pub struct WordKind {
    pub options: WordOptions,
    /// Whether a record is a group of words, and not an entry of a word list.
    pub is_group: bool,
    /// Whether a group is several rows of one word each, as with `--long`.
    pub is_long: bool,
    /// What an input is read as if it cannot be read as this.
    pub fallback: Option<Box<WordKind>>,
}

impl WordKind {
    pub fn word_list(options: WordOptions) -> Self {
        Self { options, is_group: false, is_long: false, fallback: None }
    }

    /// A list to compare with. It need not have the columns that `--column` names.
    pub fn other_list(options: WordOptions) -> Self {
        let without_columns = Self::word_list(WordOptions { columns: Vec::new(), ..options.clone() });
        Self { fallback: Some(Box::new(without_columns)), ..Self::word_list(options) }
    }

    fn text_holds(&self) -> TextHolds {
        if self.is_group { TextHolds::Group } else { TextHolds::OneWord }
    }

    /// The keys under which a JSON document may have its list of records.
    fn list_keys(&self) -> &'static [&'static str] {
        let words_is_a_column = self.options.columns.iter().any(|name| name.eq_ignore_ascii_case("words"));
        if self.is_group && !self.is_long {
            &["groups"]
        } else if words_is_a_column {
            &[]
        } else {
            &["words"]
        }
    }

    /// The only candidate when `--column` names the columns.
    fn flagged_candidates(&self, sample_records: &SampleRecords) -> Result<Vec<Candidate<WordSchema>>> {
        let layout = &sample_records.layout;
        let columns = layout.require_columns(&self.options.columns, "--column")?;
        let schema = if self.is_group && layout.framing == Framing::Lines {
            WordSchema::Line
        } else {
            WordSchema::Columns(columns.clone())
        };
        // `--column 2` says nothing of a header, and a header cannot be detected, because words look like names.
        let may_have_header = !layout.has_names() && !layout.is_json() && sample_records.options.header.is_none();
        let notice =
            may_have_header.then_some("the first line is read as words; pass --header if it names the columns");
        Ok(vec![sample_records.candidate(schema, &columns)?.named(true).with_notices(notice)])
    }

    /// Whether a word suggests that its record has been split in the wrong way.
    fn is_odd_word(&self, word: &str) -> bool {
        if self.is_group {
            word.contains(|character: char| character.is_ascii_digit() || character == '|')
        } else {
            !is_plain_word(word)
        }
    }
}

impl RecordKind for WordKind {
    type Schema = WordSchema;
    type Scratch = Tree;

    fn vocabulary(&self) -> Vocabulary<'_> {
        Vocabulary {
            cells_may_be_any_word: false,
            noun: "word",
            fix: "check its quotes and brackets",
            columns: &[&WORD_NAMES],
            stems: &WORD_STEMS,
            flagged: self.options.columns.iter().map(String::as_str).collect(),
            ids: &ID_NAMES,
            lists: self.list_keys(),
        }
    }

    fn is_data(&self, text: &str) -> bool {
        text.starts_with('[')
    }

    fn candidates(&self, sample_records: &SampleRecords) -> Result<Vec<Candidate<WordSchema>>> {
        let framing = &sample_records.layout.framing;
        let mut candidates = if *framing == Framing::Blocks {
            Vec::new()
        } else if self.is_long {
            long::candidates(&self.options, sample_records)?
        } else if !self.options.columns.is_empty() {
            self.flagged_candidates(sample_records)?
        } else {
            match framing {
                Framing::Dictionary => vec![sample_records.candidate(WordSchema::Columns(vec![0]), &[0])?],
                Framing::Lines => lines::candidates(sample_records, self.text_holds())?,
                _ => columns::candidates(sample_records, self.text_holds())?,
            }
        };
        for candidate in &mut candidates {
            if *framing != Framing::Dictionary {
                candidate.layout.hash_lines = HashLines::DoubtfulComments;
            }
            if !self.is_group {
                candidate.layout.named_word = candidate.schema.count_in_line().map(|word| ("count", word));
            }
        }
        Ok(candidates)
    }

    fn grade(&self, schema: &WordSchema, record: &Record, tree: &mut Tree, grader: &mut Grader) {
        let mut words = RecordWords { lines: String::new(), is_group: self.is_group };
        let mut has_odd_word = false;
        let read = schema.read(record, self.text_holds(), tree, |word| {
            has_odd_word |= self.is_odd_word(word);
            words.lines.push_str(word);
            words.lines.push('\n');
        });
        let looks_like_heading = self.is_group && record.text.ends_with(':');
        let grade = if read.is_err() || schema.word_in(record.text).is_none() {
            Grade::UNREADABLE
        } else if has_odd_word || words.lines.is_empty() || looks_like_heading {
            Grade::ODD.without_complaint()
        } else {
            Grade::SOUND
        };
        grader.add(grade, words);
    }

    fn columns(&self, schema: &WordSchema) -> Option<Vec<usize>> {
        Some(schema.columns().to_vec())
    }

    fn fallback(&self) -> Option<&Self> {
        self.fallback.as_deref()
    }

    fn describe(&self, schema: &WordSchema, record: &Record) -> Vec<Description> {
        let mut words = Vec::new();
        let read = schema.read(record, self.text_holds(), &mut Tree::default(), |word| words.push(excerpt(word)));
        vec![read.map(|()| words.join(" ")).map_err(str::to_owned)]
    }

    /// A count or a definition is found anew in plain lines. A table would cut a phrase at its spaces.
    fn pinning_flags(&self, schema: &WordSchema, layout: &Layout) -> Vec<String> {
        let mut flags = Vec::from_iter(layout.column_flag("--column", schema.columns()));
        if self.is_long {
            flags.push("--long".to_owned());
        }
        flags
    }

    fn flags(&self, schema: &WordSchema, layout: &Layout) -> Vec<String> {
        match schema {
            WordSchema::CountAfter | WordSchema::FirstWord => vec!["--delimiter space --column 1".to_owned()],
            WordSchema::CountBefore => vec!["--delimiter space --column 2".to_owned()],
            _ => Vec::from_iter(layout.column_flag("--column", schema.columns())),
        }
    }
}

/// The words of one record. Detection hashes them, to see whether two candidates read the same.
struct RecordWords {
    /// Each word, with a line end after it.
    lines: String,
    is_group: bool,
}

impl Hash for RecordWords {
    fn hash<H: Hasher>(&self, state: &mut H) {
        if self.is_group {
            self.lines.hash(state);
        } else {
            // In a word list it does not matter which record has a word, so the records leave no trace in the hash.
            for word in self.lines.lines() {
                word.hash(state);
            }
        }
    }
}
