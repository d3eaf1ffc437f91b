//! A JSON record as its values with fixed text between them, as learnt from the sample.
//!
//! ```text
//! {"id": 7, "by": "ann", "moves": [5, 1]}
//! ~~~~~~~ ~~~~~~~~~   ~~~~~~~~~~~~      ~
//! ```
//!
//! One compare checks a stretch of fixed text, with its keys and its punctuation.

use fearless_simd::prelude::*;

use crate::input::formats::json;
use crate::input::record::{Form, Record, Span};
use crate::simd::{load, load_64};

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct JsonTemplate {
    opening: Literal,
    members: Vec<GroupMember>,
    /// The columns that such a record lacks.
    absent: Vec<usize>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct GroupMember {
    column: usize,
    value: Value,
    following: Literal,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Value {
    Text,
    Bare,
    /// A list with no list inside, which ends at its first `]`.
    FlatList,
    NestedList,
    /// A list that runs up to the closing text of its line.
    LastList,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Literal {
    padded: [u8; 64],
    length: usize,
}

impl Literal {
    fn new(text: &str) -> Option<Self> {
        let mut padded = [0; 64];
        padded.get_mut(..text.len())?.copy_from_slice(text.as_bytes());
        Some(Self { padded, length: text.len() })
    }

    #[inline(always)]
    fn is_at<S: Simd>(&self, simd: S, bytes: &[u8], at: usize) -> bool {
        let same = match self.length {
            ..=32 => load(simd, bytes, at).simd_eq(load(simd, &self.padded, 0)).to_bitmask(),
            _ => load_64(simd, bytes, at).simd_eq(load_64(simd, &self.padded, 0)).to_bitmask(),
        };
        same.trailing_ones() as usize >= self.length
    }
}

impl JsonTemplate {
    /// Only `list_column` may hold a list, since its inside is not checked here: the caller must do that.
    pub fn of(record: &Record, list_column: Option<usize>, is_a_line: bool) -> Option<Self> {
        let (mut spans, absent): (Vec<(usize, Span)>, Vec<_>) =
            record.spans.iter().copied().enumerate().partition(|(_, span)| span.form != Form::Missing);
        if record.flaw.is_some() || spans.iter().any(|(_, span)| span.form == Form::Unescaped) {
            return None;
        }
        spans.sort_by_key(|(_, span)| span.start);
        let mut members = Vec::new();
        for (index, &(column, span)) in spans.iter().enumerate() {
            let next = spans.get(index + 1).map_or(record.offset + record.text.len(), |(_, next)| next.start as usize);
            let is_null = span.form == Form::Bare && span.start == span.end;
            let following = record.chunk.get(span.end as usize + if is_null { "null".len() } else { 0 }..next)?;
            let text = record.untrimmed_field(column);
            let value = match text.strip_prefix('[') {
                _ if span.form == Form::Quoted => Value::Text,
                None => text.bytes().all(json::is_bare).then_some(Value::Bare)?,
                Some(_) if list_column != Some(column) => return None,
                Some(_) if is_a_line && index + 1 == spans.len() => Value::LastList,
                Some(inside) if !inside.contains('[') => Value::FlatList,
                Some(_) => Value::NestedList,
            };
            members.push(GroupMember { column, value, following: Literal::new(following)? });
        }
        let opening = Literal::new(&record.chunk[record.offset..spans.first()?.1.start as usize])?;
        Some(Self { opening, members, absent: absent.into_iter().map(|(column, _)| column).collect() })
    }

    pub fn has_list(&self) -> bool {
        self.members.iter().any(|member| !matches!(member.value, Value::Text | Value::Bare))
    }

    /// Fills a span for each column of the record at `start`, and returns its end. That is at most `limit`,
    /// which is the end of its line if it has one, and is `LOOKAHEAD` bytes short of the end of `bytes`.
    #[inline(always)]
    pub fn locate<S: Simd>(
        &self,
        simd: S,
        bytes: &[u8],
        start: usize,
        limit: usize,
        spans: &mut [Span],
    ) -> Option<usize> {
        let mut at = self.opening.is_at(simd, bytes, start).then_some(start + self.opening.length)?;
        for member in &self.members {
            if at > limit {
                return None;
            }
            let (stop, form) = match member.value {
                Value::Text => (text_end(simd, bytes, at, limit), Form::Quoted),
                Value::Bare => (at + bare_length(simd, bytes, at), Form::Bare),
                _ if bytes[at] != b'[' => return None,
                Value::FlatList => (flat_list_end(simd, bytes, at, limit), Form::Bare),
                Value::NestedList => (nested_list_end(simd, bytes, at, limit), Form::Bare),
                Value::LastList => (limit.saturating_sub(member.following.length), Form::Bare),
            };
            if stop < at + usize::from(form == Form::Bare) || stop > limit || !member.following.is_at(simd, bytes, stop)
            {
                return None;
            }
            let is_null = member.value == Value::Bare && bytes[at] == b'n' && &bytes[at..stop] == b"null";
            spans[member.column] = Span::new(at, if is_null { at } else { stop }, form);
            at = stop + member.following.length;
        }
        self.absent.iter().for_each(|&column| spans[column] = Span::MISSING);
        (at <= limit).then_some(at)
    }
}

// Each of these gives a place after `limit` if the value does not end by then.

/// It also stops at a backslash or a line end, where the text that should follow then fails to match.
#[inline(always)]
fn text_end<S: Simd>(simd: S, bytes: &[u8], mut at: usize, limit: usize) -> usize {
    while at <= limit {
        let text = load(simd, bytes, at);
        match (text.simd_eq(b'"') | text.simd_eq(b'\\') | text.simd_lt(b' ')).to_bitmask() {
            0 => at += 32,
            found => return at + found.trailing_zeros() as usize,
        }
    }
    at
}

#[inline(always)]
fn flat_list_end<S: Simd>(simd: S, bytes: &[u8], mut at: usize, limit: usize) -> usize {
    while at <= limit {
        match load_64(simd, bytes, at).simd_eq(b']').to_bitmask() {
            0 => at += 64,
            found => return at + found.trailing_zeros() as usize + 1,
        }
    }
    at
}

#[inline(always)]
fn nested_list_end<S: Simd>(simd: S, bytes: &[u8], mut at: usize, limit: usize) -> usize {
    let (mut opened, mut closed) = (0, 0);
    while at <= limit {
        let text = load_64(simd, bytes, at);
        let (opens, mut closes) = (text.simd_eq(b'[').to_bitmask(), text.simd_eq(b']').to_bitmask());
        while closes != 0 {
            closed += 1;
            if closed == opened + (opens & (closes ^ (closes - 1))).count_ones() {
                return at + closes.trailing_zeros() as usize + 1;
            }
            closes &= closes - 1;
        }
        (opened, at) = (opened + opens.count_ones(), at + 64);
    }
    at
}

/// The length of a number or bare word. Digits are the common case, and one compare finds them.
#[inline(always)]
fn bare_length<S: Simd>(simd: S, bytes: &[u8], at: usize) -> usize {
    let digits = (load(simd, bytes, at) - b'0').simd_le(9).to_bitmask().trailing_ones() as usize;
    digits + bytes[at + digits..].iter().take_while(|&&byte| json::is_bare(byte)).count()
}
