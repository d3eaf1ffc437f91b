//! What the fast paths learn from the sample about how an input's records are written.

use super::json_template::JsonTemplate;
use crate::input::detect::SampleRecords;
use crate::input::layout::{FILE_COLUMN, Framing};
use crate::input::record::Record;
use crate::text::commonest;

/// A template is learnt from this many rows.
const ROWS_STUDIED: usize = 100;
/// JSON templates are tried one after another on each record, so only the commonest few are kept.
const MAX_JSON_TEMPLATES: usize = 4;
/// A batch has a span for each column of each row, so wider layouts are left to the general path.
const MAX_COLUMNS: usize = 1000;

/// How a usual record of an input is written.
#[derive(Clone)]
pub enum RecordTemplate {
    /// Each record is a line with no fields.
    Lines,
    /// Most rows have `width` fields, which may be fewer than the widest has.
    Table { delimiter: u8, width: usize },
    /// Each line is a JSON object. There is at least one template, and the commonest is the first.
    JsonLines(Vec<JsonTemplate>),
    /// The records are JSON values that may span lines. The templates are as for `JsonLines`.
    JsonValues(Vec<JsonTemplate>),
}

impl RecordTemplate {
    /// The template for these records. It is `None` if only the general path can read their layout, or if the input
    /// is too small to gain from a fast path.
    ///
    /// In JSON only `list_column` may hold a list, and the caller must check all of that list's text.
    pub fn learn(sample_records: &SampleRecords, list_column: Option<usize>) -> Option<Self> {
        let layout = &sample_records.layout;
        let has_id_in_cells = !layout.id.is_empty() && !layout.id.contains(&FILE_COLUMN);
        if sample_records.is_small() || layout.columns.len() > MAX_COLUMNS || (layout.grouped && !has_id_in_cells) {
            return None;
        }
        match layout.framing {
            Framing::Lines if !layout.grouped => Some(Self::Lines),
            Framing::Table { delimiter } if delimiter == b'\t' || delimiter.is_ascii_punctuation() => {
                let widths: Vec<usize> = first_rows(sample_records).map(|row| row.width()).collect();
                Some(Self::Table { delimiter, width: commonest(&widths)?.min(layout.columns.len()) })
            }
            Framing::JsonLines => json_templates(sample_records, list_column).map(Self::JsonLines),
            Framing::JsonValues(_) => json_templates(sample_records, list_column).map(Self::JsonValues),
            _ => None,
        }
    }

    /// Whether the records that fit it have a JSON list, and not text, in their list column.
    pub fn has_lists(&self) -> bool {
        matches!(self, Self::JsonLines(templates) | Self::JsonValues(templates) if templates[0].has_list())
    }
}

fn first_rows<'a>(sample_records: &'a SampleRecords) -> impl Iterator<Item = Record<'a>> {
    sample_records.records().flat_map(|record| record.rows()).take(ROWS_STUDIED)
}

/// The commonest templates among the first rows, or `None` if no row has one.
fn json_templates(sample_records: &SampleRecords, list_column: Option<usize>) -> Option<Vec<JsonTemplate>> {
    let framing = sample_records.layout.framing;
    let mut remaining: Vec<JsonTemplate> =
        first_rows(sample_records).filter_map(|row| JsonTemplate::learn(&row, list_column, framing)).collect();
    let mut templates = Vec::new();
    while templates.len() < MAX_JSON_TEMPLATES
        && let Some(template) = commonest(&remaining)
    {
        // Either all have a list or none has, since the caller checks a list in one way and a string in another.
        remaining.retain(|other| *other != template && other.has_list() == template.has_list());
        templates.push(template);
    }
    if templates.is_empty() { None } else { Some(templates) }
}
