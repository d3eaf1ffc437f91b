//! Values, and the tree that holds them.

/// One value of an input.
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
    /// The text of anything but a list or an object.
    #[inline]
    pub fn scalar(self) -> Option<&'a str> {
        match self {
            Self::Null => Some(""),
            Self::Bare(text) | Self::Text(text) => Some(text),
            Self::List(_) | Self::Object(_) => None,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Null,
    Bare,
    Text,
    List,
    Object,
}

/// No node has this index, since the first is a placeholder.
pub(super) const END: u32 = 0;

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub kind: Kind,
    /// What stands before it in its list: a mark, or a space.
    pub separator: u8,
    pub is_key: bool,
    pub start: u32,
    pub end: u32,
    pub first_child: u32,
    pub next: u32,
}

/// Room for the values of one text, reused so that reading allocates nothing.
#[derive(Default)]
pub struct Tree {
    /// The text, and after it the strings that had escapes.
    pub(super) text: String,
    pub(super) nodes: Vec<Node>,
}

impl Tree {
    #[inline]
    pub(super) fn datum(&self, index: u32) -> Datum<'_> {
        let node = &self.nodes[index as usize];
        match node.kind {
            Kind::Null => Datum::Null,
            Kind::Bare => Datum::Bare(self.text_of(node)),
            Kind::Text => Datum::Text(self.text_of(node)),
            Kind::List => Datum::List(List { tree: self, index }),
            Kind::Object => Datum::Object(Object(List { tree: self, index })),
        }
    }

    #[inline]
    fn text_of(&self, node: &Node) -> &str {
        &self.text[node.start as usize..node.end as usize]
    }
}

#[derive(Clone, Copy)]
pub struct List<'a> {
    tree: &'a Tree,
    index: u32,
}

impl<'a> List<'a> {
    #[inline]
    fn children(self) -> impl Iterator<Item = u32> + Clone + use<'a> {
        let link = |index: u32| Some(index).filter(|&index| index != END);
        let first = link(self.tree.nodes[self.index as usize].first_child);
        std::iter::successors(first, move |&index| link(self.tree.nodes[index as usize].next))
    }

    #[inline]
    pub fn items(self) -> impl Iterator<Item = Datum<'a>> + Clone + use<'a> {
        self.children().map(move |index| self.tree.datum(index))
    }

    /// The items, if there are just `N`.
    #[inline]
    pub fn exactly<const N: usize>(self) -> Option<[Datum<'a>; N]> {
        let (mut items, mut found) = (self.items(), [Datum::Null; N]);
        for item in &mut found {
            *item = items.next()?;
        }
        items.next().is_none().then_some(found)
    }

    /// The list as it was written.
    pub fn text(self) -> &'a str {
        self.tree.text_of(&self.tree.nodes[self.index as usize])
    }
}

#[derive(Clone, Copy)]
pub struct Object<'a>(List<'a>);

impl<'a> Object<'a> {
    pub fn members(self) -> impl Iterator<Item = (&'a str, Datum<'a>)> + use<'a> {
        let tree = self.0.tree;
        self.0.children().filter_map(move |index| {
            let key = &tree.nodes[index as usize];
            (key.is_key && key.next != END).then(|| (tree.text_of(key), tree.datum(key.next)))
        })
    }

    /// The member with the first of these keys, whatever its case and spacing.
    pub fn get(self, keys: &[&str]) -> Option<Datum<'a>> {
        let is_same = |key: &str, wanted: &str| {
            key.bytes().filter(|byte| !b"_- ".contains(byte)).map(|byte| byte.to_ascii_lowercase()).eq(wanted.bytes())
        };
        keys.iter().find_map(|wanted| self.members().find(|(key, _)| is_same(key, wanted))).map(|(_, value)| value)
    }
}
