//! One record and its fields, borrowed from the chunk that holds them.

use std::ops::Range;

use super::formats::lines::{is_comment, line_end, next_line};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    /// Spaces round it are layout.
    Bare,
    /// Spaces in it are the user's.
    Quoted,
    /// It had escapes, and its text stands in `Fields::unescaped`.
    Unescaped,
    Missing,
}

/// Where a field's text is.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub(super) start: u32,
    pub(super) end: u32,
    pub(super) form: Form,
}

impl Span {
    pub const MISSING: Self = Self { start: 0, end: 0, form: Form::Missing };

    #[inline(always)]
    pub(super) fn new(start: usize, end: usize, form: Form) -> Self {
        Self { start: start as u32, end: end as u32, form }
    }

    #[inline(always)]
    pub(super) fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// Without the spaces round a bare field.
    #[inline(always)]
    pub(super) fn trimmed(self, bytes: &[u8]) -> Self {
        let Range { mut start, mut end } = self.range();
        while self.form == Form::Bare && start < end && bytes[start] == b' ' {
            start += 1;
        }
        while self.form == Form::Bare && start < end && bytes[end - 1] == b' ' {
            end -= 1;
        }
        Self::new(start, end, self.form)
    }
}

/// A line, a table's row or a JSON value that has been split.
pub(super) struct Row {
    pub extent: Range<usize>,
    pub spans: Range<usize>,
    pub flaw: Option<&'static str>,
}

/// The fields of some rows, in buffers that are reused so that reading allocates nothing.
#[derive(Default)]
pub struct Fields {
    pub(super) rows: Vec<Row>,
    pub(super) spans: Vec<Span>,
    pub(super) unescaped: String,
    pub(super) key: String,
}

impl Fields {
    #[inline]
    pub(super) fn clear(&mut self) {
        self.rows.clear();
        self.spans.clear();
        self.unescaped.clear();
    }

    /// One of the rows, which were read from `chunk`.
    #[inline]
    pub(super) fn row<'a>(&'a self, chunk: &'a str, index: usize) -> Record<'a> {
        let Row { extent, spans, flaw } = &self.rows[index];
        let record = Record::located(chunk, extent.start, extent.end, &self.spans[spans.clone()]);
        Record { flaw: *flaw, unescaped: &self.unescaped, ..record }
    }

    /// Several rows as one record, whose fields are those of the first.
    #[inline]
    pub(super) fn group<'a>(&'a self, chunk: &'a str, rows: Range<usize>) -> Record<'a> {
        let first = self.row(chunk, rows.start);
        let text = &chunk[first.offset..self.rows[rows.end - 1].extent.end];
        Record { text, flaw: None, group: Some((self, rows.start as u32, rows.end as u32)), ..first }
    }
}

#[derive(Clone, Copy)]
pub struct Record<'a> {
    /// The record as written, without its line end.
    pub text: &'a str,
    /// Where it starts in its chunk.
    pub offset: usize,
    /// Why it cannot be trusted, if its quoting, its JSON or its encoding is broken.
    pub flaw: Option<&'static str>,
    pub(super) chunk: &'a str,
    /// Empty if the record is its own only field.
    pub(super) spans: &'a [Span],
    pub(super) unescaped: &'a str,
    /// The first of its rows and the one after its last, if it has several.
    group: Option<(&'a Fields, u32, u32)>,
}

impl<'a> Record<'a> {
    /// A record whose fields were found elsewhere. With no `spans`, it is its own only field.
    #[inline]
    pub fn located(chunk: &'a str, start: usize, end: usize, spans: &'a [Span]) -> Self {
        Self { text: &chunk[start..end], offset: start, flaw: None, chunk, spans, unescaped: "", group: None }
    }

    /// A record that comes from no input, such as an enumerated game.
    pub fn computed() -> Self {
        Self::located("", 0, 0, &[])
    }

    /// A record of its own for the slice of this one's text from the start of `first` to the end of `last`.
    pub fn part(&self, first: &str, last: &str) -> Self {
        let position_of = |part: &str| part.as_ptr() as usize - self.text.as_ptr() as usize;
        let (start, end) = (position_of(first), position_of(last) + last.len());
        Self { text: &self.text[start..end], offset: self.offset + start, ..*self }
    }

    pub fn width(&self) -> usize {
        self.spans.len().max(1)
    }

    pub fn has(&self, column: usize) -> bool {
        self.spans.get(column).map_or(column == 0, |span| span.form != Form::Missing)
    }

    /// A field's text, without the spaces round an unquoted one. A missing field is empty.
    #[inline]
    pub fn field(&self, column: usize) -> &'a str {
        let text = self.untrimmed_field(column);
        let padded = text.starts_with(' ') || text.ends_with(' ');
        if padded && !self.is_quoted(column) { text.trim_matches(' ') } else { text }
    }

    #[inline]
    pub fn untrimmed_field(&self, column: usize) -> &'a str {
        let Some(span) = self.spans.get(column) else { return if column == 0 { self.text } else { "" } };
        let source = if span.form == Form::Unescaped { self.unescaped } else { self.chunk };
        &source[span.start as usize..span.end as usize]
    }

    #[inline]
    pub fn is_quoted(&self, column: usize) -> bool {
        self.spans.get(column).is_some_and(|span| matches!(span.form, Form::Quoted | Form::Unescaped))
    }

    /// Whether a field is a list of texts, as JSON and Python write one, and not a text such as `[sic]`.
    pub fn holds_texts(&self, column: usize) -> bool {
        let inside = self.field(column).strip_prefix('[').map(str::trim_ascii_start);
        inside.is_some_and(|inside| inside.starts_with(['"', '\'', '[', '{', ']']) || inside.starts_with("null"))
    }

    pub fn fields(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        let record = *self;
        (0..self.width()).map(move |column| record.field(column))
    }

    /// The rows of a record that has several, or else the record itself.
    #[inline]
    pub fn rows(&self) -> impl ExactSizeIterator<Item = Self> + Clone + use<'a> {
        let record = *self;
        let rows = self.group.map_or(0..1, |(_, first, end)| first..end);
        rows.map(move |row| record.group.map_or(record, |(fields, ..)| fields.row(record.chunk, row as usize)))
    }

    #[inline]
    pub fn row(&self, index: usize) -> Option<Self> {
        let (fields, first, end) = self.group?;
        Some(first as usize + index).filter(|&row| row < end as usize).map(|row| fields.row(self.chunk, row))
    }

    /// The lines of a block, without its comments.
    pub fn lines(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let (text, mut at) = (self.text, 0);
        let lines = std::iter::from_fn(move || {
            let start = at;
            let end = line_end(text.as_bytes(), start);
            at = next_line(text.as_bytes(), end);
            (start < text.len()).then(|| &text[start..end])
        });
        lines.filter(|line| !is_comment(line))
    }
}
