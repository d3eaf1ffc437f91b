//! How an input's text is arranged in records, and what its columns are called.

use super::options::ReadOptions;
use crate::error::{Result, stop};
use crate::text::{excerpt, is_one_of, joined};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Framing {
    Lines,
    /// Runs of lines between blank ones.
    Blocks,
    Table {
        delimiter: u8,
    },
    JsonLines,
    /// JSON values that may span lines.
    JsonValues(Within),
}

/// What holds an input's JSON values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Within {
    /// They come one after another.
    Nothing,
    Array,
    /// An array under this key of one object.
    ArrayUnder(&'static str),
}

#[derive(Clone, Debug)]
pub struct Layout {
    pub framing: Framing,
    /// The offset in the sample at which records start.
    pub start: usize,
    /// A table's header or the keys of JSON objects. A table without a header has empty names.
    pub columns: Vec<String>,
    pub has_header: bool,
    /// The header line, if no record could look like it, to be known again in files joined with `cat`.
    pub(super) header: Option<String>,
    /// Whether lines with text on them were passed over as a title.
    pub has_title: bool,
    /// The columns that name a record.
    pub id: Vec<usize>,
    /// Consecutive records with one id belong together, and must reach the same worker.
    pub grouped: bool,
}

impl Layout {
    pub fn new(framing: Framing, start: usize) -> Self {
        Self {
            framing,
            start,
            columns: Vec::new(),
            has_header: false,
            header: None,
            has_title: false,
            id: Vec::new(),
            grouped: false,
        }
    }

    /// An array that stands alone, read as one record instead of many.
    pub fn array_as_one_record(&self) -> Option<Self> {
        (self.framing == Framing::JsonValues(Within::Array))
            .then(|| Self::new(Framing::JsonValues(Within::Nothing), self.start - 1))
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
        let plain = |column: &String| -> String {
            let last = column.trim_end_matches('.').rsplit('.').next().unwrap_or(column);
            last.chars().filter(|character| character.is_alphanumeric()).collect()
        };
        let columns: Vec<String> = self.columns.iter().map(plain).collect();
        let depth = |index: &usize| self.columns[*index].trim_end_matches('.').matches('.').count();
        names.iter().find_map(|name| {
            let named = (0..columns.len()).filter(|&index| columns[index].eq_ignore_ascii_case(name));
            let outermost = named.clone().min_by_key(depth)?;
            let is_alone = named.filter(|index| depth(index) == depth(&outermost)).count() == 1;
            // `id` is a record's own; `player.id` is somebody else's.
            (depth(&outermost) == 0 || (is_alone && *name != "id")).then_some(outermost)
        })
    }

    /// The one column that holds `things`, of those that were found by their content. To take the
    /// first of several would drop the others unseen.
    pub fn only_column(&self, mut found: impl Iterator<Item = usize>, things: &str) -> Result<Option<usize>> {
        let Some(first) = found.next() else { return Ok(None) };
        if let Some(second) = found.next() {
            let (first, second) = (excerpt(&self.column_name(first)), excerpt(&self.column_name(second)));
            stop!(
                Unrecognised,
                "both {first} and {second} hold {things}; name what to read with --cells{}",
                self.keyed_hint()
            );
        }
        Ok(Some(first))
    }

    /// Ends a message about columns that cannot be found, if they may be records under keys of their own.
    pub fn keyed_hint(&self) -> &'static str {
        match self.framing {
            Framing::JsonLines | Framing::JsonValues(Within::Nothing) => {
                "; if the records are the values of one JSON object, list them with jq -c '.[]'"
            }
            _ => "",
        }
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

    /// Settles the id columns: those of `--id`, else one with a usual name that is not in `taken`.
    pub fn choose_id(&mut self, options: &ReadOptions, usual: &[&str], taken: &[usize]) -> Result<()> {
        self.id = self.require_all(&options.id, "--id")?;
        if self.id.is_empty() {
            self.id
                .extend(usual.iter().filter_map(|name| self.find_usual(&[name])).find(|index| !taken.contains(index)));
        }
        Ok(())
    }

    /// Finishes the sentence "…, but".
    pub fn describe_columns(&self) -> String {
        match self.columns.len() {
            0 => "the input has no columns (for a table, pass --delimiter, and --header if it has one)".to_owned(),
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

    /// ` --flag a,b`, or nothing for no columns.
    pub fn column_flag(&self, flag: &str, columns: &[usize]) -> String {
        let names = joined(columns.iter().map(|&index| self.column_name(index)), ",");
        match names.chars().all(|character| character.is_alphanumeric() || ",._-".contains(character)) {
            _ if columns.is_empty() => String::new(),
            true => format!(" {flag} {names}"),
            false => format!(" {flag} '{names}'"),
        }
    }

    /// The layout as the flags that would pin it, each after a space.
    pub fn as_flags(&self) -> String {
        let mut flags = match self.framing {
            Framing::Table { delimiter: b'\t' } => " --delimiter tab".to_owned(),
            Framing::Table { delimiter } => format!(" --delimiter '{}'", char::from(delimiter)),
            _ => String::new(),
        };
        if self.has_header {
            flags.push_str(" --header");
        } else if !flags.is_empty() {
            flags.push_str(" --no-header");
        }
        flags + &self.column_flag("--id", &self.id)
    }
}

/// Splits `Move 12-X (Row-Col)` into `Move` and 12.
pub fn name_and_number(name: &str) -> Option<(&str, u32)> {
    let (word, rest) = name.split_at(name.find(|character: char| character.is_ascii_digit())?);
    let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
    Some((word.trim_end_matches([' ', '_', '-', '.', '#']), rest[..digits].parse().ok()?))
}
