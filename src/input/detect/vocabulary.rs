//! The names that a record kind's files give to their columns and lists.

use crate::input::layout::{has_usual_name, name_and_number};

/// Names that any table may have beside its data.
const COMMON_NAMES: [&str; 24] = [
    "id",
    "index",
    "name",
    "no",
    "game",
    "round",
    "date",
    "time",
    "player",
    "first",
    "second",
    "result",
    "winner",
    "outcome",
    "class",
    "label",
    "target",
    "score",
    "value",
    "count",
    "frequency",
    "freq",
    "rank",
    "unnamed0",
];

/// The names that point to a record kind's data, and the words for it in messages.
///
/// Every built-in name is in lower case, with no spaces or underscores.
pub struct Vocabulary<'a> {
    /// The word for one record, as in "no game can be read".
    pub noun: &'static str,
    /// What to do if no record can be read.
    pub fix: &'static str,
    /// The names of the columns that hold the data, in any number of lists.
    pub columns: &'a [&'a [&'a str]],
    /// The stems of numbered columns that hold the data: `move` for `move1`, `move2` and so on.
    pub stems: &'a [&'a str],
    /// The columns that the user's flags have named.
    pub flagged: Vec<&'a str>,
    /// The names of the columns that identify a record, the likeliest first.
    pub ids: &'a [&'a str],
    /// The keys under which JSON has a list of the records.
    pub lists: &'a [&'a str],
    /// Whether a cell may hold any word. A bingo card can have the word "card" on it, so a known name shows a header
    /// only in the first row of such a table. In other tables it also shows one below a title.
    pub cells_may_be_any_word: bool,
}

/// How surely a cell names a column that holds the data.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum DataName {
    /// A built-in name or stem of one letter, as in `B` or `m1`. It may as well be a record's id.
    OneLetter,
    /// A longer name, or any that a flag gives.
    Clear,
}

impl Vocabulary<'_> {
    /// Whether a cell names a column that holds the data, and how surely.
    pub(super) fn data_name(&self, cell: &str) -> Option<DataName> {
        if self.is_flagged(cell) {
            return Some(DataName::Clear);
        }
        let name = self.columns.iter().copied().flatten().find(|name| has_usual_name(cell, name));
        let known = name.or_else(|| {
            let (stem, _) = name_and_number(cell)?;
            self.stems.iter().find(|known| known.eq_ignore_ascii_case(stem))
        })?;
        Some(if known.len() == 1 { DataName::OneLetter } else { DataName::Clear })
    }

    /// Whether a flag gives this name. A number in a flag is a column's position, and no name.
    fn is_flagged(&self, cell: &str) -> bool {
        self.flagged
            .iter()
            .any(|name| name.trim().to_lowercase() == cell.to_lowercase() && name.parse::<usize>().is_err())
    }

    /// Whether a cell names a column that holds the data.
    pub(super) fn names_data(&self, cell: &str) -> bool {
        self.data_name(cell).is_some()
    }

    /// Whether a cell is a known name of any column: the data, an id, or one that any table may have.
    pub(super) fn names_anything(&self, cell: &str) -> bool {
        self.names_data(cell) || self.ids.iter().chain(&COMMON_NAMES).any(|name| has_usual_name(cell, name))
    }
}
