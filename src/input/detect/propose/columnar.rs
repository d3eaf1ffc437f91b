//! Tables that are one JSON object, as pandas and R write them.
//!
//! They cannot be streamed, so they are rewritten in memory with a list for each row. All three of these become
//! `["a",[5]]["b",[1]]`, with the columns `id` and `moves`:
//!
//! ```text
//! {"id": {"0": "a", "1": "b"}, "moves": {"0": [5], "1": [1]}}
//! {"id": ["a", "b"], "moves": [[5], [1]]}
//! {"columns": ["id", "moves"], "data": [["a",[5]], ["b",[1]]]}
//! ```

use crate::input::detect::proposal::{Header, Proposal};
use crate::input::detect::sample::Sample;
use crate::input::detect::vocabulary::Vocabulary;
use crate::input::formats::json::{self, Entries, Punctuation, SkimmedMember, skim_members, unquote};
use crate::input::layout::{Framing, JsonContainer, JsonSplit, Layout, has_usual_name};

/// What `--records` takes for such a table.
const COLUMNAR_PATH: &str = "columns";
/// An object with this many members or more is not taken for columns.
const MEMBER_LIMIT: usize = 2000;

/// A table with a JSON list for each row.
struct RewrittenTable {
    column_names: Vec<String>,
    rows: String,
}

/// The entries of a list or an object, as they are written.
struct WrittenEntries<'a> {
    /// A list has none.
    keys: Vec<&'a str>,
    values: Vec<&'a str>,
}

/// The layout of the table that the object at `open` holds, if it is one and the sample has all of it.
pub fn columnar_table(sample: &Sample, open: usize, vocabulary: &Vocabulary) -> Option<Proposal> {
    if !sample.is_complete {
        return None;
    }
    let text = sample.text.as_str();
    let object = &text[open..json::value_end(text.as_bytes(), open).ok()??];
    // The values are copied as they stand, so they must be well formed.
    json::for_each_member(object, &mut String::new(), |_, _| {}).ok()?;

    let members: Vec<SkimmedMember> = skim_members(text, open).take(MEMBER_LIMIT).collect();
    let entries_under = |key: &str| written_entries(text, members.iter().find(|member| member.key == key)?.value_start);
    let column_names = entries_under("columns");
    // An object of lists with no id among them may be one record, such as a game with its moves and their times.
    let may_be_one_record = column_names.is_none()
        && members.iter().all(|member| text[member.value_start..].starts_with('['))
        && !members.iter().any(|member| vocabulary.ids.iter().any(|id| has_usual_name(&member.key, id)));
    let table = match column_names.zip(entries_under("data")) {
        Some((names, rows)) => {
            RewrittenTable { column_names: names.values.into_iter().map(unquote).collect(), rows: rows.values.concat() }
        }
        None if members.len() < MEMBER_LIMIT => transpose(text, &members, vocabulary)?,
        None => return None,
    };
    if table.column_names.is_empty() {
        return None;
    }
    let layout = Layout {
        split: JsonSplit::Items,
        columns: table.column_names,
        has_header: true,
        // With no line ends, every row counts as standing on the line where the object starts.
        rewritten: Some(table.rows.replace(['\n', '\r'], " ").into()),
        ..Layout::new(Framing::JsonValues(JsonContainer::Nothing), open)
    };
    let json_path = COLUMNAR_PATH.to_owned();
    Some(Proposal { header: Header::Known, json_path, is_rare: may_be_one_record, ..Proposal::new(layout) })
}

/// Makes rows of `members`, if each is a column: all are lists of one length, or objects with the same keys.
fn transpose(text: &str, members: &[SkimmedMember], vocabulary: &Vocabulary) -> Option<RewrittenTable> {
    let WrittenEntries { keys: index, values: first_column } = written_entries(text, members.first()?.value_start)?;
    let index_counts_rows = index.iter().zip(0_usize..).all(|(key, row)| key.trim_matches('"').parse() == Ok(row));
    let mut column_names: Vec<String> = members.iter().map(|member| member.key.clone()).collect();

    // Records under their ids look just the same, so a known name or pandas' own index must speak for columns.
    let has_known_name = column_names.iter().any(|name| vocabulary.names_anything(name));
    let has_pandas_index = !index.is_empty() && index_counts_rows;
    let is_one_list = index.is_empty() && column_names.len() == 1;
    if is_one_list || !(has_known_name || has_pandas_index) {
        return None;
    }

    let row_count = first_column.len();
    let mut columns = vec![first_column];
    for member in &members[1..] {
        let column = written_entries(text, member.value_start)?;
        if column.values.len() != row_count || column.keys != index {
            return None;
        }
        columns.push(column.values);
    }
    if !index_counts_rows {
        column_names.insert(0, "key".to_owned());
        columns.insert(0, index);
    }
    let row_as_list = |row: usize| {
        let cells: Vec<&str> = columns.iter().map(|column| column[row]).collect();
        format!("[{}]", cells.join(","))
    };
    Some(RewrittenTable { column_names, rows: (0..row_count).map(row_as_list).collect() })
}

/// The entries of the value at `open`, if it is a list or an object.
fn written_entries(text: &str, open: usize) -> Option<WrittenEntries<'_>> {
    let bytes = text.as_bytes();
    if !matches!(bytes.get(open), Some(b'[' | b'{')) {
        return None;
    }
    let mut written = WrittenEntries { keys: Vec::new(), values: Vec::new() };
    let mut entries = Entries::new(bytes, open, Punctuation::Loose);
    while let Some(entry) = entries.next_entry().ok()? {
        if entries.has_keys() {
            written.keys.push(&text[entry.key]);
        }
        let end = json::value_end(bytes, entry.value_start).ok()??;
        written.values.push(text[entry.value_start..end].trim_ascii_end());
        entries.pass_value(end).ok()?;
    }
    Some(written)
}
