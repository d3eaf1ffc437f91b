//! Goes through a list of objects without building a tree, such as `[{"row": 1, "why": "to block"}, {"row": 0}]`.
//!
//! Such a list is often mostly notes that nobody reads. This cursor gives each member's key and its value as written,
//! so a note costs only the search for its end. It knows just what JSON and Python write, and gives up on anything
//! else. What it accepts, [`Tree::parse`](super::Tree::parse) reads in the same way, and that reads the rest too.
//!
//! The objects of a log mostly have the same keys in the same order. So the text before each value, such as
//! `, "why": `, is remembered with the meaning of its key. Where it comes again, one comparison passes it.

use super::colours::has_colours;
use super::datum::Datum;
use crate::input::fast::ShortText;
use crate::input::limits::{DEPTH_LIMIT, ITEM_LIMIT};
use crate::simd::find_first_of;

/// A value may have this many levels of brackets, which with those round it is well within the tree's limit.
const MAX_VALUE_DEPTH: usize = DEPTH_LIMIT / 2;

/// The keys of so many members of an object are remembered.
const REMEMBERED_KEYS: usize = 16;

/// The keys of the last object that was read, by their position in it. `M` is what a key means to the caller.
pub struct KeyMemory<M>([Option<RememberedKey<M>>; REMEMBERED_KEYS]);

impl<M: Copy> Default for KeyMemory<M> {
    fn default() -> Self {
        Self([None; REMEMBERED_KEYS])
    }
}

#[derive(Clone, Copy)]
struct RememberedKey<M> {
    /// All from the opening brace or the end of the value before, up to this key's value.
    text: ShortText<2>,
    length: usize,
    meaning: M,
}

/// A value as it is written, with its quotes or brackets.
#[derive(Clone, Copy)]
pub struct WrittenValue<'a> {
    pub text: &'a str,
    has_escapes: bool,
}

impl<'a> WrittenValue<'a> {
    /// The value, if it is a word or a string without escapes. Any other needs a tree.
    #[inline]
    pub fn plain(self) -> Option<Datum<'a>> {
        match self.text.as_bytes()[0] {
            b'[' | b'(' | b'{' => None,
            b'"' | b'\'' if self.has_escapes => None,
            b'"' | b'\'' => Some(Datum::Text(&self.text[1..self.text.len() - 1])),
            _ => Some(Datum::Bare(self.text)),
        }
    }
}

