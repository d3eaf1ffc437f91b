//! The next few hundred rows of a chunk, with the fields that were asked for.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x32};

use super::codes::{Codes, EMPTY_CODE, RowCodes, UNKNOWN_CODE};
use super::groups::Groups;
use super::outline::Outline;
use super::skeleton::Skeleton;
use super::stops::{LONGEST_SCAN, Stops};
use crate::input::layout::{FILE_COLUMN, Layout};
use crate::input::lines::{LOOKAHEAD, LineBatch};
use crate::input::record::{Form, Record, Span};
use crate::simd::{self, load, low_bits};
use crate::text::byte_set;

const CAPACITY: usize = LineBatch::CAPACITY;
/// A line that starts so may be a comment, blank, or have a byte-order mark.
static OPENS_NO_RECORD: [bool; 256] = byte_set(b"#`/ \t\x0C\r\n\xEF");

/// The columns that a subject reads. Those of the id are always found.
#[derive(Default)]
pub struct Wanted {
    pub as_text: Vec<usize>,
    /// At most 32.
    pub as_codes: Vec<usize>,
    /// Whether a code may leave out a leading zero, and the spaces round an unquoted cell.
    pub tidy_codes: bool,
}

pub struct Batch {
    skeleton: Skeleton,
    wanted: Wanted,
    width: usize,
    header: Vec<u8>,
    /// Where each row starts. In JSON values, a row takes in the commas and spaces before its text.
    lines: LineBatch,
    /// In JSON values, where the text of each row starts.
    text_starts: [u32; CAPACITY],
    is_plain: [bool; CAPACITY],
    /// A span for each column of each row. In a table, only those that are wanted as text are filled.
    spans: Vec<Span>,
    row_codes: Vec<RowCodes>,
    codes: Codes,
    stops: Option<Box<Stops>>,
    groups: Option<Groups>,
}

impl Batch {
    pub const CAPACITY: usize = CAPACITY;

    pub fn new(skeleton: &Skeleton, layout: &Layout, mut wanted: Wanted) -> Self {
        wanted.as_text.extend(layout.id.iter().filter(|&&column| column != FILE_COLUMN));
        wanted.as_text.sort_unstable();
        wanted.as_text.dedup();
        let width = if matches!(skeleton, Skeleton::Lines) { 0 } else { layout.columns.len() };
        Self {
            skeleton: skeleton.clone(),
            width,
            header: layout.header.clone().unwrap_or_default().into_bytes(),
            lines: LineBatch::default(),
            text_starts: [0; CAPACITY],
            is_plain: [true; CAPACITY],
            spans: vec![Span::MISSING; width * CAPACITY],
            row_codes: vec![[EMPTY_CODE; 32]; if wanted.as_codes.is_empty() { 0 } else { CAPACITY }],
            codes: Codes::new(wanted.tidy_codes),
            stops: None,
            groups: layout.grouped.then(|| Groups::new(&layout.id)),
            wanted,
        }
    }

    /// The number of records. Each is a row, unless the layout groups rows.
    #[inline(always)]
    pub fn count(&self) -> usize {
        self.groups.as_ref().map_or(self.lines.count(), Groups::count)
    }

    /// The first row of a record. That of record `count()` is the one after the batch.
    #[inline(always)]
    pub fn first_row(&self, record: usize) -> usize {
        self.groups.as_ref().map_or(record, |groups| groups.first_row(record))
    }

    pub(super) fn start(&self, record: usize) -> usize {
        self.lines.start(self.first_row(record))
    }

    /// Whether the fields of a record's rows may be used. A whole line always may, but see `may_be_no_record`.
    #[inline(always)]
    pub fn is_plain(&self, record: usize) -> bool {
        self.groups.as_ref().map_or_else(|| self.is_plain[record], |groups| groups.is_plain(record))
    }

    /// Whether each record is a line with no fields.
    pub fn is_lines(&self) -> bool {
        self.width == 0
    }

