//! Finds the next *row* of a chunk in the layout's framing, such as a line or a JSON value, and splits it into fields.
//!
//! Text that is not a sound record is dealt with in one of four ways:
//!
//! - Blank lines, comments and repeats of the header are passed over.
//! - If what is passed over could have been meant as a record, the reader also notes a *doubt*, which becomes a notice.
//! - A row with broken quotes, JSON or encoding is still returned, with a *flaw* that says what is wrong.
//! - A row that is over a limit ends the input, with [`OverLimit`].

use std::ops::Range;

use super::chunk::Chunk;
use super::formats::json::{self, Fault};
use super::formats::lines::{is_blank, is_comment, line_end, next_line};
use super::formats::{Ending, hunspell, table};
use super::layout::{Framing, HashLines, JsonContainer, Layout, SubjectFormat, SubjectText};
use super::limits::{COLUMN_LIMIT, RECORD_LIMIT};
use super::record::{FieldForm, Fields, Record, Span, SplitRow};
use super::repeated_header::{RepeatedHeader, is_header_line, repeated_header};

const UNCLOSED_FLAW: &str = "a quote is opened and not closed; close it, and double any quote inside a field";
const TOO_WIDE_FLAW: &str =
    "the row has more fields than the table has columns; put quotes round a field that holds the delimiter";
const JSON_FLAW: &str = "this is not well-formed JSON like the other records; check its quotes, commas and brackets, \
    and that no key is repeated";
const ENCODING_FLAW: &str = "some bytes are not valid in the text's encoding; name the right one with --encoding";

const HASH_DOUBT: &str =
    "a line that starts with # is passed over as a comment; if it is a record, put its first field in quotes";
const EMPTY_ROW_DOUBT: &str = "a row of empty cells is passed over; if it is a record, put a dot in its first cell";
const QUOTE_DOUBT: &str =
    "a quoted field runs on over lines that look like rows of their own; if the quotes are stray, remove them";
const HEADER_DOUBT: &str = "a line that repeats the header is passed over; if it is a record, put it in quotes";
const FORBIDDEN_DOUBT: &str = "words with the .aff file's FORBIDDENWORD flag are left out";

const REORDERED_HEADER: &str = "the header comes again with its columns in another order, so the rows below it would be \
                                misread; pass the files that were joined here one by one";

const BYTE_ORDER_MARK: char = '\u{FEFF}';

/// A record that is too long or nested too deep, or a header that changes. The rest of its input cannot be read.
#[derive(Debug)]
pub struct OverLimit {
    /// Where the record starts in its chunk.
    pub offset: usize,
    pub message: &'static str,
}

impl OverLimit {
    pub(super) const TOO_LONG: &str =
        "a record is longer than the limit of 16 MiB; check the line ends, and the blank lines between cards or boards";
    pub(super) const TOO_DEEP: &str = "JSON is nested deeper than the limit of 64 levels";
    pub(super) const UNCLOSED: &str = "a record is longer than the limit of 16 MiB; check that its brackets are closed";

    /// The message for a record of this layout that is too long.
    pub(super) fn too_long(layout: &Layout) -> &'static str {
        if layout.is_subject_format() { Self::UNCLOSED } else { Self::TOO_LONG }
    }
}

/// Something in a chunk that the user should hear of, although no record is spoilt by it.
pub struct Doubt {
    /// Where it is in the chunk. `None` if the notice names only the input.
    pub offset: Option<usize>,
    pub notice: &'static str,
}

/// The place that reading has come to in one chunk, and the fields of the rows that have been read.
pub(super) struct RowReader<'a> {
    pub chunk: Chunk<'a>,
    pub layout: &'a Layout,
    pub fields: &'a mut Fields,
    pub position: usize,
    /// Whether the input goes on after this chunk.
    pub ending: Ending,
    /// The first doubt of each kind.
    pub doubts: Vec<Doubt>,
}

/// A row that a framing has found. Its fields are at the end of `Fields::spans`. A line or a block has none there.
struct FramedRow {
    /// Where the row is in the chunk, without its line end.
    extent: Range<usize>,
    flaw: Option<&'static str>,
}

impl FramedRow {
    #[inline]
    fn sound(extent: Range<usize>) -> Self {
        Self { extent, flaw: None }
    }
}

