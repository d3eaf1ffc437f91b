//! Where a record has its words, and how they are read from there.

use crate::input::{Record, Tree, WordOfLine, each_word, unquoted, without_colours};
use crate::output::Sink;
use crate::text::{decimal, is_digits};

/// What R writes for a missing word.
pub const R_MISSING: &str = "NA";
/// The code of the only problem that a record of words can have.
pub const UNREADABLE: &str = "unreadable";

const NO_COLUMN: &str = "the record lacks the column of words; add it, or check --column";

/// Where each record of an input has its words.
#[derive(Clone, PartialEq, Eq)]
pub enum WordSchema {
    /// The whole line.
    Line,
    /// `word 1234`.
    CountAfter,
    /// `1234 word`, as `uniq -c` writes it.
    CountBefore,
    /// `WORD and its definition`.
    FirstWord,
    /// These columns of a table or of JSON.
    Columns(Vec<usize>),
    /// The record is several rows, each with a word in these columns.
    Rows(Vec<usize>),
}

/// How the text of a line or a cell is taken.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TextHolds {
    /// It is one word, spaces and all, unless it is written as a list of texts.
    OneWord,
    /// It is split into words.
    Group,
}

impl WordSchema {
    /// The columns that hold the words. There are none if lines are read.
    pub fn columns(&self) -> &[usize] {
        match self {
            Self::Columns(columns) | Self::Rows(columns) => columns,
            Self::Line | Self::CountAfter | Self::CountBefore | Self::FirstWord => &[],
        }
    }

    /// Where each line has a count beside its word, if it has one.
    pub fn count_in_line(&self) -> Option<WordOfLine> {
        match self {
            Self::CountAfter => Some(WordOfLine::Last),
            Self::CountBefore => Some(WordOfLine::First),
            _ => None,
        }
    }

    /// The word of a line, without its count or definition. `None` if the line is not of the schema's form.
    #[inline]
    pub fn word_in<'a>(&self, line: &'a str) -> Option<&'a str> {
        match self {
            Self::CountAfter => {
                let (word, count) = line.trim_end().rsplit_once([' ', '\t'])?;
                let is_count = is_digits(count) || decimal(count).is_some();
                (is_count && !word.trim_start().is_empty()).then_some(word)
            }
            Self::CountBefore => {
                let (count, word) = line.trim_start().split_once([' ', '\t'])?;
                is_digits(count).then_some(word)
            }
            Self::FirstWord => line.split_whitespace().next(),
            Self::Line | Self::Columns(_) | Self::Rows(_) => Some(line),
        }
    }

    /// Calls `visit` with each word of a record. The error says why the record, or the rest of it, cannot be read.
    #[inline]
    pub fn read(
        &self,
        record: &Record,
        holds: TextHolds,
        tree: &mut Tree,
        mut visit: impl FnMut(&str),
    ) -> Result<(), &'static str> {
        if let Some(flaw) = record.flaw {
            return Err(flaw);
        }
        let is_group = holds == TextHolds::Group;
        match self {
            Self::Line if is_group && !is_quoted_group(record.text) => each_word(record.text, tree, &mut visit),
            Self::Line => read_field(&unquoted(record.text), is_group || record.holds_text_list(0), tree, &mut visit),
            Self::Columns(columns) | Self::Rows(columns) => {
                // If a group is spread over several columns or rows, each cell is one word.
                let cell_is_group = is_group && columns.len() == 1 && matches!(self, Self::Columns(_));
                for row in record.rows() {
                    check_row(&row, columns)?;
                    for &column in columns {
                        if !is_r_missing(&row, column) {
                            read_field(
                                row.field(column),
                                cell_is_group || row.holds_text_list(column),
                                tree,
                                &mut visit,
                            )?;
                        }
                    }
                }
                Ok(())
            }
            Self::CountAfter | Self::CountBefore | Self::FirstWord => {
                read_one_word(self.word_in(record.text).unwrap_or(record.text), &mut visit);
                Ok(())
            }
        }
    }

    /// Calls `visit` with each word of a record of a word list, and ends the record in `sink`. An unreadable record is
    /// reported as a problem, and has no row of its own.
    #[inline]
    pub fn read_list_entry<R>(&self, record: &Record, tree: &mut Tree, sink: &mut Sink<R>, visit: impl FnMut(&str)) {
        if let Err(why) = self.read(record, TextHolds::OneWord, tree, visit) {
            sink.problem(record, UNREADABLE, || why.to_owned());
        }
        sink.end_records(1);
    }
}

#[inline]
fn read_field(
    text: &str,
    has_several_words: bool,
    tree: &mut Tree,
    visit: &mut impl FnMut(&str),
) -> Result<(), &'static str> {
    if has_several_words {
        return each_word(text, tree, visit);
    }
    read_one_word(text, visit);
    Ok(())
}

#[inline]
fn read_one_word(text: &str, visit: &mut impl FnMut(&str)) {
    let text = without_colours(text);
    let word = text.trim();
    if !word.is_empty() {
        visit(word);
    }
}

/// A row must be sound, and have at least one of the columns.
#[inline]
fn check_row(row: &Record, columns: &[usize]) -> Result<(), &'static str> {
    if let Some(flaw) = row.flaw {
        return Err(flaw);
    }
    if columns.iter().any(|&column| row.has_field(column)) { Ok(()) } else { Err(NO_COLUMN) }
}

/// R puts every word in quotes, and writes a missing one as a bare `NA`.
#[inline]
fn is_r_missing(record: &Record, column: usize) -> bool {
    record.field(column) == R_MISSING && !record.is_quoted(column) && record.text.contains('"')
}

/// Whether a line is a whole group as the one cell of a CSV row, such as `"bella,label"`.
#[inline]
fn is_quoted_group(line: &str) -> bool {
    line.starts_with('"') && unquoted(line).len() < line.len()
}
