//! A kernel that finds the values of a JSON record without parsing it.
//!
//! A program writes all its records with the same keys, in the same order and with the same spacing. So a record is its
//! values with *fixed text* between them. A *template* holds that text, as learnt from a record of the sample. Here the
//! fixed text is underlined:
//!
//! ```text
//! {"id": 7, "by": ["ann", "bo"], "moves": [5, 1]}
//! ~~~~~~~ ~~~~~~~~             ~~~~~~~~~~~      ~
//! ```
//!
//! One vector compare checks a whole stretch of fixed text, with its key and its punctuation. If any of it differs, the
//! template does not fit. A value may be of any type but an object, since an object's members are values themselves.
//! Further compares find its end, and check it on the way. Only the subject's own list is left for the subject to
//! check.

use fearless_simd::prelude::*;

use crate::input::formats::json;
use crate::input::formats::json::validate::{MAX_KERNEL_DEPTH, container_end};
use crate::input::layout::{Framing, Layout};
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

/// What a value is, as far as that says how its end is found.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum ValueType {
    /// A string, a number, a word such as `null`, or a list. Its first byte tells which.
    Any,
    /// The key that the record stands under, which must be a string.
    Key,
    /// The subject's list, with no list inside, so that it ends at its first `]`.
    FlatList,
    /// The subject's list, which ends at its matching `]`.
    NestedList,
    /// The subject's list as the last value on its line. Its end is found by counting back from the line's end.
    LastList,
}

impl ValueType {
    fn is_subjects_list(self) -> bool {
        matches!(self, Self::FlatList | Self::NestedList | Self::LastList)
    }
}

/// A record that a template fits.
pub struct Fit {
    pub end: usize,
    /// Whether it has no string with escapes, and no list but the subject's.
    pub is_simple: bool,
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
    /// The template of a record of the sample, if it can have one.
    pub fn learn(record: &Record, layout: &Layout, list_column: Option<usize>) -> Option<Self> {
        if record.flaw.is_some() {
            return None;
        }
        let text = record.chunk;
        let record_end = record.offset + record.text.len();
        let mut values = vec![Span::MISSING; layout.columns.len()];
        let as_written = |value: std::ops::Range<usize>| Span::new(value.start, value.end, FieldForm::Bare);
        json::record::find_values(text, record.offset..record_end, layout, &mut String::new(), &mut values, as_written)
            .ok()?;
        let (mut columns, missing_columns): (Vec<usize>, Vec<usize>) =
            (0..values.len()).partition(|&column| values[column].form != FieldForm::Missing);
        columns.sort_by_key(|&column| values[column].start);
        let value_start = |column: usize| values[column].start as usize;

        let mut slots = Vec::new();
        for (index, &column) in columns.iter().enumerate() {
            let value = &text[values[column].range()];
            // A column's name has a dot for each object that it is nested in.
            if value.starts_with('{') || layout.columns[column].matches('.').count() >= MAX_KERNEL_DEPTH {
                return None;
            }
            let value_type = match value.strip_prefix('[') {
                Some(inside) if list_column == Some(column) && inside.contains('[') => ValueType::NestedList,
                Some(_) if list_column == Some(column) => ValueType::FlatList,
                _ if column == 0 && matches!(layout.framing, Framing::JsonValues(it) if it.has_keys()) => {
                    ValueType::Key
                }
                _ => ValueType::Any,
            };
            let following_end = columns.get(index + 1).map_or(record_end, |&next| value_start(next));
            let following = FixedText::new(text.get(values[column].end as usize..following_end)?)?;
            slots.push(ValueSlot { column, value_type, following });
        }
        let opening = FixedText::new(&text[record.offset..value_start(*columns.first()?)])?;
        Some(Self { opening, slots, missing_columns })
    }

    /// Whether the subject's column holds a list.
    pub fn has_list(&self) -> bool {
        self.slots.iter().any(|slot| slot.value_type.is_subjects_list())
    }

    /// Whether the subject's list is the last value.
    pub fn ends_with_list(&self) -> bool {
        self.slots.last().is_some_and(|slot| slot.value_type.is_subjects_list())
    }

    /// Spares the search for the end of that last list. It is for records that are lines, and all end with the list.
    pub fn count_back_to_list_end(&mut self) {
        if let Some(slot) = self.slots.last_mut() {
            slot.value_type = ValueType::LastList;
        }
    }

    /// Fills a span for each column of the record at `start`, as `json::written_span` would, if the template fits.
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
    ) -> Option<Fit> {
        if !self.opening.is_at(simd, bytes, start) {
            return None;
        }
        let mut at = start + self.opening.length;
        let mut is_simple = true;
        for slot in &self.slots {
            if at >= limit {
                return None;
            }
            let bare = |end: usize| (Span::new(at, end, FieldForm::Bare), end);
            let (span, end) = match (slot.value_type, bytes[at]) {
                (ValueType::Any | ValueType::Key, b'"') => {
                    let inside = string_inside(simd, bytes, at + 1, limit)?;
                    is_simple &= inside.form == FieldForm::Quoted;
                    (inside, inside.end as usize + 1)
                }
                (ValueType::Any, b'[') => {
                    is_simple = false;
                    bare(checked_list_end(simd, &bytes[..limit + 64], at)?)
                }
                (ValueType::Any, first) => {
                    let end = at + bare_length(simd, bytes, at);
                    let is_null = first == b'n' && &bytes[at..end] == b"null";
                    (Span::new(at, if is_null { at } else { end }, FieldForm::Bare), end)
                }
                (ValueType::FlatList, b'[') => bare(flat_list_end(simd, bytes, at, limit)),
                (ValueType::NestedList, b'[') => bare(nested_list_end(simd, bytes, at, limit)),
                (ValueType::LastList, b'[') => bare(limit.saturating_sub(slot.following.length)),
                _ => return None,
            };
            if end <= at || end > limit || !slot.following.is_at(simd, bytes, end) {
                return None;
            }
            spans[slot.column] = span;
            at = end + slot.following.length;
        }
        for &column in &self.missing_columns {
            spans[column] = Span::MISSING;
        }
        (at <= limit).then_some(Fit { end: at, is_simple })
    }
}

/// The inside of the string that goes on from `start`. It is `None` if there is no closing quote by `limit`, or a
/// control character before it.
#[inline(always)]
fn string_inside<S: Simd>(simd: S, bytes: &[u8], start: usize, limit: usize) -> Option<Span> {
    let mut form = FieldForm::Quoted;
    let mut at = start;
    while at <= limit {
        let text = load(simd, bytes, at);
        let stops = (text.simd_eq(b'"') | text.simd_eq(b'\\') | text.simd_lt(b' ')).to_bitmask();
        if stops == 0 {
            at += 32;
            continue;
        }
        at += stops.trailing_zeros() as usize;
        match bytes[at] {
            b'"' => return Some(Span::new(start, at, form)),
            b'\\' if bytes[at + 1] >= b' ' => form = FieldForm::Unescaped,
            _ => return None,
        }
        at += 2;
    }
    None
}

/// The end of a list that is not the subject's. The call keeps that large kernel out of the loop over values.
#[inline(never)]
fn checked_list_end<S: Simd>(simd: S, bytes: &[u8], open: usize) -> Option<usize> {
    simd.vectorize(
        #[inline(always)]
        || container_end(simd, bytes, open),
    )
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
