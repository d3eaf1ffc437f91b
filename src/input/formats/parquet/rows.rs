//! The rows of one row group, put together from its stored columns.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use parquet::errors::{ParquetError, Result};
use parquet::file::reader::RowGroupReader;

use super::leaf::Leaf;
use super::schema::{Kind, Node};
use crate::input::formats::csv_text::{has_delicate_ends, push_cell, push_quoted};

const BATCH_ROWS: usize = 1024;

pub struct Rows {
    /// By their place in the file. Those that are not wanted are not read.
    leaves: Vec<Option<Leaf>>,
    rows_left: usize,
    /// Whether the list that is being written has a double quote in it.
    has_quotes: bool,
}

impl Rows {
    /// `columns` has `None` for those that are left empty.
    pub fn new(group: &dyn RowGroupReader, columns: &[Option<&Node>]) -> Result<Self> {
        let mut leaves: Vec<_> = (0..group.num_columns()).map(|_| None).collect();
        for leaf in columns.iter().flatten().flat_map(|node| node.leaves.clone()) {
            leaves[leaf] =
                Some(Leaf::new(group.get_column_reader(leaf)?, group.metadata().column(leaf).column_descr()));
        }
        Ok(Self { leaves, rows_left: usize::try_from(group.metadata().num_rows())?, has_quotes: false })
    }

    /// Appends the next rows. False if there are none.
    pub fn write(&mut self, columns: &[Option<&Node>], has_line_ends: &AtomicBool, text: &mut Vec<u8>) -> Result<bool> {
        let rows = self.rows_left.min(BATCH_ROWS);
        self.rows_left -= rows;
        for leaf in self.leaves.iter_mut().flatten().filter(|_| rows > 0) {
            if leaf.fill(rows)? != rows {
                return Err(ParquetError::General("a column has fewer rows than its group".to_owned()));
            }
            has_line_ends.fetch_or(leaf.has_line_ends(), Relaxed);
        }
        let unwanted = columns.iter().position(Option::is_none);
        for _ in 0..rows {
            let start = text.len();
            for column in columns {
                if let Some(node) = column {
                    self.write_cell(node, text);
                }
                text.push(b',');
            }
            // A row with nothing in the wanted columns is still a record.
            if let Some(column) = unwanted.filter(|_| text.len() - start == columns.len()) {
                text.insert(start + column, b'0');
            }
            text.last_mut().into_iter().for_each(|comma| *comma = b'\n');
        }
        Ok(rows > 0)
    }

    #[inline(always)]
    fn leaf(&mut self, index: usize) -> &mut Leaf {
        self.leaves[index].as_mut().expect("the leaves of a wanted column are read")
    }

    #[inline(always)]
    fn skip(&mut self, node: &Node) {
        node.leaves.clone().for_each(|leaf| self.leaf(leaf).skip());
    }

    #[inline(always)]
    fn write_cell(&mut self, node: &Node, text: &mut Vec<u8>) {
        let (leaf, start) = (self.leaf(node.leaves.start), text.len());
        match node.kind {
            _ if leaf.definition() < node.definition => self.skip(node),
            Kind::Value if !leaf.is_plain => push_cell(leaf.take(), text),
            Kind::Value => {
                leaf.take_into(text);
                if has_delicate_ends(&text[start..]) {
                    push_quoted(&text.split_off(start), text);
                }
            }
            // Quotes go round every list, so that all rows look alike to the quick path.
            _ => {
                self.has_quotes = false;
                text.push(b'"');
                self.write_item(node, text);
                match self.has_quotes {
                    true => push_quoted(&text.split_off(start)[1..], text),
                    false => text.push(b'"'),
                }
            }
        }
    }

    fn write_item(&mut self, node: &Node, text: &mut Vec<u8>) {
        let leaf = self.leaf(node.leaves.start);
        match (leaf.definition(), &node.kind) {
            (definition, _) if definition < node.definition => {
                self.skip(node);
                text.extend(b"None");
            }
            (_, Kind::Value) if leaf.is_text() => self.has_quotes |= push_string(leaf.take(), text),
            (_, Kind::Value) => leaf.take_into(text),
            (definition, Kind::List { .. }) if definition == node.definition => {
                self.skip(node);
                text.extend(b"[]");
            }
            (_, Kind::List { repetition, item }) => {
                let holds_numbers = matches!(item.kind, Kind::Value) && !leaf.is_text();
                text.push(b'[');
                loop {
                    match self.leaf(node.leaves.start) {
                        leaf if holds_numbers && leaf.definition() == item.definition => leaf.take_into(text),
                        _ => self.write_item(item, text),
                    }
                    if self.leaf(node.leaves.start).repetition() != *repetition {
                        break text.push(b']');
                    }
                    text.extend_from_slice(b", ");
                }
            }
            (_, Kind::Struct(fields)) => {
                for (index, (name, field)) in fields.iter().enumerate() {
                    text.extend_from_slice(if index == 0 { b"{" } else { b", " });
                    self.has_quotes |= push_string(name.as_bytes(), text);
                    text.extend(b": ");
                    self.write_item(field, text);
                }
                text.push(b'}');
            }
        }
    }
}

/// True if it writes a double quote.
fn push_string(string: &[u8], text: &mut Vec<u8>) -> bool {
    let quote = if string.contains(&b'\'') { b'"' } else { b'\'' };
    text.push(quote);
    for &byte in string {
        text.extend((byte == quote || byte == b'\\').then_some(b'\\'));
        text.push(byte);
    }
    text.push(quote);
    quote == b'"' || string.contains(&b'"')
}
