//! Works out the columns of a file, and how each is put together from the flat leaves that Parquet stores.
//!
//! A leaf records its nesting by giving each entry two *levels*. The *definition level* says how many of the optional
//! or repeated fields above the leaf are present. The *repetition level* says in which of the lists above it the entry
//! starts a new item, and is 0 at the start of a row. For an optional list of optional numbers:
//!
//! ```text
//! row         definition   repetition   value
//! [5, None]   3            0            5
//!             2            1
//! []          1            0
//! None        0            0
//! ```

use std::ops::Range;

use parquet::basic::{ConvertedType, LogicalType, Repetition};
use parquet::schema::types::Type;

use crate::input::limits::DEPTH_LIMIT;

/// A value, a struct or a list in the schema's tree.
pub struct SchemaNode {
    /// The leaves below it, by their index in the file.
    pub leaves: Range<usize>,
    /// At a lower definition level than this, it is null.
    pub definition: i16,
    pub kind: NodeKind,
}

/// What a node holds.
pub enum NodeKind {
    /// The values of one leaf.
    Value,
    Struct(Vec<NamedNode>),
    /// It is empty at exactly its own definition level, and has items at any higher one.
    List {
        /// The repetition level of each item after the first.
        repetition: i16,
        item: Box<SchemaNode>,
    },
}

/// A column, or a field of a struct.
pub struct NamedNode {
    pub name: String,
    pub node: SchemaNode,
}

/// The levels that have been reached at some place in the tree.
#[derive(Clone, Copy, Default)]
struct Levels {
    definition: i16,
    repetition: i16,
    /// How many fields deep the place is.
    depth: usize,
}

impl Levels {
    fn inside_optional(self) -> Self {
        Self { definition: self.definition + 1, ..self }
    }

    fn inside_list(self) -> Self {
        Self { definition: self.definition + 1, repetition: self.repetition + 1, ..self }
    }
}

/// The columns of the CSV, or `None` if the schema nests too deep.
pub fn columns(root: &Type) -> Option<Vec<NamedNode>> {
    let mut builder = TreeBuilder { next_leaf: 0 };
    let mut columns = Vec::new();
    for field in root.get_fields() {
        add_columns(field.name().to_owned(), builder.field(field, Levels::default())?, &mut columns);
    }
    columns.retain(|column| !column.node.leaves.is_empty());
    Some(columns)
}

/// Adds `node` as a column, or a column for each of its fields if it is a struct.
fn add_columns(name: String, node: SchemaNode, columns: &mut Vec<NamedNode>) {
    if let NodeKind::Struct(fields) = node.kind {
        for field in fields {
            add_columns(format!("{name}.{}", field.name), field.node, columns);
        }
    } else {
        columns.push(NamedNode { name, node });
    }
}

/// Builds nodes from the `parquet` crate's types. Each method returns `None` if the type nests too deep.
struct TreeBuilder {
    /// Leaves are numbered in the order in which the walk meets them.
    next_leaf: usize,
}

impl TreeBuilder {
    /// The node for a field whose parent is at the levels `above`.
    fn field(&mut self, field: &Type, above: Levels) -> Option<SchemaNode> {
        match field.get_basic_info().repetition() {
            Repetition::REQUIRED => self.content(field, above),
            Repetition::OPTIONAL => self.content(field, above.inside_optional()),
            Repetition::REPEATED => Some(list_of(self.content(field, above.inside_list())?, above)),
        }
    }

    /// The node for what a field holds. `levels` already count its being optional or repeated.
    fn content(&mut self, field: &Type, mut levels: Levels) -> Option<SchemaNode> {
        levels.depth += 1;
        if levels.depth > DEPTH_LIMIT {
            return None;
        }
        let first_leaf = self.next_leaf;
        let kind = if field.is_primitive() {
            self.next_leaf += 1;
            NodeKind::Value
        } else if let Some(repeated) = repeated_field_of_list(field) {
            return Some(list_of(self.list_item(repeated, levels.inside_list())?, levels));
        } else {
            NodeKind::Struct(self.struct_fields(field, levels)?)
        };
        Some(SchemaNode { leaves: first_leaf..self.next_leaf, definition: levels.definition, kind })
    }

    /// Today's writers wrap a list's item in the `repeated` group. Older ones repeat the item itself, and show that by
    /// its name. A map's group has two fields, and so becomes a struct of a key and a value.
    fn list_item(&mut self, repeated: &Type, levels: Levels) -> Option<SchemaNode> {
        let is_item = repeated.is_primitive() || repeated.name() == "array" || repeated.name().ends_with("_tuple");
        if !is_item && let [item] = repeated.get_fields() {
            self.field(item, levels)
        } else {
            self.content(repeated, levels)
        }
    }

    /// The fields of a struct, without those that store nothing.
    fn struct_fields(&mut self, group: &Type, levels: Levels) -> Option<Vec<NamedNode>> {
        let mut fields = Vec::new();
        for field in group.get_fields() {
            let node = self.field(field, levels)?;
            if !node.leaves.is_empty() {
                fields.push(NamedNode { name: field.name().to_owned(), node });
            }
        }
        Some(fields)
    }
}

/// A list that stands at `levels`.
fn list_of(item: SchemaNode, levels: Levels) -> SchemaNode {
    SchemaNode {
        leaves: item.leaves.clone(),
        definition: levels.definition,
        kind: NodeKind::List { repetition: levels.inside_list().repetition, item: Box::new(item) },
    }
}

/// The one repeated field of a `group` that is marked as a list or a map.
fn repeated_field_of_list(group: &Type) -> Option<&Type> {
    let info = group.get_basic_info();
    let is_list = matches!(info.converted_type(), ConvertedType::LIST | ConvertedType::MAP)
        || matches!(info.logical_type_ref(), Some(LogicalType::List | LogicalType::Map));
    match group.get_fields() {
        [field] if is_list && field.get_basic_info().repetition() == Repetition::REPEATED => Some(field),
        _ => None,
    }
}
