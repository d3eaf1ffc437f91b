//! Turns a list of moves into tokens, in which every number is one byte however many digits it has.
//!
//! A template needs each move to be at the same offset in every game. That is not so in the text of `a9 b10` and
//! `a10 b9`, but it is in their tokens.
//!
//! The kernel loads 64 bytes of text, and loads them again from one, two and three bytes earlier and from one byte
//! later. Each byte can then see its neighbours in its own lane. Every digit works out the number that would end with
//! it. The digits that have another digit after them are dropped, and the bytes that remain are moved together.
//!
//! ```text
//! text      a   9   ␣   b   1   0
//! value     a   9   ␣   b   1   10
//! keep      y   y   y   y   n   y
//! tokens    a   9   ␣   b   10
//! ```
//!
//! The number 32 and a space are the same byte, so a second array says which tokens are numbers.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x16, u8x64};

use crate::simd::{load_64, low_bits};

/// A list of more bytes than this is left to the general parser.
pub const MAX_LIST_BYTES: usize = 4096;
/// The bytes that must exist before a list: a number's last digit looks back at three others.
pub const LOOKBEHIND: usize = 3;
/// The token of a number that is above 254 or has a leading zero. No template accepts it.
pub const BAD_NUMBER: u8 = 255;

/// Whole vectors are stored and loaded, so they reach past the last token.
const CAPACITY: usize = MAX_LIST_BYTES + 2 * 64;
/// What a digit is worth in the tens. Entry 10 is for any byte that is not a digit.
const TENS: [u8; 16] = [0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 0, 0, 0, 0, 0, 0];
/// What a digit is worth in the hundreds, as far as a byte goes.
const HUNDREDS: [u8; 16] = [0, 100, 200, 255, 255, 255, 255, 255, 255, 255, 0, 0, 0, 0, 0, 0];

/// A number, or a byte of text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Token {
    pub value: u8,
    pub is_number: bool,
}

/// The text that has these tokens.
pub fn format_tokens(tokens: &[Token]) -> String {
    let mut text = String::new();
    for token in tokens {
        if token.is_number {
            text.push_str(itoa::Buffer::new().format(token.value));
        } else {
            text.push(char::from(token.value));
        }
    }
    text
}

/// A copy of a list with the margins that the kernels read, and where the list is in it.
pub fn with_margins(list: &str) -> (Vec<u8>, Range<usize>) {
    const MARGIN: [u8; 128] = [b'\n'; 128];
    let bytes = [&MARGIN, list.as_bytes(), &MARGIN].concat();
    (bytes, MARGIN.len()..MARGIN.len() + list.len())
}

/// The tokens of one list, laid out for vectors.
pub struct TokenBuffer {
    pub values: [u8; CAPACITY],
    /// All ones for a number, and 0 for a byte of text.
    pub kinds: [u8; CAPACITY],
}

impl Default for TokenBuffer {
    fn default() -> Self {
        Self { values: [0; CAPACITY], kinds: [0; CAPACITY] }
    }
}

impl TokenBuffer {
    /// Fills the buffer with the tokens of `bytes[list]`, and returns how many there are. The list must have no digit
    /// next to it, [`LOOKBEHIND`] bytes before it and 65 after it.
    #[inline(always)]
    pub fn tokenise<S: Simd>(&mut self, simd: S, bytes: &[u8], list: Range<usize>) -> usize {
        let mut count = 0;
        for at in list.clone().step_by(64) {
            let window = &bytes[at - LOOKBEHIND..at + 65];
            let text = load_64(simd, window, LOOKBEHIND);
            let is_digit = are_digits(text - b'0');
            let next_is_digit = are_digits(load_64(simd, window, LOOKBEHIND + 1) - b'0');
            let values = is_digit.select(numbers_ending_at(simd, window), text);
            let keep = !(is_digit & next_is_digit);
            values.compress(keep).store_slice(&mut self.values[count..count + 64]);
            is_digit.to_vector().cast_unsigned().compress(keep).store_slice(&mut self.kinds[count..count + 64]);
            count += (keep.to_bitmask() & low_bits(list.end - at)).count_ones() as usize;
        }
        count
    }
}

/// Which bytes were digits before `b'0'` was taken from them. Any lower byte has wrapped round to a high value.
#[inline(always)]
fn are_digits<S: Simd>(values: u8x64<S>) -> mask8x64<S> {
    values.simd_le(9)
}

/// For each of the 64 bytes after the window's first [`LOOKBEHIND`]: the number whose last digit it is. The result
/// means nothing for a byte that is not a digit.
#[inline(always)]
fn numbers_ending_at<S: Simd>(simd: S, window: &[u8]) -> u8x64<S> {
    let thousands = load_64(simd, window, 0) - b'0';
    let hundreds = load_64(simd, window, 1) - b'0';
    let tens = load_64(simd, window, 2) - b'0';
    let units = load_64(simd, window, 3) - b'0';
    let has_hundreds = are_digits(tens) & are_digits(hundreds);

    let tens_table = u8x64::block_splat(u8x16::load_array_ref(simd, &TENS));
    let hundreds_table = u8x64::block_splat(u8x16::load_array_ref(simd, &HUNDREDS));
    let below_hundred = units + tens_table.swizzle_dyn_within_blocks(tens.min(10));
    let from_hundreds = hundreds_table.swizzle_dyn_within_blocks(hundreds & 0xF);
    // A sum that is too large for a byte stops at `BAD_NUMBER`.
    let number = below_hundred.saturating_add(has_hundreds.select(from_hundreds, u8x64::splat(simd, 0)));

    let is_bad_long_number = has_hundreds & (are_digits(thousands) | hundreds.simd_eq(0));
    let is_bad_short_number = !has_hundreds & tens.simd_eq(0);
    (is_bad_long_number | is_bad_short_number).select(u8x64::splat(simd, BAD_NUMBER), number)
}
