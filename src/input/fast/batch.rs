//! The next few hundred records of a chunk, with the fields that were asked for.

use std::ops::Range;

use fearless_simd::{Simd, dispatch};

use super::codes::{Codes, RowCodes};
use super::found::{Found, WantedColumns};
use super::groups::find_groups;
use super::json_template::JsonTemplate;
use super::table::TableSplitter;
use super::template::RecordTemplate;
use crate::input::formats::lines::{LOOKAHEAD, LineBatch, is_blank};
use crate::input::layout::Layout;
use crate::input::record::{Form, Record, Span};
use crate::simd;

const CAPACITY: usize = LineBatch::CAPACITY;

enum Splitter {
    Lines,
    Table(Box<TableSplitter>),
    JsonLines(Vec<JsonTemplate>),
    /// With where the text of each row starts, since a row takes in the commas and spaces before that.
    JsonValues(Vec<JsonTemplate>, Vec<u32>),
}

pub struct Batch {
    splitter: Splitter,
    /// Where each row starts.
    lines: LineBatch,
    found: Found,
    /// The columns of the id, if consecutive rows with one id are one record.
    grouped_by: Option<Vec<usize>>,
    count: usize,
    first_rows: [u16; CAPACITY + 1],
}

impl Batch {
    pub const CAPACITY: usize = CAPACITY;

    pub fn new(record_template: &RecordTemplate, layout: &Layout, wanted: WantedColumns) -> Self {
        let found = Found::new(layout, wanted);
        let last_wanted = found.wanted.as_text.iter().chain(&found.wanted.as_codes).max().copied();
        let splitter = match record_template.clone() {
            RecordTemplate::Lines => Splitter::Lines,
            RecordTemplate::Table { delimiter, width } => Splitter::Table(Box::new(TableSplitter::new(
                delimiter,
                width.max(last_wanted.map_or(0, |last| last + 1)),
            ))),
            RecordTemplate::JsonLines(outlines) => Splitter::JsonLines(outlines),
            RecordTemplate::JsonValues(outlines) => Splitter::JsonValues(outlines, vec![0; CAPACITY]),
        };
        Self {
            splitter,
            lines: LineBatch::default(),
            found,
            grouped_by: layout.grouped.then(|| layout.id.clone()),
            count: 0,
            first_rows: std::array::from_fn(|row| row as u16),
        }
    }

    /// The number of records. Each is a row, unless the layout groups rows.
    #[inline(always)]
    pub fn count(&self) -> usize {
        self.count
    }

    /// The first row of a record. That of record `count()` is the one after the batch.
    #[inline(always)]
    pub fn first_row(&self, record: usize) -> usize {
        self.first_rows[record].into()
    }

    pub fn start(&self, record: usize) -> usize {
        self.lines.start(self.first_row(record))
    }

    /// For each record, whether the fields of its rows may be used.
    #[inline(always)]
    pub fn plain(&self) -> &[bool] {
        &self.found.is_plain[..self.count]
    }

    /// Whether each record is a line with no fields.
    pub fn is_lines(&self) -> bool {
        matches!(self.splitter, Splitter::Lines)
    }

    /// Each line from `first` on, without its line end. If no column is wanted, all count as plain, even blank ones
    /// and comments.
    #[inline(always)]
    pub fn lines<'a>(&'a self, text: &'a str, first: usize) -> impl Iterator<Item = Range<usize>> + 'a {
        self.lines.lines(text.as_bytes(), first)
    }

    /// The same, but a line keeps the CR of a CRLF, which saves looking for one.
    #[inline(always)]
    pub fn raw_lines(&self, first: usize) -> impl Iterator<Item = Range<usize>> {
        self.lines.starts()[first..].windows(2).map(|pair| pair[0] as usize..pair[1] as usize - 1)
    }

    /// Where `Record::field` is, except that a whole line keeps its spaces. A missing field is empty.
    #[inline(always)]
    pub fn field(&self, row: usize, column: usize) -> Range<usize> {
        self.found.spans[row * self.found.width + column].range()
    }

    /// The same for each row from `first` on, where each is a record. `None` if it is not plain, or lacks the column.
    #[inline(always)]
    pub fn fields(&self, first: usize, column: usize) -> impl Iterator<Item = Option<Range<usize>>> {
        let (spans, width) = (&self.found.spans[..], self.found.width);
        self.plain()[first..].iter().zip(first..).map(move |(&is_plain, row)| {
            let span = spans[row * width + column];
            (is_plain & (span.form != Form::Missing)).then(|| span.range())
        })
    }

