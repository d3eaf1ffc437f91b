//! Splits a group of words. A line of them can be very long, so only a list in brackets is made into a tree.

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
/// `tree` is scratch space. An error is a message for the user.
#[inline]
pub fn each_word(text: &str, tree: &mut Tree, mut visit: impl FnMut(&str)) -> Result<(), &'static str> {
    let text = without_colours(text);
    let mut rest = text.trim_matches(is_separator);
    // Unless it stands at both ends, an apostrophe is a character, as in 'tis and 'twas.
    let is_in_single_quotes = rest.len() > 1 && rest.starts_with('\'') && rest.ends_with('\'');
    if is_in_single_quotes || rest.starts_with(['[', '(', '{']) || rest.starts_with("c(\"") {
        return visit_parsed(rest, tree, &mut visit);
    }
    while !rest.is_empty() {
        let length = match rest.strip_prefix('"') {
            Some(inside) => 2 + closing_quote(inside.as_bytes()).ok_or(NOT_CLOSED)?,
            None => rest.find(is_separator).unwrap_or(rest.len()),
        };
        let (word, after_word) = rest.split_at(length);
        if !after_word.chars().next().is_none_or(is_separator) {
            return Err(RUNS_ON);
        }
        match word {
            // A table in which every cell has quotes writes an empty one so.
            "\"\"" => {}
            quoted if quoted.starts_with('"') => visit_parsed(quoted, tree, &mut visit)?,
            // R puts every word in quotes, and writes a missing one as a bare NA.
            "NA" if text.contains('"') => {}
            _ => visit(word),
        }
        rest = after_word.trim_start_matches(is_separator);
    }
    Ok(())
}

/// Parses `text` as a list of words or as one word, and calls `visit` with each. Nulls are left out.
fn visit_parsed(text: &str, tree: &mut Tree, visit: &mut dyn FnMut(&str)) -> Result<(), &'static str> {
    let (datum, is_whole) = tree.parse(text, Syntax::WORDS);
    if !is_whole {
        return Err(NOT_CLOSED);
    }
    let Datum::List(list) = datum else { return visit_item(datum, visit) };
    for item in list.items() {
        visit_item(item, visit)?;
    }
    Ok(())
}

#[inline]
fn visit_item(item: Datum, visit: &mut dyn FnMut(&str)) -> Result<(), &'static str> {
    match item {
        Datum::Null => {}
        Datum::Bare(word) | Datum::Text(word) => visit(word),
        Datum::List(_) | Datum::Object(_) => return Err(NOT_WORDS),
    }
    Ok(())
}

/// The offset of the first quote that no backslash escapes.
fn closing_quote(bytes: &[u8]) -> Option<usize> {
    let mut at = 0;
    while *bytes.get(at)? != b'"' {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    Some(at)
}

/// The text of a line that is one field in quotes, as CSV or JSON writes it. Any other line is given as it is.
#[inline]
pub fn unquoted(line: &str) -> Cow<'_, str> {
    let trimmed = line.trim_ascii();
    let Some(inside) = trimmed.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) else {
        return line.into();
    };
    let has_json_escapes = inside.contains("\\u") || inside.contains("\\\"");
    if has_json_escapes && is_one_string(trimmed) {
        let mut text = String::new();
        unescape(inside, &mut text);
        return text.into();
    }
    // A quote that is not doubled shows that the line has several fields, as `"a" "b"` does.
    let has_lone_quote = inside.split("\"\"").any(|piece| piece.contains('"'));
    if has_lone_quote { line.into() } else { inside.replace("\"\"", "\"").into() }
}
