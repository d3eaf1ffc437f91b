//! One record and its fields.
//!
//! A record is what a job reads at a time: a game, a board, a word or a card. It copies nothing. Its text is a slice of
//! the chunk, and each field is a [`Span`], a pair of offsets into the chunk. The exception is a field with escapes,
//! whose real text is nowhere in the chunk and so is written to a buffer on the side:
//!
//! ```text
//! chunk       g1,"Lee, Ann","say ""hi"""
//! field 0     ^^                            Bare
//! field 1         ^^^^^^^^                  Quoted
//!
//! unescaped   say "hi"
//! field 2     ^^^^^^^^                      Unescaped
//! ```
//!
//! Most records are one *row*: a line, a block of lines, a row of a table or a JSON value. Under a grouped layout,
//! such as a log with a row for each move, a record is a *group* of consecutive rows.

use std::any::Any;
use std::ops::Range;

use super::formats::lines::{is_comment, line_end, next_line};
use super::layout::{FolderColumns, Parsed, is_from_path};

/// How a field was written, which decides where its text is and whether it is trimmed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FieldForm {
    /// It had no quotes, so the spaces round it are only padding.
    Bare,
    /// It had quotes, so all of its spaces belong to it.
    Quoted,
    /// It had escapes, or a subject's format has made it. Its span points into `Fields::unescaped`, and not into the
    /// chunk.
    Unescaped,
    /// The record lacks the field, as a JSON object may lack a key.
    Missing,
}

/// Where a field's text is. The offsets have 32 bits, which is enough for a chunk and keeps spans small.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub(super) start: u32,
    pub(super) end: u32,
    pub(super) form: FieldForm,
}

impl Span {
    pub const MISSING: Self = Self { start: 0, end: 0, form: FieldForm::Missing };

    #[inline(always)]
    pub(super) fn new(start: usize, end: usize, form: FieldForm) -> Self {
        Self { start: start as u32, end: end as u32, form }
    }

    #[inline(always)]
    pub(super) fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// Drops the spaces round a bare field of the chunk `bytes`. Any other field stays as it is.
    #[inline(always)]
    pub(super) fn trimmed(self, bytes: &[u8]) -> Self {
        let Range { mut start, mut end } = self.range();
        while self.form == FieldForm::Bare && start < end && bytes[start] == b' ' {
            start += 1;
        }
        while self.form == FieldForm::Bare && start < end && bytes[end - 1] == b' ' {
            end -= 1;
        }
        Self::new(start, end, self.form)
    }
}

/// A row that has been split into fields.
pub(super) struct SplitRow {
    /// Where the row is in its chunk, without its line end.
    pub extent: Range<usize>,
    /// Which of `Fields::spans` are its fields.
    pub spans: Range<usize>,
    /// Why the row cannot be trusted, if it cannot.
    pub flaw: Option<&'static str>,
}

/// The buffers that records borrow their fields from. A worker reuses them, so that reading allocates nothing.
#[derive(Default)]
pub struct Fields {
    pub(super) rows: Vec<SplitRow>,
    /// The fields of all the rows, one row after another.
    pub(super) spans: Vec<Span>,
    /// The text of all the fields that had escapes.
    pub(super) unescaped: String,
    /// Scratch space for the key of a JSON member.
    pub(super) key: String,
    /// What a subject's format has made of the last row.
    pub(super) parsed: Option<Box<Parsed>>,
}

impl Fields {
    #[inline]
    pub(super) fn clear(&mut self) {
        self.rows.clear();
        self.spans.clear();
        self.unescaped.clear();
    }

    /// One of the rows as a record. `chunk` must be the text that the rows were read from.
    #[inline]
    pub(super) fn row<'a>(&'a self, chunk: &'a str, index: usize) -> Record<'a> {
        let SplitRow { extent, spans, flaw } = &self.rows[index];
        let record = Record::from_spans(chunk, extent.start, extent.end, &self.spans[spans.clone()]);
        Record { flaw: *flaw, unescaped: &self.unescaped, ..record }
    }

    /// Several rows as one record. Its text covers them all, and its fields are those of the first. Flaws stay with
    /// the rows that have them.
    #[inline]
    pub(super) fn group<'a>(&'a self, chunk: &'a str, rows: Range<usize>) -> Record<'a> {
        let first = self.row(chunk, rows.start);
        let text = &chunk[first.offset..self.rows[rows.end - 1].extent.end];
        let group = RowGroup { fields: self, start: rows.start as u32, end: rows.end as u32 };
        Record { text, flaw: None, group: Some(group), ..first }
    }
}

/// The rows of a grouped record: those from `start` up to `end` in `fields`.
#[derive(Clone, Copy)]
struct RowGroup<'a> {
    fields: &'a Fields,
    start: u32,
    end: u32,
}

/// A record, borrowed from its chunk. Columns are numbered from 0.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    /// The record as written, without its line end.
    pub text: &'a str,
    /// Where it starts in its chunk.
    pub offset: usize,
    /// Why it cannot be trusted, if its quoting, its JSON or its encoding is broken.
    pub flaw: Option<&'static str>,
    pub(super) chunk: &'a str,
    /// Its fields. With none, the whole of `text` is its only field.
    pub(super) spans: &'a [Span],
    /// The text that spans of the form `Unescaped` point into.
    pub(super) unescaped: &'a str,
    group: Option<RowGroup<'a>>,
    parsed: Option<&'a Parsed>,
    /// Only the general path gives a record these.
    folder_columns: Option<&'a FolderColumns>,
}

