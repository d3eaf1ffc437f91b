//! The general reader: walks a chunk record by record, in any framing.

use std::ops::Range;

use super::Chunk;
use super::formats::json::{self, Fault};
use super::formats::lines::{is_blank, is_comment, line_end, next_line};
use super::formats::table;
use super::layout::{Framing, Layout, Within};
use super::limits::{COLUMN_LIMIT, RECORD_LIMIT};
use super::record::{Fields, Record, Row};
use crate::text::is_padding;

const UNCLOSED: &str = "a quote is opened and not closed; close it, and double any quote inside a field";
const TOO_WIDE: &str =
    "the row has more fields than the table has columns; put quotes round a field that holds the delimiter";
const NOT_JSON: &str = "this is not well-formed JSON like the other records; check its quotes, commas and brackets, \
    and that no key is repeated";
const BAD_BYTES: &str = "some bytes are not valid in the text's encoding; name the right one with --encoding";

const HASH_DOUBT: &str =
    "a line that starts with # is passed over as a comment; if it is a record, put its first field in quotes";
const EMPTY_ROW_DOUBT: &str = "a row of empty cells is passed over; if it is a record, put a dot in its first cell";
const QUOTE_DOUBT: &str =
    "a quoted field runs on over lines that look like rows of their own; if the quotes are stray, remove them";
const FORBIDDEN_DOUBT: &str = "words with the .aff file's FORBIDDENWORD flag are left out";

/// A record that is over a limit, after which its input cannot be read on.
#[derive(Debug)]
pub struct OverLimit {
    pub offset: usize,
    pub message: &'static str,
}

impl OverLimit {
    pub(super) const TOO_LONG: &str =
        "a record is longer than the limit of 16 MiB; check the line ends, and the blank lines between cards or boards";
    pub(super) const TOO_DEEP: &str = "JSON is nested deeper than the limit of 64 levels";
}

pub struct Records<'a> {
    chunk: Chunk<'a>,
    layout: &'a Layout,
    fields: &'a mut Fields,
    at: usize,
    /// Text that was passed over and might have been a record: the first place of each kind, and its notice.
    doubts: Vec<(usize, &'static str)>,
}

