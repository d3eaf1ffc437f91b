//! Containers of plain text, the titles above them, and how a value looks as text.

use serde_json::Value;

use crate::draw::Draw;
use crate::extras::multiplied;
use crate::frame::Written;

pub fn join(items: impl IntoIterator<Item = impl ToString>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// Text as it is, null as nothing, and the rest as JSON.
pub fn plain(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        _ => value.to_string(),
    }
}

/// As Python's `repr` has it.
pub fn python(value: &Value) -> String {
    match value {
        Value::Null => "None".to_owned(),
        Value::String(text) if text.contains('\'') => format!("\"{text}\""),
        Value::String(text) => format!("'{text}'"),
        Value::Array(items) => format!("[{}]", join(items.iter().map(python), ", ")),
        Value::Object(members) => {
            format!("{{{}}}", join(members.iter().map(|(key, member)| format!("'{key}': {}", python(member))), ", "))
        }
        _ => value.to_string(),
    }
}

/// Now and then a comment or, if `may_have_title`, a title.
pub fn preamble(draw: &mut Draw, may_have_title: bool) -> String {
    if may_have_title && draw.sometimes(6, "title") {
        let title = draw.pick(&["Spring cup", "Club night, week 12", "Results of the day\nExported 2024-03-01"]);
        format!("{title}\n{}", draw.pick(&["", "\n"]))
    } else if draw.sometimes(15, "comment") {
        draw.pick(&["# written by a script\n", "// checked twice\n"]).to_owned()
    } else {
        String::new()
    }
}

pub fn lines(draw: &mut Draw, records: Vec<String>, may_have_title: bool) -> Written {
    let preamble = preamble(draw, may_have_title);
    Written { container: "plain lines", files: files(draw, &preamble, &records, "\n"), ids: None }
}

/// Records of several lines each, with a blank line between them.
pub fn blocks(draw: &mut Draw, records: Vec<String>, ids: Option<Vec<Value>>) -> Written {
    let preamble = preamble(draw, true);
    Written { container: "blocks of lines", files: files(draw, &preamble, &records, "\n\n"), ids }
}

pub fn files(draw: &mut Draw, preamble: &str, records: &[String], separator: &str) -> Vec<String> {
    let end = if draw.one_in(8) { "" } else { "\n" };
    let records = multiplied(records, draw.copies);
    records.chunks(draw.per_file).map(|records| format!("{preamble}{}{end}", records.join(separator))).collect()
}
