//! What the quick reader knows of an input's layout.

use super::json_template::JsonTemplate;
use crate::input::detect::SampleRecords;
use crate::input::layout::{FILE_COLUMN, Framing};
use crate::text::commonest;

const MAX_OUTLINES: usize = 4;
const MAX_COLUMNS: usize = 1000;

#[derive(Clone)]
pub enum RecordTemplate {
    Lines,
    /// Most rows have `width` fields, which may be fewer than the widest has.
    Table {
        delimiter: u8,
        width: usize,
    },
    /// The commonest outline is the first.
    JsonLines(Vec<JsonTemplate>),
    JsonValues(Vec<JsonTemplate>),
}

impl RecordTemplate {
    /// `None` for a layout that only the general reader reads, or an input that it reads as soon.
    /// In JSON only `list_column` may hold a list, and the caller must check all of that list's text.
    pub fn learn(sample_records: &SampleRecords, list_column: Option<usize>) -> Option<Self> {
        let layout = &sample_records.layout;
        let groups_by_cells = !layout.id.is_empty() && !layout.id.contains(&FILE_COLUMN);
        if sample_records.is_small() || layout.columns.len() > MAX_COLUMNS || (layout.grouped && !groups_by_cells) {
            return None;
        }
        match layout.framing {
            Framing::Lines if !layout.grouped => Some(Self::Lines),
            Framing::Table { delimiter } if delimiter == b'\t' || delimiter.is_ascii_punctuation() => {
                let widths: Vec<usize> = sample_records
                    .records()
                    .flat_map(|record| record.rows())
                    .take(100)
                    .map(|row| row.width())
                    .collect();
                Some(Self::Table { delimiter, width: commonest(&widths)?.min(layout.columns.len()) })
            }
            Framing::JsonLines => outlines(sample_records, list_column, true).map(Self::JsonLines),
            Framing::JsonValues(_) => outlines(sample_records, list_column, false).map(Self::JsonValues),
            _ => None,
        }
    }

    /// Whether the records that it finds have a JSON list, and not text, in their list column.
    pub fn has_lists(&self) -> bool {
        matches!(self, Self::JsonLines(outlines) | Self::JsonValues(outlines) if outlines[0].has_list())
    }
}

fn outlines(sample_records: &SampleRecords, list_column: Option<usize>, are_lines: bool) -> Option<Vec<JsonTemplate>> {
    let rows = sample_records.records().flat_map(|record| record.rows()).take(100);
    let mut seen: Vec<JsonTemplate> = rows.filter_map(|row| JsonTemplate::of(&row, list_column, are_lines)).collect();
    let mut outlines = Vec::new();
    while let Some(outline) = commonest(&seen).filter(|_| outlines.len() < MAX_OUTLINES) {
        // What is checked as the inside of a string must not then pass for a list.
        seen.retain(|other| *other != outline && other.has_list() == outline.has_list());
        outlines.push(outline);
    }
    Some(outlines).filter(|outlines| !outlines.is_empty())
}
