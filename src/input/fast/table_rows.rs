//! Splits the rows of a table that the field index cannot, with the general reader's own function.
//!
//! Those are rows with a quote that is not at the edge of its field, as in `a, "b"` or in JSON between tabs, and rows
//! with empty cells past the last column. They are still plain, so the subject's kernels go on to read them.

use std::ops::Range;

use super::batch_fields::BatchFields;
use crate::input::formats::table;
use crate::input::limits::COLUMN_LIMIT;
use crate::input::record::{FieldForm, Fields};

/// Fills in `row` from the text at `line`, and returns whether it is plain. `scratch` is for the general reader.
pub fn split_generally(
    text: &str,
    delimiter: u8,
    row: usize,
    line: Range<usize>,
    scratch: &mut Fields,
    fields: &mut BatchFields,
) -> bool {
    let bytes = text.as_bytes();
    if !fields.record_filter.is_table_record(&bytes[line.clone()], delimiter) {
        return false;
    }
    scratch.clear();
    let split = table::split_row(text, line.start, delimiter, scratch);
    let cells = &scratch.spans[..];
    let is_sound = split.end == line.end
        && !split.has_unclosed_quote
        && !split.spans_lines
        && (fields.wanted.min_width()..=COLUMN_LIMIT).contains(&cells.len())
        && cells.iter().skip(fields.width).all(|cell| cell.trimmed(bytes).range().is_empty());
    if !is_sound {
        return false;
    }

    let spans = &mut fields.spans[row * fields.width..][..fields.width];
    for &column in &fields.wanted.as_codes {
        if cells[column].form == FieldForm::Unescaped {
            return false;
        }
        spans[column] = cells[column];
    }
    fields.fill_codes(text, row);

    let spans = &mut fields.spans[row * fields.width..][..fields.width];
    for &column in &fields.wanted.as_text {
        let cell = cells[column];
        if cell.form == FieldForm::Unescaped {
            let copy = |unescaped: &mut String| unescaped.push_str(&scratch.unescaped[cell.range()]);
            let Some(unescaped) = fields.unescaped.add(column, copy) else { return false };
            spans[column] = unescaped;
        } else {
            spans[column] = cell.trimmed(bytes);
            if !fields.wanted.ignores_padding && spans[column].range() != cell.range() {
                return false;
            }
        }
    }
    true
}
