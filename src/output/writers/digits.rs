//! Integers as text, with no branch on their length.

use super::writer::Bytes;

/// `short` spells the numbers below this.
pub const SHORT: u64 = 100_000_000;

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

/// The digits of a number below `SHORT`, and how many there are.
#[inline(always)]
pub fn short(number: u32) -> ([u8; 8], usize) {
    let three = |number: u32| u64::from(u32::from_le_bytes(THREE_DIGITS[number as usize % 1000]));
    let digits = three(number / 1_000_000) >> 8 | three(number / 1000) << 16 | three(number) << 40;
    let leading_zeros = ((digits ^ u64::from_le_bytes([b'0'; 8])).trailing_zeros() / 8).min(7);
    ((digits >> (8 * leading_zeros)).to_le_bytes(), 8 - leading_zeros as usize)
}

/// The same for a number below 1,000, which most counts are.
#[inline(always)]
pub fn tiny(number: usize) -> ([u8; 8], usize) {
    let leading_zeros = usize::from(number < 10) + usize::from(number < 100);
    let digits = u64::from(u32::from_le_bytes(THREE_DIGITS[number]));
    ((digits >> (8 * leading_zeros)).to_le_bytes(), 3 - leading_zeros)
}

pub fn write(number: u128, out: &mut Bytes) {
    out.extend(itoa::Buffer::new().format(number).as_bytes());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn integers_of_every_length_are_spelt_as_rust_spells_them() {
        let near_powers = (0..8).flat_map(|power| [0, 1, 2].map(|above| 10_u32.pow(power) + above - 1));
        for number in near_powers.chain(0..1000).chain((0..SHORT as u32).rev().step_by(9973)) {
            let (digits, length) = short(number);
            assert_eq!(&digits[..length], number.to_string().as_bytes());
            assert!(number >= 1000 || tiny(number as usize) == (digits, length));
        }
    }
}
