//! A short text as a few numbers, which can be hashed and compared with no loop.

use std::hash::{Hash, Hasher};
use std::ops::Range;

/// From the right place, this covers whatever follows a text with a byte that UTF-8 never has.
const FILLING: [[u8; 64]; 2] = [[0; 64], [0xFF; 64]];

/// Up to 16 bytes for each of `N`, which is at most 4.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ShortText<const N: usize>([u128; N]);

impl<const N: usize> ShortText<N> {
    /// `None` if the text is too long, or too near the end of `bytes`.
    #[inline(always)]
    pub fn of(bytes: &[u8], text: Range<usize>) -> Option<Self> {
        let length = Some(text.end - text.start).filter(|&length| length <= 16 * N)?;
        let padded = bytes.get(text.start..text.start + 16 * N)?.as_chunks::<16>().0;
        let filling = FILLING.as_flattened()[64 - length..][..16 * N].as_chunks::<16>().0;
        Some(Self(std::array::from_fn(|part| u128::from_le_bytes(padded[part]) | u128::from_le_bytes(filling[part]))))
    }
}

impl ShortText<1> {
    pub fn from_bytes(bytes: [u8; 16]) -> Self {
        Self([u128::from_le_bytes(bytes)])
    }
}

impl<const N: usize> Hash for ShortText<N> {
    #[inline(always)]
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.iter().for_each(|&part| state.write_u128(part));
    }
}