impl RowReader<'_> {
    /// Appends the next row to the fields. Returns false if none starts before `limit`.
    #[inline]
    pub fn append_row(&mut self, limit: usize) -> Result<bool, OverLimit> {
        let text = self.chunk.text;
        let first_span = self.fields.spans.len();
        while self.position < text.len().min(limit) {
            let mut start = self.position;
            // Files that were joined with `cat` keep their byte-order marks.
            if text[start..].starts_with(BYTE_ORDER_MARK) && !self.layout.is_subject_format() {
                start += BYTE_ORDER_MARK.len_utf8();
            }
            // What was passed over may have left fields behind.
            self.fields.spans.truncate(first_span);
            let Some(FramedRow { extent, mut flaw }) = self.frame_row(start)? else { continue };
            if extent.len() > RECORD_LIMIT {
                return Err(OverLimit { offset: extent.start, message: OverLimit::too_long(self.layout) });
            }
            if self.chunk.is_damaged_between(extent.start, extent.end) && self.is_spoilt_by_damage(first_span) {
                flaw = Some(ENCODING_FLAW);
            }
            self.fields.rows.push(SplitRow { extent, spans: first_span..self.fields.spans.len(), flaw });
            return Ok(true);
        }
        Ok(false)
    }

    /// Whether invalid bytes spoil the row whose fields start at `first_span`. In a subject's format they do so only in
    /// a field, and not in a comment.
    #[cold]
    fn is_spoilt_by_damage(&self, first_span: usize) -> bool {
        let is_damaged = |span: &Span| self.fields.unescaped[span.range()].contains(char::REPLACEMENT_CHARACTER);
        !self.layout.is_subject_format() || self.fields.spans[first_span..].iter().any(is_damaged)
    }
}

