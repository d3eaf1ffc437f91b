//! The columns of a file, and how each is put together from the flat ones that Parquet stores.
//!
//! A stored value has two levels. Its definition says how many of the optional or repeated fields above it are
//! there. Its repetition says at which of the lists above it a new item starts.

use std::ops::Range;

use parquet::basic::{ConvertedType, LogicalType, Repetition};
use parquet::schema::types::Type;

use crate::input::limits::DEPTH_LIMIT;

pub struct Node {
    /// The stored columns below it.
    pub leaves: Range<usize>,
    /// Below this definition it is null.
    pub definition: i16,
    pub kind: Kind,
}

pub enum Kind {
    Value,
    Struct(Vec<(String, Node)>),
    /// It has items from the next definition on.
    List {
        repetition: i16,
        item: Box<Node>,
    },
}

#[derive(Clone, Copy, Default)]
struct Levels {
    definition: i16,
    repetition: i16,
    depth: usize,
}

/// `None` if the schema nests too deep.
pub fn columns(root: &Type) -> Option<Vec<(String, Node)>> {
    let (mut next_leaf, mut columns) = (0, Vec::new());
    for own in root.get_fields() {
        flatten(own.name().to_owned(), field(own, Levels::default(), &mut next_leaf)?, &mut columns);
    }
    columns.retain(|(_, node)| !node.leaves.is_empty());
    Some(columns)
}

fn flatten(name: String, node: Node, columns: &mut Vec<(String, Node)>) {
    match node.kind {
        Kind::Struct(fields) => {
            fields.into_iter().for_each(|(own, field)| flatten(format!("{name}.{own}"), field, columns))
        }
        _ => columns.push((name, node)),
    }
}

fn field(own: &Type, above: Levels, next_leaf: &mut usize) -> Option<Node> {
    match own.get_basic_info().repetition() {
        Repetition::REQUIRED => content(own, above, next_leaf),
        Repetition::OPTIONAL => content(own, Levels { definition: above.definition + 1, ..above }, next_leaf),
        Repetition::REPEATED => list(above, next_leaf, |levels, next_leaf| content(own, levels, next_leaf)),
    }
}

fn list(levels: Levels, next_leaf: &mut usize, item: impl FnOnce(Levels, &mut usize) -> Option<Node>) -> Option<Node> {
    let inner = Levels { definition: levels.definition + 1, repetition: levels.repetition + 1, ..levels };
    let item = Box::new(item(inner, next_leaf)?);
    Some(Node {
        leaves: item.leaves.clone(),
        definition: levels.definition,
        kind: Kind::List { repetition: inner.repetition, item },
    })
}

/// A field, apart from whether it is optional or repeated.
fn content(own: &Type, levels: Levels, next_leaf: &mut usize) -> Option<Node> {
    let (first, levels) =
        (*next_leaf, Some(Levels { depth: levels.depth + 1, ..levels }).filter(|levels| levels.depth <= DEPTH_LIMIT)?);
    if own.is_primitive() {
        *next_leaf += 1;
        return Some(Node { leaves: first..first + 1, definition: levels.definition, kind: Kind::Value });
    }
    let info = own.get_basic_info();
    let is_list = matches!(info.converted_type(), ConvertedType::LIST | ConvertedType::MAP)
        || matches!(info.logical_type_ref(), Some(LogicalType::List | LogicalType::Map));
    if let (true, [repeated]) = (is_list, own.get_fields())
        && repeated.get_basic_info().repetition() == Repetition::REPEATED
    {
        // Today's writers wrap the item in the repeated group. Older ones repeat the item itself, and name it so.
        let is_item = repeated.is_primitive() || repeated.name() == "array" || repeated.name().ends_with("_tuple");
        return list(levels, next_leaf, |levels, next_leaf| match (!is_item).then(|| repeated.get_fields()) {
            Some([item]) => field(item, levels, next_leaf),
            _ => content(repeated, levels, next_leaf),
        });
    }
    let fields = own.get_fields().iter().map(|inner| Some((inner.name().to_owned(), field(inner, levels, next_leaf)?)));
    let mut fields = fields.collect::<Option<Vec<_>>>()?;
    fields.retain(|(_, node)| !node.leaves.is_empty());
    Some(Node { leaves: first..*next_leaf, definition: levels.definition, kind: Kind::Struct(fields) })
}
