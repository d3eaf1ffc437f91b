//! A kernel that skips whole JSON records by their brackets, 64 bytes at a time.
//!
//! To cut a chunk, the reader needs only the end of its last whole record. A record ends at a closing bracket that
//! brings the depth back to 0. So each block of 64 bytes is compared with the brackets, which gives a bit for each
//! byte, and those inside strings are dropped. The depth after a closing bracket is then the opening brackets so far,
//! less the closing ones.
//!
//! ```text
//! text      {"a":[1]},{"b":"]"},{"c
//! in_string .11........11..11....11
//! opens     1....1....1.........1..
//! closes    .......11.........1....
//! depth            10         0        the last whole record ends at offset 19
//! ```
//!
//! The kernel stops at anything that could mislead it: a line end in a string, a backslash outside one, a comment,
//! deep nesting, or a closing bracket too many. The caller then steps over that stretch with `record_end`.
//!
//! The same masks find the end of one long value, such as an object that holds all the records.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x64};

use super::string_mask::{CURLY_BIT, StringMasks, StringScanner};
use crate::input::limits::DEPTH_LIMIT;
use crate::simd;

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
    let mut strings = StringScanner::default();
    for (block, block_start) in bytes[from..].as_chunks::<64>().0.iter().zip((from..).step_by(64)) {
        let stopped_at = |end| Skipped { end, scanned_to: block_start + 64 };
        let text = u8x64::load_array_ref(simd, block);
        let StringMasks { inside: in_string, faults, .. } = strings.next_block(text);
        let comment_signs = (text.simd_eq(b'#') | text.simd_eq(b'/') | text.simd_eq(b'`')).to_bitmask();
        if faults | (comment_signs & !in_string) != 0 {
            return stopped_at(end);
        }

        let [opens, mut closes] = brackets_outside(text, in_string);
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
            let opened = opens_before_first(closes, opens);
            let Some(depth_after) = (depth + opened).checked_sub(closed) else { return stopped_at(end) };
            let after_close = block_start + closes.trailing_zeros() as usize + 1;
            end = std::hint::select_unpredictable(depth_after == 0, after_close, end);
            closes &= closes - 1;
        }
        depth = depth + opens.count_ones() as usize - closed;
    }
    Skipped { end, scanned_to: bytes.len() }
}

/// A place inside a list or an object, and outside any string.
#[derive(Clone, Copy)]
pub struct Inside {
    pub offset: usize,
    /// How many brackets are open before it.
    pub depth: usize,
}

/// Goes as far as it can into the list or object that opens at `open`. At best, that is its closing bracket.
pub fn skip_inside(bytes: &[u8], open: usize) -> Inside {
    dispatch!(simd::level(), simd => skip_blocks_inside(simd, bytes, open))
}

#[inline(always)]
fn skip_blocks_inside<S: Simd>(simd: S, bytes: &[u8], open: usize) -> Inside {
    let mut reached = Inside { offset: open, depth: 0 };
    let mut depth = 0;
    let mut strings = StringScanner::default();
    for (block, block_start) in bytes[open..].as_chunks::<64>().0.iter().zip((open..).step_by(64)) {
        let text = u8x64::load_array_ref(simd, block);
        let StringMasks { inside: in_string, faults, .. } = strings.next_block(text);
        let [opens, closes] = brackets_outside(text, in_string);
        if faults != 0 || depth + opens.count_ones() as usize > DEPTH_LIMIT {
            break;
        }
        let mut closes_left = closes;
        let mut closed = 0;
        while closes_left != 0 {
            closed += 1;
            if depth + opens_before_first(closes_left, opens) == closed {
                return Inside { offset: block_start + closes_left.trailing_zeros() as usize, depth: 1 };
            }
            closes_left &= closes_left - 1;
        }
        depth = depth + opens.count_ones() as usize - closed;
        if in_string >> 63 == 0 {
            reached = Inside { offset: block_start + 64, depth };
        }
    }
    reached
}

/// The opening brackets of a block that are in no string, and the closing ones.
#[inline(always)]
fn brackets_outside<S: Simd>(text: u8x64<S>, in_string: u64) -> [u64; 2] {
    let curly = text | CURLY_BIT;
    [curly.simd_eq(b'{').to_bitmask() & !in_string, curly.simd_eq(b'}').to_bitmask() & !in_string]
}

/// How many of `opens` come before the first of `closes`.
#[inline(always)]
fn opens_before_first(closes: u64, opens: u64) -> usize {
    (opens & (closes ^ (closes - 1))).count_ones() as usize
}
