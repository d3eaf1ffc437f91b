//! Finds values in the JSON of a Kaggle episode. A value stays the text that it is written as, so nothing is built for
//! the megabytes of an episode that are not read.
//!
//! It uses the JSON reader of `input`, and not `serde_json`, which refuses a whole document for one fault. The format
//! is recognised from the first part of a long episode, an episode that is cut short still gives its board and its
//! players, and Python writes `NaN` for a reward.

use std::borrow::Cow;

use crate::input::json::{Entries, Punctuation, for_each_item, unquote, value_end};

/// The text of the values that have these `keys`, in the object that `text` starts with. It is read as far as it can
/// be. A key that is not found, as in any text that is not an object, gives an empty text.
pub fn members<'a, const COUNT: usize>(text: &'a str, keys: [&str; COUNT]) -> [&'a str; COUNT] {
    let mut values = [""; COUNT];
    if !text.starts_with('{') {
        return values;
    }
    let mut entries = Entries::new(text.as_bytes(), 0, Punctuation::Loose);
    while let Ok(Some(entry)) = entries.next_entry() {
        let end = value_end(text.as_bytes(), entry.value_start).ok().flatten();
        let key = unquoted(&text[entry.key]);
        // Of two members with one key, the first counts.
        if let Some(index) = keys.iter().position(|&wanted| wanted == key)
            && values[index].is_empty()
        {
            values[index] = text[entry.value_start..end.unwrap_or(text.len())].trim_ascii_end();
            if !values.contains(&"") {
                break;
            }
        }
        if end.is_none_or(|end| entries.pass_value(end).is_err()) {
            break;
        }
    }
    values
}

/// The two items of a list that has one for each agent. `None` if it is not such a list, or is malformed.
pub fn per_agent(list: &str) -> Option<[&str; 2]> {
    let mut items = [""; 2];
    let mut count = 0;
    for_each_item(list, |item| {
        if let Some(slot) = items.get_mut(count) {
            *slot = &list[item];
        }
        count += 1;
    })
    .ok()?;
    (count == items.len()).then_some(items)
}

/// A well-formed `list` from its item at `index` on. `None` if it is not a list, or is too short.
pub fn from_item(list: &str, index: usize) -> Option<&str> {
    if !list.starts_with('[') {
        return None;
    }
    let mut entries = Entries::new(list.as_bytes(), 0, Punctuation::Strict);
    for _ in 0..index {
        let start = entries.next_entry().ok()??.value_start;
        entries.pass_value(value_end(list.as_bytes(), start).ok()??).ok()?;
    }
    Some(&list[entries.next_entry().ok()??.value_start..])
}

/// The text of a string, or any other value as it is written.
pub fn unquoted(written: &str) -> Cow<'_, str> {
    if written.bytes().any(|byte| byte == b'\\') {
        return Cow::Owned(unquote(written));
    }
    Cow::Borrowed(written.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(written))
}
