//! Finds the fields of a batch of JSON records, by trying the templates on each.

use std::ops::Range;

use fearless_simd::Simd;

use super::batch_fields::BatchFields;
use super::json_template::JsonTemplate;
use crate::input::formats::lines::{LOOKAHEAD, LineBatch};

/// Finds the fields of each of `lines`. A line is plain if a template fits all of it.
#[inline(always)]
pub fn split_json_lines<S: Simd>(
    simd: S,
    text: &str,
    templates: &[JsonTemplate],
    lines: &LineBatch,
    fields: &mut BatchFields,
) {
    for (row, line) in lines.lines(text.as_bytes(), 0).enumerate() {
        fields.is_plain[row] = split_record(simd, text, row, line.clone(), templates, fields) == Some(line.end);
    }
}

/// Adds values to the empty batch `rows`, and notes in `value_starts` where each starts.
///
/// Only a template tells where a value ends, so the batch stops before the first value that none fits.
#[inline(always)]
pub fn split_json_values<S: Simd>(
    simd: S,
    text: &str,
    templates: &[JsonTemplate],
    value_starts: &mut [u32],
    rows: &mut LineBatch,
    fields: &mut BatchFields,
) {
    let bytes = text.as_bytes();
    let limit = text.len().saturating_sub(LOOKAHEAD);
    for (row, value_start) in value_starts[..LineBatch::TARGET_LINES].iter_mut().enumerate() {
        let mut start = rows.start(row);
        while start < limit && matches!(bytes[start], b',' | b' ' | b'\n' | b'\r' | b'\t') {
            start += 1;
        }
        if start >= limit {
            break;
        }
        let Some(end) = split_record(simd, text, row, start..limit, templates, fields) else { break };
        // For the general path, a value that is no list or object goes on until a comma or a line end.
        let is_whole = b"]}".contains(&bytes[end - 1]) || b",\n\r".contains(&bytes[end]);
        if !is_whole {
            break;
        }
        *value_start = start as u32;
        rows.push(end);
    }
}

/// Fills in the fields of `row` from the record at the start of `within`. Returns the record's end, or `None` if no
/// template fits it.
#[inline(always)]
fn split_record<S: Simd>(
    simd: S,
    text: &str,
    row: usize,
    within: Range<usize>,
    templates: &[JsonTemplate],
    fields: &mut BatchFields,
) -> Option<usize> {
    let spans = &mut fields.spans[row * fields.width..][..fields.width];
    for template in templates {
        let Some(end) = template.find_values(simd, text.as_bytes(), within.start, within.end, spans) else { continue };
        for (lane, &column) in fields.wanted.as_codes.iter().enumerate() {
            fields.row_codes[row][lane] = fields.codes.code_of(text, spans[column]);
        }
        return Some(end);
    }
    None
}
