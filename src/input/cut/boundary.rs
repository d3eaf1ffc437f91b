//! Finds where the whole rows, or the whole groups of rows, end. The bytes must begin at the start of a record.

use super::json::json_boundary;
use crate::input::chunk::{Chunk, RepairScratch};
use crate::input::formats::lines::{is_blank, line_start};
use crate::input::formats::{Ending, table};
use crate::input::layout::{Framing, Layout};
use crate::input::record::Fields;
use crate::input::records::Records;

/// How far back from the end the search for the last group starts. That is enough for a short game.
const FIRST_LOOKBACK: usize = 512;
/// How much further back each new search starts.
const LOOKBACK_GROWTH: usize = 4;

/// The length of the whole rows at the start of `bytes`, which may end in the middle of one.
pub fn whole_rows_length(bytes: &[u8], framing: Framing) -> usize {
    // A CR at the very end may be half of a CRLF.
    let bytes = bytes.strip_suffix(b"\r").unwrap_or(bytes);
    match framing {
        Framing::Lines | Framing::Dictionary | Framing::JsonLines => line_start(bytes, bytes.len()),
        Framing::Blocks => after_last_blank_line(bytes),
        Framing::Table { delimiter } => table::last_row_end(bytes, delimiter),
        Framing::JsonValues(container) => json_boundary(bytes, container, Ending::MoreFollows).length,
        Framing::Subject(format) => format.whole_length(bytes),
    }
}

/// The offset after the last blank line and its line end, or 0 if there is none.
fn after_last_blank_line(bytes: &[u8]) -> usize {
    let mut after_line = line_start(bytes, bytes.len());
    while after_line > 0 {
        let line_end_length = if bytes[..after_line].ends_with(b"\r\n") { 2 } else { 1 };
        let end = after_line - line_end_length;
        let start = line_start(bytes, end);
        if is_blank(&bytes[start..end]) {
            break;
        }
        after_line = start;
    }
    after_line
}

/// Where the last group starts in `rows`, which are whole rows. It reads only the last few rows, and more and more of
/// them until it has seen the id change.
pub fn last_group_start(rows: &[u8], layout: &Layout) -> usize {
    let mut lookback = FIRST_LOOKBACK;
    loop {
        let earlier = &rows[..rows.len().saturating_sub(lookback)];
        let from = whole_rows_length(earlier, layout.framing);
        if let Some(offset) = last_change_of_id(&rows[from..], layout) {
            return from + offset;
        }
        if from == 0 {
            return 0;
        }
        lookback *= LOOKBACK_GROWTH;
    }
}

/// Where the last group starts in `rows`, unless they are all one group.
fn last_change_of_id(rows: &[u8], layout: &Layout) -> Option<usize> {
    // Without recoding, ids that differ only in their invalid bytes count as one. That may miss a place to cut, which
    // is always safe.
    let recode = false;
    let mut scratch = RepairScratch::default();
    let chunk = Chunk::from_bytes(rows, recode, &mut scratch);
    let mut fields = Fields::default();
    let mut records = Records::new(chunk, layout, &mut fields);

    // The first group may have started before these rows.
    records.read().ok()??;
    let mut last_start = None;
    while let Ok(Some(group)) = records.read() {
        last_start = Some(group.offset);
    }
    offset_before_repair(&chunk.text[..last_start?], rows)
}

/// Finds the offset in `original` at which `repaired_prefix` ends. Repairs move offsets, but they keep every ASCII
/// byte, and a record starts after one. So it is enough to count those.
fn offset_before_repair(repaired_prefix: &str, original: &[u8]) -> Option<usize> {
    let ascii_count = repaired_prefix.bytes().filter(u8::is_ascii).count();
    let mut ascii_bytes = original.iter().enumerate().filter(|(_, byte)| byte.is_ascii());
    let (last_offset, _) = ascii_bytes.nth(ascii_count.checked_sub(1)?)?;
    Some(last_offset + 1)
}
