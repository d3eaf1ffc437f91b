//! One record and its fields, borrowed from the chunk that holds them.

use super::lines::{is_comment, line_end, next_line};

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
    pub start: u32,
    pub end: u32,
    pub(super) form: Form,
}

impl Span {
    pub const MISSING: Self = Self { start: 0, end: 0, form: Form::Missing };

    #[inline(always)]
    pub(super) fn new(start: usize, end: usize, form: Form) -> Self {
        Self { start: start as u32, end: end as u32, form }
    }
}

/// Room for a record's fields, reused so that reading allocates nothing.
#[derive(Default)]
pub struct Fields {
    pub(super) spans: Vec<Span>,
    pub(super) unescaped: String,
    pub(super) key: String,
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
    pub(super) spans: &'a [Span],
    pub(super) unescaped: &'a str,
}

impl<'a> Record<'a> {
    /// A record that a kernel found, with `spans` from `Skeleton::locate`.
    #[inline]
    pub fn located(chunk: &'a str, start: usize, end: usize, spans: &'a [Span]) -> Self {
        Self { text: &chunk[start..end], offset: start, flaw: None, chunk, spans, unescaped: "" }
    }

    /// A record that comes from no input, such as an enumerated game.
    pub fn computed() -> Self {
        Self::located("", 0, 0, &[])
    }

    /// A record of its own for `part`, which is a slice of this one's text.
    pub fn part(&self, part: &'a str) -> Self {
        Self { text: part, offset: self.offset + self.position_of(part), ..*self }
    }

    /// The slice of this record's text from the start of `first` to the end of `last`.
    pub fn between(&self, first: &str, last: &str) -> &'a str {
        &self.text[self.position_of(first)..self.position_of(last) + last.len()]
    }

    fn position_of(&self, part: &str) -> usize {
        part.as_ptr() as usize - self.text.as_ptr() as usize
    }

    pub fn width(&self) -> usize {
        self.spans.len()
    }

    pub fn has(&self, column: usize) -> bool {
        self.spans.get(column).is_some_and(|span| span.form != Form::Missing)
    }

    /// A field's text, without the spaces round an unquoted one. A missing field is empty.
    #[inline]
    pub fn field(&self, column: usize) -> &'a str {
        let text = self.untrimmed_field(column);
        let padded = text.starts_with(' ') || text.ends_with(' ');
        if padded && self.spans[column].form == Form::Bare { text.trim_matches(' ') } else { text }
    }

    #[inline]
    pub fn untrimmed_field(&self, column: usize) -> &'a str {
        self.spans.get(column).map_or("", |span| {
            let source = if span.form == Form::Unescaped { self.unescaped } else { self.chunk };
            &source[span.start as usize..span.end as usize]
        })
    }

    pub fn fields(&self) -> impl Iterator<Item = &'a str> + '_ {
        (0..self.width()).map(|column| self.field(column))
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