impl<'a> Record<'a> {
    /// The record from `start` to `end` of `chunk`, whose fields have been found already. With no `spans`, the whole
    /// record is its only field.
    #[inline]
    pub fn from_spans(chunk: &'a str, start: usize, end: usize, spans: &'a [Span]) -> Self {
        Self {
            text: &chunk[start..end],
            offset: start,
            flaw: None,
            chunk,
            spans,
            unescaped: "",
            group: None,
            parsed: None,
            folder_columns: None,
        }
    }

    /// An empty record, for a row that comes from no input, such as an enumerated game.
    pub fn computed() -> Self {
        Self::from_spans("", 0, 0, &[])
    }

    /// The part of this record from the start of `first` to the end of `last`, as a record of its own. Both must be
    /// slices of [`text`](Self::text).
    pub fn part(&self, first: &str, last: &str) -> Self {
        let offset_of = |slice: &str| slice.as_ptr() as usize - self.text.as_ptr() as usize;
        let start = offset_of(first);
        let end = offset_of(last) + last.len();
        Self { text: &self.text[start..end], offset: self.offset + start, ..*self }
    }

    /// What a subject's format has made of the record besides its fields, if that is a `T`. The records that detection
    /// samples have only their fields.
    #[inline]
    pub fn parsed<T: Any>(&self) -> Option<&'a T> {
        self.parsed?.downcast_ref()
    }

    /// This record with what a subject's format has made of it.
    #[inline]
    pub(super) fn with_parsed(self, parsed: Option<&'a Parsed>) -> Self {
        Self { parsed, ..self }
    }

    #[inline]
    pub(super) fn with_folder_columns(self, folder_columns: &'a FolderColumns) -> Self {
        Self { folder_columns: Some(folder_columns), ..self }
    }

    /// As [`field`](Self::field), for a column that may be one of those that the input has from its folders.
    #[inline]
    pub fn side_field(&self, column: usize) -> &'a str {
        match self.folder_columns {
            Some(folder_columns) if is_from_path(column) => folder_columns.value(column),
            _ => self.field(column),
        }
    }

    /// How many fields the record has, which is at least one.
    pub fn width(&self) -> usize {
        self.spans.len().max(1)
    }

    /// Whether the record has a field in `column`, even an empty one.
    pub fn has_field(&self, column: usize) -> bool {
        match self.spans.get(column) {
            Some(span) => span.form != FieldForm::Missing,
            None => column == 0,
        }
    }

    /// A field's text, without the spaces round an unquoted one. A missing field is empty.
    #[inline]
    pub fn field(&self, column: usize) -> &'a str {
        let text = self.untrimmed_field(column);
        let is_padded = text.starts_with(' ') || text.ends_with(' ');
        if is_padded && !self.is_quoted(column) { text.trim_matches(' ') } else { text }
    }

    /// A field's text with all of its spaces. A missing field is empty.
    #[inline]
    pub fn untrimmed_field(&self, column: usize) -> &'a str {
        let Some(span) = self.spans.get(column) else {
            return if column == 0 { self.text } else { "" };
        };
        let source = if span.form == FieldForm::Unescaped { self.unescaped } else { self.chunk };
        &source[span.range()]
    }

    #[inline]
    pub fn is_quoted(&self, column: usize) -> bool {
        self.spans.get(column).is_some_and(|span| matches!(span.form, FieldForm::Quoted | FieldForm::Unescaped))
    }

    /// Whether a field is a list of texts as JSON and Python write one, such as `["a", "b"]`, and not merely a text in
    /// brackets, such as `[sic]`.
    pub fn holds_text_list(&self, column: usize) -> bool {
        let Some(inside) = self.field(column).strip_prefix('[') else { return false };
        let inside = inside.trim_ascii_start();
        inside.starts_with(['"', '\'', '[', '{', ']']) || inside.starts_with("null")
    }

    /// The text of each field, as [`field`](Self::field) gives it.
    pub fn fields(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        let record = *self;
        (0..self.width()).map(move |column| record.field(column))
    }

    /// The rows of a group. Any other record is its own only row.
    #[inline]
    pub fn rows(&self) -> impl ExactSizeIterator<Item = Self> + Clone + use<'a> {
        let record = *self;
        let indices = match self.group {
            Some(group) => group.start..group.end,
            None => 0..1,
        };
        indices.map(move |index| match record.group {
            Some(group) => group.fields.row(record.chunk, index as usize),
            None => record,
        })
    }

    /// One row of a group. It is `None` past the last row, and for a record that is not a group.
    #[inline]
    pub fn row(&self, index: usize) -> Option<Self> {
        let group = self.group?;
        let row = group.start as usize + index;
        (row < group.end as usize).then(|| group.fields.row(self.chunk, row))
    }

    /// The lines of a record that is a block of lines, without its comments.
    pub fn lines(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let text = self.text;
        let mut next_start = 0;
        let lines = std::iter::from_fn(move || {
            let start = next_start;
            let end = line_end(text.as_bytes(), start);
            next_start = next_line(text.as_bytes(), end);
            (start < text.len()).then(|| &text[start..end])
        });
        lines.filter(|line| !is_comment(line))
    }
}
