//! Rules out most words of a search by their letters alone: first from their bytes, and then from their counts.

use std::ops::{Range, RangeInclusive};

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use super::alphabet::{Alphabet, Lanes};
use crate::simd::{load, table};

/// A set of ASCII characters: by the low half of a byte, a bit for each high half.
type AsciiSet = [u8; 16];

/// A word up to this long has its bits in one load from `Marks`.
const LONGEST_MARKED: usize = 56;

/// A bit for each byte of some text that is in one of a sieve's sets.
#[derive(Default)]
pub struct Marks {
    start: usize,
    letters: Vec<[u8; 4]>,
    required: Vec<[u8; 4]>,
    lacking: Vec<[u8; 4]>,
}

pub struct Sieve {
    /// The fewest and the most of each letter that a word may have.
    least: Vec<Lanes>,
    most: Vec<Lanes>,
    /// How many letters beyond `most` a word may have.
    spare: usize,
    lengths: RangeInclusive<usize>,
    /// The sum of `least`.
    required_count: usize,
    /// Whether a word that it lets through needs no other test, unless it takes a blank for what is no letter.
    pub is_exact: bool,
    /// The characters that have a lane.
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
            is_exact: false,
            letters: set(&|byte| letter_of(byte).is_some()),
            required: set(&|byte| letter_of(byte).is_some_and(|letter| counts(letter).0 > 0)),
            lacking: set(&|byte| letter_of(byte).is_some_and(|letter| counts(letter).1 == 0)),
        }
    }

    /// Marks a stretch of text. The last few bytes of all may be left as no letters, so their words are not ruled out.
    #[inline(always)]
    pub fn mark<S: Simd>(&self, simd: S, bytes: &[u8], stretch: Range<usize>, marks: &mut Marks) {
        const HIGH_HALVES: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];
        let (Marks { start, letters, required, lacking }, vectors) = (marks, stretch.len().div_ceil(32));
        *start = stretch.start;
        letters.clear();
        // Two more, since the last word's bits are read eight bytes at a time.
        [&mut *letters, required, lacking].into_iter().for_each(|bits| bits.resize(vectors + 2, [0; 4]));
        let texts = bytes[stretch.start..].chunks_exact(32).take(vectors);
        for (((text, letters), required), lacking) in texts.zip(letters).zip(required).zip(lacking) {
            let text = load(simd, text, 0);
            let halves = (text & 15, table(simd, &HIGH_HALVES).swizzle_dyn_within_blocks(text >> 4));
            *letters = members(simd, &self.letters, halves);
            *required = members(simd, &self.required, halves);
            *lacking = members(simd, &self.lacking, halves);
        }
    }

    /// Moves the words of the marked text that do not plainly fail to the front, with their places in `rows`, and
    /// returns how many they are. An empty word is a record for the general path, and is kept.
    #[inline(always)]
    pub fn sift(&self, marks: &Marks, words: &mut [Range<usize>], rows: &mut [usize]) -> usize {
        let (letters, rows) = (marks.letters.as_flattened(), &mut rows[..words.len()]);
        let (required, lacking) =
            (&marks.required.as_flattened()[..letters.len()], &marks.lacking.as_flattened()[..letters.len()]);
        let (start, spare, required_count) = (marks.start, self.spare, self.required_count);
        let (shortest, longest, mut kept) = (*self.lengths.start(), *self.lengths.end(), 0);
        for row in 0..words.len() {
            let word = words[row].clone();
            let (at, length) = (word.start.wrapping_sub(start), word.end.wrapping_sub(word.start));
            let mut fails = false;
            if (1..=LONGEST_MARKED).contains(&length) && at / 8 + 8 <= letters.len() {
                let own = (1_u64 << length) - 1;
                let bits =
                    |marks: &[u8]| marks[at / 8..at / 8 + 8].try_into().map_or(0, u64::from_le_bytes) >> (at % 8) & own;
                fails = (bits(lacking).count_ones() as usize > spare)
                    | ((bits(required).count_ones() as usize) < required_count)
                    | (length < shortest)
                    | (length > longest);
                fails &= bits(letters) == own;
            }
            // It is always written, since a branch here would be mispredicted.
            (words[kept.min(row)], rows[kept.min(row)]) = (word, row);
            kept += usize::from(!fails);
        }
        kept
    }

    /// If a word with these counts may pass, how many of its letters are beyond the most.
    #[inline(always)]
    pub fn lets_through<S: Simd>(&self, simd: S, word: &[Lanes], length: u8) -> Option<u8> {
        let (mut excess, mut short) = (u8x32::splat(simd, 0), u8x32::splat(simd, 0));
        for ((own, least), most) in word.iter().zip(&self.least).zip(&self.most) {
            let own = u8x32::load_array_ref(simd, &own.0);
            excess += own.saturating_sub(u8x32::load_array_ref(simd, &most.0));
            short |= u8x32::load_array_ref(simd, &least.0).saturating_sub(own);
        }
        let excess = excess.reduce_sum();
        let passes =
            (usize::from(excess) <= self.spare) & short.simd_eq(0).all_true() & self.lengths.contains(&length.into());
        passes.then_some(excess)
    }
}

/// A bit for each byte that is in `set`, given the byte's low half and a bit for its high half.
#[inline(always)]
fn members<S: Simd>(simd: S, set: &AsciiSet, (low, high): (u8x32<S>, u8x32<S>)) -> [u8; 4] {
    ((table(simd, set).swizzle_dyn_within_blocks(low) & high).simd_ne(0).to_bitmask() as u32).to_le_bytes()
}
