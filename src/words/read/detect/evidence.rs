//! The names and the tests by which words are told from other data.

use std::ops::Range;

use crate::input::{Layout, SampleRecords};
use crate::text::decimal;

/// The usual names of a column of words.
pub const WORD_NAMES: [&str; 6] = ["words", "word", "term", "lemma", "entry", "token"];
/// The usual stems of numbered columns of words, as in `word1`, `word2` and so on.
pub const WORD_STEMS: [&str; 2] = ["word", "w"];

/// A test holds for most records if more than this share of them pass it. That allows for a title and some odd rows.
pub const MAJORITY: f64 = 0.6;
/// A test holds for nearly all records if more than this share of them pass it.
pub const NEARLY_ALL: f64 = 0.9;

/// Each column costs a pass over the sample, so a very wide table is searched only this far.
const MAX_COLUMNS_SEARCHED: usize = 1000;

/// Whether a text looks like one word: it has no digit, space, delimiter, quote or bracket.
pub fn is_plain_word(text: &str) -> bool {
    !text.contains(|character: char| character.is_ascii_digit() || " \t,;:|/\"[]{}".contains(character))
}

/// Whether most cells of a column are numbers.
pub fn holds_numbers(sample_records: &SampleRecords, column: usize) -> bool {
    sample_records.share(|row| decimal(row.field(column)).is_some()) > MAJORITY
}

/// The columns in which words and weights are looked for.
pub fn searched_columns(layout: &Layout) -> Range<usize> {
    0..layout.columns.len().min(MAX_COLUMNS_SEARCHED)
}

/// The text of the first record, or nothing if there is none.
pub fn first_line<'a>(sample_records: &'a SampleRecords) -> &'a str {
    sample_records.records().next().map_or("", |record| record.text)
}

/// Whether the first line is read as a record although no flag has said so. It may then really be a header or a title.
pub fn is_assumed_headless(sample_records: &SampleRecords) -> bool {
    let layout = &sample_records.layout;
    !layout.has_header && !layout.is_json() && sample_records.options.header.is_none()
}
