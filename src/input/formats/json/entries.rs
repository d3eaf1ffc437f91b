//! The one way to go through a JSON list or object.
//!
//! The cursor reads what stands between the values: brackets, commas and keys. Its caller finds the end of each
//! value, and so chooses whether to go into it, to check it or only to pass over it. No byte is read twice.

use std::ops::Range;

use super::scan::{Fault, MemberStart, member_start, skip_between, skip_space, value_end};
use super::strings::unquote;

/// What may stand between two entries.
#[derive(Clone, Copy)]
pub enum Punctuation {
    /// One comma, which may also follow the last entry.
    Strict,
    /// Whatever may stand between records, including comments, or no comma at all.
    Loose,
}

/// An item of a list, or a member of an object.
pub struct Entry {
    /// The key with its quotes. It is empty in a list.
    pub key: Range<usize>,
    pub value_start: usize,
}

/// A cursor over the entries of a list or an object. Call `next_entry` and `pass_value` in turn.
pub struct Entries<'a> {
    bytes: &'a [u8],
    closing_bracket: u8,
    punctuation: Punctuation,
    /// The start of the next entry, or the closing bracket.
    at: usize,
}

impl<'a> Entries<'a> {
    /// `open` is the offset of a `[` or a `{`.
    #[inline(always)]
    pub fn new(bytes: &'a [u8], open: usize, punctuation: Punctuation) -> Self {
        let closing_bracket = if bytes[open] == b'{' { b'}' } else { b']' };
        let at = match punctuation {
            Punctuation::Strict => skip_space(bytes, open + 1),
            Punctuation::Loose => skip_between(bytes, open + 1),
        };
        Self { bytes, closing_bracket, punctuation, at }
    }

    /// Whether the entries are the members of an object.
    #[inline(always)]
    pub fn has_keys(&self) -> bool {
        self.closing_bracket == b'}'
    }

    /// The entry at the cursor, or `None` at the closing bracket.
    #[inline(always)]
    pub fn next_entry(&self) -> Result<Option<Entry>, Fault> {
        if self.bytes.get(self.at) == Some(&self.closing_bracket) {
            return Ok(None);
        }
        if !self.has_keys() {
            return Ok(Some(Entry { key: self.at..self.at, value_start: self.at }));
        }
        let MemberStart { key, value_start } = member_start(self.bytes, self.at)?;
        Ok(Some(Entry { key, value_start }))
    }

    /// Moves on from the entry whose value ends at `value_end`.
    #[inline(always)]
    pub fn pass_value(&mut self, value_end: usize) -> Result<(), Fault> {
        match self.punctuation {
            Punctuation::Loose => self.at = skip_between(self.bytes, value_end),
            Punctuation::Strict => {
                self.at = skip_space(self.bytes, value_end);
                match self.bytes.get(self.at) {
                    Some(b',') => self.at = skip_space(self.bytes, self.at + 1),
                    Some(&byte) if byte == self.closing_bracket => {}
                    _ => return Err(Fault::Malformed),
                }
            }
        }
        Ok(())
    }

    /// The offset after the closing bracket, once `next_entry` has given `None`.
    #[inline(always)]
    pub fn end(&self) -> usize {
        self.at + 1
    }
}

/// A member of an object, whose value has not been checked and may be cut short.
pub struct SkimmedMember {
    pub key: String,
    pub value_start: usize,
}

/// The members of the object at `open`, as far as they can be made out. There are none if no object starts there.
pub fn skim_members(text: &str, open: usize) -> impl Iterator<Item = SkimmedMember> {
    let bytes = text.as_bytes();
    let mut cursor = (bytes.get(open) == Some(&b'{')).then(|| Entries::new(bytes, open, Punctuation::Loose));
    let mut previous_value = None;
    std::iter::from_fn(move || {
        let entries = cursor.as_mut()?;
        if let Some(start) = previous_value {
            entries.pass_value(value_end(bytes, start).ok()??).ok()?;
        }
        let Entry { key, value_start } = entries.next_entry().ok()??;
        previous_value = Some(value_start);
        Some(SkimmedMember { key: unquote(&text[key]), value_start })
    })
}
