//! Puts the rows of one row group together from its leaves, and writes them as CSV.
//!
//! Each leaf has a cursor at its next entry. To write a cell, the code walks the column's tree. At each node, the
//! levels of the node's first leaf say whether it is null, whether a list is empty, and whether the list has another
//! item.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use parquet::errors::{ParquetError, Result};
use parquet::file::reader::RowGroupReader;

use super::leaf::Leaf;
use super::schema::{NamedNode, NodeKind, SchemaNode};
use super::values::Meaning;
use crate::input::convert::csv_text::{ends_need_quotes, push_cell, push_quoted};

/// How many rows are read from each leaf at a time.
const BATCH_ROWS: usize = 1024;

/// Writes the rows of one row group. Its methods take the `columns` of the CSV, with `None` for each that is not wanted
/// and is left empty.
pub struct RowAssembler {
    /// The leaves by their index in the file. Those of unwanted columns are `None`, and are never read.
    leaves: Vec<Option<Leaf>>,
    rows_left: usize,
    /// Whether the list that is being written has a double quote in it.
    list_has_quotes: bool,
}

impl RowAssembler {
    pub fn new(row_group: &dyn RowGroupReader, columns: &[Option<&SchemaNode>], meanings: &[Meaning]) -> Result<Self> {
        let mut leaves: Vec<Option<Leaf>> = (0..row_group.num_columns()).map(|_| None).collect();
        for index in columns.iter().flatten().flat_map(|node| node.leaves.clone()) {
            let reader = row_group.get_column_reader(index)?;
            leaves[index] = Some(Leaf::new(reader, meanings[index]));
        }
        let rows_left = usize::try_from(row_group.metadata().num_rows())?;
        Ok(Self { leaves, rows_left, list_has_quotes: false })
    }

    /// Appends the next batch of rows to `csv`, and returns false if there were none. Sets `cells_have_line_ends` if a
    /// cell of the batch has one.
    pub fn write_batch(
        &mut self,
        columns: &[Option<&SchemaNode>],
        cells_have_line_ends: &AtomicBool,
        csv: &mut Vec<u8>,
    ) -> Result<bool> {
        let rows = self.rows_left.min(BATCH_ROWS);
        if rows == 0 {
            return Ok(false);
        }
        self.rows_left -= rows;
        for leaf in self.leaves.iter_mut().flatten() {
            if leaf.read_batch(rows)? != rows {
                return Err(ParquetError::General("a column has fewer rows than its group".to_owned()));
            }
            cells_have_line_ends.fetch_or(leaf.has_line_ends(), Relaxed);
        }
        for _ in 0..rows {
            self.write_row(columns, csv);
        }
        Ok(true)
    }

    #[inline(always)]
    fn write_row(&mut self, columns: &[Option<&SchemaNode>], csv: &mut Vec<u8>) {
        for column in columns {
            if let Some(node) = column {
                self.write_cell(node, csv);
            }
            csv.push(b',');
        }
        if let Some(last_comma) = csv.last_mut() {
            *last_comma = b'\n';
        }
    }

    /// The leaf whose levels speak for `node`.
    #[inline(always)]
    fn first_leaf(&mut self, node: &SchemaNode) -> &mut Leaf {
        self.leaf(node.leaves.start)
    }

    #[inline(always)]
    fn leaf(&mut self, index: usize) -> &mut Leaf {
        self.leaves[index].as_mut().expect("the leaves of a wanted column are read")
    }

    /// Passes over a node that is null or an empty list. Each of its leaves has one entry for that.
    #[inline(always)]
    fn skip(&mut self, node: &SchemaNode) {
        for index in node.leaves.clone() {
            self.leaf(index).skip();
        }
    }

    /// Writes the next cell of a column. A null is an empty cell.
    #[inline(always)]
    fn write_cell(&mut self, node: &SchemaNode, csv: &mut Vec<u8>) {
        let leaf = self.first_leaf(node);
        let start = csv.len();
        if leaf.definition() < node.definition {
            self.skip(node);
        } else if !matches!(node.kind, NodeKind::Value) {
            self.write_nested_cell(node, csv);
        } else if leaf.may_need_quotes {
            push_cell(leaf.take(), csv);
        } else {
            leaf.take_into(csv);
            if ends_need_quotes(&csv[start..]) {
                let cell = csv.split_off(start);
                push_quoted(&cell, csv);
            }
        }
    }

    /// Writes a cell that holds a list. Every list gets quotes, so that all rows look alike to the fast path.
    #[inline(always)]
    fn write_nested_cell(&mut self, node: &SchemaNode, csv: &mut Vec<u8>) {
        let start = csv.len();
        self.list_has_quotes = false;
        csv.push(b'"');
        self.write_item(node, csv);
        if self.list_has_quotes {
            // The quotes inside have to be doubled, so the cell is written again.
            let cell = csv.split_off(start);
            push_quoted(&cell[1..], csv);
        } else {
            csv.push(b'"');
        }
    }

    /// Writes a list, or anything inside one, as Python prints it.
    fn write_item(&mut self, node: &SchemaNode, csv: &mut Vec<u8>) {
        let leaf = self.first_leaf(node);
        let definition = leaf.definition();
        if definition < node.definition {
            self.skip(node);
            csv.extend_from_slice(b"None");
            return;
        }
        match &node.kind {
            NodeKind::Value if leaf.is_text() => self.list_has_quotes |= push_python_string(leaf.take(), csv),
            NodeKind::Value => leaf.take_into(csv),
            NodeKind::List { .. } if definition == node.definition => {
                self.skip(node);
                csv.extend_from_slice(b"[]");
            }
            NodeKind::List { repetition, item } => {
                let holds_numbers = matches!(item.kind, NodeKind::Value) && !leaf.is_text();
                csv.push(b'[');
                loop {
                    let leaf = self.first_leaf(node);
                    // Moves are mostly lists of numbers, so a number is written without a call.
                    if holds_numbers && leaf.definition() == item.definition {
                        leaf.take_into(csv);
                    } else {
                        self.write_item(item, csv);
                    }
                    if self.first_leaf(node).repetition() != *repetition {
                        break;
                    }
                    csv.extend_from_slice(b", ");
                }
                csv.push(b']');
            }
            NodeKind::Struct(fields) => self.write_struct(fields, csv),
        }
    }

    #[inline]
    fn write_struct(&mut self, fields: &[NamedNode], csv: &mut Vec<u8>) {
        for (index, field) in fields.iter().enumerate() {
            csv.extend_from_slice(if index == 0 { b"{" } else { b", " });
            self.list_has_quotes |= push_python_string(field.name.as_bytes(), csv);
            csv.extend_from_slice(b": ");
            self.write_item(&field.node, csv);
        }
        csv.push(b'}');
    }
}

/// Appends `string` in single quotes, or in double quotes if it has a single one. Returns whether it wrote a double
/// quote.
fn push_python_string(string: &[u8], csv: &mut Vec<u8>) -> bool {
    let quote = if string.contains(&b'\'') { b'"' } else { b'\'' };
    csv.push(quote);
    for &byte in string {
        if byte == quote || byte == b'\\' {
            csv.push(b'\\');
        }
        csv.push(byte);
    }
    csv.push(quote);
    quote == b'"' || string.contains(&b'"')
}
