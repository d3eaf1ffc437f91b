//! Finds the columns of a layout that has no header, from its first records.

use super::proposal::ProposedInput;
use crate::input::chunk::Chunk;
use crate::input::formats::json;
use crate::input::layout::{Framing, JsonSplit, Layout};
use crate::input::limits::COLUMN_LIMIT;
use crate::input::record::{Fields, Record};
use crate::input::records::Records;

/// JSON objects give no more columns than this.
const MAX_KEYS: usize = 1024;

/// The first input's layout, with a column for every key that the records have, or as many as the widest has fields.
///
/// `texts` are the records of each input, and up to `max_records` of each are looked at.
pub fn layout_with_columns(inputs: &[ProposedInput], texts: &[&str], max_records: usize) -> Layout {
    let mut layout = inputs[0].proposal.layout.clone();
    let has_fields = matches!(layout.framing, Framing::Table { .. }) || layout.split != JsonSplit::Whole;
    if layout.has_header || !has_fields {
        return layout;
    }
    let mut seen = SeenColumns::default();
    let mut fields = Fields::default();
    for (input, text) in inputs.iter().zip(texts) {
        let unsplit = Layout { split: JsonSplit::Whole, keeps_comments: true, ..input.proposal.layout.clone() };
        let value_column = unsplit.columns.len() - 1;
        let mut records = Records::new(Chunk::from_text(text), &unsplit, &mut fields);
        for _ in 0..max_records {
            let Ok(Some(record)) = records.read() else { break };
            match layout.split {
                JsonSplit::Whole => seen.add_row(&record),
                JsonSplit::Items => seen.add_list(record.field(value_column)),
                JsonSplit::Members => seen.add_object(record.field(value_column)),
            }
        }
    }
    seen.put_into(&mut layout);
    layout
}

/// The columns of the records so far. A malformed record adds those that come before its fault.
#[derive(Default)]
struct SeenColumns {
    keys: Vec<String>,
    /// The most fields of any row or list.
    width: usize,
    key_scratch: String,
}

impl SeenColumns {
    /// A row that starts with `# ` is a comment, however many fields it has.
    fn add_row(&mut self, row: &Record) {
        if !row.text.starts_with("# ") {
            self.width = self.width.max(row.width());
        }
    }

    fn add_list(&mut self, list: &str) {
        let mut item_count = 0;
        let _ = json::for_each_item(list, |_| item_count += 1);
        self.width = self.width.max(item_count);
    }

    fn add_object(&mut self, object: &str) {
        let _ = json::for_each_member(object, &mut self.key_scratch, |key, _| {
            if self.keys.len() < MAX_KEYS && !self.keys.iter().any(|known| known == key) {
                self.keys.push(key.to_owned());
            }
        });
    }

    /// Replaces the layout's columns with these.
    fn put_into(self, layout: &mut Layout) {
        // Records that stand under keys keep the column `key`. It loses its name if they have a member so called.
        if layout.key_column().is_some() {
            layout.columns.truncate(1);
            if self.keys.iter().any(|key| key == "key") {
                layout.columns[0].clear();
            }
        } else {
            layout.columns.clear();
        }
        if self.keys.is_empty() {
            layout.columns.extend(std::iter::repeat_n(String::new(), self.width.clamp(1, COLUMN_LIMIT)));
        } else {
            layout.columns.extend(self.keys);
        }
    }
}
