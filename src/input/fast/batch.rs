//! The next few hundred records of a chunk, with the fields that a subject has asked for.

use std::ops::Range;

use fearless_simd::dispatch;

use super::batch_fields::{BatchFields, WantedColumns};
use super::codes::{CellCodes, RowCodes};
use super::json_rows::JsonSplitter;
use super::row_groups::find_row_groups;
use super::table::TableSplitter;
use super::template::RecordTemplate;
use crate::input::formats::lines::{LineBatch, is_blank};
use crate::input::layout::Layout;
use crate::input::record::{FieldForm, Record, Span};
use crate::simd;

/// How rows are split into fields, with the space that this needs.
enum Splitter {
    Lines,
    Table(Box<TableSplitter>),
    JsonLines(Box<JsonSplitter>),
    JsonValues(Box<JsonSplitter>),
}

/// A stretch of records and their fields. A worker keeps one, and fills it again and again.
///
/// A *row* is a line, a table's row or a JSON value. Each is a record, unless the layout groups rows by their id.
pub struct Batch {
    splitter: Splitter,
    /// Where each row starts.
    rows: LineBatch,
    fields: BatchFields,
    /// The columns of the id, if consecutive rows with one id are one record.
    grouped_by: Option<Vec<usize>>,
    record_count: usize,
    /// The first row of each record, and then the row after the last record.
    first_rows: [u16; Self::CAPACITY + 1],
}

impl Batch {
    /// The most rows that a batch holds.
    pub const CAPACITY: usize = LineBatch::CAPACITY;

    pub fn new(template: &RecordTemplate, layout: &Layout, wanted: WantedColumns) -> Self {
        let fields = BatchFields::new(layout, wanted, template.list_column());
        let splitter = match template.clone() {
            RecordTemplate::Lines => Splitter::Lines,
            RecordTemplate::Table { delimiter, width, .. } => {
                // A row that lacks a wanted column must not count as plain.
                let width = width.max(fields.wanted.min_width());
                Splitter::Table(Box::new(TableSplitter::new(delimiter, width)))
            }
            RecordTemplate::JsonLines(learnt) => Splitter::JsonLines(Box::new(JsonSplitter::new(learnt, layout))),
            RecordTemplate::JsonValues(learnt) => Splitter::JsonValues(Box::new(JsonSplitter::new(learnt, layout))),
        };
        Self {
            splitter,
            rows: LineBatch::default(),
            fields,
            grouped_by: layout.grouped.then(|| layout.id.clone()),
            record_count: 0,
            first_rows: std::array::from_fn(|row| row as u16),
        }
    }

    /// Reads the records of `text` from the offset `from` on. `line_end` is the byte that ends its lines.
    ///
    /// It finds none near the end of the text, or if something else stands before the first JSON value.
    pub fn fill(&mut self, text: &str, from: usize, line_end: u8) {
        let Self { splitter, rows, fields, .. } = self;
        fields.unescaped.text.clear();
        if !matches!(splitter, Splitter::JsonValues(_)) {
            rows.fill(text.as_bytes(), from, line_end);
        }
        match splitter {
            Splitter::Lines if fields.wanted.as_text.is_empty() => {}
            Splitter::Lines => take_whole_lines(text.as_bytes(), rows, fields),
            Splitter::Table(table) => dispatch!(simd::level(), simd => table.split(simd, text, line_end, rows, fields)),
            Splitter::JsonLines(json) => dispatch!(simd::level(), simd => json.split_lines(simd, text, rows, fields)),
            Splitter::JsonValues(json) => {
                rows.restart(from);
                dispatch!(simd::level(), simd => json.split_values(simd, text, rows, fields))
            }
        }
        fields.unescaped.finish();
        self.record_count = match &self.grouped_by {
            Some(id_columns) => find_row_groups(text, id_columns, rows.count(), fields, &mut self.first_rows),
            None => rows.count(),
        };
    }

    /// The number of records.
    #[inline(always)]
    pub fn count(&self) -> usize {
        self.record_count
    }

    /// The first row of a record. That of record `count()` is the row after the batch.
    #[inline(always)]
    pub fn first_row(&self, record: usize) -> usize {
        self.first_rows[record].into()
    }

    /// The offset at which a record starts. That of record `count()` is the end of the batch.
    pub fn start(&self, record: usize) -> usize {
        self.rows.start(self.first_row(record))
    }

    /// For each record, whether it is plain, so that the fields of its rows may be used.
    #[inline(always)]
    pub fn plain(&self) -> &[bool] {
        &self.fields.is_plain[..self.record_count]
    }

    /// Whether each record is a line with no fields.
    pub fn is_lines(&self) -> bool {
        matches!(self.splitter, Splitter::Lines)
    }

