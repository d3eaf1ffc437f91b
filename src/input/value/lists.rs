//! Parses lists and objects. A whole text is a list without brackets, unless it has only one item.

use super::colours::without_colours;
use super::datum::{Datum, NO_NODE, NodeKind, Tree};
use super::parser::{Frame, ItemChain, Parser};
use super::syntax::Syntax;
use crate::input::limits::DEPTH_LIMIT;

impl Tree {
    /// The value that `text` holds, and whether the whole text could be read. If a bracket or a quote does not match,
    /// the value is what came before that.
    pub fn parse(&mut self, text: &str, syntax: &Syntax) -> (Datum<'_>, bool) {
        let text = without_colours(text);
        let mut parser = Parser::new(&text, syntax, self);
        let items = parser.items(Frame::TOP, 0);
        let root = if items.count > 1 { parser.list_of(items, 0) } else { items.first };
        let is_whole = !parser.is_broken;
        (self.datum(root), is_whole)
    }
}

/// A separator other than white space.
#[derive(Clone, Copy)]
struct Mark {
    /// The mark itself, or `>` for the arrow `->`.
    byte: u8,
    length: usize,
}

impl Parser<'_> {
    /// Parses items up to the frame's closing bracket, and goes past that. They stand inside `depth` brackets.
    fn items(&mut self, frame: Frame, depth: usize) -> ItemChain {
        let mut items = ItemChain::default();
        let mut mark_since_item = None;
        while !self.is_broken {
            let space_start = self.at;
            self.skip_space(frame);
            let next = self.byte(self.at);
            let expects_item = mark_since_item.is_some() || items.count == 0;
            let mark = next.and_then(|byte| self.mark(byte, !expects_item));

            // `5,,1` and `5,1,` each have an empty item. In brackets, a comma may follow the last item.
            if expects_item && (mark.is_some() || (next.is_none() && !frame.is_in_brackets() && self.at > 0)) {
                let empty_item = self.empty_item(space_start);
                self.append(&mut items, empty_item, mark_since_item.unwrap_or(b' '));
            }
            if let Some(mark) = mark {
                mark_since_item = Some(mark.byte);
                self.at += mark.length;
                continue;
            }
            let item = match next {
                None | Some(b']' | b')' | b'}') => {
                    self.is_broken = next != frame.closing_bracket;
                    if next.is_some() {
                        self.at += 1;
                    }
                    break;
                }
                Some(b'[' | b'(' | b'{') => self.brackets(None, depth),
                Some(quote @ (b'"' | b'\'')) => self.string(quote),
                Some(_) => {
                    if self.skip_move_number(items.count) {
                        continue;
                    }
                    self.bare_word(space_start, frame, depth)
                }
            };
            self.append(&mut items, item, mark_since_item.take().unwrap_or(b' '));
            if frame.key_sign.is_some() {
                self.take_key_sign(&mut items, frame);
            }
        }
        items
    }

    /// The mark at the current place, whose first byte is `byte`, if there is one.
    #[inline]
    fn mark(&self, byte: u8, follows_item: bool) -> Option<Mark> {
        if byte != b'-' || !self.syntax.is_move_list {
            return self.syntax.marks[usize::from(byte)].then_some(Mark { byte, length: 1 });
        }
        let next = self.byte(self.at + 1);
        if next == Some(b'>') {
            return Some(Mark { byte: b'>', length: 2 });
        }
        // The dash of `0-2` or `5 - 1` joins two items, unlike a minus sign or padding.
        let touches_item = || matches!(self.byte(self.at - 1), Some(b'0'..=b'9' | b']' | b')'));
        (follows_item && (touches_item() || next == Some(b' '))).then_some(Mark { byte, length: 1 })
    }

    /// An item that is nothing but the white space from `space_start` on. It is null, unless spaces are cells.
    #[inline]
    fn empty_item(&mut self, space_start: usize) -> u32 {
        let spaces = self.text[space_start..self.at].trim_end_matches('\r').len();
        let kind = if spaces > 0 && !self.syntax.spaces_separate { NodeKind::Bare } else { NodeKind::Null };
        self.add_node(kind, space_start, space_start + spaces)
    }

    /// If the frame's key sign comes next, this goes past it and makes the last item a key.
    fn take_key_sign(&mut self, items: &mut ItemChain, frame: Frame) {
        let after_item = self.at;
        self.skip_space(frame);
        if self.byte(self.at) == frame.key_sign {
            self.node(items.last).is_key = true;
            items.key_count += 1;
            self.at += 1;
        } else {
            self.at = after_item;
        }
    }

    /// Parses a list or an object. With a `call_key_sign`, the brackets are those of a call such as `Move(row=0)`.
    pub(super) fn brackets(&mut self, call_key_sign: Option<u8>, depth: usize) -> u32 {
        let start = self.at;
        let frame = match self.byte(start) {
            Some(b'[') => Frame { closing_bracket: Some(b']'), key_sign: None },
            Some(b'{') => Frame { closing_bracket: Some(b'}'), key_sign: Some(b':') },
            _ => Frame { closing_bracket: Some(b')'), key_sign: call_key_sign },
        };
        self.at += 1;
        self.is_broken |= depth >= DEPTH_LIMIT;
        let items = self.items(frame, depth + 1);

        let keys_and_values = 2 * items.key_count;
        if items.count > 0 && items.count == keys_and_values {
            return self.add_container(NodeKind::Object, items.first, start, self.at);
        }
        // A call such as `array([1], dtype=int8)` only wraps its one argument that has no key.
        if call_key_sign.is_some() && items.count == keys_and_values + 1 {
            return items.first;
        }
        self.is_broken |= items.key_count > 0;
        self.list_of(items, start)
    }

    /// Makes a list of `items`, whose text runs from `start` to the current place.
    fn list_of(&mut self, items: ItemChain, start: usize) -> u32 {
        let has_inner_lists = items.has_mixed_separators && !items.has_containers && self.syntax.nests_by_separator;
        let first = if has_inner_lists { self.nest(items) } else { items.first };
        self.add_container(NodeKind::List, first, start, self.at)
    }

    /// Makes a list of each run of items that the inner separator joins, so that `0,0 1,1` becomes two pairs. A run
    /// of one item stays as it is. Returns the first of the new chain.
    fn nest(&mut self, items: ItemChain) -> u32 {
        let mut runs = ItemChain::default();
        let mut first = items.first;
        while first != NO_NODE {
            let mut last = first;
            while let next = self.node(last).next_sibling
                && next != NO_NODE
                && self.node(next).separator == items.inner_separator
            {
                last = next;
            }
            let after_run = std::mem::replace(&mut self.node(last).next_sibling, NO_NODE);
            // A string with escapes stands after the text, so its place says nothing about the run's.
            let end = (self.node(last).end as usize).min(self.text.len());
            let start = (self.node(first).start as usize).min(end);
            let run = if first == last { first } else { self.add_container(NodeKind::List, first, start, end) };
            self.append(&mut runs, run, b' ');
            first = after_run;
        }
        runs.first
    }
}
