//! Rules out most words of a search by their letters alone: first from their bytes, and then from their counts.

use std::ops::{Range, RangeInclusive};

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use super::alphabet::{Alphabet, Lanes};
use crate::simd::{load, low_bits, table};

/// A set of ASCII characters: by the low half of a byte, a bit for each high half.
type AsciiSet = [u8; 16];

pub struct Sieve {
    /// The fewest and the most of each letter that a word may have.
    least: Vec<Lanes>,
    most: Vec<Lanes>,
    /// How many letters beyond `most` a word may have.
    spare: usize,
    lengths: RangeInclusive<usize>,
    /// The sum of `least`.
    required_count: usize,
    /// The characters that have a lane or are dropped, and those that have a lane.
    known: AsciiSet,
    letters: AsciiSet,
    /// The letters with a `least` above 0, and with a `most` of 0.
    required: AsciiSet,
    lacking: AsciiSet,
}

impl Sieve {
    /// `counts` gives the fewest and the most of a letter.
    pub fn new(
        alphabet: &Alphabet,
        counts: impl Fn(char) -> (usize, usize),
        spare: usize,
        lengths: RangeInclusive<usize>,
    ) -> Self {
        let lane_of = |byte: usize| {
            let one_hot = &alphabet.one_hot[byte * alphabet.vectors..][..alphabet.vectors];
            one_hot.iter().flat_map(|lanes| lanes.0).position(|one| one == 1)
        };
        let set = |has: &dyn Fn(usize) -> bool| -> AsciiSet {
            std::array::from_fn(|low| (0..8).map(|high| u8::from(has(16 * high + low)) << high).sum())
        };
        let letter_of = |byte: usize| lane_of(byte).and_then(|lane| alphabet.letters.get(lane).copied());
        Self {
            least: alphabet.lanes(|letter| counts(letter).0),
            most: alphabet.lanes(|letter| counts(letter).1),
            spare,
            lengths,
            required_count: alphabet.letters.iter().map(|&letter| counts(letter).0).sum(),
            known: set(&|byte| lane_of(byte).is_none() || letter_of(byte).is_some()),
            letters: set(&|byte| letter_of(byte).is_some()),
            required: set(&|byte| letter_of(byte).is_some_and(|letter| counts(letter).0 > 0)),
            lacking: set(&|byte| letter_of(byte).is_some_and(|letter| counts(letter).1 == 0)),
        }
    }

    /// Whether a word, which has 32 bytes after its start, plainly fails.
    #[inline(always)]
    pub fn rules_out<S: Simd>(&self, simd: S, bytes: &[u8], word: Range<usize>) -> bool {
        const HIGH_HALVES: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];
        let (text, own) = (load(simd, bytes, word.start), low_bits(word.len()));
        let halves = (text & 15, table(simd, &HIGH_HALVES).swizzle_dyn_within_blocks(text >> 4));
        let lacking = (members(simd, &self.lacking, halves) & own).count_ones() as usize;
        let mut fails = lacking > self.spare;
        if self.required_count > 0 {
            fails |= ((members(simd, &self.required, halves) & own).count_ones() as usize) < self.required_count;
        }
        let length = (members(simd, &self.letters, halves) & own).count_ones() as usize;
        fails |= (length < *self.lengths.start()) | (length > *self.lengths.end());
        // An empty word stands for a record that only the general path can read.
        fails & (members(simd, &self.known, halves) & own == own) & !word.is_empty()
    }

    /// Whether a word with these counts may pass.
    #[inline(always)]
    pub fn lets_through<S: Simd>(&self, simd: S, word: &[Lanes], length: u8) -> bool {
        let (mut excess, mut short) = (u8x32::splat(simd, 0), u8x32::splat(simd, 0));
        for ((own, least), most) in word.iter().zip(&self.least).zip(&self.most) {
            let own = u8x32::load_array_ref(simd, &own.0);
            excess += own.saturating_sub(u8x32::load_array_ref(simd, &most.0));
            short |= u8x32::load_array_ref(simd, &least.0).saturating_sub(own);
        }
        (usize::from(excess.reduce_sum()) <= self.spare)
            & short.simd_eq(0).all_true()
            & self.lengths.contains(&length.into())
    }
}

/// A bit for each byte that is in `set`, given the byte's low half and a bit for its high half.
#[inline(always)]
fn members<S: Simd>(simd: S, set: &AsciiSet, (low, high): (u8x32<S>, u8x32<S>)) -> u64 {
    (table(simd, set).swizzle_dyn_within_blocks(low) & high).simd_ne(0).to_bitmask()
}
