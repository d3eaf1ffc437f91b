//! A move list in which every number is one byte, so that `a9 b10` lines up with `a10 b9`.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x64};

use crate::simd::{load_64, low_bits};

/// Longer lists are for the general parser.
pub const LONGEST_LIST: usize = 4096;
/// A number above 254, or one with a leading zero.
pub const NO_NUMBER: u8 = 255;
const TENS: [u8; 16] = [0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 0, 0, 0, 0, 0, 0];
const HUNDREDS: [u8; 16] = [0, 100, 200, 255, 255, 255, 255, 255, 255, 255, 0, 0, 0, 0, 0, 0];

/// A number, or a byte of text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Token {
    pub value: u8,
    pub is_number: bool,
}

pub fn spell(tokens: &[Token]) -> String {
    let spelt =
        |token: &Token| if token.is_number { token.value.to_string() } else { char::from(token.value).to_string() };
    tokens.iter().map(spelt).collect()
}

pub struct Tokens {
    pub values: [u8; LONGEST_LIST + 128],
    /// All ones for a number.
    pub kinds: [u8; LONGEST_LIST + 128],
}

impl Default for Tokens {
    fn default() -> Self {
        Self { values: [0; LONGEST_LIST + 128], kinds: [0; LONGEST_LIST + 128] }
    }
}

impl Tokens {
    /// Returns the number of tokens in `list`, which has no digit next to it, 3 bytes before it and 65 after.
    #[inline(always)]
    pub fn squeeze<S: Simd>(&mut self, simd: S, bytes: &[u8], list: Range<usize>) -> usize {
        let tens = u8x64::block_splat(u8x16::load_array_ref(simd, &TENS));
        let hundreds = u8x64::block_splat(u8x16::load_array_ref(simd, &HUNDREDS));
        let (zero, mut count) = (u8x64::splat(simd, 0), 0);
        for at in list.clone().step_by(64) {
            let around = &bytes[at - 3..at + 65];
            let (fourth, third) = (load_64(simd, around, 0) - b'0', load_64(simd, around, 1) - b'0');
            let (second, text) = (load_64(simd, around, 2) - b'0', load_64(simd, around, 3));
            let (is_digit, goes_on) = ((text - b'0').simd_le(9), (load_64(simd, around, 4) - b'0').simd_le(9));
            let has_two = second.simd_le(9);
            let has_three = has_two & third.simd_le(9);
            let is_odd = (has_three & (fourth.simd_le(9) | third.simd_eq(0))) | (!has_three & second.simd_eq(0));
            let number = (text - b'0' + tens.swizzle_dyn_within_blocks(second.min(10)))
                .saturating_add(has_three.select(hundreds.swizzle_dyn_within_blocks(third & 15), zero));
            let values = is_digit.select(is_odd.select(u8x64::splat(simd, NO_NUMBER), number), text);
            let keep = !(is_digit & goes_on);
            values.compress(keep).store_slice(&mut self.values[count..count + 64]);
            is_digit.to_vector().cast_unsigned().compress(keep).store_slice(&mut self.kinds[count..count + 64]);
            count += (keep.to_bitmask() & low_bits(list.end - at)).count_ones() as usize;
        }
        count
    }
}
