//! How an input's text is arranged in records, and what its columns are called.

use std::sync::Arc;

use super::formats::hunspell::Affixes;
use crate::error::{Result, stop};
use crate::text::{excerpt, is_one_of, joined};

/// In an id, this column is the input's name.
pub const FILE_COLUMN: usize = usize::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Framing {
    Lines,
    /// Runs of lines between blank ones.
    Blocks,
    /// Hunspell's entries.
    Dictionary,
    Table {
        delimiter: u8,
    },
    JsonLines,
    /// JSON values that may span lines.
    JsonValues(Within),
}

/// What holds an input's JSON values. It stands inside `depth` objects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Within {
    /// They come one after another.
    Nothing,
    List {
        depth: usize,
    },
    /// Each is under a key of its own, which is its first column.
    Object {
        depth: usize,
    },
}

impl Within {
    pub(super) fn closing_bracket(self) -> Option<u8> {
        match self {
            Self::Nothing => None,
            Self::List { .. } => Some(b']'),
            Self::Object { .. } => Some(b'}'),
        }
    }

    pub(super) fn depth(self) -> usize {
        if let Self::List { depth } | Self::Object { depth } = self { depth } else { 0 }
    }

    pub(super) fn has_keys(self) -> bool {
        matches!(self, Self::Object { .. })
    }
}

/// What the columns of a JSON record are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Split {
    Whole,
    Members,
    Items,
}

#[derive(Clone, Debug)]
pub struct Layout {
    pub framing: Framing,
    pub split: Split,
    /// The offset in the sample at which records start.
    pub start: usize,
    /// A table's header or the keys of JSON objects. Without either, the names are empty.
    pub columns: Vec<String>,
    pub has_header: bool,
    /// The header line, if no record could look like it, to be known again in files joined with `cat`.
    pub(super) header: Option<String>,
    /// The columns that name a record.
    pub id: Vec<usize>,
    /// Whether consecutive rows with one id are one record. With no id, all rows are.
    pub grouped: bool,
    /// Whether `#tag` could be a record, so that passing over it needs a notice.
    pub hash_may_be_text: bool,
    /// The same for a row of this many empty cells.
    pub empty_record_cells: Option<usize>,
    /// Whether the records are games that each say what their rules are.
    pub has_own_rules: bool,
    pub(super) keeps_comments: bool,
    pub(super) affixes: Option<Arc<Affixes>>,
    /// The records of an input that had them column by column, to be read in its place.
    pub rewritten: Option<Arc<str>>,
}

impl Layout {
    /// A layout with one column, which is the whole record.
    pub fn new(framing: Framing, start: usize) -> Self {
        Self {
            framing,
            split: Split::Whole,
            start,
            columns: vec![String::new()],
            has_header: false,
            header: None,
            id: Vec::new(),
            grouped: false,
            hash_may_be_text: false,
            empty_record_cells: None,
            has_own_rules: false,
            keeps_comments: false,
            affixes: None,
            rewritten: None,
        }
    }

    pub fn is_json(&self) -> bool {
        matches!(self.framing, Framing::JsonLines | Framing::JsonValues(_))
    }

    /// The column of a record's key, in JSON that has each record under one.
    pub fn key_column(&self) -> Option<usize> {
        let has_keys = matches!(self.framing, Framing::JsonValues(within) if within.has_keys());
        (has_keys || (self.rewritten.is_some() && self.columns[0] == "key")).then_some(0)
    }

    /// The only column with data, if records are not split into several.
    pub fn whole_column(&self) -> Option<usize> {
        let is_whole = match self.framing {
            Framing::Lines | Framing::Dictionary => true,
            Framing::Blocks => false,
            Framing::Table { .. } => self.columns.len() == 1,
            Framing::JsonLines | Framing::JsonValues(_) => self.split == Split::Whole,
        };
        is_whole.then_some(self.columns.len() - 1)
    }

    pub fn has_names(&self) -> bool {
        self.columns.iter().any(|name| !name.is_empty())
    }