    /// Each line from row `first` on, without its line end.
    ///
    /// If no column is wanted as text, all lines count as plain, even blank ones and comments.
    #[inline(always)]
    pub fn lines<'a>(&'a self, text: &'a str, first: usize) -> impl Iterator<Item = Range<usize>> + 'a {
        self.rows.lines(text.as_bytes(), first)
    }

    /// Each line from row `first` on, without its last byte. It keeps the CR of a CRLF, which saves looking for one.
    #[inline(always)]
    pub fn raw_lines(&self, first: usize) -> impl Iterator<Item = Range<usize>> {
        self.rows.starts()[first..].windows(2).map(|pair| pair[0] as usize..pair[1] as usize - 1)
    }

    /// Where a field's text is in the chunk. It is the text that `Record::field` would give, except that a whole line
    /// keeps its spaces. A missing field is empty. This is not for the list column or an id, which may have escapes.
    #[inline(always)]
    pub fn field(&self, row: usize, column: usize) -> Range<usize> {
        self.fields.spans[row * self.fields.width + column].range()
    }

    /// Where the field in `column` is, for each row from `first` on. It is `None` for a row that is not plain,
    /// lacks the column or has escapes in it. Each row must be a record.
    #[inline(always)]
    pub fn fields(&self, first: usize, column: usize) -> impl Iterator<Item = Option<Range<usize>>> {
        let spans = &self.fields.spans[..];
        let width = self.fields.width;
        self.plain()[first..].iter().zip(first..).map(move |(&is_plain, row)| {
            let span = spans[row * width + column];
            (is_plain & matches!(span.form, FieldForm::Bare | FieldForm::Quoted)).then(|| span.range())
        })
    }

    /// A row's list column exactly as the general path would read it: a text, and the field's range in it. The text
    /// goes on for `LOOKAHEAD` bytes after that. It is `None` if the general path might find a flaw or no such field.
    ///
    /// This is slower than [`Self::fields`], and is for a subject that does not check every byte itself.
    pub fn exact_field<'a>(&'a self, text: &'a str, row: usize, column: usize) -> Option<(&'a str, Range<usize>)> {
        let bytes = text.as_bytes();
        if self.is_lines() {
            let line = self.rows.line(row, bytes);
            let may_be_no_record = self.fields.record_filter.may_be_no_record(&bytes[line.clone()]);
            return if may_be_no_record || is_blank(&bytes[line.clone()]) { None } else { Some((text, line)) };
        }
        let span = self.fields.spans[row * self.fields.width + column];
        match (span.form, &self.splitter) {
            _ if !self.plain()[row] => None,
            (FieldForm::Missing, _) => None,
            (FieldForm::Unescaped, _) => Some((&self.fields.unescaped.text, span.range())),
            (_, Splitter::JsonLines(json) | Splitter::JsonValues(json)) if !json.is_sound_list(bytes, span.range()) => {
                None
            }
            _ => Some((text, span.range())),
        }
    }

    /// The codes of each row's cells, in as many `RowCodes` as they need. Those of a row that is not plain mean
    /// nothing.
    #[inline(always)]
    pub fn row_codes(&self) -> &[RowCodes] {
        &self.fields.row_codes
    }

    /// What the codes stand for.
    pub fn codes(&self) -> &CellCodes {
        &self.fields.codes
    }

    /// A plain record, with the fields that are wanted as text.
    #[inline(always)]
    pub fn record<'a>(&'a self, text: &'a str, record: usize) -> Record<'a> {
        let first_row = self.first_row(record);
        let last_row = self.first_row(record + 1) - 1;
        let extent = match &self.splitter {
            Splitter::JsonValues(json) => json.value_start(first_row)..self.rows.start(last_row + 1),
            _ => self.rows.start(first_row)..self.rows.line(last_row, text.as_bytes()).end,
        };
        let width = self.fields.width;
        let mut record =
            Record::from_spans(text, extent.start, extent.end, &self.fields.spans[first_row * width..][..width]);
        record.unescaped = &self.fields.unescaped.text;
        record
    }
}

/// Makes each line its own only field.
fn take_whole_lines(bytes: &[u8], lines: &LineBatch, fields: &mut BatchFields) {
    let filter = &fields.record_filter;
    for ((line, span), is_plain) in lines.lines(bytes, 0).zip(&mut fields.spans).zip(&mut fields.is_plain) {
        *span = Span::new(line.start, line.end, FieldForm::Bare);
        *is_plain = !filter.needs_closer_look(bytes[line.start])
            || !(filter.may_be_no_record(&bytes[line.clone()]) || is_blank(&bytes[line]));
    }
}
