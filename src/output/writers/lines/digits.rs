//! Integers as text, with no branch on their length.
//!
//! A number is first written with leading zeros, three digits at a time from a table, into one 64-bit word. Its first
//! digit is the word's lowest byte. An XOR with `00000000` turns the leading zeros into zero bytes, which one
//! instruction counts, and a shift drops them:
//!
//! ```text
//! 51937  ->  00 051 937  ->  3 leading zeros  ->  51937, of length 5
//! ```

/// [`short`] takes the numbers below this, which have up to eight digits.
pub const SHORT_LIMIT: u64 = 100_000_000;

/// `000` to `999`, each padded to four bytes.
pub static THREE_DIGITS: [[u8; 4]; 1000] = {
    let mut table = [[0; 4]; 1000];
    let mut number = 0;
    while number < 1000 {
        table[number] = [b'0' + (number / 100) as u8, b'0' + (number / 10 % 10) as u8, b'0' + (number % 10) as u8, 0];
        number += 1;
    }
    table
};

/// The digits of a number, padded at the end.
#[derive(Clone, Copy, PartialEq)]
pub struct Digits {
    pub bytes: [u8; 8],
    pub length: usize,
}

/// The digits of a number below [`SHORT_LIMIT`].
#[inline(always)]
pub fn short(number: u32) -> Digits {
    let last_three = |number: u32| u64::from(u32::from_le_bytes(THREE_DIGITS[number as usize % 1000]));
    let word = last_three(number / 1_000_000) >> 8 | last_three(number / 1000) << 16 | last_three(number) << 40;
    // The number 0 keeps its last zero.
    let leading_zeros = ((word ^ u64::from_le_bytes([b'0'; 8])).trailing_zeros() / 8).min(7);
    Digits { bytes: (word >> (8 * leading_zeros)).to_le_bytes(), length: 8 - leading_zeros as usize }
}

/// The digits of a number below 1,000, which most numbers in a row are. It needs no division.
#[inline(always)]
pub fn tiny(number: usize) -> Digits {
    // The comparisons are added up to avoid a branch.
    let leading_zeros = usize::from(number < 10) + usize::from(number < 100);
    let word = u64::from(u32::from_le_bytes(THREE_DIGITS[number]));
    Digits { bytes: (word >> (8 * leading_zeros)).to_le_bytes(), length: 3 - leading_zeros }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn integers_of_every_length_are_formatted_as_rust_formats_them() {
        let near_powers = (0..8).flat_map(|power| [0, 1, 2].map(|above| 10_u32.pow(power) + above - 1));
        for number in near_powers.chain(0..1000).chain((0..SHORT_LIMIT as u32).rev().step_by(9973)) {
            let digits = short(number);
            assert_eq!(&digits.bytes[..digits.length], number.to_string().as_bytes());
            assert!(number >= 1000 || tiny(number as usize) == digits);
        }
    }
}
