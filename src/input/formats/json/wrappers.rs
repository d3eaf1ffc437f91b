//! The forms in which `merge` and the reader of Kaggle's episodes take an object's members.

use super::checked::members;
use super::entries::skim_members;
use super::strings::span_of;
use crate::input::record::Form;

/// Calls `visit` with each member's key and text, and whether it is bare. False if the object is malformed.
pub fn json_members(text: &str, mut visit: impl FnMut(&str, &str, bool)) -> bool {
    let read = members(text, &mut String::new(), |key, value| {
        let mut unescaped = String::new();
        let span = span_of(text, value, &mut unescaped);
        let source = if span.form == Form::Unescaped { &unescaped } else { text };
        visit(key, &source[span.range()], span.form == Form::Bare);
    });
    read.is_ok()
}

/// The key of each member of the object at `open`, and where its value starts.
pub fn members_of(text: &str, open: usize) -> impl Iterator<Item = (String, usize)> {
    skim_members(text, open).map(|member| (member.key, member.value_start))
}
