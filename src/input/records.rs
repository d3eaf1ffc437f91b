//! The general reader: walks a chunk record by record, in any framing.

use std::ops::Range;

use super::json::{self, Fault};
use super::lines::{is_blank, is_comment, line_end, next_line};
use super::record::{Fields, Record};
use super::{Chunk, Framing, Layout, RECORD_LIMIT, table};

const UNCLOSED: &str = "a quote is opened and not closed; close it, and double any quote inside a field";
const TOO_WIDE: &str =
    "the row has more fields than the table has columns; put quotes round a field that holds the delimiter";
const NOT_JSON: &str =
    "this is not a well-formed JSON object; check its quotes, commas and brackets, and that no key is repeated";
const NOT_UTF8: &str = "the text is not valid UTF-8; name its encoding with --encoding";

/// A record that is over a limit, which stops the run.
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
}

/// A record's extent, and its flaw if it has one.
type Found = (Range<usize>, Option<&'static str>);

impl<'a> Records<'a> {
    pub fn new(chunk: Chunk<'a>, layout: &'a Layout, fields: &'a mut Fields) -> Self {
        Self { chunk, layout, fields, at: 0 }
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
        let text = self.chunk.text;
        while self.at < text.len().min(limit) {
            // Files that were joined with `cat` keep their byte-order marks.
            let start = self.at + if text[self.at..].starts_with('\u{FEFF}') { 3 } else { 0 };
            let found = match self.layout.framing {
                Framing::Lines => self.line(start).map(|line| (line, None)),
                Framing::Blocks => self.block(start).map(|block| (block, None)),
                Framing::Table { delimiter } => self.row(start, delimiter),
                Framing::JsonLines => self.line(start).map(|line| self.object(line)).transpose()?,
                Framing::JsonValues(_) => self.json_value(start)?,
            };
            let Some((extent, mut flaw)) = found else { continue };
            if extent.len() > RECORD_LIMIT {
                return Err(OverLimit { offset: extent.start, message: OverLimit::TOO_LONG });
            }
            let damage = self.chunk.damage;
            if damage.get(damage.partition_point(|&at| at < extent.start)).is_some_and(|&at| at < extent.end) {
                flaw = Some(NOT_UTF8);
            }
            let spans = if self.layout.columns.is_empty() { &[][..] } else { &self.fields.spans };
            let (offset, unescaped) = (extent.start, self.fields.unescaped.as_str());
            return Ok(Some(Record { text: &text[extent], offset, flaw, chunk: text, spans, unescaped }));
        }
        Ok(None)
    }

    #[inline]
    fn line(&mut self, start: usize) -> Option<Range<usize>> {
        let bytes = self.chunk.text.as_bytes();
        let end = line_end(bytes, start);
        self.at = next_line(bytes, end);
        let line = &self.chunk.text[start..end];
        (!is_blank(line.as_bytes()) && !is_comment(line) && !self.is_header(line)).then_some(start..end)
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

    fn row(&mut self, start: usize, delimiter: u8) -> Option<Found> {
        let text = self.chunk.text;
        let row = table::split(text, start, delimiter, self.fields);
        self.at = next_line(text.as_bytes(), row.end);
        let record =
            Record { unescaped: &self.fields.unescaped, ..Record::located(text, start, row.end, &self.fields.spans) };
        let filled = (0..record.width())
            .rfind(|&column| !record.field(column).trim_ascii().is_empty())
            .map_or(0, |last| last + 1);
        let width = self.layout.columns.len();
        // `#7,ann,5 1 9` is a record whose id starts with a hash, since it fills the table like any other.
        let is_data = || {
            record.text.contains(['\n', '\r'])
                || (!record.text.starts_with("# ") && filled > 1 && record.width() == width)
        };
        if (filled == 0 && !row.unclosed) || (is_comment(record.text) && !is_data()) || self.is_header(record.text) {
            return None;
        }
        let flaw = if row.unclosed { Some(UNCLOSED) } else { (filled > width).then_some(TOO_WIDE) };
        Some((start..row.end, flaw))
    }

    fn object(&mut self, extent: Range<usize>) -> Result<Found, OverLimit> {
        match json::split(self.chunk.text, extent.clone(), &self.layout.columns, self.fields) {
            Ok(()) => Ok((extent, None)),
            Err(Fault::Malformed) => Ok((extent, Some(NOT_JSON))),
            Err(Fault::TooDeep) => Err(OverLimit { offset: extent.start, message: OverLimit::TOO_DEEP }),
        }
    }

    fn json_value(&mut self, start: usize) -> Result<Option<Found>, OverLimit> {
        let bytes = self.chunk.text.as_bytes();
        let start = json::skip_between(bytes, start);
        if bytes.get(start).is_none_or(|&byte| byte == b']') {
            self.at = start + 1;
            return Ok(None);
        }
        let end =
            json::value_end(bytes, start).map_err(|_| OverLimit { offset: start, message: OverLimit::TOO_DEEP })?;
        self.at = end.unwrap_or(bytes.len());
        let extent = start..start + bytes[start..self.at].trim_ascii_end().len();
        if self.layout.columns.is_empty() { Ok(Some((extent, None))) } else { self.object(extent).map(Some) }
    }
}
