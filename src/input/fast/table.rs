//! A kernel that turns the field index of a table into the fields of each row.
//!
//! The index lists the starts of all fields, and does not say which of them start a line. But the starts of the lines
//! are known. So a row has the usual width exactly if the field that many places after its first one starts where the
//! next line does. That is one comparison for each row, however wide. With a width of 3:
//!
//! ```text
//! text          a,b,c\n    d,e\n    f,g,h\n
//! field         0 1 2      3 4      5  6  7     8
//! field start   0 2 4      6 8      10 12 14    16
//! ```
//!
//! Row 0 has that width, since field 3 starts at 6, as the next line does. Row 1 has not, since field 6 starts at 12
//! and the next line at 10. Only then is the index searched, for the field that starts at 10. A row of any width is
//! plain if it has the wanted columns, and no more than the table has.
//!
//! A wanted column of a plain row is then at a fixed distance from its first field. The codes of a row lie side by side
//! in the index, so one shuffle picks all the wanted ones.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use super::batch_fields::BatchFields;
use super::codes::{CODES_PER_ROW, EMPTY_CODE, FieldSeparators, LOOKBEHIND, RowCodes, UNKNOWN_CODE};
use super::field_index::{FieldIndex, MAX_SCAN_BYTES};
use super::table_rows::split_generally;
use crate::input::formats::lines::LineBatch;
use crate::input::formats::table::{looks_like_rows, unescape};
use crate::input::record::{FieldForm, Fields, Span};
use crate::simd::{OFFSETS, find_first_of, load, low_bits};

/// Stands for the distance of a column that is too far from the others to be in the same vector.
const OUT_OF_REACH: u8 = CODES_PER_ROW as u8;

/// Splits the lines of a batch into fields.
pub struct TableSplitter {
    delimiter: u8,
    /// The number of fields in most rows.
    width: usize,
    index: FieldIndex,
    /// The offset at which the latest scan started.
    scan_start: usize,
    /// The first field of each plain row, among those of its scan.
    first_fields: [u16; LineBatch::CAPACITY],
    /// Scratch for the rows that the general reader splits.
    scratch: Fields,
}

impl TableSplitter {
    pub fn new(delimiter: u8, width: usize) -> Self {
        Self {
            delimiter,
            width,
            index: FieldIndex::default(),
            scan_start: 0,
            first_fields: [0; LineBatch::CAPACITY],
            scratch: Fields::default(),
        }
    }

    /// Turns `lines` into rows, finds out which are plain, and fills in their wanted fields.
    #[inline(always)]
    pub fn split<S: Simd>(
        &mut self,
        simd: S,
        text: &str,
        line_end: u8,
        lines: &mut LineBatch,
        fields: &mut BatchFields,
    ) {
        let mut next_row = 0;
        // One scan mostly covers all the lines.
        while next_row < lines.count() {
            let (rows, is_stuck) = self.index_rows(simd, text, line_end, next_row, lines, fields);
            self.find_plain_rows(text, lines, rows.clone(), fields);
            self.check_quoted_line_ends(text, lines, rows.clone(), fields);
            self.find_spans(text, rows.clone(), fields);
            self.find_codes(simd, text, rows.clone(), fields);
            next_row = rows.end;
            if is_stuck && next_row < lines.count() {
                // Two rows on end with odd quotes suggest that all have them, and then more scans would be wasted.
                let passed = if rows.is_empty() && next_row > 0 { lines.count() } else { next_row + 1 };
                fields.is_plain[next_row..passed].fill(false);
                next_row = passed;
            }
        }
        if !fields.is_plain[..lines.count()].iter().fold(true, |all, &is_plain| all & is_plain) {
            self.split_other_rows(text, lines, fields);
        }
    }

    /// Scans from the row `first` on. Returns the rows that the index then has whole, and whether it cannot have the
    /// next one, which has odd quotes or is too long.
    #[inline(always)]
    fn index_rows<S: Simd>(
        &mut self,
        simd: S,
        text: &str,
        line_end: u8,
        first: usize,
        lines: &mut LineBatch,
        fields: &BatchFields,
    ) -> (Range<usize>, bool) {
        self.scan_start = lines.start(first);
        // The first line of a chunk cannot be scanned, since there is nothing before it to look back at.
        if self.scan_start < LOOKBEHIND {
            return (first..first, true);
        }
        let scan_end = lines.start(lines.count()).min(self.scan_start + MAX_SCAN_BYTES);
        let separators = FieldSeparators { delimiter: self.delimiter, line_end };
        let codes = if fields.wanted.as_codes.is_empty() { None } else { Some(&fields.codes) };
        let odd_quote = self.index.scan(simd, text.as_bytes(), self.scan_start..scan_end, separators, codes);
        if !self.index.quoted_line_ends.is_empty() {
            lines.join_at(first, &self.index.quoted_line_ends);
        }
        let indexed_to = odd_quote.min(scan_end);
        let whole_rows = lines.starts()[first + 1..].partition_point(|&row_end| row_end as usize <= indexed_to);
        (first..first + whole_rows, whole_rows == 0 || odd_quote < scan_end)
    }

