//! The words of a group. A line of them can be very long, so only a list in brackets is made a tree.

use std::borrow::Cow;

use super::colours::without_colours;
use super::datum::{Datum, Tree};
use super::syntax::Syntax;
use crate::input::formats::json::{is_one_string, unescape};

const NOT_CLOSED: &str = "a quote or a bracket is not closed; close it, or check whether the line was cut short";
const RUNS_ON: &str = "text follows a closing quote; put a space or a comma between the words, or pass --delimiter";
const NOT_WORDS: &str = "the list holds a list or an object where a word should be; check --column";

fn is_separator(character: char) -> bool {
    character == ',' || character == ';' || character.is_whitespace()
}

/// Calls `visit` with each word of a list, or of a line on which white space, commas or semicolons part them.
#[inline]
pub fn each_word(text: &str, tree: &mut Tree, mut visit: impl FnMut(&str)) -> Result<(), &'static str> {
    let text = without_colours(text);
    let mut rest = text.trim_matches(is_separator);
    // Outside a list, an apostrophe is a character: 'tis and 'twas.
    let is_quoted = rest.len() > 1 && rest.starts_with('\'') && rest.ends_with('\'');
    if is_quoted || rest.starts_with(['[', '(', '{']) || rest.starts_with("c(\"") {
        return visit_value(rest, tree, &mut visit);
    }
    while !rest.is_empty() {
        let length = match rest.strip_prefix('"') {
            Some(inside) => 2 + closing_quote(inside.as_bytes()).ok_or(NOT_CLOSED)?,
            None => rest.find(is_separator).unwrap_or(rest.len()),
        };
        if !rest[length..].chars().next().is_none_or(is_separator) {
            return Err(RUNS_ON);
        }
        match &rest[..length] {
            quoted if quoted.starts_with('"') => visit_value(quoted, tree, &mut visit)?,
            // R puts every word in quotes, and writes a missing one so.
            "NA" if text.contains('"') => {}
            word => visit(word),
        }
        rest = rest[length..].trim_start_matches(is_separator);
    }
    Ok(())
}

fn visit_value(text: &str, tree: &mut Tree, visit: &mut dyn FnMut(&str)) -> Result<(), &'static str> {
    let mut visit_item = |item: Datum| match item {
        Datum::Null => Ok(()),
        _ => item.scalar().map(&mut *visit).ok_or(NOT_WORDS),
    };
    match tree.parse(text, Syntax::WORDS) {
        (_, false) => Err(NOT_CLOSED),
        (Datum::List(list), _) => list.items().try_for_each(visit_item),
        (only, _) => visit_item(only),
    }
}

fn closing_quote(bytes: &[u8]) -> Option<usize> {
    let mut at = 0;
    while *bytes.get(at)? != b'"' {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    Some(at)
}

/// The text of a line that is one field in quotes, as CSV or JSON writes it, or else the line.
#[inline]
pub fn unquoted(line: &str) -> Cow<'_, str> {
    let Some(inside) = line.trim_ascii().strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) else {
        return line.into();
    };
    let is_json = (inside.contains("\\u") || inside.contains("\\\"")) && is_one_string(line.trim_ascii());
    if is_json {
        let mut text = String::new();
        unescape(inside, &mut text);
        return text.into();
    }
    if inside.split("\"\"").any(|piece| piece.contains('"')) {
        line.into()
    } else {
        inside.replace("\"\"", "\"").into()
    }
}
