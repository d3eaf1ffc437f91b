//! Leaps over whole JSON records by their brackets, 64 bytes at a time, as `json::record_end` steps over one.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x64};

use crate::input::limits::DEPTH_LIMIT;
use crate::simd::{self, between_pairs};

pub struct Leap {
    /// The end of the last whole record.
    pub end: usize,
    /// Where it met something that only `record_end` can judge, or the end of the bytes.
    pub reach: usize,
}

/// `from` is between two records. A comma outside them parts two unless they have keys, where it may be a slip.
pub fn leap(bytes: &[u8], from: usize, has_keys: bool) -> Leap {
    dispatch!(simd::level(), simd => leap_with(simd, bytes, from, has_keys))
}

#[inline(always)]
fn leap_with<S: Simd>(simd: S, bytes: &[u8], from: usize, has_keys: bool) -> Leap {
    let (mut end, mut depth, mut was_inside, mut was_backslash) = (from, 0, 0, 0);
    for (block, at) in bytes[from..].as_chunks::<64>().0.iter().zip((from..).step_by(64)) {
        let (text, stopped) = (u8x64::load_array_ref(simd, block), |end| Leap { end, reach: at + 64 });
        let (quotes, backslashes) = (text.simd_eq(b'"').to_bitmask(), text.simd_eq(b'\\').to_bitmask());
        let inside = between_pairs(quotes, was_inside);
        let line_ends = (text.simd_eq(b'\n') | text.simd_eq(b'\r')).to_bitmask();
        let comments = (text.simd_eq(b'#') | text.simd_eq(b'/') | text.simd_eq(b'`')).to_bitmask();
        if ((backslashes << 1 | was_backslash) & quotes) | (line_ends & inside) | (comments & !inside) != 0 {
            return stopped(end);
        }
        (was_inside, was_backslash) = (inside >> 63, backslashes >> 63);
        // Setting this bit turns a square bracket into a curly one.
        let curly = text | 0x20;
        let opens = curly.simd_eq(b'{').to_bitmask() & !inside;
        let mut closes = curly.simd_eq(b'}').to_bitmask() & !inside;
        if depth + opens.count_ones() as usize > DEPTH_LIMIT {
            return stopped(end);
        }
        let commas = text.simd_eq(b',').to_bitmask() & !inside;
        if depth == 0 && opens | closes == 0 && commas != 0 && !has_keys {
            end = at + commas.ilog2() as usize;
        }
        let mut closed = 0;
        while closes != 0 {
            closed += 1;
            let Some(left) = (depth + (opens & (closes ^ (closes - 1))).count_ones() as usize).checked_sub(closed)
            else {
                return stopped(end);
            };
            end = std::hint::select_unpredictable(left == 0, at + closes.trailing_zeros() as usize + 1, end);
            closes &= closes - 1;
        }
        depth = depth + opens.count_ones() as usize - closed;
    }
    Leap { end, reach: bytes.len() }
}
