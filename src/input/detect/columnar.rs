//! Tables that JSON holds whole, as pandas and R write them. They cannot be streamed, so they are
//! rewritten in memory as a list for each row.
//!
//! ```text
//! {"id": {"0": "a", "1": "b"}, "moves": {"0": [5], "1": [1]}}     ["a",[5]]
//! {"id": ["a", "b"], "moves": [[5], [1]]}                     ->  ["b",[1]]
//! {"columns": ["id", "moves"], "data": [["a", [5]], ["b", [1]]]}
//! ```

use super::proposal::{Header, Proposal};
use super::sample::Sample;
use super::vocabulary::Vocabulary;
use crate::input::formats::json::{self, members_of, unquote};
use crate::input::layout::{Framing, Layout, Split, Within, is_named};

/// `--records` for such a table.
const PATH: &str = "columns";

/// The keys, as written, and the values of an object; or no keys and the items of a list.
fn cells_of(text: &str, open: usize) -> Option<(Vec<&str>, Vec<&str>)> {
    let (bytes, mut keys, mut values) = (text.as_bytes(), Vec::new(), Vec::new());
    let (has_keys, mut at) = (*bytes.get(open).filter(|open| b"[{".contains(open))? == b'{', open + 1);
    loop {
        at = json::skip_between(bytes, at);
        if b"]}".contains(bytes.get(at)?) {
            return Some((keys, values));
        }
        if has_keys {
            let (key, value) = json::key_and_value(bytes, at)?;
            keys.push(&text[key]);
            at = value;
        }
        let end = json::value_end(bytes, at).ok()??;
        values.push(text[at..end].trim_ascii_end());
        at = end;
    }
}

pub fn propose(sample: &Sample, open: usize, vocabulary: &Vocabulary) -> Option<Proposal> {
    let text = Some(sample.text.as_str()).filter(|_| sample.is_complete)?;
    json::members(&text[open..json::value_end(text.as_bytes(), open).ok()??], &mut String::new(), |_, _| {}).ok()?;
    let members: Vec<(String, usize)> = members_of(text, open).take(2000).collect();
    let member =
        |wanted: &str| cells_of(text, members.iter().find(|(key, _)| key == wanted)?.1).map(|(_, values)| values);
    let (columns, rows) = match member("columns").zip(member("data")) {
        Some((names, rows)) => (names.into_iter().map(unquote).collect(), rows.concat()),
        None if members.len() < 2000 => transpose(text, &members, vocabulary)?,
        None => return None,
    };
    // One game may have a list of moves and a list of times.
    let is_rare = members.iter().all(|&(_, start)| text[start..].starts_with('['))
        && member("columns").is_none()
        && !members.iter().any(|(name, _)| vocabulary.ids.iter().any(|id| is_named(name, id)));
    // Every row then stands on the line where the object starts.
    let rewritten = Some(rows.replace(['\n', '\r'], " ").into());
    let layout = Layout::new(Framing::JsonValues(Within::Nothing), open);
    let layout = Layout { split: Split::Items, columns, has_header: true, rewritten, ..layout };
    (!layout.columns.is_empty()).then(|| Proposal {
        header: Header::Known,
        path: PATH.to_owned(),
        is_rare,
        ..Proposal::new(layout)
    })
}

fn transpose(text: &str, members: &[(String, usize)], vocabulary: &Vocabulary) -> Option<(Vec<String>, String)> {
    let (keys, first) = cells_of(text, members.first()?.1)?;
    let is_default_index = keys.iter().zip(0_usize..).all(|(key, place)| key.trim_matches('"').parse() == Ok(place));
    let mut names: Vec<String> = members.iter().map(|(name, _)| name.clone()).collect();
    // Records under their ids look just the same, so the names must speak for columns.
    let has_names = names.iter().any(|name| vocabulary.names_anything(name));
    if (!has_names && (keys.is_empty() || !is_default_index)) || (keys.is_empty() && names.len() == 1) {
        return None;
    }
    let mut columns = vec![first];
    for &(_, start) in &members[1..] {
        let (own_keys, values) = cells_of(text, start).filter(|(_, values)| values.len() == columns[0].len())?;
        columns.push(Some(values).filter(|_| own_keys == keys)?);
    }
    if !is_default_index {
        names.insert(0, "key".to_owned());
        columns.insert(0, keys);
    }
    let row = |index: usize| format!("[{}]", columns.iter().map(|column| column[index]).collect::<Vec<_>>().join(","));
    Some((names, (0..columns[0].len()).map(row).collect()))
}
