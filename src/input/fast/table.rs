//! From the stops of a table to the fields of its rows.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use super::codes::{EMPTY_CODE, RowCodes, UNKNOWN_CODE};
use super::field_index::{FieldIndex, LONGEST_SCAN};
use super::found::Found;
use crate::input::formats::lines::LineBatch;
use crate::input::record::{Form, Span};
use crate::simd::{OFFSETS, load, low_bits};

pub struct TableSplitter {
    delimiter: u8,
    /// The fields of a plain row.
    width: usize,
    stops: FieldIndex,
    /// Where the latest scan started.
    base: usize,
    /// The first field of each plain row, among those of its scan.
    first_fields: [u16; LineBatch::CAPACITY],
}

impl TableSplitter {
    pub fn new(delimiter: u8, width: usize) -> Self {
        Self { delimiter, width, stops: FieldIndex::default(), base: 0, first_fields: [0; LineBatch::CAPACITY] }
    }

    #[inline(always)]
    pub fn split<S: Simd>(&mut self, simd: S, text: &str, line_end: u8, lines: &LineBatch, found: &mut Found) {
        let (mut row, count, stop_bytes) = (0, lines.count(), [self.delimiter, line_end]);
        while row < count {
            self.base = lines.start(row);
            let scanned = self.base..lines.start(count).min(self.base + LONGEST_SCAN);
            let codes = Some(&found.codes).filter(|_| !found.wanted.as_codes.is_empty());
            let trouble = match self.base {
                ..3 => 0,
                _ => self.stops.scan(simd, text.as_bytes(), scanned.clone(), stop_bytes, codes),
            };
            let rows =
                row..row + lines.starts()[row + 1..].partition_point(|&next| next as usize <= trouble.min(scanned.end));
            self.find_rows(text, lines, rows.clone(), found);
            self.find_spans(text, rows.clone(), found);
            self.find_codes(simd, text, rows.clone(), found);
            // A row with odd quotes is left to the general reader, and the next starts afresh.
            let is_left = rows.end < count && (rows.is_empty() || trouble < scanned.end);
            if is_left {
                found.is_plain[rows.end] = false;
            }
            row = rows.end + usize::from(is_left);
        }
    }

    /// A row has the table's width if its line ends just after that many stops.
    #[inline(always)]
    fn find_rows(&mut self, text: &str, lines: &LineBatch, rows: Range<usize>, found: &mut Found) {
        let (bytes, width, starts) = (text.as_bytes(), self.width, &self.stops.field_starts[..=self.stops.count]);
        let (bounds, mut field) = (lines.starts()[rows.start..].windows(2), 0);
        let places = self.first_fields[rows.clone()].iter_mut().zip(&mut found.is_plain[rows.clone()]);
        for (((first_field, is_plain), bounds), row) in places.zip(bounds).zip(rows) {
            let (first, next_line) = (bytes[bounds[0] as usize], (bounds[1] as usize - self.base) as u16);
            if starts.get(field + width) == Some(&next_line) {
                let is_filled =
                    || bytes[lines.line(row, bytes)].iter().any(|&byte| byte > b'"' && byte != self.delimiter);
                *is_plain = !found.openings.is_doubtful(first)
                    || (!found.openings.may_be_no_record(&bytes[lines.line(row, bytes)]) && is_filled());
                (*first_field, field) = (field as u16, field + width);
            } else {
                (*first_field, *is_plain) = (0, false);
                field += starts[field..].iter().position(|&start| start == next_line).unwrap_or(0);
            }
        }
    }

    /// A field as it is written.
    #[inline(always)]
    fn bare(&self, first_field: u16, column: usize) -> Span {
        let (field, starts) = (usize::from(first_field.wrapping_add(column as u16)), &self.stops.field_starts);
        let end = (self.base + usize::from(starts[field + 1])).wrapping_sub(1);
        Span::new(self.base + usize::from(starts[field]), end, Form::Bare)
    }

    /// A field of a plain row, without its quotes or a CR.
    #[inline(always)]
    fn unwrapped(&self, bytes: &[u8], first_field: u16, column: usize) -> Span {
        let Range { start, mut end } = self.bare(first_field, column).range();
        if end > start && bytes[end - 1] == b'\r' {
            end -= 1;
        }
        if bytes[start] == b'"' {
            Span::new(start + 1, end - 1, Form::Quoted)
        } else {
            Span::new(start, end, Form::Bare)
        }
    }

    #[inline(always)]
    fn find_spans(&self, text: &str, rows: Range<usize>, found: &mut Found) {
        let (bytes, width) = (text.as_bytes(), found.width);
        for &column in &found.wanted.as_text {
            let spans = found.spans[rows.start * width..].chunks_exact_mut(width).map(|row| &mut row[column]);
            let fields = spans.zip(&self.first_fields[rows.clone()]);
            if !self.stops.has_wrapping {
                fields.for_each(|(span, &first_field)| *span = self.bare(first_field, column));
                continue;
            }
            for ((span, &first_field), is_plain) in fields.zip(&mut found.is_plain[rows.clone()]) {
                if *is_plain {
                    let whole = self.unwrapped(bytes, first_field, column);
                    *span = whole.trimmed(bytes);
                    *is_plain = found.wanted.is_tidy || span.range() == whole.range();
                }
            }
        }
    }

    #[inline(always)]
    fn find_codes<S: Simd>(&self, simd: S, text: &str, rows: Range<usize>, found: &mut Found) {
        let columns = &found.wanted.as_codes;
        let Some(&lowest) = columns.iter().min() else { return };
        let picks: RowCodes =
            std::array::from_fn(|lane| columns.get(lane).map_or(0, |column| (column - lowest).min(32) as u8));
        // Columns that are too far apart for one vector are all looked up one by one.
        let unknown = u8x32::splat(simd, if picks.contains(&32) { UNKNOWN_CODE } else { 0 });
        let (picks, is_used) = (load(simd, &picks, 0) & 31, load(simd, &OFFSETS, 0).simd_lt(columns.len() as u8));
        let (stops, used) = (&*self.stops.codes, low_bits(columns.len()));
        let rows =
            found.row_codes[rows.clone()].iter_mut().zip(&self.first_fields[rows.clone()]).zip(&found.is_plain[rows]);
        for ((codes, &first_field), &is_plain) in rows {
            let first = usize::from(first_field.wrapping_add(lowest as u16));
            let picked = load(simd, stops, first).swizzle_dyn(picks) | unknown;
            is_used.select(picked, u8x32::splat(simd, EMPTY_CODE)).store_array(codes);
            let mut lanes = picked.simd_eq(UNKNOWN_CODE).to_bitmask() & used;
            while lanes != 0 && is_plain {
                let lane = lanes.trailing_zeros() as usize % 32;
                codes[lane] = found.codes.of(text, self.unwrapped(text.as_bytes(), first_field, columns[lane]));
                lanes &= lanes - 1;
            }
        }
    }
}