/// The framings. Each `read_` method takes what stands at `start`, and moves the position past it. It returns `None`
/// if that is something to pass over.
impl RowReader<'_> {
    /// Reads a row in the layout's framing. This runs for every row, and has only one caller.
    #[inline(always)]
    fn frame_row(&mut self, start: usize) -> Result<Option<FramedRow>, OverLimit> {
        Ok(match self.layout.framing {
            Framing::Lines => self.read_line(start).map(FramedRow::sound),
            Framing::Blocks => self.read_block(start).map(FramedRow::sound),
            Framing::Dictionary => self.read_dictionary_entry(start).map(FramedRow::sound),
            Framing::Table { delimiter } => self.read_table_row(start, delimiter)?,
            Framing::JsonLines => match self.read_line(start) {
                Some(line) => Some(self.split_json(line)?),
                None => None,
            },
            Framing::JsonValues(container) => self.read_json_value(start, container)?,
            Framing::Subject(format) => self.read_subject_record(start, format).map(FramedRow::sound),
        })
    }

    #[inline]
    fn read_line(&mut self, start: usize) -> Option<Range<usize>> {
        let bytes = self.chunk.text.as_bytes();
        let end = line_end(bytes, start);
        self.position = next_line(bytes, end);
        let line = &self.chunk.text[start..end];
        if is_blank(line.as_bytes()) {
            // If the line were a record, such as an empty board, each character would be a cell, or else the
            // delimiters would part its cells.
            let cells = line.len().max(line.matches([',', ';', '\t']).count() + 1);
            self.check_empty_row(start, cells);
            return None;
        }
        if self.is_comment(line) {
            self.check_comment(start, line);
            return None;
        }
        if is_header_line(self.layout, line) {
            if self.layout.holds_text() {
                self.note_doubt(start, HEADER_DOUBT);
            }
            return None;
        }
        Some(start..end)
    }

    /// Reads lines up to the next blank one.
    fn read_block(&mut self, start: usize) -> Option<Range<usize>> {
        let mut block = self.read_line(start)?;
        let bytes = self.chunk.text.as_bytes();
        while self.position < bytes.len() {
            let start = self.position;
            let end = line_end(bytes, start);
            self.position = next_line(bytes, end);
            if is_blank(&bytes[start..end]) {
                break;
            }
            block.end = end;
        }
        Some(block)
    }

    fn read_dictionary_entry(&mut self, start: usize) -> Option<Range<usize>> {
        let line = self.read_line(start)?;
        let flags = hunspell::split_entry(self.chunk.text, line.clone(), self.fields)?;
        if self.layout.affixes.as_ref().is_some_and(|affixes| affixes.forbids(flags)) {
            self.note_doubt(line.start, FORBIDDEN_DOUBT);
            return None;
        }
        Some(line)
    }

    fn read_table_row(&mut self, start: usize, delimiter: u8) -> Result<Option<FramedRow>, OverLimit> {
        let text = self.chunk.text;
        let width = self.layout.columns.len();
        let first_span = self.fields.spans.len();
        let row = table::split_row(text, start, delimiter, self.fields);
        self.position = next_line(text.as_bytes(), row.end);

        let mut record = Record::from_spans(text, start, row.end, &self.fields.spans[first_span..]);
        record.unescaped = &self.fields.unescaped;
        let line = &text[start..row.end];
        let cells = record.width();
        let filled_width = filled_width(&record);

        if filled_width == 0 && !row.has_unclosed_quote && !self.layout.keeps_empty_rows {
            self.check_empty_row(start, cells);
            return Ok(None);
        }
        match repeated_header(self.layout, &record) {
            Some(RepeatedHeader::Same) => return Ok(None),
            Some(RepeatedHeader::Reordered) => return Err(OverLimit { offset: start, message: REORDERED_HEADER }),
            None => {}
        }
        if self.is_comment(line) && !row.spans_lines && !self.layout.keeps_comments {
            let fills_table = filled_width > 1 && cells == width && delimiter != b' ';
            if !fills_table {
                self.check_comment(start, line);
                return Ok(None);
            }
            if line.starts_with("# ") {
                self.note_doubt(start, HASH_DOUBT);
                return Ok(None);
            }
            // What is left, such as `#7,ann,5 1 9`, is a record whose id starts with a hash.
        }
        if row.spans_lines && width > 1 && table::looks_like_rows(line, delimiter, width) {
            self.note_doubt(start, QUOTE_DOUBT);
        }
        let flaw = if row.has_unclosed_quote {
            Some(UNCLOSED_FLAW)
        } else if filled_width > width || cells > COLUMN_LIMIT {
            Some(TOO_WIDE_FLAW)
        } else {
            None
        };
        Ok(Some(FramedRow { extent: start..row.end, flaw }))
    }

    fn read_json_value(&mut self, start: usize, container: JsonContainer) -> Result<Option<FramedRow>, OverLimit> {
        let bytes = self.chunk.text.as_bytes();
        let start = json::skip_between(bytes, start);
        if bytes.get(start).is_none_or(|&byte| Some(byte) == container.closing_bracket()) {
            self.position = start + 1;
            return Ok(None);
        }
        let Ok(end) = json::record_end(bytes, start, container.has_keys()) else {
            self.position = bytes.len();
            return Err(OverLimit { offset: start, message: OverLimit::TOO_DEEP });
        };
        // A value that is never closed takes the rest of the chunk.
        self.position = end.unwrap_or(bytes.len());
        let length = bytes[start..self.position].trim_ascii_end().len();
        self.split_json(start..start + length).map(Some)
    }

    fn split_json(&mut self, extent: Range<usize>) -> Result<FramedRow, OverLimit> {
        match json::record::split(self.chunk.text, extent.clone(), self.layout, self.fields) {
            Ok(()) => Ok(FramedRow::sound(extent)),
            Err(Fault::Malformed) => Ok(FramedRow { extent, flaw: Some(JSON_FLAW) }),
            Err(Fault::TooDeep) => Err(OverLimit { offset: extent.start, message: OverLimit::TOO_DEEP }),
        }
    }

    fn read_subject_record(&mut self, start: usize, format: &dyn SubjectFormat) -> Option<Range<usize>> {
        let text = &self.chunk.text[start..];
        let valid_length = self.chunk.first_damage_from(start).map_or(text.len(), |offset| offset - start);
        let is_wanted = &|column| self.layout.is_wanted(column);
        let source = SubjectText { text, valid_length, ending: self.ending, is_wanted };
        let Fields { spans, unescaped, parsed, .. } = &mut *self.fields;
        let record = format.read(source, parsed, &mut |field| {
            spans.push(Span::new(unescaped.len(), unescaped.len() + field.len(), FieldForm::Unescaped));
            unescaped.push_str(field);
        });
        self.position = start + record.as_ref().map_or(text.len(), |record| record.extent.end);
        let record = record?;
        if let Some(notice) = record.notice {
            self.add_doubt(Doubt { offset: None, notice });
        }
        let length = text[record.extent.clone()].trim_ascii_end().len();
        let start = start + record.extent.start;
        Some(start..start + length)
    }

    #[inline]
    fn is_comment(&self, line: &str) -> bool {
        is_comment(line) && !(self.layout.hash_lines == HashLines::Records && is_tag(line))
    }

    /// Notes a doubt if a row of so many empty cells could be a record.
    fn check_empty_row(&mut self, start: usize, cells: usize) {
        if self.layout.empty_record_cells.is_some_and(|min_cells| cells >= min_cells) {
            self.note_doubt(start, EMPTY_ROW_DOUBT);
        }
    }

    /// Notes a doubt if a comment could be a record, as `#tag` could in a list of words.
    fn check_comment(&mut self, start: usize, line: &str) {
        let may_be_record = match self.layout.hash_lines {
            HashLines::Comments => false,
            HashLines::DoubtfulComments => is_tag(line),
            HashLines::Records => line.trim_ascii_start().starts_with('#'),
        };
        if may_be_record {
            self.note_doubt(start, HASH_DOUBT);
        }
    }

    fn note_doubt(&mut self, offset: usize, notice: &'static str) {
        self.add_doubt(Doubt { offset: Some(offset), notice });
    }

    #[cold]
    fn add_doubt(&mut self, doubt: Doubt) {
        if self.doubts.iter().all(|noted| noted.notice != doubt.notice) {
            self.doubts.push(doubt);
        }
    }
}

/// Whether a line starts with a hash that is part of a word, as in `#tbt` or `#9 Dream`.
fn is_tag(line: &str) -> bool {
    line.trim_ascii_start().strip_prefix('#').is_some_and(|word| word.starts_with(char::is_alphanumeric))
}

/// How many fields a row has, not counting the empty ones at its end.
#[inline]
fn filled_width(row: &Record) -> usize {
    let last_filled = (0..row.width()).rfind(|&column| !row.field(column).trim_ascii().is_empty());
    last_filled.map_or(0, |column| column + 1)
}
