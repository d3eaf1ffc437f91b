//! Which rows of a batch make one record, where consecutive rows with one id do.

use super::found::Found;
use super::short_text::ShortText;
use crate::input::formats::lines::LineBatch;
use crate::text::is_padding;

/// Lists the first row of each group, makes `found.is_plain` speak of groups, and returns their number.
/// The last group is not counted, since more of it may follow.
pub fn find_groups(text: &str, id: &[usize], rows: usize, found: &mut Found, first_rows: &mut [u16]) -> usize {
    let (bytes, mut opens) = (text.as_bytes(), [false; LineBatch::CAPACITY]);
    for &column in id {
        let (spans, width, mut before) = (&found.spans[..], found.width, None);
        for (row, (opens, &is_plain)) in opens[..rows].iter_mut().zip(&found.is_plain).enumerate() {
            let own = if is_plain { ShortText::<1>::of(bytes, spans[row * width + column].range()) } else { None };
            *opens |= match own {
                Some(_) => own != before,
                None => {
                    let cell = |row: usize| &bytes[spans[row * width + column].range()];
                    row == 0 || !is_plain || !found.is_plain[row - 1] || cell(row - 1) != cell(row)
                }
            };
            before = own;
        }
    }
    // Which rows open a group follows no pattern, so they are listed with no branch.
    let mut count = 0;
    for (row, &opens) in opens[..rows].iter().enumerate() {
        first_rows[count] = row as u16;
        count += usize::from(opens);
    }
    // A row with no id, or one that is not plain, may belong to the group before it.
    for (group, &row) in first_rows[..count].iter().enumerate() {
        let has_id = |&column: &usize| {
            let cell = &text[found.spans[usize::from(row) * found.width + column].range()];
            cell.starts_with(|first: char| first.is_ascii_digit()) || !is_padding(cell)
        };
        let is_sure = found.is_plain[usize::from(row)] && id.iter().all(has_id);
        found.is_plain[group] = is_sure;
        found.is_plain[group.saturating_sub(1)] &= is_sure;
    }
    count.saturating_sub(1)
}
