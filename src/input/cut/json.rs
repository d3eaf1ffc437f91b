//! Finds where the whole JSON values end.
//!
//! Whether a bracket ends a value depends on all the brackets and quotes before it, so the bytes are scanned from their
//! start. A kernel skips as many values as it can. Where it meets something that it does not know, such as a comment,
//! the general scanner takes one value at a time until it is past that place.

use crate::input::formats::json::skip::skip_records;
use crate::input::formats::{Ending, json};
use crate::input::layout::JsonContainer;
use crate::input::rows::OverLimit;
use crate::simd;

const CUT_SHORT: &str = "the JSON array is not closed; the file is truncated, or a bracket is missing";
const AFTER_LIST: &str = "there is more after the end of the JSON array; pass each array as a file of its own";
const AFTER_INNER_LIST: &str = "the JSON object round the records is not closed, or more follows it; check that the \
    file is whole, and pass each object as a file of its own";

/// Where the whole records in some bytes end.
pub struct Boundary {
    pub length: usize,
    /// What is wrong with the bytes after them, if that ends the input.
    pub failure: Option<&'static str>,
}

impl Boundary {
    pub fn at(length: usize) -> Self {
        Self { length, failure: None }
    }

    fn failing(length: usize, failure: &'static str) -> Self {
        Self { length, failure: Some(failure) }
    }
}

/// Finds the end of the last whole value in `bytes`, which begin between two values of `container`.
pub fn json_boundary(bytes: &[u8], container: JsonContainer, ending: Ending) -> Boundary {
    let mut whole_length = 0;
    let mut kernel_stopped_at = 0;
    loop {
        if whole_length >= kernel_stopped_at && simd::kernels_enabled() {
            let skipped = skip_records(bytes, whole_length, container.has_keys());
            whole_length = skipped.end;
            kernel_stopped_at = skipped.scanned_to;
        }
        let start = json::skip_between(bytes, whole_length);
        let Some(&first_byte) = bytes.get(start) else {
            return match (ending, container) {
                (Ending::MoreFollows, _) => Boundary::at(whole_length),
                (Ending::EndOfInput, JsonContainer::Nothing) => Boundary::at(bytes.len()),
                (Ending::EndOfInput, _) => Boundary::failing(whole_length, CUT_SHORT),
            };
        };
        if Some(first_byte) == container.closing_bracket() {
            // The bracket and its tail are carried from block to block, so that the whole tail is here at the end.
            return Boundary { length: start, failure: check_tail(&bytes[start + 1..], container.depth(), ending) };
        }
        match json::record_end(bytes, start, container.has_keys()) {
            Ok(Some(end)) => whole_length = end,
            Ok(None) => {
                return match (ending, container) {
                    (Ending::MoreFollows, _) => Boundary::at(whole_length),
                    // The unclosed value is a record, which the reader will find malformed.
                    (Ending::EndOfInput, JsonContainer::Nothing) => Boundary::at(bytes.len()),
                    (Ending::EndOfInput, _) => Boundary::failing(start, CUT_SHORT),
                };
            }
            Err(_) => return Boundary::failing(start, OverLimit::TOO_DEEP),
        }
    }
}

/// What is wrong with `tail`, the text after a container that stands inside `depth` objects.
fn check_tail(tail: &[u8], depth: usize, ending: Ending) -> Option<&'static str> {
    if depth == 0 && !has_no_value_from(tail, 0) {
        Some(AFTER_LIST)
    } else if depth > 0 && ending == Ending::EndOfInput && !closes_objects(tail, depth) {
        Some(AFTER_INNER_LIST)
    } else {
        None
    }
}

/// Whether `tail` closes `depth` objects, and has nothing after them. The real start of those objects is long gone, so
/// a stand-in is put before the tail: `, "round": 2}` is checked as `{"":[], "round": 2}`.
fn closes_objects(tail: &[u8], depth: usize) -> bool {
    let document = format!("{}[]{}", "{\"\":".repeat(depth), String::from_utf8_lossy(tail));
    let Ok(Some(end)) = json::value_end(document.as_bytes(), 0) else { return false };
    has_no_value_from(document.as_bytes(), end)
        && json::for_each_member(&document[..end], &mut String::new(), |_, _| {}).is_ok()
}

/// Whether only white space, commas and comments stand at and after `offset`.
fn has_no_value_from(bytes: &[u8], offset: usize) -> bool {
    json::skip_between(bytes, offset) == bytes.len()
}
