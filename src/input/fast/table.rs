//! A kernel that turns the field index of a table into the fields of each row.
//!
//! The index lists the starts of all fields, and does not say which of them start a line. But the starts of the lines
//! are known. So a row has the table's width exactly if the field that many places after its first one starts where the
//! next line does. That is one comparison for each row, however wide. With a width of 3:
//!
//! ```text
//! text          a,b,c\n    d,e\n    f,g,h\n
//! field         0 1 2      3 4      5  6  7     8
//! field start   0 2 4      6 8      10 12 14    16
//! ```
//!
//! Row 0 is plain, since field 3 starts at 6, as the next line does. Row 1 is not, since field 6 starts at 12 and the
//! next line at 10. Only then is the index searched, for the field that starts at 10.
//!
//! A wanted column of a plain row is then at a fixed distance from its first field. The codes of a row lie side by side
//! in the index, so one shuffle picks all the wanted ones.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use super::batch_fields::BatchFields;
use super::codes::{CODES_PER_ROW, EMPTY_CODE, FieldSeparators, LOOKBEHIND, RowCodes, UNKNOWN_CODE};
use super::field_index::{FieldIndex, MAX_SCAN_BYTES};
use crate::input::formats::lines::LineBatch;
use crate::input::record::{FieldForm, Span};
use crate::simd::{OFFSETS, load, low_bits};

/// Stands for the distance of a column that is too far from the others to be in the same vector.
const OUT_OF_REACH: u8 = CODES_PER_ROW as u8;

/// Splits the lines of a batch into fields.
pub struct TableSplitter {
    delimiter: u8,
    /// The number of fields in a plain row.
    width: usize,
    index: FieldIndex,
    /// The offset at which the latest scan started.
    scan_start: usize,
    /// The first field of each plain row, among those of its scan.
    first_fields: [u16; LineBatch::CAPACITY],
}

impl TableSplitter {
    pub fn new(delimiter: u8, width: usize) -> Self {
        Self { delimiter, width, index: FieldIndex::default(), scan_start: 0, first_fields: [0; LineBatch::CAPACITY] }
    }

    /// Finds out which of `lines` are plain rows, and fills in their wanted fields. One scan mostly covers them all.
    #[inline(always)]
    pub fn split<S: Simd>(&mut self, simd: S, text: &str, line_end: u8, lines: &LineBatch, fields: &mut BatchFields) {
        let separators = FieldSeparators { delimiter: self.delimiter, line_end };
        let row_count = lines.count();
        let mut next_row = 0;
        while next_row < row_count {
            self.scan_start = lines.start(next_row);
            let scan_end = lines.start(row_count).min(self.scan_start + MAX_SCAN_BYTES);
            let codes = if fields.wanted.as_codes.is_empty() { None } else { Some(&fields.codes) };
            // The first line of a chunk cannot be scanned, since there is nothing before it to look back at.
            let stopped_at = if self.scan_start < LOOKBEHIND {
                0
            } else {
                self.index.scan(simd, text.as_bytes(), self.scan_start..scan_end, separators, codes)
            };
            let indexed_to = stopped_at.min(scan_end);
            let whole_rows = lines.starts()[next_row + 1..].partition_point(|&row_end| row_end as usize <= indexed_to);
            let rows = next_row..next_row + whole_rows;
            self.find_plain_rows(text, lines, rows.clone(), fields);
            self.find_spans(text, rows.clone(), fields);
            self.find_codes(simd, text, rows.clone(), fields);

            next_row = rows.end;
            // A row with odd quotes, or one too long for a scan, is left to the general path.
            if next_row < row_count && (rows.is_empty() || stopped_at < scan_end) {
                fields.is_plain[next_row] = false;
                next_row += 1;
            }
        }
    }

    /// Marks the rows that are records of the table's width as plain, and notes the first field of each.
    #[inline(always)]
    fn find_plain_rows(&mut self, text: &str, lines: &LineBatch, rows: Range<usize>, fields: &mut BatchFields) {
        let bytes = text.as_bytes();
        let width = self.width;
        let field_starts = &self.index.field_starts[..=self.index.field_count];
        let line_bounds = lines.starts()[rows.start..].windows(2);
        let outputs = self.first_fields[rows.clone()].iter_mut().zip(&mut fields.is_plain[rows.clone()]);
        let mut field = 0;
        for (((first_field, is_plain), bounds), row) in outputs.zip(line_bounds).zip(rows) {
            let first_byte = bytes[bounds[0] as usize];
            let next_line = (bounds[1] as usize - self.scan_start) as u16;
            if field_starts.get(field + width) == Some(&next_line) {
                // White space and the quote are all at the bottom of ASCII, so any higher byte fills a cell.
                let has_filled_cell =
                    || bytes[lines.line(row, bytes)].iter().any(|&byte| byte > b'"' && byte != self.delimiter);
                *is_plain = !fields.record_filter.needs_closer_look(first_byte)
                    || (!fields.record_filter.may_be_no_record(&bytes[lines.line(row, bytes)]) && has_filled_cell());
                *first_field = field as u16;
                field += width;
            } else {
                *is_plain = false;
                *first_field = 0;
                field += field_starts[field..].iter().position(|&start| start == next_line).unwrap_or(0);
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
        } else {
            Span::new(start, end, FieldForm::Bare)
        }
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
                if *is_plain {
                    let untrimmed = self.unwrapped_field(bytes, first_field, column);
                    *span = untrimmed.trimmed(bytes);
                    *is_plain = fields.wanted.ignores_padding || span.range() == untrimmed.range();
                }
            }
        }
    }

    /// Fills in the columns that are wanted as codes.
    #[inline(always)]
    fn find_codes<S: Simd>(&self, simd: S, text: &str, rows: Range<usize>, fields: &mut BatchFields) {
        let columns = &fields.wanted.as_codes;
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

        let rows =
            fields.row_codes[rows.clone()].iter_mut().zip(&self.first_fields[rows.clone()]).zip(&fields.is_plain[rows]);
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
                row_codes[lane] = fields.codes.code_of(text, cell);
                unknown_lanes &= unknown_lanes - 1;
            }
        }
    }
}
