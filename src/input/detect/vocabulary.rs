//! What a subject's files call things.

use crate::input::layout::{is_named, name_and_number};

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

/// Every name is in lower case, with no spaces or underscores.
pub struct Vocabulary<'a> {
    /// One record, as in "no game can be read", and what to do about that.
    pub noun: &'static str,
    pub fix: &'static str,
    /// The columns that hold its data.
    pub columns: &'a [&'a [&'a str]],
    /// The same for numbered columns: `move` for `move1`, `move2` and so on.
    pub stems: &'a [&'a str],
    /// The columns that flags have named.
    pub flagged: Vec<&'a str>,
    /// The columns that name a record, the likeliest first.
    pub ids: &'a [&'a str],
    /// The keys of a JSON list of its records.
    pub lists: &'a [&'a str],
    /// Whether a record may hold any word, so that a name further down a table is no sign of a header.
    pub names_may_be_data: bool,
}

impl Vocabulary<'_> {
    pub(super) fn names_data(&self, cell: &str) -> bool {
        self.data_name(cell).is_some()
    }

    /// The known name or stem of a column that holds the data. A flag's name is never short.
    pub(super) fn data_name(&self, cell: &str) -> Option<&str> {
        let is_flagged =
            |name: &&str| name.trim().to_lowercase() == cell.to_lowercase() && name.parse::<usize>().is_err();
        let stem = name_and_number(cell)
            .and_then(|(stem, _)| self.stems.iter().find(|known| known.eq_ignore_ascii_case(stem)));
        let named = || self.columns.iter().copied().flatten().find(|name| is_named(cell, name)).or(stem).copied();
        if self.flagged.iter().any(is_flagged) { Some("flagged") } else { named() }
    }

    pub(super) fn names_anything(&self, cell: &str) -> bool {
        self.names_data(cell) || self.ids.iter().chain(&COMMON_NAMES).any(|name| is_named(cell, name))
    }
}
