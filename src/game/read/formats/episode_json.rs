//! Finds values in the JSON of a Kaggle episode. A value stays the text that it is written as, so nothing is built for
//! the megabytes of an episode that are not read.
//!
//! It uses the JSON reader of `input`, and not `serde_json`, which refuses a whole document for one fault. The format
//! is recognised from the first part of a long episode, an episode that is cut short still gives its board and its
//! players, and Python writes `NaN` for a reward.

use crate::input::json::{for_each_item, skim_members, value_end};

/// Where a value ends, going by its brackets alone.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ValueEnd {
    At(usize),
    /// The text ends first.
    CutShort,
    TooDeep,
}

impl ValueEnd {
    /// Finds the end of the value that `text` starts with.
    pub fn find(text: &[u8]) -> Self {
        match value_end(text, 0) {
            Ok(Some(end)) => Self::At(end),
            Ok(None) => Self::CutShort,
            Err(_) => Self::TooDeep,
        }
    }

    /// The length of the value. One without an end takes the whole of `text`.
    pub fn length_in(self, text: &[u8]) -> usize {
        match self {
            Self::At(end) => end,
            Self::CutShort | Self::TooDeep => text.len(),
        }
    }
}

/// The members of an object, as far as they can be read.
pub struct JsonObject<'a> {
    members: Vec<(String, &'a str)>,
}

impl<'a> JsonObject<'a> {
    /// Any text that is not an object gives no members.
    pub fn parse(text: &'a str) -> Self {
        let mut members = Vec::new();
        for member in skim_members(text, 0) {
            let end = value_end(text.as_bytes(), member.value_start).ok().flatten().unwrap_or(text.len());
            members.push((member.key, text.get(member.value_start..end).unwrap_or_default().trim_ascii_end()));
        }
        Self { members }
    }

    /// The text of a member's value, which is empty if there is no such member.
    pub fn get(&self, key: &str) -> &'a str {
        self.members.iter().find(|(own_key, _)| own_key == key).map_or("", |(_, value)| value)
    }

    pub fn has(&self, key: &str) -> bool {
        !self.get(key).is_empty()
    }

    /// The member that is an object itself.
    pub fn object(&self, key: &str) -> Self {
        Self::parse(self.get(key))
    }
}

/// The text of each item of a list. `None` if it is not a list, or is malformed.
pub fn list_items(list: &str) -> Option<Vec<&str>> {
    let mut texts = Vec::new();
    for_each_item(list, |item| texts.push(&list[item])).ok()?;
    Some(texts)
}
