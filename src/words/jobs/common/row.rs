//! The row of a group, and which parts of it a run needs.

use crate::output::{Column, Selection, Value};
use crate::words::read::schema::UNREADABLE;

/// The row for one group.
#[derive(Default)]
pub struct GroupRow {
    /// The number of words in the group.
    pub words: usize,
    /// The common letters. They are left out unless the run needs them.
    pub letters: String,
    /// The number of common letters.
    pub length: usize,
    pub is_unreadable: bool,
}

impl GroupRow {
    fn if_readable<'a>(&self, value: Value<'a>) -> Value<'a> {
        if self.is_unreadable { Value::Empty } else { value }
    }
}

pub fn columns() -> [Column<GroupRow>; 5] {
    [
        Column::record_name("group"),
        Column::integer("words", |row| row.if_readable(Value::count(row.words))),
        Column::text("common", |row| row.if_readable(Value::Text(&row.letters))),
        Column::integer("length", |row| row.if_readable(Value::count(row.length))),
        Column::label("problem", |row| Value::text_or_empty(row.is_unreadable.then_some(UNREADABLE))),
    ]
}

/// What the query asks of a row. Most of a row's cost is writing its letters, so that is skipped where it can be.
pub struct RowNeeds {
    /// Whether the output depends on the common letters themselves, and not just on their number.
    pub uses_letters: bool,
    /// Whether the output depends on the number of words.
    pub uses_words: bool,
    /// Whether some rows may not pass.
    pub is_filtered: bool,
    /// Whether a condition tests the common letters.
    pub tests_letters: bool,
    /// Whether a condition tests the number of words.
    pub tests_words: bool,
    /// If a condition lists the only common letters that pass, as `common=ell` does, their lengths in code points.
    pub passing_lengths: Option<Vec<usize>>,
}

impl RowNeeds {
    pub fn of(selection: &Selection<GroupRow>) -> Self {
        let passing_letters = selection.only_texts("common");
        Self {
            uses_letters: selection.uses("common"),
            uses_words: selection.uses("words"),
            is_filtered: selection.has_filters(),
            tests_letters: selection.tests("common"),
            tests_words: selection.tests("words"),
            passing_lengths: passing_letters.map(|texts| texts.map(|text| text.chars().count()).collect()),
        }
    }
}