/// A cursor over a list of objects. Each method returns `None` to give up.
pub struct ObjectList<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> ObjectList<'a> {
    /// Starts on a text that opens as a list of objects.
    #[inline]
    pub fn open(text: &'a str) -> Option<Self> {
        let mut list = Self { text, at: 0 };
        let opens_right = list.take(b'[') && list.peek() == Some(b'{');
        // A value takes at least a byte, so a text of this length cannot have too many.
        (opens_right && text.len() < ITEM_LIMIT && !has_colours(text)).then_some(list)
    }

    /// Calls `visit` with the meaning of each key of the next object, and its value. Returns whether that was the last
    /// object.
    #[inline]
    pub fn read_object<M: Copy>(
        &mut self,
        memory: &mut KeyMemory<M>,
        meaning_of: impl Fn(&str) -> M,
        mut visit: impl FnMut(M, WrittenValue<'a>),
    ) -> Option<bool> {
        self.peek()?;
        for position in 0.. {
            let start = self.at;
            let text_of = |length: usize| ShortText::of(self.text.as_bytes(), start..start + length);
            let meaning = if let Some(Some(known)) = memory.0.get(position)
                && text_of(known.length) == Some(known.text)
            {
                self.at += known.length;
                known.meaning
            } else if self.take(if position == 0 { b'{' } else { b',' }) {
                let meaning = meaning_of(self.key()?);
                let length = self.at - start;
                if let Some(slot) = memory.0.get_mut(position)
                    && let Some(text) = ShortText::of(self.text.as_bytes(), start..self.at)
                {
                    *slot = Some(RememberedKey { text, length, meaning });
                }
                meaning
            } else if position > 0 {
                break;
            } else {
                return None;
            };
            visit(meaning, self.value(MAX_VALUE_DEPTH)?);
        }
        self.expect(b'}')?;
        if self.take(b',') {
            return Some(false);
        }
        self.expect(b']')?;
        self.peek().is_none().then_some(true)
    }

    /// Goes past a key, its colon and the white space after that.
    fn key(&mut self) -> Option<&'a str> {
        let Datum::Text(key) = self.value(0)?.plain()? else { return None };
        self.expect(b':')?;
        self.peek()?;
        Some(key)
    }

    /// Goes past white space, and gives the byte after it.
    #[inline(always)]
    fn peek(&mut self) -> Option<u8> {
        loop {
            match *self.text.as_bytes().get(self.at)? {
                b' ' | b'\n' | b'\r' | b'\t' => self.at += 1,
                byte => return Some(byte),
            }
        }
    }

    /// Goes past `byte` if it comes next, and says whether it did.
    #[inline(always)]
    fn take(&mut self, byte: u8) -> bool {
        let is_next = self.peek() == Some(byte);
        if is_next {
            self.at += 1;
        }
        is_next
    }

    #[inline(always)]
    fn expect(&mut self, byte: u8) -> Option<()> {
        self.take(byte).then_some(())
    }

    /// Goes past a value that has at most `depth` levels of brackets.
    #[inline(always)]
    fn value(&mut self, depth: usize) -> Option<WrittenValue<'a>> {
        let first = self.peek()?;
        let start = self.at;
        let mut has_escapes = false;
        match first {
            b'"' | b'\'' => has_escapes = self.pass_string(first)?,
            b'[' => self.pass_entries(b']', depth)?,
            b'(' => self.pass_entries(b')', depth)?,
            b'{' => self.pass_entries(b'}', depth)?,
            _ => self.pass_word()?,
        }
        Some(WrittenValue { text: &self.text[start..self.at], has_escapes })
    }

    /// Goes past the string that `quote` opens, and says whether it has escapes.
    #[inline(always)]
    fn pass_string(&mut self, quote: u8) -> Option<bool> {
        let bytes = self.text.as_bytes();
        let mut has_escapes = false;
        let mut end = find_first_of([quote, b'\\'], bytes, self.at + 1)?;
        while bytes[end] != quote {
            has_escapes = true;
            end = find_first_of([quote, b'\\'], bytes, end + 2)?;
        }
        self.at = end + 1;
        Some(has_escapes)
    }

    /// Goes past a number, or a word such as `None`.
    #[inline(always)]
    fn pass_word(&mut self) -> Option<()> {
        let bytes = self.text.as_bytes();
        let mut end = self.at + usize::from(bytes[self.at] == b'-');
        if !bytes.get(end)?.is_ascii_alphanumeric() {
            return None;
        }
        // A dash after a digit joins two items, as in `0-2`. That of `1e-5` does not.
        while let Some(&byte) = bytes.get(end)
            && (byte.is_ascii_alphanumeric()
                || matches!(byte, b'.' | b'+')
                || (byte == b'-' && !bytes[end - 1].is_ascii_digit()))
        {
            end += 1;
        }
        self.at = end;
        // `1.` may be the number of a move.
        (bytes[end - 1] != b'.').then_some(())
    }

    /// Goes past the list or object that opens at the cursor and ends with `closing_bracket`.
    fn pass_entries(&mut self, closing_bracket: u8, depth: usize) -> Option<()> {
        let inner_depth = depth.checked_sub(1)?;
        self.at += 1;
        while !self.take(closing_bracket) {
            if closing_bracket == b'}' {
                self.value(0)?;
                self.expect(b':')?;
            }
            self.value(inner_depth)?;
            if !self.take(b',') {
                return self.expect(closing_bracket);
            }
        }
        Some(())
    }
}
