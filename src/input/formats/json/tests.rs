//! The reader against serde_json: it finds the same members in valid JSON, and refuses the same damage.

use fearless_simd::dispatch;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::Value;

use super::checked::{checked_by_entries, for_each_member};
use super::scan::value_end;
use super::strings::span_of;
use super::validate::container_end;
use crate::input::record::FieldForm;
use crate::{seeded, simd};

fn text() -> impl Strategy<Value = String> {
    let awkward = select(&['"', '\\', '/', 'u', '\n', '\r', '\t', '\u{8}', '\u{C}', '.', ',', ':', ']', '}', '😀'][..]);
    vec(prop_oneof![awkward, any::<char>()], 0..6).prop_map(String::from_iter)
}

fn object(values: impl Strategy<Value = Value>) -> impl Strategy<Value = Value> {
    vec((text(), values), 0..5).prop_map(Value::from_iter)
}

fn document() -> impl Strategy<Value = Value> {
    let scalar = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::from),
        any::<i64>().prop_map(Value::from),
        any::<f64>().prop_map(Value::from),
        text().prop_map(Value::from),
    ];
    let value = scalar
        .prop_recursive(3, 16, 4, |inner| prop_oneof![vec(inner.clone(), 0..4).prop_map(Value::from), object(inner)]);
    object(value)
}

/// Compact, pretty, and with the escapes that serde_json never writes, but Python and PHP do.
fn written_forms(document: &Value) -> [String; 3] {
    let escape = |character: char| match character {
        '/' => "\\/".to_owned(),
        _ if character.is_ascii() => character.to_string(),
        _ => character.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04X}")).collect(),
    };
    [document.to_string(), format!("{document:#}"), document.to_string().chars().map(escape).collect()]
}

/// Each member that is not an object, under a key such as `player.name`.
fn flatten(prefix: &str, object: &Value) -> Vec<(String, Value)> {
    let members = object.as_object().unwrap().iter().flat_map(|(key, value)| match value {
        Value::Object(_) => flatten(&format!("{prefix}{key}."), value),
        _ => vec![(format!("{prefix}{key}"), value.clone())],
    });
    members.collect()
}

/// The members that the reader finds, or `None` if it refuses the object.
fn read(json: &str) -> Option<Vec<(String, Value)>> {
    let mut found = Vec::new();
    let outcome = for_each_member(json, &mut String::new(), |key, value| {
        let mut unescaped = String::new();
        let span = span_of(json, value, &mut unescaped);
        let value = match span.form {
            FieldForm::Unescaped => Value::from(unescaped),
            FieldForm::Quoted => Value::from(&json[span.range()]),
            _ if span.range().is_empty() => Value::Null,
            _ => serde_json::from_str(&json[span.range()]).unwrap(),
        };
        found.push((key.to_owned(), value));
    });
    outcome.is_ok().then_some(found)
}

/// Whether the reader accepts the object. The text of each value is read too, which must not panic.
fn is_accepted(json: &str) -> bool {
    let outcome = for_each_member(json, &mut String::new(), |_, value| {
        span_of(json, value, &mut String::new());
    });
    outcome.is_ok()
}

/// `json` without what the reader allows and JSON does not: a bare word becomes `0`, a string loses its
/// content, in which any escape or tab may stand, and a comma after the last item is dropped.
fn without_leniencies(json: &str) -> String {
    let is_in_word = |character: &char| character.is_ascii_alphanumeric() || "+-.".contains(*character);
    let mut characters = json.chars().peekable();
    let mut strict = String::new();
    while let Some(character) = characters.next() {
        if character == '"' {
            strict.push('"');
            let mut is_escaped = false;
            // A line end is kept, since it makes the string malformed for both readers.
            let end = characters.find(|&inner| {
                let is_end = matches!(inner, '\n' | '\r') || (inner == '"' && !is_escaped);
                is_escaped = inner == '\\' && !is_escaped;
                is_end
            });
            strict.extend(end);
        } else if is_in_word(&character) {
            while characters.next_if(is_in_word).is_some() {}
            strict.push_str("0 ");
        } else if character == ',' {
            let follows_an_item = strict.trim_ascii_end().ends_with(['0', '"', ']', '}']);
            let next = characters.clone().find(|next| !next.is_ascii_whitespace());
            let is_trailing = follows_an_item && matches!(next, None | Some(']' | '}'));
            strict.push(if is_trailing { ' ' } else { ',' });
        } else {
            strict.push(character);
        }
    }
    strict
}

fn end_by_kernel(json: &str) -> Option<usize> {
    dispatch!(simd::level(), simd => container_end(simd, json.as_bytes(), 0))
}

/// Where to damage a text, how many characters to cut there, and what to put in.
fn damage() -> impl Strategy<Value = (Index, usize, &'static str)> {
    let pieces = &["", ",", ":", "\"", "\\", "[", "]", "{", "}", " ", "\n", "\t", "1", "NaN", "'", "é", "\\u"][..];
    (any::<Index>(), prop_oneof![8 => 0..3_usize, 1 => Just(1000)], select(pieces))
}

proptest! {
    #![proptest_config(seeded::cases(2000))]

    #[test]
    fn valid_documents_have_the_members_that_serde_json_finds(document in document()) {
        for json in written_forms(&document) {
            let expected = flatten("", &serde_json::from_str(&json).unwrap());
            prop_assert_eq!(read(&json), Some(expected), "{}", json);
            prop_assert_eq!(end_by_kernel(&json), Some(json.len()), "{}", json);
            prop_assert_eq!(value_end(format!("{json},{json}").as_bytes(), 0), Ok(Some(json.len())), "{}", json);
        }
    }

    #[test]
    fn damage_is_refused_unless_it_is_a_known_leniency(document in document(), damages in vec(damage(), 1..3)) {
        for json in written_forms(&document) {
            let mut characters: Vec<char> = json.chars().collect();
            for (place, length, piece) in &damages {
                let start = place.index(characters.len() + 1);
                characters.splice(start..characters.len().min(start + length), piece.chars());
            }
            let json = String::from_iter(characters);
            let is_object = |json: &str| serde_json::from_str::<Value>(json).is_ok_and(|value| value.is_object());
            let is_read = is_accepted(&json);
            prop_assert_eq!(is_read, is_object(&without_leniencies(&json)), "{}", json);
            prop_assert!(is_read || !is_object(&json), "{}", json);
            if json.starts_with(['[', '{']) {
                prop_assert_eq!(end_by_kernel(&json), checked_by_entries(json.as_bytes(), 0, 0).ok(), "{}", json);
            }
        }
    }
}