    /// The codes of all rows. Those of a row that is not plain mean nothing.
    #[inline(always)]
    pub fn row_codes(&self) -> &[RowCodes] {
        &self.found.row_codes
    }

    pub fn codes(&self) -> &Codes {
        &self.found.codes
    }

    /// A plain record, with the fields that are wanted as text.
    #[inline(always)]
    pub fn record<'a>(&'a self, text: &'a str, record: usize) -> Record<'a> {
        let (first, last, width) = (self.first_row(record), self.first_row(record + 1) - 1, self.found.width);
        let extent = match &self.splitter {
            Splitter::JsonValues(_, text_starts) => text_starts[first] as usize..self.lines.start(last + 1),
            _ => self.lines.start(first)..self.lines.line(last, text.as_bytes()).end,
        };
        Record::located(text, extent.start, extent.end, &self.found.spans[first * width..][..width])
    }

    /// Reads the records from `from` on. It finds none near the end of the text, or if the first is odd JSON.
    pub fn fill(&mut self, text: &str, from: usize, line_end: u8) {
        let Self { splitter, lines, found, .. } = self;
        if !matches!(splitter, Splitter::JsonValues(..)) {
            lines.fill(text.as_bytes(), from, line_end);
        }
        match splitter {
            Splitter::Lines if found.wanted.as_text.is_empty() => {}
            Splitter::Lines => take_lines(text.as_bytes(), lines, found),
            Splitter::Table(table) => dispatch!(simd::level(), simd => table.split(simd, text, line_end, lines, found)),
            Splitter::JsonLines(outlines) => dispatch!(simd::level(), simd => {
                for (row, line) in lines.lines(text.as_bytes(), 0).enumerate() {
                    found.is_plain[row] = locate(simd, text, row, line.clone(), outlines, found) == Some(line.end);
                }
            }),
            Splitter::JsonValues(outlines, text_starts) => {
                lines.restart(from);
                found.is_plain.fill(true);
                dispatch!(simd::level(), simd => take_json_values(simd, text, outlines, text_starts, lines, found))
            }
        }
        self.count = match &self.grouped_by {
            Some(id) => find_groups(text, id, lines.count(), found, &mut self.first_rows),
            None => lines.count(),
        };
    }
}

fn take_lines(bytes: &[u8], lines: &LineBatch, found: &mut Found) {
    for ((line, span), is_plain) in lines.lines(bytes, 0).zip(&mut found.spans).zip(&mut found.is_plain) {
        *span = Span::new(line.start, line.end, Form::Bare);
        *is_plain = !found.openings.is_doubtful(bytes[line.start])
            || !(found.openings.may_be_no_record(&bytes[line.clone()]) || is_blank(&bytes[line]));
    }
}

#[inline(always)]
fn take_json_values<S: Simd>(
    simd: S,
    text: &str,
    outlines: &[JsonTemplate],
    text_starts: &mut [u32],
    rows: &mut LineBatch,
    found: &mut Found,
) {
    let (bytes, limit) = (text.as_bytes(), text.len().saturating_sub(LOOKAHEAD));
    for (row, text_start) in text_starts[..LineBatch::WANTED].iter_mut().enumerate() {
        let mut start = rows.start(row);
        while start < limit && matches!(bytes[start], b',' | b' ' | b'\n' | b'\r' | b'\t') {
            start += 1;
        }
        let end = if start < limit { locate(simd, text, row, start..limit, outlines, found) } else { None };
        // A value that is no list or object goes on until a comma or a line end.
        let is_whole = |&end: &usize| b"]}".contains(&bytes[end - 1]) || b",\n\r".contains(&bytes[end]);
        let Some(end) = end.filter(is_whole) else { break };
        *text_start = start as u32;
        rows.push(end);
    }
}

/// Finds the fields of the JSON record that starts `within`, and returns its end.
#[inline(always)]
fn locate<S: Simd>(
    simd: S,
    text: &str,
    row: usize,
    within: Range<usize>,
    outlines: &[JsonTemplate],
    found: &mut Found,
) -> Option<usize> {
    let spans = &mut found.spans[row * found.width..][..found.width];
    for outline in outlines {
        let Some(end) = outline.locate(simd, text.as_bytes(), within.start, within.end, spans) else { continue };
        for (lane, &column) in found.wanted.as_codes.iter().enumerate() {
            found.row_codes[row][lane] = found.codes.of(text, spans[column]);
        }
        return Some(end);
    }
    None
}
