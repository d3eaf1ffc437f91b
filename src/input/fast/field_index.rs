//! The structure of a table in one pass: where its delimiters and line ends are, outside quotes.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64};

use super::codes::Codes;
use crate::simd::{OFFSETS, between_pairs};

/// One scan covers at most this many bytes, so that an offset fits in 16 bits.
pub const LONGEST_SCAN: usize = 65_000;
const ROOM: usize = (1 << 16) + 64;

pub struct FieldIndex {
    /// Where each field starts, from the start of the scan. One more marks the end of the last.
    pub field_starts: Box<[u16; ROOM]>,
    /// The number of fields. What stands after them is stale.
    pub count: usize,
    /// Each field's code, if codes were asked for.
    pub codes: Box<[u8; ROOM]>,
    /// Whether some field has quotes or spaces round it, or a CR after it.
    pub has_wrapping: bool,
}

fn zeroed<T: Copy + Default + std::fmt::Debug>() -> Box<[T; ROOM]> {
    vec![T::default(); ROOM].try_into().expect("the length is the same")
}

impl Default for FieldIndex {
    fn default() -> Self {
        Self { field_starts: zeroed(), count: 0, codes: zeroed(), has_wrapping: false }
    }
}

impl FieldIndex {
    /// Scans whole `lines`, which have 3 bytes before them and 64 after. `stops` are the delimiter and the
    /// line end. Returns where the quoting first needs the general reader, or else a place after the lines.
    #[inline(always)]
    pub fn scan<S: Simd>(
        &mut self,
        simd: S,
        bytes: &[u8],
        lines: Range<usize>,
        stops: [u8; 2],
        codes: Option<&Codes>,
    ) -> usize {
        // Each of these is the top bit of the block before, for the shifts that look one byte back.
        let (mut was_inside, mut was_stop, mut was_closing) = (0_u64, 1_u64, 0_u64);
        let (mut count, mut wrapping, mut trouble) = (0_u16, 0, usize::MAX);
        for at in lines.clone().step_by(64) {
            let around = bytes[at - 3..].first_chunk::<67>().expect("a batch ends well before its chunk");
            let text = u8x64::from_slice(simd, &around[3..]);
            let (quotes, ends) = (text.simd_eq(b'"').to_bitmask(), text.simd_eq(stops[1]).to_bitmask());
            let returns = text.simd_eq(b'\r').to_bitmask() & !ends;
            let mut is_stop = text.simd_eq(stops[0]) | text.simd_eq(stops[1]);
            let mut found = is_stop.to_bitmask();
            if quotes | was_inside | was_closing != 0 {
                let inside = between_pairs(quotes, was_inside);
                found &= !inside;
                is_stop = mask8x64::from_bitmask(simd, found);
                let (opening, closing) = (quotes & inside, quotes & !inside);
                let odd = (opening & !(found << 1 | was_stop))
                    | ((closing << 1 | was_closing) & !(found | returns))
                    | (ends & inside);
                if odd != 0 {
                    trouble = at + odd.trailing_zeros() as usize;
                }
                (was_inside, was_closing) = (inside >> 63, closing >> 63);
            }
            let (spaces, space_before) = (text.simd_eq(b' ').to_bitmask(), u64::from(around[2] == b' '));
            wrapping |= quotes | returns | (spaces & (found << 1 | was_stop)) | ((spaces << 1 | space_before) & found);
            was_stop = found >> 63;

            let (low, high) = u8x64::load_array_ref(simd, &OFFSETS).compress(is_stop).widen();
            let (after, starts) =
                ((at - lines.start + 1) as u16, &mut self.field_starts[usize::from(count) + 1..][..64]);
            (low + after).store_slice(&mut starts[..32]);
            (high + after).store_slice(&mut starts[32..]);
            if let Some((codes, before)) = codes.zip(around.first_chunk()) {
                let of_fields = codes.of_cells_ending(simd, before, stops).compress(is_stop);
                of_fields.store_slice(&mut self.codes[usize::from(count)..][..64]);
            }
            count += found.count_ones() as u16;
            if trouble != usize::MAX {
                break;
            }
        }
        (self.count, self.has_wrapping) = (count.into(), wrapping != 0);
        trouble
    }
}
