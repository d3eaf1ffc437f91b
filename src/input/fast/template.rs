//! What the fast paths learn from the sample about how an input's records are written.

use super::json_template::JsonTemplate;
use crate::input::detect::SampleRecords;
use crate::input::layout::{Framing, is_from_path};
use crate::input::record::Record;
use crate::text::commonest;

/// A template is learnt from this many rows.
const ROWS_STUDIED: usize = 100;
/// JSON templates are tried one after another on each record, so only the commonest few are kept.
const MAX_JSON_TEMPLATES: usize = 4;
/// A template that fits fewer rows than one in this many costs the other rows more than it saves.
const RAREST_JSON_TEMPLATE: usize = 16;
/// A batch has a span for each column of each row, so wider layouts are left to the general path.
const MAX_COLUMNS: usize = 1000;

/// How a usual record of an input is written.
#[derive(Clone)]
pub enum RecordTemplate {
    /// Each record is a line with no fields.
    Lines,
    /// Most rows have `width` fields, which may be fewer than the widest has.
    Table { delimiter: u8, width: usize, list_column: Option<usize> },
    /// Each line is a JSON value.
    JsonLines(JsonTemplates),
    /// The records are JSON values that may span lines.
    JsonValues(JsonTemplates),
}

/// How the JSON records of an input are written.
#[derive(Clone)]
pub struct JsonTemplates {
    /// The commonest is the first. There may be none.
    pub(super) templates: Vec<JsonTemplate>,
    pub(super) list_column: Option<usize>,
    /// Whether that column holds JSON lists, and not text.
    pub(super) has_lists: bool,
}

impl RecordTemplate {
    /// The template for these records. It is `None` if only the general path can read their layout, or if the input
    /// is too small to gain from a fast path.
    ///
    /// `list_column` is the column that holds the subject's data, if one holds it all. Only there may a wanted value be
    /// a JSON list. The caller must check all of that list's text, or read it with `Batch::exact_field`.
    pub fn learn(sample_records: &SampleRecords, list_column: Option<usize>) -> Option<Self> {
        let layout = &sample_records.layout;
        let has_id_in_cells = !layout.id.is_empty() && !layout.id.iter().copied().any(is_from_path);
        if sample_records.is_small() || layout.columns.len() > MAX_COLUMNS || (layout.grouped && !has_id_in_cells) {
            return None;
        }
        match layout.framing {
            Framing::Lines if !layout.grouped => Some(Self::Lines),
            Framing::Table { delimiter } if matches!(delimiter, b'\t' | b' ') || delimiter.is_ascii_punctuation() => {
                let widths: Vec<usize> = first_rows(sample_records).map(|row| row.width()).collect();
                Some(Self::Table { delimiter, width: commonest(&widths)?.min(layout.columns.len()), list_column })
            }
            Framing::JsonLines => Some(Self::JsonLines(JsonTemplates::learn(sample_records, list_column))),
            Framing::JsonValues(_) => Some(Self::JsonValues(JsonTemplates::learn(sample_records, list_column))),
            _ => None,
        }
    }

    /// Whether the records that fit it have a JSON list, and not text, in their list column.
    pub fn has_lists(&self) -> bool {
        matches!(self, Self::JsonLines(learnt) | Self::JsonValues(learnt) if learnt.has_lists)
    }

    pub(super) fn list_column(&self) -> Option<usize> {
        match self {
            Self::Lines => None,
            Self::Table { list_column, .. } => *list_column,
            Self::JsonLines(learnt) | Self::JsonValues(learnt) => learnt.list_column,
        }
    }
}

fn first_rows<'a>(sample_records: &'a SampleRecords) -> impl Iterator<Item = Record<'a>> {
    sample_records.records().flat_map(|record| record.rows()).take(ROWS_STUDIED)
}

impl JsonTemplates {
    /// Keeps the commonest templates among the first rows.
    fn learn(sample_records: &SampleRecords, list_column: Option<usize>) -> Self {
        let layout = &sample_records.layout;
        let mut remaining: Vec<JsonTemplate> =
            first_rows(sample_records).filter_map(|row| JsonTemplate::learn(&row, layout, list_column)).collect();
        let holds_list = |row: Record| {
            list_column.is_some_and(|column| !row.is_quoted(column) && row.field(column).starts_with('['))
        };
        let has_lists = commonest(&first_rows(sample_records).map(holds_list).collect::<Vec<_>>()) == Some(true);
        remaining.retain(|template| template.has_list() == has_lists);
        if layout.framing == Framing::JsonLines && remaining.iter().all(JsonTemplate::ends_with_list) {
            remaining.iter_mut().for_each(JsonTemplate::count_back_to_list_end);
        }

        let min_count = remaining.len().div_ceil(RAREST_JSON_TEMPLATE);
        let mut templates = Vec::new();
        while templates.len() < MAX_JSON_TEMPLATES
            && let Some(template) = commonest(&remaining)
            && remaining.iter().filter(|&other| *other == template).count() >= min_count
        {
            remaining.retain(|other| *other != template);
            templates.push(template);
        }
        Self { templates, list_column, has_lists }
    }
}
