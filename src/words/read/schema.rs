//! Where in a record its words are.

use crate::input::{Record, Tree, each_word, unquoted, without_colours};
use crate::output::Sink;
use crate::text::{decimal, is_digits};

const NO_COLUMN: &str = "the record lacks the column of words; add it, or check --column";

#[derive(Clone, PartialEq, Eq)]
pub enum WordSchema {
    Line,
    /// `word 1234`.
    CountAfter,
    /// `1234 word`, as `uniq -c` writes it.
    CountBefore,
    /// `WORD and its definition`.
    FirstWord,
    Columns(Vec<usize>),
    /// The record is several rows, each with a word in these columns.
    Rows(Vec<usize>),
}

impl WordSchema {
    pub fn columns(&self) -> &[usize] {
        if let Self::Columns(columns) | Self::Rows(columns) = self { columns } else { &[] }
    }

    /// The word of a line that has more on it. `None` if the line is not of that form.
    #[inline]
    pub fn word_in<'a>(&self, line: &'a str) -> Option<&'a str> {
        match self {
            Self::CountAfter => {
                let (word, count) = line.trim_end().rsplit_once([' ', '\t'])?;
                (!word.trim().is_empty() && decimal(count).is_some()).then_some(word)
            }
            Self::CountBefore => {
                line.trim_start().split_once([' ', '\t']).filter(|(count, _)| is_digits(count)).map(|(_, word)| word)
            }
            Self::FirstWord => line.split_whitespace().next(),
            Self::Line | Self::Columns(_) | Self::Rows(_) => Some(line),
        }
    }

    /// Calls `visit` with each word. A line or a cell is one word, spaces and all, unless `is_group`.
    #[inline]
    pub fn read(
        &self,
        record: &Record,
        is_group: bool,
        tree: &mut Tree,
        mut visit: impl FnMut(&str),
    ) -> Result<(), &'static str> {
        record.flaw.map_or(Ok(()), Err)?;
        let mut read = |text: &str, is_list: bool| {
            if is_list {
                return each_word(text, tree, &mut visit);
            }
            Some(without_colours(text).trim()).filter(|word| !word.is_empty()).into_iter().for_each(&mut visit);
            Ok(())
        };
        match self {
            Self::Line if is_group && !is_quoted_group(record.text) => read(record.text, true),
            Self::Line => read(&unquoted(record.text), is_group || record.holds_texts(0)),
            Self::Columns(columns) | Self::Rows(columns) => record.rows().try_for_each(|row| {
                row.flaw.map_or(Ok(()), Err)?;
                columns.iter().find(|&&column| row.has(column)).ok_or(NO_COLUMN)?;
                let cell_is_group = is_group && columns.len() == 1 && matches!(self, Self::Columns(_));
                (columns.iter().filter(|&&column| !is_r_missing(&row, column)))
                    .try_for_each(|&column| read(row.field(column), cell_is_group || row.holds_texts(column)))
            }),
            _ => read(self.word_in(record.text).unwrap_or(record.text), false),
        }
    }

    /// The same for a word list, in which an unreadable record has no row of its own.
    #[inline]
    pub fn read_entry<R>(&self, record: &Record, tree: &mut Tree, sink: &mut Sink<R>, visit: impl FnMut(&str)) {
        if let Err(why) = self.read(record, false, tree, visit) {
            sink.problem(record, "unreadable", || why.to_owned());
        }
        sink.end_records(1);
    }
}

/// R puts every word in quotes, and writes a missing one as a bare `NA`.
#[inline]
fn is_r_missing(record: &Record, column: usize) -> bool {
    record.field(column) == "NA" && !record.is_quoted(column) && record.text.contains('"')
}

/// `"bella,label"`: a whole group as the one cell of a CSV row.
#[inline]
fn is_quoted_group(line: &str) -> bool {
    line.starts_with('"') && unquoted(line).len() < line.len()
}