    /// The column that a flag names: by its name, in any case, or by its position from 1.
    pub fn find(&self, wanted: &str) -> Option<usize> {
        let wanted = wanted.trim();
        let lowered = wanted.to_lowercase();
        let named = |same: &dyn Fn(&str) -> bool| self.columns.iter().position(|name| !name.is_empty() && same(name));
        named(&|name| name == wanted)
            .or_else(|| named(&|name| name.to_lowercase() == lowered))
            .or_else(|| wanted.parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < self.columns.len()))
    }

    pub fn require(&self, wanted: &str, flag: &str) -> Result<usize> {
        match self.find(wanted) {
            Some(index) => Ok(index),
            None => {
                stop!(UnknownColumn, "{flag} names the column {}, but {}", excerpt(wanted), self.describe_columns())
            }
        }
    }

    pub fn require_all(&self, wanted: &[String], flag: &str) -> Result<Vec<usize>> {
        wanted.iter().map(|name| self.require(name, flag)).collect()
    }

    /// The column with the first of these usual names, whatever its case, spacing or parent object.
    /// Of nested keys the outermost is meant; between `a.moves` and `b.moves` there is no telling.
    pub fn find_usual(&self, names: &[&str]) -> Option<usize> {
        let depth = |index: &usize| self.columns[*index].trim_end_matches('.').matches('.').count();
        names.iter().find_map(|name| {
            let named = (0..self.columns.len()).filter(|&index| is_named(&self.columns[index], name));
            let outermost = named.clone().min_by_key(depth)?;
            let is_alone = named.filter(|index| depth(index) == depth(&outermost)).count() == 1;
            // `id` is a record's own; `player.id` is somebody else's.
            (depth(&outermost) == 0 || (is_alone && *name != "id")).then_some(outermost)
        })
    }

    /// The one column that holds `things`, of those that were found by their content. To take the
    /// first of several would drop the others unseen.
    pub fn only_column(&self, found: &[usize], things: &str, flag: &str) -> Result<Option<usize>> {
        if let [first, second, ..] = *found {
            let (first, second) = (excerpt(&self.column_name(first)), excerpt(&self.column_name(second)));
            stop!(Unrecognised, "both {first} and {second} hold {things}; name what to read with {flag}");
        }
        Ok(found.first().copied())
    }

    /// Columns named like `move1`, `Move 2-O` or `move_3`, in the order of their numbers.
    pub fn find_numbered(&self, stems: &[&str]) -> Vec<usize> {
        let numbered = |stem: &str| {
            let mut found: Vec<(u32, usize)> = (self.columns.iter().enumerate())
                .filter_map(|(index, name)| {
                    name_and_number(name)
                        .filter(|(word, _)| is_one_of(word, &[stem]))
                        .map(|(_, number)| (number, index))
                })
                .collect();
            found.sort_unstable();
            found.into_iter().map(|(_, index)| index).collect::<Vec<_>>()
        };
        stems.iter().map(|stem| numbered(stem)).rev().max_by_key(Vec::len).unwrap_or_default()
    }

    /// Finishes the sentence "…, but".
    pub fn describe_columns(&self) -> String {
        match self.columns.len() {
            1 if !self.has_names() => {
                "the input has no columns (for a table, pass --delimiter, and --header if it has one)".to_owned()
            }
            count if !self.has_names() => format!("the input has no header, only the columns 1 to {count}"),
            count => {
                let more = if count > 60 { ", …" } else { "" };
                format!(
                    "the columns are: {}{more}",
                    joined((0..count.min(60)).map(|index| self.column_name(index)), ", ")
                )
            }
        }
    }

    /// A column's name, or its position if it has none.
    pub fn column_name(&self, index: usize) -> String {
        self.columns.get(index).filter(|name| !name.is_empty()).cloned().unwrap_or_else(|| (index + 1).to_string())
    }

    /// `--flag a,b`, unless there are no columns or no choice of them.
    pub fn column_flag(&self, flag: &str, columns: &[usize]) -> Option<String> {
        let name = |&index: &usize| if index == FILE_COLUMN { "file".to_owned() } else { self.column_name(index) };
        let names = joined(columns.iter().map(name), ",");
        match names.chars().all(|character| character.is_alphanumeric() || ",._-".contains(character)) {
            _ if columns.is_empty() || (self.columns.len() == 1 && columns == [0]) => None,
            true => Some(format!("{flag} {names}")),
            false => Some(format!("{flag} '{names}'")),
        }
    }
}

/// Whether a column has the `usual` name, whatever its case, spacing or parent object.
pub fn is_named(column: &str, usual: &str) -> bool {
    let last = column.trim_end_matches('.').rsplit('.').next().unwrap_or(column);
    last.chars()
        .filter(|character| character.is_alphanumeric())
        .map(|letter| letter.to_ascii_lowercase())
        .eq(usual.chars())
}

/// Splits `Move 12-X (Row-Col)` into `Move` and 12.
pub fn name_and_number(name: &str) -> Option<(&str, u32)> {
    let (word, rest) = name.split_at(name.find(|character: char| character.is_ascii_digit())?);
    let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
    Some((word.trim_end_matches([' ', '_', '-', '.', '#']), rest[..digits].parse().ok()?))
}
