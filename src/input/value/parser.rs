//! The state of the value parser, and how it adds nodes to the tree. Its grammar is in `lists` and `scalars`.

use super::datum::{NO_NODE, Node, NodeKind, Tree};
use super::syntax::Syntax;
use crate::input::limits::ITEM_LIMIT;

pub const NO_BREAK_SPACE: &[u8] = "\u{A0}".as_bytes();
pub const NO_BREAK_SPACE_START: u8 = NO_BREAK_SPACE[0];

/// Parses one text into a tree. A method that parses a value returns the index of its node.
pub struct Parser<'a> {
    pub text: &'a str,
    /// The offset of the next byte to read.
    pub at: usize,
    pub syntax: &'a Syntax,
    pub tree: &'a mut Tree,
    /// Whether the text has turned out malformed, or over a limit. Parsing then stops.
    pub is_broken: bool,
    /// The latest number of a numbered list, such as the 2 of `1. b2 a1 2. c3`.
    pub last_move_number: Option<usize>,
}

/// The brackets that some items stand in.
#[derive(Clone, Copy)]
pub struct Frame {
    /// It is `None` outside all brackets.
    pub closing_bracket: Option<u8>,
    /// What follows a key, where there may be keys: `:` in braces, and `=` in a call.
    pub key_sign: Option<u8>,
}

impl Frame {
    pub const TOP: Self = Self { closing_bracket: None, key_sign: None };

    #[inline]
    pub fn is_in_brackets(self) -> bool {
        self.closing_bracket.is_some()
    }
}

/// The items of a list so far, as a chain of nodes. The keys of an object count as items.
#[derive(Clone, Copy, Default)]
pub struct ItemChain {
    pub first: u32,
    pub last: u32,
    pub count: usize,
    pub key_count: usize,
    /// Whether some item is a list or an object.
    pub has_containers: bool,
    /// The separator that binds tightest, as the comma does in `0,0 1,1`.
    pub inner_separator: u8,
    /// Whether there is another separator too.
    pub has_mixed_separators: bool,
}

impl<'a> Parser<'a> {
    /// Starts on `text`, and empties the tree for it.
    #[inline]
    pub fn new(text: &'a str, syntax: &'a Syntax, tree: &'a mut Tree) -> Self {
        text.clone_into(&mut tree.text);
        tree.nodes.clear();
        let mut parser = Self { text, at: 0, syntax, tree, is_broken: false, last_move_number: None };
        // This takes the index `NO_NODE`.
        parser.add_node(NodeKind::Null, 0, 0);
        parser
    }

    #[inline]
    pub fn byte(&self, at: usize) -> Option<u8> {
        self.text.as_bytes().get(at).copied()
    }

    #[inline]
    pub fn node(&mut self, index: u32) -> &mut Node {
        &mut self.tree.nodes[index as usize]
    }

    /// Adds a node for the text from `start` to `end`, and returns its index.
    #[inline]
    pub fn add_node(&mut self, kind: NodeKind, start: usize, end: usize) -> u32 {
        self.is_broken |= self.tree.nodes.len() > ITEM_LIMIT;
        self.tree.nodes.push(Node {
            kind,
            separator: b' ',
            is_key: false,
            start: start as u32,
            end: end as u32,
            first_child: NO_NODE,
            next_sibling: NO_NODE,
        });
        self.tree.nodes.len() as u32 - 1
    }

    /// Adds a node for a list or an object, and returns its index.
    pub fn add_container(&mut self, kind: NodeKind, first_child: u32, start: usize, end: usize) -> u32 {
        let index = self.add_node(kind, start, end);
        self.node(index).first_child = first_child;
        index
    }

    /// Puts the node `index` at the end of `items`. `separator` is what stood before it.
    #[inline]
    pub fn append(&mut self, items: &mut ItemChain, index: u32, separator: u8) {
        let node = self.node(index);
        node.separator = separator;
        node.next_sibling = NO_NODE;
        items.has_containers |= matches!(node.kind, NodeKind::List | NodeKind::Object);
        match items.count {
            0 => items.first = index,
            1 => items.inner_separator = separator,
            _ => items.has_mixed_separators |= separator != items.inner_separator,
        }
        if items.count > 0 {
            self.node(items.last).next_sibling = index;
            // The first separator binds tightest, except that between cells a comma always does.
            if !self.syntax.spaces_separate && separator == b',' {
                items.inner_separator = separator;
            }
        }
        items.last = index;
        items.count += 1;
    }

    /// Skips white space. Tabs and line ends may be marks, but never inside brackets.
    #[inline]
    pub fn skip_space(&mut self, frame: Frame) {
        loop {
            self.at += match self.byte(self.at) {
                Some(b' ' | b'\r') => 1,
                Some(byte @ (b'\t' | b'\n')) if frame.is_in_brackets() || !self.syntax.marks[usize::from(byte)] => 1,
                Some(NO_BREAK_SPACE_START) if self.text.as_bytes()[self.at..].starts_with(NO_BREAK_SPACE) => {
                    NO_BREAK_SPACE.len()
                }
                _ => return,
            }
        }
    }
}
