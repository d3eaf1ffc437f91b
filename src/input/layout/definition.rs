//! Everything that the cutter and the readers need to know about an input's text.

use std::sync::Arc;

use super::folder_columns::FolderColumns;
use super::framing::{Framing, JsonSplit};
use crate::input::formats::hunspell::Affixes;

/// What a line such as `#tag` is. One that starts with `# ` is always a comment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HashLines {
    Comments,
    /// A comment, but it could be a record, so passing over it needs a notice.
    DoubtfulComments,
    Records,
}

/// One end of a line that is not split into fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WordOfLine {
    First,
    Last,
}

impl WordOfLine {
    pub fn of(self, line: &str) -> &str {
        let mut words = line.split_whitespace();
        if self == Self::First { words.next() } else { words.next_back() }.unwrap_or_default()
    }
}

/// How an input's text is cut into records and columns. Detection makes one for each input.
///
/// This text has the framing `Table { delimiter: b';' }` and the columns `id` and `moves`. Its `id` is `[0]`, and its
/// `start` is the offset of `g1`:
///
/// ```text
/// Spring cup
/// id;moves
/// g1;5 1 9
/// ```
#[derive(Clone, Debug)]
pub struct Layout {
    pub framing: Framing,
    /// What the columns of a JSON value are. Other framings do not use it.
    pub split: JsonSplit,
    /// The offset in the sample at which the records start, after any titles and header.
    pub start: usize,
    /// A name for each column, from a table's header or the keys of JSON objects. Without either, the names are empty.
    pub columns: Vec<String>,
    pub has_header: bool,
    /// The header as written, so that its repeats in files that were joined with `cat` are passed over. It is `None`
    /// if a record could look the same.
    pub(in crate::input) header_line: Option<String>,
    /// The columns that name a record. One may come from the input's path.
    pub id: Vec<usize>,
    /// Whether consecutive rows with the same id are one record. If there is no id, all the rows are one record.
    pub grouped: bool,
    pub hash_lines: HashLines,
    /// The columns that the input has from its path. They are not among `columns`.
    pub folder_columns: FolderColumns,
    /// A name by which the query can ask for one word of each line, as `count` is the `500` of `the 500`.
    pub named_word: Option<(&'static str, WordOfLine)>,
    /// If a row of at least this many empty cells could be a record, such as an empty board, passing over it needs a
    /// notice.
    pub empty_record_cells: Option<usize>,
    /// Whether a row of empty cells is a record. It is in Parquet, which has no blank lines.
    pub keeps_empty_rows: bool,
    /// The columns that the run reads, or `None` for all. A framing may leave the others empty.
    pub(in crate::input) wanted_columns: Option<Vec<usize>>,
    /// Whether a table's comments are read as rows. Detection asks for that, since a header may start with `#`.
    pub(in crate::input) keeps_comments: bool,
    /// What the `.aff` file beside a dictionary says.
    pub(in crate::input) affixes: Option<Arc<Affixes>>,
    /// For JSON that stores a table column by column: the same table record by record, which is read in its place.
    pub rewritten: Option<Arc<str>>,
}

impl Layout {
    /// A layout with one unnamed column, which is the whole record.
    pub fn new(framing: Framing, start: usize) -> Self {
        Self {
            framing,
            split: JsonSplit::Whole,
            start,
            columns: vec![String::new()],
            has_header: false,
            header_line: None,
            id: Vec::new(),
            grouped: false,
            hash_lines: HashLines::Comments,
            folder_columns: FolderColumns::default(),
            named_word: None,
            empty_record_cells: None,
            keeps_empty_rows: false,
            wanted_columns: None,
            keeps_comments: false,
            affixes: None,
            rewritten: None,
        }
    }

    pub fn is_json(&self) -> bool {
        matches!(self.framing, Framing::JsonLines | Framing::JsonValues(_))
    }

    /// Whether a subject reads the records itself.
    pub fn is_subject_format(&self) -> bool {
        matches!(self.framing, Framing::Subject(_))
    }

    /// This layout for a run that reads only these columns, or all for `None`.
    pub fn wanting(self, wanted_columns: Option<Vec<usize>>) -> Self {
        Self { wanted_columns, ..self }
    }

    /// Whether the run may read this column.
    pub fn is_wanted(&self, column: usize) -> bool {
        self.wanted_columns.as_ref().is_none_or(|wanted| wanted.contains(&column)) || self.id.contains(&column)
    }

    /// The column that holds a record's key, in JSON that has each record under a key.
    pub fn key_column(&self) -> Option<usize> {
        let is_in_object = matches!(self.framing, Framing::JsonValues(container) if container.has_keys());
        let was_rewritten_with_keys = self.rewritten.is_some() && self.columns[0] == "key";
        (is_in_object || was_rewritten_with_keys).then_some(0)
    }

    /// The column that holds all of a record's data, if records are not split into several. It is the last column,
    /// since a key may come before it.
    pub fn whole_column(&self) -> Option<usize> {
        let is_whole = match self.framing {
            Framing::Lines | Framing::Dictionary => true,
            Framing::Blocks | Framing::Subject(_) => false,
            Framing::Table { .. } => self.columns.len() == 1,
            Framing::JsonLines | Framing::JsonValues(_) => self.split == JsonSplit::Whole,
        };
        is_whole.then_some(self.columns.len() - 1)
    }

    /// Whether a column is the index of a data frame, as pandas and R save it. It numbers the rows, and is no data.
    pub fn is_row_index(&self, column: usize) -> bool {
        let name = &self.columns[column];
        (column == 0 && self.has_header && name.is_empty()) || name.starts_with("__index_level_")
    }

    /// Whether the records are free text, such as words, so that nearly any line can be read as one.
    pub fn holds_text(&self) -> bool {
        self.hash_lines != HashLines::Comments
    }

    /// Whether any column has a name.
    pub fn has_names(&self) -> bool {
        self.columns.iter().any(|name| !name.is_empty())
    }
}
