//! Text to values. Brackets and quotes mean the same everywhere; the rest is up to a [`Syntax`].

use super::colours::without_colours;
use super::datum::{Datum, END, Kind, Node, Tree};
use super::syntax::Syntax;
use crate::input::formats::json::unescape;
use crate::input::limits::{DEPTH_LIMIT, ITEM_LIMIT};
use crate::text::is_digits;

const NO_BREAK_SPACE: &[u8] = "\u{A0}".as_bytes();
const NULLS: [&str; 5] = ["null", "None", "NULL", "nan", "NaN"];
/// Calls that only wrap a value, besides those with a module's name such as `np.int64(3)`.
const WRAPPERS: [&str; 5] = ["array", "tensor", "c", "list", "tuple"];

impl Tree {
    /// The value that `text` spells, and whether that is all of it. If a bracket or a quote does not
    /// match, the value is what came before.
    pub fn parse(&mut self, text: &str, syntax: &Syntax) -> (Datum<'_>, bool) {
        let text = without_colours(text);
        text.as_ref().clone_into(&mut self.text);
        self.nodes.clear();
        let mut parser = Parser { text: &text, at: 0, syntax, tree: self, is_broken: false, numbered: None };
        parser.add(Kind::Null, 0, 0);
        let items = parser.items(Frame::TOP, 0);
        let root = if items.count > 1 { parser.list_of(items, 0) } else { items.first };
        let is_whole = !parser.is_broken;
        (self.datum(root), is_whole)
    }
}

/// What a run of items stands in.
#[derive(Clone, Copy)]
struct Frame {
    close: Option<u8>,
    /// What follows a key, where there may be keys.
    key_sign: Option<u8>,
}

impl Frame {
    const TOP: Self = Self { close: None, key_sign: None };
}

#[derive(Clone, Copy, Default)]
struct Items {
    first: u32,
    last: u32,
    count: usize,
    keys: usize,
    has_brackets: bool,
    /// The separator that binds tightest, and whether there is another.
    inner: u8,
    is_mixed: bool,
}

struct Parser<'a> {
    text: &'a str,
    at: usize,
    syntax: &'a Syntax,
    tree: &'a mut Tree,
    is_broken: bool,
    /// The last number of a numbered list.
    numbered: Option<usize>,
}

