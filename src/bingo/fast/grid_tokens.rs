//! Squeezes the text of grids into tokens, one byte for each number and each line end, however the grids are spaced.
//!
//! Each byte is looked at together with the one before it and the one after it, 32 bytes at a time. The last digit of a
//! number becomes the number's token: its own value, plus ten times that of a digit before it. First digits and gaps
//! are dropped. Any other byte becomes a foreign token, which fits no card.
//!
//! ```text
//! text     2 2 _ _ 7 _ 1 3 \n      (_ is a space)
//! kept     . x . . x . . x x
//! tokens     22    7     13 LINE_END
//! ```

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use crate::simd::{load, table};

/// Tokens up to this one are numbers.
pub const MAX_NUMBER: u8 = 99;
pub const LINE_END: u8 = 100;
/// A byte that belongs in no grid. It is one more than `LINE_END`, so that adding a mask of -1 turns it into that.
const FOREIGN: u8 = LINE_END + 1;
/// A free or blank cell in a row of a table.
pub const NO_NUMBER: u8 = 102;

/// Ten times each digit. A byte that is no digit is looked up at 10, and counts for nothing.
const TENS: [u8; 16] = [0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 0, 0, 0, 0, 0, 0];

/// Writes the tokens of `text` to `tokens`, and returns their number.
///
/// The first and the last byte of `text` are only neighbours, and those between them must be a multiple of 32.
/// `delimiter` may stand between two numbers, besides spaces.
#[inline(always)]
pub fn tokenise<S: Simd>(simd: S, text: &[u8], delimiter: u8, line_end: u8, tokens: &mut [u8]) -> usize {
    let delimiter = u8x32::splat(simd, delimiter);
    let mut count = 0;
    for ((before, here), after) in text.chunks_exact(32).zip(text[1..].chunks_exact(32)).zip(text[2..].chunks_exact(32))
    {
        let digit_before = load(simd, before, 0) - b'0';
        let bytes = load(simd, here, 0);
        let digit_after = load(simd, after, 0) - b'0';
        let digit = bytes - b'0';
        let is_line_end = bytes.simd_eq(line_end);
        let is_digit = digit.simd_le(9);
        let digit_follows = digit_after.simd_le(9);
        let is_between_digits = digit_before.simd_le(9) & digit_follows;
        // The middle one of three digits is foreign, and so is a delimiter that is not between two numbers.
        let is_gap = bytes.simd_eq(b' ') | bytes.simd_eq(b'\r') | (bytes.simd_eq(delimiter) & is_between_digits);
        let is_first_digit = is_digit & digit_follows & !is_between_digits;
        let number = digit + table(simd, &TENS).swizzle_dyn_within_blocks(digit_before.min(10));
        let line_end_or_foreign = u8x32::splat(simd, FOREIGN) + is_line_end.to_vector().cast_unsigned();
        let is_kept = is_line_end | !(is_gap | is_first_digit);
        let is_last_digit = is_digit & !digit_follows;
        is_last_digit.select(number, line_end_or_foreign).compress(is_kept).store_slice(&mut tokens[count..count + 32]);
        count += is_kept.to_bitmask().count_ones() as usize;
    }
    count
}
