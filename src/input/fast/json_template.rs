//! A kernel that finds the values of a JSON record without parsing it.
//!
//! A program writes all its records with the same keys, in the same order and with the same spacing. So a record is its
//! values with *fixed text* between them. A *template* holds that text, as learnt from a record of the sample, and the
//! type of each value. Here the fixed text is underlined:
//!
//! ```text
//! {"id": 7, "by": "ann", "moves": [5, 1]}
//! ~~~~~~~ ~~~~~~~~~   ~~~~~~~~~~~~      ~
//! ```
//!
//! One vector compare checks a whole stretch of fixed text, with its key and its punctuation. Another finds the end of
//! the value after it: the first byte that is no digit after `7`, the next quote after `ann`, and the next `]` for the
//! list. If any fixed text differs, the template does not fit.

use fearless_simd::prelude::*;

use crate::input::formats::json;
use crate::input::layout::Framing;
use crate::input::record::{FieldForm, Record, Span};
use crate::simd::{load, load_64};

/// A stretch of fixed text must fit in one vector.
const MAX_FIXED_BYTES: usize = 64;

/// One way in which JSON records are written.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct JsonTemplate {
    /// The text before the first value.
    opening: FixedText,
    /// The values, in the order in which they are written.
    slots: Vec<ValueSlot>,
    /// The columns that such a record lacks.
    missing_columns: Vec<usize>,
}

/// The place of one value in a template.
#[derive(Clone, PartialEq, Eq, Hash)]
struct ValueSlot {
    column: usize,
    value_type: ValueType,
    /// The text up to the next value, or to the end of the record.
    following: FixedText,
}

/// The type of a value, which says how its end is found.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum ValueType {
    /// The inside of a string. Its quotes are part of the fixed text.
    String,
    /// A number, or a word such as `null`.
    Bare,
    /// A list with no list inside, which ends at its first `]`.
    FlatList,
    NestedList,
    /// A list that is the last value on its line. Its end is found by counting back from the line's end.
    LastList,
}

/// A stretch of text between two values, padded to be loaded as a vector.
#[derive(Clone, PartialEq, Eq, Hash)]
struct FixedText {
    padded: [u8; MAX_FIXED_BYTES],
    length: usize,
}

impl FixedText {
    /// It is `None` if the text is too long.
    fn new(text: &str) -> Option<Self> {
        let mut padded = [0; MAX_FIXED_BYTES];
        padded.get_mut(..text.len())?.copy_from_slice(text.as_bytes());
        Some(Self { padded, length: text.len() })
    }

    #[inline(always)]
    fn is_at<S: Simd>(&self, simd: S, bytes: &[u8], at: usize) -> bool {
        let equal_bytes = if self.length <= 32 {
            load(simd, bytes, at).simd_eq(load(simd, &self.padded, 0)).to_bitmask()
        } else {
            load_64(simd, bytes, at).simd_eq(load_64(simd, &self.padded, 0)).to_bitmask()
        };
        equal_bytes.trailing_ones() as usize >= self.length
    }
}

impl JsonTemplate {
    /// The template of a record that the general path has split, if it can have one.
    ///
    /// Only `list_column` may hold a list. The inside of a list is not checked here, so the caller must do that.
    pub fn learn(record: &Record, list_column: Option<usize>, framing: Framing) -> Option<Self> {
        let spans = record.spans;
        if record.flaw.is_some() || spans.iter().any(|span| span.form == FieldForm::Unescaped) {
            return None;
        }
        let (mut columns, missing_columns): (Vec<usize>, Vec<usize>) =
            (0..spans.len()).partition(|&column| spans[column].form != FieldForm::Missing);
        columns.sort_by_key(|&column| spans[column].start);
        let value_start = |column: usize| spans[column].start as usize;

        let mut slots = Vec::new();
        for (index, &column) in columns.iter().enumerate() {
            let next_column = columns.get(index + 1).copied();
            let ends_line = framing == Framing::JsonLines && next_column.is_none();
            let value_type = match value_type(record, column)? {
                ValueType::FlatList | ValueType::NestedList if list_column != Some(column) => return None,
                ValueType::FlatList | ValueType::NestedList if ends_line => ValueType::LastList,
                value_type => value_type,
            };
            let following_end = next_column.map_or(record.offset + record.text.len(), value_start);
            let following = FixedText::new(record.chunk.get(written_end(spans[column])..following_end)?)?;
            slots.push(ValueSlot { column, value_type, following });
        }
        let opening = FixedText::new(&record.chunk[record.offset..value_start(*columns.first()?)])?;
        Some(Self { opening, slots, missing_columns })
    }

    /// Whether one of its values is a list.
    pub fn has_list(&self) -> bool {
        self.slots.iter().any(|slot| !matches!(slot.value_type, ValueType::String | ValueType::Bare))
    }