impl Parser<'_> {
    #[inline]
    fn byte(&self, at: usize) -> Option<u8> {
        self.text.as_bytes().get(at).copied()
    }

    #[inline]
    fn node(&mut self, index: u32) -> &mut Node {
        &mut self.tree.nodes[index as usize]
    }

    #[inline]
    fn add(&mut self, kind: Kind, start: usize, end: usize) -> u32 {
        let (start, end) = (start as u32, end as u32);
        self.is_broken |= self.tree.nodes.len() > ITEM_LIMIT;
        self.tree.nodes.push(Node { kind, separator: b' ', is_key: false, start, end, first_child: END, next: END });
        self.tree.nodes.len() as u32 - 1
    }

    #[inline]
    fn append(&mut self, items: &mut Items, index: u32, separator: u8) {
        let node = self.node(index);
        (node.separator, node.next) = (separator, END);
        items.has_brackets |= matches!(node.kind, Kind::List | Kind::Object);
        match items.count {
            0 => items.first = index,
            1 => items.inner = separator,
            _ => items.is_mixed |= separator != items.inner,
        }
        if items.count > 0 {
            self.node(items.last).next = index;
            if !self.syntax.spaces_separate && separator == b',' {
                items.inner = separator;
            }
        }
        (items.last, items.count) = (index, items.count + 1);
    }

    /// Inside brackets, tabs and line ends are always layout.
    #[inline]
    fn skip_space(&mut self, frame: Frame) {
        loop {
            self.at += match self.byte(self.at) {
                Some(b' ' | b'\r') => 1,
                Some(byte @ (b'\t' | b'\n')) if frame.close.is_some() || !self.syntax.marks[usize::from(byte)] => 1,
                Some(0xC2) if self.text.as_bytes()[self.at..].starts_with(NO_BREAK_SPACE) => NO_BREAK_SPACE.len(),
                _ => return,
            }
        }
    }

    /// Reads up to the frame's closing bracket, and past it.
    fn items(&mut self, frame: Frame, depth: usize) -> Items {
        // The mark since the last item, if there was one.
        let (mut items, mut mark) = (Items::default(), None);
        while !self.is_broken {
            let before_space = self.at;
            self.skip_space(frame);
            let (next, is_open) = (self.byte(self.at), mark.is_some() || items.count == 0);
            let next_mark = next.and_then(|byte| self.mark(byte, items.count > 0 && mark.is_none()));
            // In brackets, a comma may follow the last item.
            if is_open && (next_mark.is_some() || (next.is_none() && frame.close.is_none() && self.at > 0)) {
                let spaces = self.text[before_space..self.at].trim_end_matches('\r').len();
                let is_cell = spaces > 0 && !self.syntax.spaces_separate;
                let blank =
                    self.add(if is_cell { Kind::Bare } else { Kind::Null }, before_space, before_space + spaces);
                self.append(&mut items, blank, mark.unwrap_or(b' '));
            }
            let item = match (next, next_mark) {
                (_, Some((next_mark, length))) => {
                    (mark, self.at) = (Some(next_mark), self.at + length);
                    continue;
                }
                (None | Some(b']' | b')' | b'}'), _) => {
                    self.is_broken = next != frame.close;
                    self.at += usize::from(next.is_some());
                    break;
                }
                (Some(b'[' | b'(' | b'{'), _) => self.brackets(None, depth),
                (Some(quote @ (b'"' | b'\'')), _) => self.string(quote),
                _ if self.skip_numbering(items.count) => continue,
                _ => self.bare(before_space, frame, depth),
            };
            self.append(&mut items, item, mark.take().unwrap_or(b' '));
            if frame.key_sign.is_some() {
                self.take_key_sign(&mut items, frame);
            }
        }
        items
    }

    /// The mark that starts with `byte`, and its length.
    #[inline]
    fn mark(&self, byte: u8, follows_item: bool) -> Option<(u8, usize)> {
        if byte != b'-' || !self.syntax.is_move_list {
            return self.syntax.marks[usize::from(byte)].then_some((byte, 1));
        }
        // The dash of `0-2` or `5 - 1` joins two items, unlike a minus sign or padding.
        let is_joined = || matches!(self.byte(self.at - 1), Some(b'0'..=b'9' | b']' | b')'));
        match self.byte(self.at + 1) {
            Some(b'>') => Some((b'>', 2)),
            next => (follows_item && (is_joined() || next == Some(b' '))).then_some((byte, 1)),
        }
    }

    fn take_key_sign(&mut self, items: &mut Items, frame: Frame) {
        let after_item = self.at;
        self.skip_space(frame);
        if self.byte(self.at) == frame.key_sign {
            self.node(items.last).is_key = true;
            (self.at, items.keys) = (self.at + 1, items.keys + 1);
        } else {
            self.at = after_item;
        }
    }

    /// Passes over the `2.` of `1. b2 a1 2. c3`. NumPy's `[1. 4. nan]` is not numbered.
    #[inline]
    fn skip_numbering(&mut self, items_before: usize) -> bool {
        let rest = &self.text[self.at..];
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        if !self.syntax.is_move_list || digits == 0 || !rest[digits..].starts_with(". ") {
            return false;
        }
        let next = rest[digits + 1..].trim_start().split([' ', ']', ',', '\r', '\n']).next().unwrap_or_default();
        let is_float = next.strip_suffix('.').is_some_and(|whole| is_digits(whole.trim_start_matches('-')));
        if self.numbered.is_none() && (items_before > 0 || is_float || next.is_empty() || NULLS.contains(&next)) {
            return false;
        }
        let number = rest[..digits].parse().unwrap_or(usize::MAX);
        // A number that is left out means that moves are.
        self.is_broken |= self.numbered.map_or(number > 1, |last| number != last + 1 && number != items_before + 1);
        (self.numbered, self.at) = (Some(number), self.at + digits + 1);
        true
    }

    #[inline]
    fn bare(&mut self, before_space: usize, frame: Frame, depth: usize) -> u32 {
        let (bytes, first) = (self.text.as_bytes(), self.at);
        self.at += 1;
        while let Some(&byte) = bytes.get(self.at) {
            let ends_word = || match byte {
                b'-' => bytes[self.at - 1].is_ascii_digit(),
                b':' | b'=' => self.syntax.marks[usize::from(byte)] || frame.key_sign == Some(byte),
                0xC2 => bytes[self.at..].starts_with(NO_BREAK_SPACE),
                _ => true,
            };
            if self.syntax.stops[usize::from(byte)] && ends_word() {
                break;
            }
            self.at += 1;
        }
        let word = self.text[first..self.at].trim_ascii_end();
        if bytes.get(self.at) == Some(&b'(') && self.is_call(word) {
            return self.brackets(Some(b'='), depth);
        }
        let keeps_spaces = !self.syntax.spaces_separate && frame.key_sign.is_none();
        let is_on_this_line = || !self.text[before_space..first].contains(['\n', '\t']);
        let start = if keeps_spaces && is_on_this_line() { before_space } else { first };
        self.add(if frame.close.is_some() && NULLS.contains(&word) { Kind::Null } else { Kind::Bare }, start, self.at)
    }

    /// Whether the word before a parenthesis names a type, as in `array([1])` or `Move(row=0, col=1)`.
    fn is_call(&self, word: &str) -> bool {
        let after_name =
            self.text[self.at + 1..].trim_start_matches(|next: char| next.is_alphanumeric() || next == '_');
        word.starts_with(char::is_alphabetic)
            && (word.contains('.') || WRAPPERS.contains(&word) || after_name.starts_with('='))
    }

    /// A list or an object. With `key_sign`, these are the parentheses of a call.
    fn brackets(&mut self, key_sign: Option<u8>, depth: usize) -> u32 {
        let start = self.at;
        let frame = match self.byte(start) {
            Some(b'[') => Frame { close: Some(b']'), key_sign: None },
            Some(b'{') => Frame { close: Some(b'}'), key_sign: Some(b':') },
            _ => Frame { close: Some(b')'), key_sign },
        };
        self.at += 1;
        self.is_broken |= depth >= DEPTH_LIMIT;
        let items = self.items(frame, depth + 1);
        let has_only_members = items.count > 0 && items.count == 2 * items.keys;
        match items.count.saturating_sub(2 * items.keys) {
            _ if has_only_members => self.parent(Kind::Object, items.first, start, self.at),
            // What follows the value of `array([1], dtype=int8)` says nothing of it.
            1 if key_sign.is_some() => items.first,
            _ => {
                self.is_broken |= items.keys > 0;
                self.list_of(items, start)
            }
        }
    }

    fn parent(&mut self, kind: Kind, first_child: u32, start: usize, end: usize) -> u32 {
        let index = self.add(kind, start, end);
        self.node(index).first_child = first_child;
        index
    }

    fn list_of(&mut self, items: Items, start: usize) -> u32 {
        let has_groups = items.is_mixed && !items.has_brackets && self.syntax.groups;
        let first = if has_groups { self.group(items) } else { items.first };
        self.parent(Kind::List, first, start, self.at)
    }

    /// Makes a list of each run of items that the inner separator joins, and returns the first.
    fn group(&mut self, items: Items) -> u32 {
        let (mut groups, mut first) = (Items::default(), items.first);
        while first != END {
            let mut last = first;
            while let next @ 1.. = self.node(last).next
                && self.node(next).separator == items.inner
            {
                last = next;
            }
            let after = std::mem::replace(&mut self.node(last).next, END);
            // A string with escapes stands after the text, so its place says nothing.
            let end = (self.node(last).end as usize).min(self.text.len());
            let start = (self.node(first).start as usize).min(end);
            let group = if first == last { first } else { self.parent(Kind::List, first, start, end) };
            self.append(&mut groups, group, b' ');
            first = after;
        }
        groups.first
    }

    fn string(&mut self, quote: u8) -> u32 {
        let (start, mut end, mut is_escaped) = (self.at + 1, self.at + 1, false);
        while let Some(byte) = self.byte(end).filter(|&byte| byte != quote) {
            is_escaped |= byte == b'\\';
            end += if byte == b'\\' { 2 } else { 1 };
        }
        if end >= self.text.len() {
            (self.is_broken, self.at) = (true, self.text.len());
            return self.add(Kind::Text, start, self.at);
        }
        self.at = end + 1;
        if !is_escaped {
            return self.add(Kind::Text, start, end);
        }
        let first = self.tree.text.len();
        unescape(&self.text[start..end], &mut self.tree.text);
        self.add(Kind::Text, first, self.tree.text.len())
    }
}
