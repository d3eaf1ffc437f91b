//! Finds the rows of a batch that make up one record, where consecutive rows with one id do.
//!
//! A row *opens* a group if its id differs from that of the row before. Ids are mostly short, so each is loaded as one
//! [`ShortText`] and compared with no loop. A row with no id opens none. A row that is not plain always does, and so
//! does the next that has an id.
//!
//! ```text
//! id          a  a  b     b  c
//! opens       1  .  1  .  .  1
//! first_rows  0     2        5
//! ```
//!
//! That makes two records. The group `c` is left for the next batch, since more of it may follow.

use super::batch_fields::BatchFields;
use super::short_text::ShortText;
use crate::input::formats::lines::LineBatch;
use crate::text::is_padding;

/// What R writes for a missing value, with the bytes after it that a short text is loaded with.
const R_MISSING_PADDED: &[u8; 16] = b"NA              ";

/// Lists the first row of each group in `first_rows`, and returns the number of whole groups. Afterwards
/// `fields.is_plain` speaks of groups instead of rows.
pub fn find_row_groups(
    text: &str,
    id_columns: &[usize],
    row_count: usize,
    fields: &mut BatchFields,
    first_rows: &mut [u16],
) -> usize {
    let mut opens_group = [false; LineBatch::CAPACITY];
    let opens_group = &mut opens_group[..row_count];
    for &column in id_columns {
        mark_changes(text.as_bytes(), column, fields, opens_group);
    }
    // Which rows open a group follows no pattern, so they are listed with no branch: each row is written, and only
    // one that opens a group is not overwritten.
    let mut group_count = 0;
    for (row, &opens) in opens_group.iter().enumerate() {
        first_rows[group_count] = row as u16;
        group_count += usize::from(opens);
    }
    mark_plain_groups(text, id_columns, &first_rows[..group_count], fields);
    group_count.saturating_sub(1)
}

/// Marks each row that has an id in `column`, unless that is surely the same as the last one before it.
#[inline(always)]
fn mark_changes(bytes: &[u8], column: usize, fields: &BatchFields, opens_group: &mut [bool]) {
    let spans = &fields.spans[..];
    let missing_in_r = ShortText::<1>::of(R_MISSING_PADDED, 0..2);
    // The last id as a short text, and its place if it is too long for one.
    let mut previous_id = None;
    let mut previous_long_id = None;
    for (row, (opens, &is_plain)) in opens_group.iter_mut().zip(&fields.is_plain).enumerate() {
        let cell = spans[row * fields.width + column].range();
        let id = if is_plain { ShortText::<1>::of(bytes, cell.clone()) } else { None };
        if id.is_none() {
            let long_id = if is_plain { Some(&bytes[cell]) } else { None };
            *opens |= long_id.is_none() || long_id != previous_long_id;
            (previous_id, previous_long_id) = (None, long_id);
        } else if row == 0 || !(cell.is_empty() || id == missing_in_r) {
            *opens |= id != previous_id;
            (previous_id, previous_long_id) = (id, None);
        }
    }
}

/// Marks the groups that are plain. A first row with an id such as `-`, or one that is not plain, may really belong to
/// the group before it, so neither of the two is plain.
#[inline(always)]
fn mark_plain_groups(text: &str, id_columns: &[usize], first_rows: &[u16], fields: &mut BatchFields) {
    // A group's number is never above that of its first row, so no row is overwritten before it has been read.
    for (group, &row) in first_rows.iter().enumerate() {
        let row = usize::from(row);
        let has_id = |&column: &usize| {
            let cell = &text[fields.spans[row * fields.width + column].range()];
            cell.starts_with(|first: char| first.is_ascii_digit()) || !is_padding(cell)
        };
        let starts_surely = fields.is_plain[row] && id_columns.iter().all(has_id);
        fields.is_plain[group] = starts_surely;
        fields.is_plain[group.saturating_sub(1)] &= starts_surely;
    }
}