    /// Marks the rows that are records and have the wanted columns as plain, and notes the first field of each.
    #[inline(always)]
    fn find_plain_rows(&mut self, text: &str, lines: &LineBatch, rows: Range<usize>, fields: &mut BatchFields) {
        let bytes = text.as_bytes();
        let width = self.width;
        let plain_widths = fields.wanted.min_width()..=fields.width;
        let field_starts = &self.index.field_starts[..=self.index.field_count];
        let line_bounds = lines.starts()[rows.start..].windows(2);
        let outputs = self.first_fields[rows.clone()].iter_mut().zip(&mut fields.is_plain[rows.clone()]);
        let mut field = 0;
        for (((first_field, is_plain), bounds), row) in outputs.zip(line_bounds).zip(rows) {
            let next_line = (bounds[1] as usize - self.scan_start) as u16;
            *first_field = field as u16;
            *is_plain = !fields.record_filter.needs_closer_look(bytes[bounds[0] as usize])
                || fields.record_filter.is_table_record(&bytes[lines.line(row, bytes)], self.delimiter);
            if field_starts.get(field + width) == Some(&next_line) {
                field += width;
            } else {
                let own_width = field_starts[field..].iter().position(|&start| start == next_line).unwrap_or(0);
                *is_plain &= plain_widths.contains(&own_width);
                field += own_width;
            }
        }
    }

    /// A row of several lines is not plain if they could be rows themselves, since the user must be warned of that.
    fn check_quoted_line_ends(&self, text: &str, lines: &LineBatch, rows: Range<usize>, fields: &mut BatchFields) {
        let mut line_ends = &self.index.quoted_line_ends[..];
        let mut row = rows.start;
        while let Some(&line_end) = line_ends.first() {
            while row < rows.end && lines.start(row + 1) <= line_end as usize {
                row += 1;
            }
            if row == rows.end {
                return;
            }
            let line = &text[lines.line(row, text.as_bytes())];
            fields.is_plain[row] &= fields.width == 1 || !looks_like_rows(line, self.delimiter, fields.width);
            let next_start = lines.start(row + 1);
            line_ends = &line_ends[line_ends.iter().take_while(|&&offset| (offset as usize) < next_start).count()..];
        }
    }

    /// Gives the rows that are not plain so far a second try.
    #[inline(never)]
    fn split_other_rows(&mut self, text: &str, lines: &LineBatch, fields: &mut BatchFields) {
        for (row, line) in lines.lines(text.as_bytes(), 0).enumerate() {
            if !fields.is_plain[row] {
                fields.is_plain[row] = split_generally(text, self.delimiter, row, line, &mut self.scratch, fields);
            }
        }
    }

    /// A field as it is written. For a row that is not plain it is nonsense, but finding it needs no branch.
    #[inline(always)]
    fn written_field(&self, first_field: u16, column: usize) -> Span {
        let field = usize::from(first_field.wrapping_add(column as u16));
        let field_starts = &self.index.field_starts;
        let end = (self.scan_start + usize::from(field_starts[field + 1])).wrapping_sub(1);
        Span::new(self.scan_start + usize::from(field_starts[field]), end, FieldForm::Bare)
    }

    /// A field of a plain row, without its quotes or a CR.
    #[inline(always)]
    fn unwrapped_field(&self, bytes: &[u8], first_field: u16, column: usize) -> Span {
        let Range { start, mut end } = self.written_field(first_field, column).range();
        if end > start && bytes[end - 1] == b'\r' {
            end -= 1;
        }
        if bytes[start] == b'"' {
            Span::new(start + 1, end - 1, FieldForm::Quoted)
        } else if self.delimiter == b' ' {
            Span::new(start, end, FieldForm::Bare).trimmed(bytes)
        } else {
            Span::new(start, end, FieldForm::Bare)
        }
    }