    /// Each line, without its line end.
    #[inline(always)]
    pub fn lines<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Range<usize>> + 'a {
        self.lines.lines(text.as_bytes())
    }

    /// Whether a line might be a comment, blank, or the header over again.
    #[inline(always)]
    pub fn may_be_no_record(&self, text: &str, line: Range<usize>) -> bool {
        let first = text.as_bytes()[line.start];
        let is_like_header = (line.len() == self.header.len()) & (Some(&first) == self.header.first());
        OPENS_NO_RECORD[usize::from(first)] || (is_like_header && text.as_bytes()[line] == self.header)
    }

    /// Where `Record::untrimmed_field` is, unless the row lacks that column.
    #[inline(always)]
    pub fn untrimmed_field(&self, text: &str, row: usize, column: usize) -> Option<Range<usize>> {
        if self.is_lines() {
            return Some(self.lines.line(row, text.as_bytes()));
        }
        let span = self.spans[row * self.width + column];
        (span.form != Form::Missing).then_some(span.start as usize..span.end as usize)
    }

    /// Where `Record::field` is. A missing field is empty.
    #[inline(always)]
    pub fn field(&self, text: &str, row: usize, column: usize) -> Range<usize> {
        match self.width {
            0 => self.lines.line(row, text.as_bytes()),
            width => trimmed(text.as_bytes(), self.spans[row * width + column]),
        }
    }

    /// The codes of all rows. Those of a row that is not plain mean nothing.
    #[inline(always)]
    pub fn row_codes(&self) -> &[RowCodes] {
        &self.row_codes
    }

    pub fn codes(&self) -> &Codes {
        &self.codes
    }

    /// A plain record, with the fields that are wanted as text.
    #[inline(always)]
    pub fn record<'a>(&'a self, text: &'a str, record: usize) -> Record<'a> {
        let (first, last) = (self.first_row(record), self.first_row(record + 1) - 1);
        let extent = match self.skeleton {
            Skeleton::JsonValues(_) => self.text_starts[first] as usize..self.lines.start(last + 1),
            _ => self.lines.start(first)..self.lines.line(last, text.as_bytes()).end,
        };
        Record::located(text, extent.start, extent.end, &self.spans[first * self.width..][..self.width])
    }

    /// Reads the records from `from` on. It finds none near the end of the text, or where the first is not plain.
    pub(super) fn fill(&mut self, text: &str, from: usize, line_end: u8) {
        let skeleton = std::mem::replace(&mut self.skeleton, Skeleton::Lines);
        if !matches!(skeleton, Skeleton::JsonValues(_)) {
            self.lines.fill(text.as_bytes(), from, line_end);
        }
        match &skeleton {
            Skeleton::Lines => {}
            Skeleton::Table { delimiter } => {
                let mut stops = self.stops.take().unwrap_or_default();
                dispatch!(simd::level(), simd => self.split_table(simd, text, [*delimiter, line_end], &mut stops));
                self.stops = Some(stops);
            }
            Skeleton::JsonLines(outlines) => {
                dispatch!(simd::level(), simd => self.split_json_lines(simd, text, outlines))
            }
            Skeleton::JsonValues(outlines) => {
                dispatch!(simd::level(), simd => self.split_json_values(simd, text, from, outlines))
            }
        }
        self.skeleton = skeleton;
        if let Some(groups) = &mut self.groups {
            let (spans, width) = (&self.spans, self.width);
            let field = |row: usize, column: usize| trimmed(text.as_bytes(), spans[row * width + column]);
            groups.find(text, &self.is_plain[..self.lines.count()], field);
        }
    }

    #[inline(always)]
    fn split_table<S: Simd>(&mut self, simd: S, text: &str, stop_bytes: [u8; 2], stops: &mut Stops) {
        let (mut row, count) = (0, self.lines.count());
        while row < count {
            let start = self.lines.start(row);
            let end = self.lines.start(count).min(start + LONGEST_SCAN);
            let codes = Some(&self.codes).filter(|_| !self.wanted.as_codes.is_empty());
            let trouble = if start < 3 { 0 } else { stops.scan(simd, text.as_bytes(), start..end, stop_bytes, codes) };
            let next = self.take_rows(simd, text, row, trouble.min(end), stop_bytes[0], stops);
            // A row with odd quotes is left to the general reader, and the next starts afresh.
            let is_left = next < count && (next == row || trouble < end);
            if is_left {
                self.is_plain[next] = false;
            }
            row = next + usize::from(is_left);
        }
    }

    /// Takes the fields of the rows from `first` on that end by `end`, and returns the row after them.
    #[inline(always)]
    fn take_rows<S: Simd>(
        &mut self,
        simd: S,
        text: &str,
        first: usize,
        end: usize,
        delimiter: u8,
        stops: &Stops,
    ) -> usize {
        let (bytes, base, width, columns) =
            (text.as_bytes(), self.lines.start(first), self.width, &self.wanted.as_codes);
        let lowest = columns.iter().copied().min().unwrap_or(0);
        let picks: RowCodes =
            std::array::from_fn(|lane| columns.get(lane).map_or(0, |column| (column - lowest).min(32) as u8));
        let (is_one_vector, lanes) = (!picks.contains(&32), low_bits(columns.len()));
        let is_used = u8x32::from_slice(simd, &simd::OFFSETS[..32]).simd_lt(columns.len() as u8);
        let (mut row, mut field) = (first, 0);
        while row < self.lines.count() && self.lines.start(row + 1) <= end {
            let (line, starts) = (self.lines.line(row, bytes), &stops.field_starts[field..]);
            let next_line = (self.lines.start(row + 1) - base) as u16;

            let is_full = starts.get(width) == Some(&next_line) && field + width <= stops.count;
            let is_filled = || bytes[line.clone()].iter().any(|&byte| byte > b'"' && byte != delimiter);
            self.is_plain[row] = is_full
                && !self.may_be_no_record(text, line.clone())
                && ((bytes[line.start] != delimiter && bytes[line.start] != b'"') || is_filled());
            if self.is_plain[row] {
                let span = |column: usize| {
                    let (start, end) = (base + usize::from(starts[column]), base + usize::from(starts[column + 1]) - 1);
                    match stops.has_wrapping {
                        true if bytes[start] == b'"' => Span::new(start + 1, end.min(line.end) - 1, Form::Quoted),
                        true => Span::new(start, end.min(line.end), Form::Bare),
                        false => Span::new(start, end, Form::Bare),
                    }
                };
                let spans = &mut self.spans[row * width..][..width];
                self.wanted.as_text.iter().for_each(|&column| spans[column] = span(column));
                if let Some(codes) = self.row_codes.get_mut(row) {
                    let picked = match is_one_vector {
                        true => load(simd, &stops.codes[..], field + lowest).swizzle_dyn(load(simd, &picks, 0)),
                        false => u8x32::splat(simd, UNKNOWN_CODE),
                    };
                    is_used.select(picked, u8x32::splat(simd, EMPTY_CODE)).store_array(codes);
                    let mut unknown = picked.simd_eq(UNKNOWN_CODE).to_bitmask() & lanes;
                    while unknown != 0 {
                        let lane = unknown.trailing_zeros() as usize % 32;
                        codes[lane] = code_of(&mut self.codes, text, span(columns[lane]));
                        unknown &= unknown - 1;
                    }
                }
            }
            field += if is_full { width } else { starts.iter().position(|&start| start == next_line).unwrap_or(0) };
            row += 1;
        }
        row
    }

    #[inline(always)]
    fn split_json_lines<S: Simd>(&mut self, simd: S, text: &str, outlines: &[Outline]) {
        for row in 0..self.lines.count() {
            let line = self.lines.line(row, text.as_bytes());
            self.is_plain[row] = self.locate(simd, text, row, line.clone(), outlines) == Some(line.end);
        }
    }

    #[inline(always)]
    fn split_json_values<S: Simd>(&mut self, simd: S, text: &str, from: usize, outlines: &[Outline]) {
        let (bytes, limit) = (text.as_bytes(), text.len().saturating_sub(LOOKAHEAD));
        self.lines.restart(from);
        while let row = self.lines.count()
            && row < LineBatch::WANTED
        {
            let mut start = self.lines.start(row);
            while start < limit && matches!(bytes[start], b',' | b' ' | b'\n' | b'\r' | b'\t') {
                start += 1;
            }
            let end = if start < limit { self.locate(simd, text, row, start..limit, outlines) } else { None };
            // A value that is no list or object goes on until a comma or a line end.
            let is_whole = |&end: &usize| b"]}".contains(&bytes[end - 1]) || b",\n\r".contains(&bytes[end]);
            let Some(end) = end.filter(is_whole) else { break };
            self.text_starts[row] = start as u32;
            self.lines.push(end);
        }
    }

    /// Finds the fields of the JSON record that starts `within`, and returns its end.
    #[inline(always)]
    fn locate<S: Simd>(
        &mut self,
        simd: S,
        text: &str,
        row: usize,
        within: Range<usize>,
        outlines: &[Outline],
    ) -> Option<usize> {
        let spans = &mut self.spans[row * self.width..][..self.width];
        for outline in outlines {
            let Some(end) = outline.locate(simd, text.as_bytes(), within.start, within.end, spans) else { continue };
            for (lane, &column) in self.wanted.as_codes.iter().enumerate() {
                self.row_codes[row][lane] = code_of(&mut self.codes, text, spans[column]);
            }
            return Some(end);
        }
        None
    }
}

#[inline(always)]
fn code_of(codes: &mut Codes, text: &str, span: Span) -> u8 {
    match span.form {
        Form::Missing => UNKNOWN_CODE,
        _ if codes.is_tidy => codes.of(text, trimmed(text.as_bytes(), span)),
        _ => codes.of(text, span.start as usize..span.end as usize),
    }
}

#[inline(always)]
fn trimmed(bytes: &[u8], span: Span) -> Range<usize> {
    let (mut start, mut end) = (span.start as usize, span.end as usize);
    if span.form == Form::Bare {
        while bytes[start] == b' ' && start < end {
            start += 1;
        }
        while bytes[end.saturating_sub(1)] == b' ' && start < end {
            end -= 1;
        }
    }
    start..end
}
