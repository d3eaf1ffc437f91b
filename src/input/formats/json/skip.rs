//! A kernel that skips whole JSON records by their brackets, 64 bytes at a time.
//!
//! To cut a chunk, the reader needs only the end of its last whole record. A record ends at a closing bracket that
//! brings the depth back to 0. So each block of 64 bytes is compared with the quote and the brackets, which gives a
//! bit for each byte. The bits between pairs of quotes are the strings, and brackets inside those are dropped. The
//! depth after a closing bracket is then the opening brackets so far, less the closing ones.
//!
//! ```text
//! text      {"a":[1]},{"b":"]"},{"c
//! in_string .11........11..11....11
//! opens     1....1....1.........1..
//! closes    .......11.........1....
//! depth            10         0        the last whole record ends at offset 19
//! ```
//!
//! The kernel stops at anything that could mislead it: a quote after a backslash, a line end in a string, a comment,
//! deep nesting, or a closing bracket too many. The caller then steps over that stretch with `record_end`.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x64};

use crate::input::limits::DEPTH_LIMIT;
use crate::simd::{self, between_pairs};

/// Setting this bit turns a square bracket into a curly one, so that one compare finds both.
const CURLY_BIT: u8 = 0x20;

/// How far the kernel got.
pub struct Skipped {
    /// The end of the last whole record.
    pub end: usize,
    /// The end of the block that stopped the kernel, or else of the bytes. It is no use to call it again before this.
    pub scanned_to: usize,
}

/// Skips the whole records after `from`, which must be between two records.
///
/// Records without brackets end at a comma. That does not hold if they have keys, where a comma may be a slip.
pub fn skip_records(bytes: &[u8], from: usize, has_keys: bool) -> Skipped {
    dispatch!(simd::level(), simd => skip_blocks(simd, bytes, from, has_keys))
}

#[inline(always)]
fn skip_blocks<S: Simd>(simd: S, bytes: &[u8], from: usize, has_keys: bool) -> Skipped {
    let mut end = from;
    let mut depth = 0;
    // Each of these is 1 if it holds for the last byte of the block before.
    let mut was_in_string = 0;
    let mut was_backslash = 0;
    for (block, block_start) in bytes[from..].as_chunks::<64>().0.iter().zip((from..).step_by(64)) {
        let stopped_at = |end| Skipped { end, scanned_to: block_start + 64 };
        let text = u8x64::load_array_ref(simd, block);
        let quotes = text.simd_eq(b'"').to_bitmask();
        let backslashes = text.simd_eq(b'\\').to_bitmask();
        let line_ends = (text.simd_eq(b'\n') | text.simd_eq(b'\r')).to_bitmask();
        let comment_signs = (text.simd_eq(b'#') | text.simd_eq(b'/') | text.simd_eq(b'`')).to_bitmask();
        let in_string = between_pairs(quotes, was_in_string);

        let escaped_quotes = (backslashes << 1 | was_backslash) & quotes;
        if escaped_quotes | (line_ends & in_string) | (comment_signs & !in_string) != 0 {
            return stopped_at(end);
        }
        was_in_string = in_string >> 63;
        was_backslash = backslashes >> 63;

        let curly = text | CURLY_BIT;
        let opens = curly.simd_eq(b'{').to_bitmask() & !in_string;
        let mut closes = curly.simd_eq(b'}').to_bitmask() & !in_string;
        if depth + opens.count_ones() as usize > DEPTH_LIMIT {
            return stopped_at(end);
        }
        let commas = text.simd_eq(b',').to_bitmask() & !in_string;
        if depth == 0 && opens | closes == 0 && commas != 0 && !has_keys {
            end = block_start + commas.ilog2() as usize;
        }

        let mut closed = 0;
        while closes != 0 {
            closed += 1;
            let up_to_close = closes ^ (closes - 1);
            let opened = (opens & up_to_close).count_ones() as usize;
            let Some(depth_after) = (depth + opened).checked_sub(closed) else { return stopped_at(end) };
            let after_close = block_start + closes.trailing_zeros() as usize + 1;
            end = std::hint::select_unpredictable(depth_after == 0, after_close, end);
            closes &= closes - 1;
        }
        depth = depth + opens.count_ones() as usize - closed;
    }
    Skipped { end, scanned_to: bytes.len() }
}
