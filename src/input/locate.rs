//! The kernel that finds the fields of a plain table row or JSON line with a few vector compares.
//!
//! It accepts only lines on which the general reader would find the same fields and no flaw.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::record::{Form, Span};
use super::{Framing, Record, Trial, json};
use crate::simd::load;
use crate::text::commonest;

pub enum Skeleton {
    Table {
        delimiter: u8,
    },
    /// A JSON line is its values with fixed text between them, as learnt from the sample.
    Json {
        opening: Literal,
        members: Vec<Member>,
    },
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Member {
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
    /// A list with no quotes inside, which ends this many bytes before the next quote.
    ListBeforeQuote(usize),
    /// A list that runs up to the line's closing text.
    LastList,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Literal {
    padded: [u8; 32],
    length: usize,
}

impl Literal {
    fn new(text: &str) -> Option<Self> {
        let mut padded = [0; 32];
        padded.get_mut(..text.len())?.copy_from_slice(text.as_bytes());
        Some(Self { padded, length: text.len() })
    }

    #[inline(always)]
    fn is_at<S: Simd>(&self, simd: S, bytes: &[u8], at: usize) -> bool {
        let same = load(simd, bytes, at).simd_eq(load(simd, &self.padded, 0)).to_bitmask();
        same.trailing_ones() as usize >= self.length
    }
}

impl Skeleton {
    /// The skeleton of most of the sample's records. Only `list_column` may hold a JSON list, since its
    /// inside is not checked here: the caller must do that.
    pub fn learn(trial: &Trial, list_column: Option<usize>) -> Option<Self> {
        match trial.layout.framing {
            Framing::Table { delimiter } if delimiter != b' ' => Some(Self::Table { delimiter }),
            Framing::JsonLines => {
                let seen: Vec<_> =
                    trial.records().take(50).filter_map(|record| json_skeleton(&record, list_column)).collect();
                commonest(&seen).map(|(opening, members)| Self::Json { opening, members })
            }
            _ => None,
        }
    }

    /// Fills `spans`, one for each column, for the line from `start` to `end`, which must be
    /// `LOOKAHEAD` bytes short of the end of `bytes`. False if the line is not plain.
    #[inline(always)]
    pub fn locate<S: Simd>(&self, simd: S, bytes: &[u8], start: usize, end: usize, spans: &mut [Span]) -> bool {
        match self {
            Self::Table { delimiter } => locate_cells(simd, bytes, start, end, *delimiter, spans),
            Self::Json { opening, members } => {
                opening.is_at(simd, bytes, start)
                    && locate_members(simd, bytes, start + opening.length, end, members, spans)
            }
        }
    }
}

fn json_skeleton(record: &Record, list_column: Option<usize>) -> Option<(Literal, Vec<Member>)> {
    let mut spans: Vec<(usize, Span)> =
        record.spans.iter().copied().enumerate().filter(|(_, span)| span.form != Form::Missing).collect();
    if record.flaw.is_some() || spans.iter().any(|(_, span)| span.form == Form::Unescaped) {
        return None;
    }
    spans.sort_by_key(|(_, span)| span.start);
    let mut members = Vec::new();
    for (index, &(column, span)) in spans.iter().enumerate() {
        let next = spans.get(index + 1).map_or(record.offset + record.text.len(), |(_, next)| next.start as usize);
        let is_null = span.form == Form::Bare && span.start == span.end;
        let following = &record.chunk[span.end as usize + if is_null { "null".len() } else { 0 }..next];
        let value = match record.untrimmed_field(column).strip_prefix('[') {
            _ if span.form == Form::Quoted => Value::Text,
            None => Value::Bare,
            Some(_) if list_column != Some(column) => return None,
            Some(_) if index + 1 == spans.len() => Value::LastList,
            Some(inside) if !inside.contains('[') => Value::FlatList,
            Some(_) => Value::ListBeforeQuote(following.find('"')?),
        };
        members.push(Member { column, value, following: Literal::new(following)? });
    }
    Some((Literal::new(&record.chunk[record.offset..spans.first()?.1.start as usize])?, members))
}

/// The first of two bytes from `at` on, or `end` if neither comes before it.
#[inline(always)]
fn find<S: Simd>(simd: S, bytes: &[u8], mut at: usize, end: usize, wanted: [u8; 2]) -> usize {
    loop {
        // Two vectors cover nearly every field, so the loop's branch is predictable.
        let (low, high) = (load(simd, bytes, at), load(simd, bytes, at + 32));
        let found = (low.simd_eq(wanted[0]) | low.simd_eq(wanted[1])).to_bitmask()
            | (high.simd_eq(wanted[0]) | high.simd_eq(wanted[1])).to_bitmask() << 32;
        at += found.trailing_zeros() as usize;
        if (found != 0) | (at >= end) {
            return at.min(end);
        }
    }
}

#[inline(always)]
fn locate_cells<S: Simd>(simd: S, bytes: &[u8], start: usize, end: usize, delimiter: u8, spans: &mut [Span]) -> bool {
    // What may be a comment or a byte-order mark is for the general reader.
    if matches!(bytes[start], b'#' | b'`' | b'/' | b' ' | b'\t' | b'\x0C' | 0xEF) {
        return false;
    }
    let mut at = start;
    let text = u8x64::from_slice(simd, &bytes[start..start + 64]);
    if end - start < 64
        && ((text.simd_eq(b'"') | text.simd_eq(b' ')).to_bitmask().trailing_zeros() as usize) >= end - start
    {
        // A short row without quotes: one mask holds all its delimiters.
        let mut stops = (text.simd_eq(delimiter).to_bitmask() & !(u64::MAX << (end - start))) | 1 << (end - start);
        let has_every_field = stops.count_ones() as usize == spans.len();
        for span in spans {
            let stop = start + stops.trailing_zeros() as usize;
            *span = Span::new(at, stop, Form::Bare);
            (at, stops) = (stop + 1, stops & stops.wrapping_sub(1));
        }
        return has_every_field;
    }
    for span in spans {
        if at > end {
            return false;
        }
        while bytes[at] == b' ' {
            at += 1;
        }
        if bytes[at] == b'"' {
            let close = find(simd, bytes, at + 1, end, [b'"'; 2]);
            if close == end || (bytes[close + 1] != delimiter && close + 1 != end) {
                return false;
            }
            *span = Span::new(at + 1, close, Form::Quoted);
            at = close + 2;
        } else {
            let stop = find(simd, bytes, at, end, [delimiter; 2]);
            *span = Span::new(at, stop, Form::Bare);
            at = stop + 1;
        }
    }
    at == end + 1
}

#[inline(always)]
fn locate_members<S: Simd>(
    simd: S,
    bytes: &[u8],
    mut at: usize,
    end: usize,
    members: &[Member],
    spans: &mut [Span],
) -> bool {
    for member in members {
        let (stop, form) = match member.value {
            // Stopping at a backslash makes the following text fail to match.
            Value::Text => (find(simd, bytes, at, end, [b'"', b'\\']), Form::Quoted),
            Value::Bare => (at + bare_length(simd, bytes, at), Form::Bare),
            Value::FlatList => (find(simd, bytes, at, end, [b']'; 2]) + 1, Form::Bare),
            Value::ListBeforeQuote(gap) => (find(simd, bytes, at, end, [b'"'; 2]).saturating_sub(gap), Form::Bare),
            Value::LastList => (end.saturating_sub(member.following.length), Form::Bare),
        };
        if stop < at + usize::from(form == Form::Bare) || !member.following.is_at(simd, bytes, stop) {
            return false;
        }
        let is_null = member.value == Value::Bare && bytes[at] == b'n' && &bytes[at..stop] == b"null";
        spans[member.column] = Span::new(at, if is_null { at } else { stop }, form);
        at = stop + member.following.length;
    }
    at == end
}

/// The length of a number or bare word. Digits are the common case, and one compare finds them.
#[inline(always)]
fn bare_length<S: Simd>(simd: S, bytes: &[u8], at: usize) -> usize {
    let digits = (load(simd, bytes, at) - b'0').simd_le(9).to_bitmask().trailing_ones() as usize;
    digits + bytes[at + digits..].iter().take_while(|&&byte| json::is_bare(byte)).count()
}
