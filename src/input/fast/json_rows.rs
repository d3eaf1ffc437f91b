//! Finds the fields of a batch of JSON records.
//!
//! Most records fit a template. Any other, such as one with a rare key or with its keys in another order, is split by
//! the general reader's own function. It is still plain then, so the subject's kernels go on to read it.

use std::ops::Range;

use fearless_simd::Simd;

use super::batch_fields::BatchFields;
use super::json_template::Fit;
use super::template::JsonTemplates;
use crate::input::formats::json;
use crate::input::formats::lines::{LOOKAHEAD, LineBatch, is_blank};
use crate::input::layout::{Framing, JsonSplit, Layout};
use crate::input::record::{FieldForm, Span};

/// Splits the JSON records of a batch into fields.
pub struct JsonSplitter {
    learnt: JsonTemplates,
    layout: Layout,
    /// Where the value of each row starts, if rows are not lines. The row takes in the commas and spaces before that.
    value_starts: [u32; LineBatch::CAPACITY],
    /// Scratch for the general reader.
    key: String,
}

impl JsonSplitter {
    pub fn new(learnt: JsonTemplates, layout: &Layout) -> Self {
        Self { learnt, layout: layout.clone(), value_starts: [0; LineBatch::CAPACITY], key: String::new() }
    }

    pub fn value_start(&self, row: usize) -> usize {
        self.value_starts[row] as usize
    }

    /// Finds the fields of each of `lines`.
    #[inline(always)]
    pub fn split_lines<S: Simd>(&mut self, simd: S, text: &str, lines: &LineBatch, fields: &mut BatchFields) {
        let bytes = text.as_bytes();
        for (row, line) in lines.lines(bytes, 0).enumerate() {
            fields.is_plain[row] = match self.try_templates(simd, bytes, row, line.clone(), fields) {
                Some(fit) if fit.end == line.end => self.finish_row(text, row, fit.is_simple, fields),
                _ => {
                    let is_record = !fields.record_filter.may_be_no_record(&bytes[line.clone()]);
                    is_record && !is_blank(&bytes[line.clone()]) && self.split_generally(text, row, line, fields)
                }
            };
        }
    }

    /// Adds values to the empty batch `rows`. It stops at anything between them but commas and white space.
    #[inline(always)]
    pub fn split_values<S: Simd>(&mut self, simd: S, text: &str, rows: &mut LineBatch, fields: &mut BatchFields) {
        let bytes = text.as_bytes();
        let limit = text.len().saturating_sub(LOOKAHEAD);
        for row in 0..LineBatch::TARGET_LINES {
            let mut start = rows.start(row);
            while start < limit && matches!(bytes[start], b',' | b' ' | b'\n' | b'\r' | b'\t') {
                start += 1;
            }
            if start >= limit {
                break;
            }
            // For the general path, a value that is no list or object goes on until a comma or a line end.
            let is_whole = |end: usize| b"]}".contains(&bytes[end - 1]) || b",\n\r".contains(&bytes[end]);
            if let Some(fit) = self.try_templates(simd, bytes, row, start..limit, fields)
                && is_whole(fit.end)
            {
                fields.is_plain[row] = self.finish_row(text, row, fit.is_simple, fields);
                rows.push(fit.end);
            } else if let Some(end) = self.value_end(&bytes[..limit], start) {
                let ends_in_space = bytes[end - 1].is_ascii_whitespace();
                fields.is_plain[row] = !ends_in_space && self.split_generally(text, row, start..end, fields);
                rows.push(end);
            } else {
                break;
            }
            self.value_starts[row] = start as u32;
        }
    }

    /// Fills in the spans of `row` by the first template that fits the record at the start of `within`.
    #[inline(always)]
    fn try_templates<S: Simd>(
        &self,
        simd: S,
        bytes: &[u8],
        row: usize,
        within: Range<usize>,
        fields: &mut BatchFields,
    ) -> Option<Fit> {
        let spans = &mut fields.spans[row * fields.width..][..fields.width];
        for template in &self.learnt.templates {
            if let Some(fit) = template.find_values(simd, bytes, within.start, within.end, spans) {
                return Some(fit);
            }
        }
        None
    }

    /// The end of the record at `start`, as the general reader finds it. It is `None` if none starts there.
    fn value_end(&self, bytes: &[u8], start: usize) -> Option<usize> {
        let Framing::JsonValues(container) = self.layout.framing else { return None };
        if !b"[{\"".contains(&bytes[start]) && !json::is_bare(bytes[start]) {
            return None;
        }
        json::record_end(bytes, start, container.has_keys()).ok()?
    }

    /// Fills in `row` from a record that fits no template, and returns whether it is plain.
    #[inline(never)]
    fn split_generally(&mut self, text: &str, row: usize, record: Range<usize>, fields: &mut BatchFields) -> bool {
        let spans = &mut fields.spans[row * fields.width..][..fields.width];
        spans.fill(Span::MISSING);
        let span_of = |value| json::written_span(text, value);
        json::record::find_values(text, record, &self.layout, &mut self.key, spans, span_of).is_ok()
            && self.finish_row(text, row, false, fields)
    }

    /// Completes a row whose spans are as they are written, and returns whether it is plain.
    #[inline(always)]
    fn finish_row(&self, text: &str, row: usize, is_simple: bool, fields: &mut BatchFields) -> bool {
        if !is_simple && !self.settle_wanted_values(text, row, fields) {
            return false;
        }
        fields.fill_codes(text, row);
        true
    }

    /// Undoes the escapes of a row's wanted values. Returns false if one may have none, or if it is a list where the
    /// subject expects text, or the other way round. A subject checks those two in different ways.
    fn settle_wanted_values(&self, text: &str, row: usize, fields: &mut BatchFields) -> bool {
        let spans = &mut fields.spans[row * fields.width..][..fields.width];
        for column in fields.wanted.all() {
            let span = spans[column];
            let first_byte = if span.form == FieldForm::Bare { text[span.range()].bytes().next() } else { None };
            let expects_list = self.learnt.has_lists && self.learnt.list_column == Some(column);
            let is_expected =
                (first_byte == Some(b'[')) == expects_list || fields.wanted.may_be_lists.contains(&column);
            if first_byte == Some(b'{') || !is_expected {
                return false;
            }
            if span.form == FieldForm::Unescaped {
                let undo_escapes = |unescaped: &mut String| json::unescape(&text[span.range()], unescaped);
                let Some(unescaped) = fields.unescaped.add(column, undo_escapes) else { return false };
                spans[column] = unescaped;
            }
        }
        true
    }

    /// Whether the general reader would find this very list, and no flaw. A template only guesses where the list ends.
    pub fn is_sound_list(&self, bytes: &[u8], list: Range<usize>) -> bool {
        if !self.learnt.has_lists || json::is_sound_value(bytes, list.clone()) {
            return true;
        }
        // A list that is the whole record need not be JSON inside.
        self.layout.split == JsonSplit::Whole && json::value_end(&bytes[..list.end], list.start) == Ok(Some(list.end))
    }
}