    /// Fills a span for each column of the record at `start`, and returns the record's end, if the template fits.
    ///
    /// The record must end by `limit`. That is the end of its line in JSON lines, and always at least `LOOKAHEAD` bytes
    /// before the end of `bytes`.
    #[inline(always)]
    pub fn find_values<S: Simd>(
        &self,
        simd: S,
        bytes: &[u8],
        start: usize,
        limit: usize,
        spans: &mut [Span],
    ) -> Option<usize> {
        if !self.opening.is_at(simd, bytes, start) {
            return None;
        }
        let mut at = start + self.opening.length;
        for slot in &self.slots {
            if at > limit {
                return None;
            }
            let (end, form) = match slot.value_type {
                ValueType::String => (string_end(simd, bytes, at, limit), FieldForm::Quoted),
                ValueType::Bare => (at + bare_length(simd, bytes, at), FieldForm::Bare),
                _ if bytes[at] != b'[' => return None,
                ValueType::FlatList => (flat_list_end(simd, bytes, at, limit), FieldForm::Bare),
                ValueType::NestedList => (nested_list_end(simd, bytes, at, limit), FieldForm::Bare),
                ValueType::LastList => (limit.saturating_sub(slot.following.length), FieldForm::Bare),
            };
            // Only a string may be empty. This takes no branch.
            let min_end = at + usize::from(form == FieldForm::Bare);
            if end < min_end || end > limit || !slot.following.is_at(simd, bytes, end) {
                return None;
            }
            let is_null = slot.value_type == ValueType::Bare && bytes[at] == b'n' && &bytes[at..end] == b"null";
            spans[slot.column] = Span::new(at, if is_null { at } else { end }, form);
            at = end + slot.following.length;
        }
        for &column in &self.missing_columns {
            spans[column] = Span::MISSING;
        }
        (at <= limit).then_some(at)
    }
}

/// The type of the value in a column, or `None` if it is one that no template can have, such as an object.
fn value_type(record: &Record, column: usize) -> Option<ValueType> {
    if record.is_quoted(column) {
        return Some(ValueType::String);
    }
    let text = record.untrimmed_field(column);
    match text.strip_prefix('[') {
        Some(inside) if inside.contains('[') => Some(ValueType::NestedList),
        Some(_) => Some(ValueType::FlatList),
        None => text.bytes().all(json::is_bare).then_some(ValueType::Bare),
    }
}

/// Where a value ends as it is written. The span of `null` is empty, and stands at its start.
fn written_end(span: Span) -> usize {
    let is_null = span.form == FieldForm::Bare && span.start == span.end;
    span.end as usize + if is_null { "null".len() } else { 0 }
}

/// The closing quote of the string whose inside starts at `at`, or an offset after `limit` if there is none by then.
///
/// It also stops at a backslash or a control character. The fixed text that should follow then fails to match.
#[inline(always)]
fn string_end<S: Simd>(simd: S, bytes: &[u8], mut at: usize, limit: usize) -> usize {
    while at <= limit {
        let text = load(simd, bytes, at);
        let ends = (text.simd_eq(b'"') | text.simd_eq(b'\\') | text.simd_lt(b' ')).to_bitmask();
        if ends != 0 {
            return at + ends.trailing_zeros() as usize;
        }
        at += 32;
    }
    at
}

/// The offset after the first `]` from `at` on, or one after `limit` if there is none by then.
#[inline(always)]
fn flat_list_end<S: Simd>(simd: S, bytes: &[u8], mut at: usize, limit: usize) -> usize {
    while at <= limit {
        let closes = load_64(simd, bytes, at).simd_eq(b']').to_bitmask();
        if closes != 0 {
            return at + closes.trailing_zeros() as usize + 1;
        }
        at += 64;
    }
    at
}

/// The offset after the `]` that matches the `[` at `at`, or one after `limit` if there is none by then.
#[inline(always)]
fn nested_list_end<S: Simd>(simd: S, bytes: &[u8], mut at: usize, limit: usize) -> usize {
    let mut opened_in_earlier_blocks = 0;
    let mut closed = 0;
    while at <= limit {
        let text = load_64(simd, bytes, at);
        let opens = text.simd_eq(b'[').to_bitmask();
        let mut closes = text.simd_eq(b']').to_bitmask();
        while closes != 0 {
            closed += 1;
            let up_to_close = closes ^ (closes - 1);
            if closed == opened_in_earlier_blocks + (opens & up_to_close).count_ones() {
                return at + closes.trailing_zeros() as usize + 1;
            }
            closes &= closes - 1;
        }
        opened_in_earlier_blocks += opens.count_ones();
        at += 64;
    }
    at
}

/// The length of the number or bare word at `at`. Digits are the common case, and one compare finds them.
#[inline(always)]
fn bare_length<S: Simd>(simd: S, bytes: &[u8], at: usize) -> usize {
    let digits = (load(simd, bytes, at) - b'0').simd_le(9).to_bitmask().trailing_ones() as usize;
    digits + bytes[at + digits..].iter().take_while(|&&byte| json::is_bare(byte)).count()
}