    #[inline(always)]
    fn has_escapes(&self, bytes: &[u8], field: Span) -> bool {
        self.index.has_escapes
            && field.form == FieldForm::Quoted
            && find_first_of([b'"'], bytes, field.range().start) != Some(field.range().end)
    }

    /// Fills in the columns that are wanted as text.
    #[inline(always)]
    fn find_spans(&self, text: &str, rows: Range<usize>, fields: &mut BatchFields) {
        let bytes = text.as_bytes();
        let width = fields.width;
        for &column in &fields.wanted.as_text {
            let spans = fields.spans[rows.start * width..].chunks_exact_mut(width).map(|row| &mut row[column]);
            let cells = spans.zip(&self.first_fields[rows.clone()]);
            if !self.index.has_wrapping {
                for (span, &first_field) in cells {
                    *span = self.written_field(first_field, column);
                }
                continue;
            }
            for ((span, &first_field), is_plain) in cells.zip(&mut fields.is_plain[rows.clone()]) {
                if !*is_plain {
                    continue;
                }
                let untrimmed = self.unwrapped_field(bytes, first_field, column);
                if self.has_escapes(bytes, untrimmed) {
                    let unescaped = fields.unescaped.add(column, |out| unescape(&text[untrimmed.range()], out));
                    *span = unescaped.unwrap_or(Span::MISSING);
                    *is_plain = unescaped.is_some();
                } else {
                    *span = untrimmed.trimmed(bytes);
                    *is_plain = fields.wanted.ignores_padding || span.range() == untrimmed.range();
                }
            }
        }
    }

    /// Fills in the columns that are wanted as codes.
    #[inline(always)]
    fn find_codes<S: Simd>(&self, simd: S, text: &str, rows: Range<usize>, fields: &mut BatchFields) {
        for vector in 0..fields.wanted.vectors_per_row() {
            self.find_vector_of_codes(simd, text, rows.clone(), vector, fields);
        }
    }

    /// Fills in one of the `RowCodes` of each row.
    #[inline(always)]
    fn find_vector_of_codes<S: Simd>(
        &self,
        simd: S,
        text: &str,
        rows: Range<usize>,
        vector: usize,
        fields: &mut BatchFields,
    ) {
        let columns = &fields.wanted.as_codes[vector * CODES_PER_ROW..];
        let columns = &columns[..columns.len().min(CODES_PER_ROW)];
        let Some(&leftmost) = columns.iter().min() else { return };
        // Each lane of the result takes the code that is this far to the right of the leftmost wanted one.
        let distances: RowCodes = std::array::from_fn(|lane| {
            columns.get(lane).map_or(0, |column| (column - leftmost).min(OUT_OF_REACH.into()) as u8)
        });
        // If the columns are too far apart for one vector, all their codes are made unknown.
        let forced_unknown = u8x32::splat(simd, if distances.contains(&OUT_OF_REACH) { UNKNOWN_CODE } else { 0 });
        let shuffle = load(simd, &distances, 0) & (OUT_OF_REACH - 1);
        let is_used = load(simd, &OFFSETS, 0).simd_lt(columns.len() as u8);
        let used_lanes = low_bits(columns.len());
        let indexed_codes = &*self.index.codes;

        let vectors = fields.wanted.vectors_per_row();
        let outputs = fields.row_codes[rows.start * vectors + vector..].iter_mut().step_by(vectors);
        let rows = outputs.zip(&self.first_fields[rows.clone()]).zip(&fields.is_plain[rows]);
        for ((row_codes, &first_field), &is_plain) in rows {
            let leftmost_field = usize::from(first_field.wrapping_add(leftmost as u16));
            let picked = load(simd, indexed_codes, leftmost_field).swizzle_dyn(shuffle) | forced_unknown;
            is_used.select(picked, u8x32::splat(simd, EMPTY_CODE)).store_array(row_codes);

            // The cells to which the scan gave no code are looked up one by one.
            let mut unknown_lanes = picked.simd_eq(UNKNOWN_CODE).to_bitmask() & used_lanes;
            while unknown_lanes != 0 && is_plain {
                // The remainder changes nothing, but spares a bounds check.
                let lane = unknown_lanes.trailing_zeros() as usize % CODES_PER_ROW;
                let cell = self.unwrapped_field(text.as_bytes(), first_field, columns[lane]);
                if !self.has_escapes(text.as_bytes(), cell) {
                    row_codes[lane] = fields.codes.code_of(text, cell);
                }
                unknown_lanes &= unknown_lanes - 1;
            }
        }
    }
}