/// A row's extent, and its flaw if it has one.
type Found = (Range<usize>, Option<&'static str>);

impl<'a> Records<'a> {
    pub fn new(chunk: Chunk<'a>, layout: &'a Layout, fields: &'a mut Fields) -> Self {
        Self { chunk, layout, fields, at: 0, doubts: Vec::new() }
    }

    pub fn chunk(&self) -> Chunk<'a> {
        self.chunk
    }

    pub fn layout(&self) -> &'a Layout {
        self.layout
    }

    /// Where the next read starts.
    pub fn position(&self) -> usize {
        self.at
    }

    pub fn seek(&mut self, offset: usize) {
        self.at = offset;
    }

    pub fn into_doubts(self) -> Vec<(usize, &'static str)> {
        self.doubts
    }

    pub fn read(&mut self) -> Result<Option<Record<'_>>, OverLimit> {
        self.read_before(usize::MAX)
    }

    /// Calls `visit` with each record that starts before the offset `limit`.
    #[inline]
    pub fn each_before(&mut self, limit: usize, mut visit: impl FnMut(&Record)) -> Result<(), OverLimit> {
        while let Some(record) = self.read_before(limit)? {
            visit(&record);
        }
        Ok(())
    }

    /// The next record, if it starts before `limit`.
    #[inline]
    pub fn read_before(&mut self, limit: usize) -> Result<Option<Record<'_>>, OverLimit> {
        self.fields.clear();
        let Some(rows) = self.keep_record(limit)? else { return Ok(None) };
        let text = self.chunk.text;
        Ok(Some(if self.layout.grouped { self.fields.group(text, rows) } else { self.fields.row(text, 0) }))
    }

    /// Adds the rows of the next record to those that the fields hold, and says which they are.
    #[inline]
    pub(super) fn keep_record(&mut self, limit: usize) -> Result<Option<Range<usize>>, OverLimit> {
        let first = self.fields.rows.len();
        if !self.keep_row(limit)? {
            return Ok(None);
        }
        if self.layout.grouped {
            self.keep_rest_of_group(first)?;
        }
        Ok(Some(first..self.fields.rows.len()))
    }

    /// A group goes on until a row has another id. A row with none belongs to the row before.
    fn keep_rest_of_group(&mut self, first: usize) -> Result<(), OverLimit> {
        let (text, id, mut named) = (self.chunk.text, &self.layout.id, first);
        while let before = self.at
            && self.keep_row(usize::MAX)?
        {
            let last = self.fields.rows.len() - 1;
            let (known, row) = (self.fields.row(text, named), self.fields.row(text, last));
            let differs = |&column: &usize| {
                let (known, cell) = (known.field(column), row.field(column));
                known != cell && !is_padding(known) && !is_padding(cell)
            };
            if id.iter().any(differs) {
                self.fields.rows.pop();
                self.at = before;
                break;
            }
            if id.iter().all(|&column| is_padding(known.field(column))) {
                named = last;
            }
        }
        Ok(())
    }

    #[inline]
    fn keep_row(&mut self, limit: usize) -> Result<bool, OverLimit> {
        let (text, first_span) = (self.chunk.text, self.fields.spans.len());
        while self.at < text.len().min(limit) {
            // Files that were joined with `cat` keep their byte-order marks.
            let start = self.at + if text[self.at..].starts_with('\u{FEFF}') { 3 } else { 0 };
            self.fields.spans.truncate(first_span);
            let found = match self.layout.framing {
                Framing::Lines => self.line(start).map(|line| (line, None)),
                Framing::Blocks => self.block(start).map(|block| (block, None)),
                Framing::Dictionary => self.line(start).and_then(|line| self.entry(line)),
                Framing::Table { delimiter } => self.row(start, delimiter),
                Framing::JsonLines => self.line(start).map(|line| self.split_json(line)).transpose()?,
                Framing::JsonValues(within) => self.json_value(start, within)?,
            };
            let Some((extent, mut flaw)) = found else { continue };
            if extent.len() > RECORD_LIMIT {
                return Err(OverLimit { offset: extent.start, message: OverLimit::TOO_LONG });
            }
            let damage = self.chunk.damage;
            if damage.get(damage.partition_point(|&at| at < extent.start)).is_some_and(|&at| at < extent.end) {
                flaw = Some(BAD_BYTES);
            }
            self.fields.rows.push(Row { extent, spans: first_span..self.fields.spans.len(), flaw });
            return Ok(true);
        }
        Ok(false)
    }

    #[cold]
    fn doubt(&mut self, offset: usize, notice: &'static str) {
        if self.doubts.iter().all(|(_, told)| *told != notice) {
            self.doubts.push((offset, notice));
        }
    }

    #[inline]
    fn line(&mut self, start: usize) -> Option<Range<usize>> {
        let bytes = self.chunk.text.as_bytes();
        let end = line_end(bytes, start);
        self.at = next_line(bytes, end);
        let line = &self.chunk.text[start..end];
        if is_blank(line.as_bytes()) {
            self.check_empty_row(start, line.len().max(line.matches([',', ';', '\t']).count() + 1));
        } else if is_comment(line) {
            self.check_hash(start, line);
        } else if !self.is_header(line) {
            return Some(start..end);
        }
        None
    }

    fn check_empty_row(&mut self, start: usize, cells: usize) {
        if self.layout.empty_record_cells.is_some_and(|least| cells >= least) {
            self.doubt(start, EMPTY_ROW_DOUBT);
        }
    }

    fn check_hash(&mut self, start: usize, line: &str) {
        let is_text =
            line.trim_ascii_start().strip_prefix('#').is_some_and(|rest| !rest.is_empty() && !rest.contains(' '));
        if is_text && self.layout.hash_may_be_text {
            self.doubt(start, HASH_DOUBT);
        }
    }

    fn is_header(&self, line: &str) -> bool {
        self.layout.header.as_deref() == Some(line)
    }

    fn block(&mut self, start: usize) -> Option<Range<usize>> {
        let mut block = self.line(start)?;
        let bytes = self.chunk.text.as_bytes();
        while self.at < bytes.len() {
            let (start, end) = (self.at, line_end(bytes, self.at));
            self.at = next_line(bytes, end);
            if is_blank(&bytes[start..end]) {
                break;
            }
            block.end = end;
        }
        Some(block)
    }

    fn entry(&mut self, line: Range<usize>) -> Option<Found> {
        let entry = super::formats::hunspell::split(self.chunk.text, line.clone(), self.fields)?;
        if self.layout.affixes.as_ref().is_some_and(|affixes| affixes.forbids(entry)) {
            self.doubt(line.start, FORBIDDEN_DOUBT);
            return None;
        }
        Some((line, None))
    }

    fn row(&mut self, start: usize, delimiter: u8) -> Option<Found> {
        let (text, first_span, width) = (self.chunk.text, self.fields.spans.len(), self.layout.columns.len());
        let row = table::split(text, start, delimiter, self.fields);
        self.at = next_line(text.as_bytes(), row.end);
        let mut record = Record::located(text, start, row.end, &self.fields.spans[first_span..]);
        record.unescaped = &self.fields.unescaped;
        let (line, cells) = (&text[start..row.end], record.width());
        let filled =
            (0..cells).rfind(|&column| !record.field(column).trim_ascii().is_empty()).map_or(0, |last| last + 1);
        if filled == 0 && !row.unclosed {
            self.check_empty_row(start, cells);
            return None;
        }
        if self.is_header(line) {
            return None;
        }
        if is_comment(line) && !row.spans_lines && !self.layout.keeps_comments {
            // `#7,ann,5 1 9` is a record whose id starts with a hash, since it fills the table like any other.
            match (filled > 1 && cells == width && delimiter != b' ', line.starts_with("# ")) {
                (true, false) => {}
                (true, true) => return self.pass_over(|records| records.doubt(start, HASH_DOUBT)),
                (false, _) => return self.pass_over(|records| records.check_hash(start, line)),
            }
        }
        if row.spans_lines && width > 1 && table::looks_like_rows(line, delimiter, width) {
            self.doubt(start, QUOTE_DOUBT);
        }
        let is_too_wide = filled > width || cells > COLUMN_LIMIT;
        Some((start..row.end, if row.unclosed { Some(UNCLOSED) } else { is_too_wide.then_some(TOO_WIDE) }))
    }

    fn pass_over(&mut self, note: impl FnOnce(&mut Self)) -> Option<Found> {
        note(self);
        None
    }

    fn split_json(&mut self, extent: Range<usize>) -> Result<Found, OverLimit> {
        match super::formats::json::record::split(self.chunk.text, extent.clone(), self.layout, self.fields) {
            Ok(()) => Ok((extent, None)),
            Err(Fault::Malformed) => Ok((extent, Some(NOT_JSON))),
            Err(Fault::TooDeep) => Err(OverLimit { offset: extent.start, message: OverLimit::TOO_DEEP }),
        }
    }

    fn json_value(&mut self, start: usize, within: Within) -> Result<Option<Found>, OverLimit> {
        let bytes = self.chunk.text.as_bytes();
        let start = json::skip_between(bytes, start);
        if bytes.get(start).is_none_or(|&byte| Some(byte) == within.closing_bracket()) {
            self.at = start + 1;
            return Ok(None);
        }
        let end = json::record_end(bytes, start, within.has_keys());
        self.at = end.as_ref().ok().copied().flatten().unwrap_or(bytes.len());
        end.map_err(|_| OverLimit { offset: start, message: OverLimit::TOO_DEEP })?;
        self.split_json(start..start + bytes[start..self.at].trim_ascii_end().len()).map(Some)
    }
}
