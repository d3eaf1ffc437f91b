//! Values, and the tree that holds them.
//!
//! The tree is one vector of nodes, which point to each other by index. A list points to its first item, and each item
//! to the next. An object is a list in which keys and values take turns.

/// One value in a field's text.
#[derive(Clone, Copy)]
pub enum Datum<'a> {
    /// `null`, `None`, or nothing between two commas.
    Null,
    /// A number, or any other word without quotes.
    Bare(&'a str),
    /// What stood between quotes, with its escapes undone.
    Text(&'a str),
    List(List<'a>),
    Object(Object<'a>),
}

impl<'a> Datum<'a> {
    /// The text of anything but a list or an object. That of null is empty.
    #[inline]
    pub fn scalar(self) -> Option<&'a str> {
        match self {
            Self::Null => Some(""),
            Self::Bare(text) | Self::Text(text) => Some(text),
            Self::List(_) | Self::Object(_) => None,
        }
    }
}

/// Which variant of [`Datum`] a node is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum NodeKind {
    Null,
    Bare,
    Text,
    List,
    Object,
}

/// A link to nothing. The node with this index is a null that only keeps the place.
pub(super) const NO_NODE: u32 = 0;

/// One value in a [`Tree`].
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub kind: NodeKind,
    /// What stands before it in its list: a mark such as a comma, or else a space.
    pub separator: u8,
    /// Whether it is a key in an object. The next node is then its value.
    pub is_key: bool,
    /// Where its text starts in `Tree::text`.
    pub start: u32,
    pub end: u32,
    pub first_child: u32,
    pub next_sibling: u32,
}

/// The space for the values of one text. It is reused for the next, so that parsing allocates nothing.
#[derive(Default)]
pub struct Tree {
    /// The text that was parsed, and after it the strings that had escapes, with those undone.
    pub(super) text: String,
    pub(super) nodes: Vec<Node>,
}

impl Tree {
    #[inline]
    pub(super) fn datum(&self, index: u32) -> Datum<'_> {
        let node = self.node(index);
        match node.kind {
            NodeKind::Null => Datum::Null,
            NodeKind::Bare => Datum::Bare(self.text_of(node)),
            NodeKind::Text => Datum::Text(self.text_of(node)),
            NodeKind::List => Datum::List(List { tree: self, index }),
            NodeKind::Object => Datum::Object(Object(List { tree: self, index })),
        }
    }

    #[inline]
    fn node(&self, index: u32) -> &Node {
        &self.nodes[index as usize]
    }

    #[inline]
    fn text_of(&self, node: &Node) -> &str {
        &self.text[node.start as usize..node.end as usize]
    }
}

/// Values in brackets, or with separators between them.
#[derive(Clone, Copy)]
pub struct List<'a> {
    tree: &'a Tree,
    index: u32,
}

impl<'a> List<'a> {
    /// The index of each item's node.
    #[inline]
    fn children(self) -> impl Iterator<Item = u32> + Clone + use<'a> {
        let follow = |link: u32| (link != NO_NODE).then_some(link);
        let first = follow(self.tree.node(self.index).first_child);
        std::iter::successors(first, move |&index| follow(self.tree.node(index).next_sibling))
    }

    #[inline]
    pub fn items(self) -> impl Iterator<Item = Datum<'a>> + Clone + use<'a> {
        self.children().map(move |index| self.tree.datum(index))
    }

    /// The items, if there are exactly `N`.
    #[inline]
    pub fn exactly<const N: usize>(self) -> Option<[Datum<'a>; N]> {
        let mut items = self.items();
        let mut array = [Datum::Null; N];
        for slot in &mut array {
            *slot = items.next()?;
        }
        items.next().is_none().then_some(array)
    }

    /// The list as it was written.
    pub fn text(self) -> &'a str {
        self.tree.text_of(self.tree.node(self.index))
    }
}

/// Values under keys, as in `{"row": 0, "col": 2}` or `Move(row=0, col=2)`.
#[derive(Clone, Copy)]
pub struct Object<'a>(List<'a>);

impl<'a> Object<'a> {
    /// Each key with its value.
    pub fn members(self) -> impl Iterator<Item = (&'a str, Datum<'a>)> + use<'a> {
        let tree = self.0.tree;
        self.0.children().filter_map(move |index| {
            let node = tree.node(index);
            (node.is_key && node.next_sibling != NO_NODE).then(|| (tree.text_of(node), tree.datum(node.next_sibling)))
        })
    }

    /// The value under the first of `keys` that the object has. They must be in lower case, with no spacing.
    pub fn get(self, keys: &[&str]) -> Option<Datum<'a>> {
        let (_, value) = keys.iter().find_map(|wanted| self.members().find(|(key, _)| is_same_key(key, wanted)))?;
        Some(value)
    }
}

/// Whether `written` is the key `wanted`, whatever its case and spacing.
#[inline]
fn is_same_key(written: &str, wanted: &str) -> bool {
    written.bytes().filter(|byte| !b"_- ".contains(byte)).map(|byte| byte.to_ascii_lowercase()).eq(wanted.bytes())
}
