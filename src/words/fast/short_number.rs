//! Reads the number that a field ends with, such as the count of a word, without a branch on its length.
//!
//! The last eight bytes are loaded as one word. The bytes before the digits are cleared, which makes them leading
//! zeros. Three multiplications then join neighbours into numbers of two digits, of four, and of eight:
//!
//! ```text
//! text       t  h  e     4  2  7  1
//! digits     0  0  0  0  4  2  7  1
//! pairs        0     0    42    71
//! fours           0         4271
//! ```

const ONES: u64 = u64::from_le_bytes([1; 8]);

/// The digits before some offset.
pub struct ShortNumber {
    pub value: u32,
    /// From 1 to 7.
    pub digits: usize,
}

/// The number whose last digit is just before `end`. `None` if there is no digit, or more than seven.
#[inline(always)]
pub fn number_before(bytes: &[u8], end: usize) -> Option<ShortNumber> {
    let values = u64::from_le_bytes(*bytes[..end].last_chunk()?) ^ (ONES * u64::from(b'0'));
    // Adding this sets the top bit of a value above 9. The top bits are cleared first, so nothing is carried.
    let above_nine = (values & (ONES * 0x7F)) + ONES * (0x80 - 10);
    let digits = ((above_nine | values) & (ONES * 0x80)).leading_zeros() as usize / 8;
    if !(1..8).contains(&digits) {
        return None;
    }
    let singles = values & !(u64::MAX >> (8 * digits));
    let pairs = (singles * 10 + (singles >> 8)) & 0x00FF_00FF_00FF_00FF;
    let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_FFFF_0000_FFFF;
    Some(ShortNumber { value: (fours.wrapping_mul(10_000) + (fours >> 32)) as u32, digits })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_reads_what_the_standard_parser_reads() {
        for number in ["0", "7", "42", "099", "4271", "99999", "123456", "9999999"] {
            for before in ["a word ", "a word\t", "a word:", "a word/", "слово", "1234567."] {
                let text = format!("{before}{number}");
                let found = number_before(text.as_bytes(), text.len()).unwrap();
                assert_eq!((found.value, found.digits), (number.parse().unwrap(), number.len()), "{text}");
            }
        }
        for text in ["no digits", "a 12345678", "short 1"] {
            assert!(number_before(text.as_bytes(), text.len()).is_none(), "{text}");
        }
    }
}
