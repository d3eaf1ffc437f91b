//! The ways in which text is cut into rows, and a JSON value into columns.

use super::subject::SubjectFormat;

/// How one row is marked off from the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Framing {
    /// Each line is a row with one field.
    Lines,
    /// Each run of lines between blank ones is a row, such as a board that is drawn as a grid.
    Blocks,
    /// Each line is an entry of a Hunspell dictionary, such as `walk/DSG`. The word is its only field.
    Dictionary,
    /// CSV and its relatives. A quoted field may span lines.
    Table { delimiter: u8 },
    /// Each line is a JSON value.
    JsonLines,
    /// Each row is a JSON value, which may span lines.
    JsonValues(JsonContainer),
    /// Each row is a record of a format that only a subject knows, such as a game of SGF.
    Subject(&'static dyn SubjectFormat),
}

/// What holds the JSON values that are an input's rows.
///
/// `depth` is the number of objects round the container. It is 0 for `[...]`, and 1 for `{"games": [...]}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JsonContainer {
    /// The values simply come one after another.
    Nothing,
    /// They are the items of a list.
    List { depth: usize },
    /// They are the members of an object, as in `{"g1": ..., "g2": ...}`. Each one's key is its first column.
    Object { depth: usize },
}

impl JsonContainer {
    /// The bracket that follows the last value.
    pub(in crate::input) fn closing_bracket(self) -> Option<u8> {
        match self {
            Self::Nothing => None,
            Self::List { .. } => Some(b']'),
            Self::Object { .. } => Some(b'}'),
        }
    }

    pub(in crate::input) fn depth(self) -> usize {
        match self {
            Self::Nothing => 0,
            Self::List { depth } | Self::Object { depth } => depth,
        }
    }

    /// Whether each value has a key before it.
    pub(in crate::input) fn has_keys(self) -> bool {
        matches!(self, Self::Object { .. })
    }
}

/// How a JSON value is split into columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JsonSplit {
    /// The whole value is one column.
    Whole,
    /// The value is an object, and each key is a column.
    Members,
    /// The value is a list, and each position is a column.
    Items,
}
