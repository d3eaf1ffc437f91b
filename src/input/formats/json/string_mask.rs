//! Finds the strings of a JSON text, 64 bytes at a time. The JSON kernels start with this step.
//!
//! Comparing a block with the quote and with the backslash gives a bit for each byte. A backslash escapes the byte
//! after it, so that quote is dropped. The bits between pairs of the other quotes are the strings.
//!
//! ```text
//! text          ["a\"b",1]
//! backslashes   ...1......
//! quotes        .1....1...     the escaped one is gone
//! inside        .11111....
//! ```

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use crate::simd::between_pairs;

/// Setting this bit turns a square bracket into a curly one, so that one compare finds both.
pub const CURLY_BIT: u8 = 0x20;

/// The strings of one block.
pub struct StringMasks {
    /// The quotes that open or close a string.
    pub quotes: u64,
    /// The bytes from each opening quote up to, but not including, its closing one.
    pub inside: u64,
    /// The line ends in a string and the backslashes outside one. From the first of those on, the masks mean nothing.
    pub faults: u64,
}

/// Goes through consecutive blocks. It must start outside a string.
#[derive(Default)]
pub struct StringScanner {
    /// 1 if the block before ended inside a string.
    was_inside: u64,
    /// 1 if the block before ended with a backslash that escapes the next byte.
    first_is_escaped: u64,
}

impl StringScanner {
    #[inline(always)]
    pub fn next_block<S: Simd>(&mut self, text: u8x64<S>) -> StringMasks {
        let backslashes = text.simd_eq(b'\\').to_bitmask();
        let line_ends = (text.simd_eq(b'\n') | text.simd_eq(b'\r')).to_bitmask();
        let quotes = text.simd_eq(b'"').to_bitmask() & !self.escaped_bytes(backslashes);
        let inside = between_pairs(quotes, self.was_inside);
        self.was_inside = inside >> 63;
        StringMasks { quotes, inside, faults: (line_ends & inside) | (backslashes & !inside) }
    }

    /// The bytes that come after an escaping backslash.
    #[inline(always)]
    fn escaped_bytes(&mut self, backslashes: u64) -> u64 {
        let mut escaping = backslashes;
        // Where backslashes stand side by side, the leftmost escapes the next, which then escapes nothing.
        while let doubled @ 1.. = escaping & (escaping << 1 | self.first_is_escaped) {
            escaping ^= doubled & doubled.wrapping_neg();
        }
        let escaped = escaping << 1 | self.first_is_escaped;
        self.first_is_escaped = escaping >> 63;
        escaped
    }
}
