//! The quick path for a list of words: each word becomes a vector with a count for each letter of an [`Alphabet`].

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32};

use super::alphabet::{Alphabet, FOREIGN, Lanes, NOTHING};
use crate::simd::{OFFSETS, load, low_bits, table};

/// So that no count of a word, nor their sum, overflows a byte.
const LONGEST_WORD: usize = 200;

/// The codes of a short ASCII word, and then `NOTHING`. Sixteen steps for every word take less time than a
/// branch at the end of each.
#[inline(always)]
pub fn padded<S: Simd>(simd: S, bytes: &[u8], word: Range<usize>) -> Option<[u8; 16]> {
    let start = u8x16::from_slice(simd, &bytes[word.start..word.start + 16]);
    let is_own = u8x16::from_slice(simd, &OFFSETS[..16]).simd_lt(word.len() as u8);
    let codes = is_own.select(start, u8x16::splat(simd, NOTHING));
    if word.len() <= 16 && (is_own & start.simd_ge(NOTHING)).all_false() { Some(codes.to_array()) } else { None }
}

/// The codes of any word. One that is too long is foreign.
#[inline(always)]
pub fn codes_of<'a>(alphabet: &'a Alphabet, word: &'a str) -> impl Iterator<Item = u8> + 'a {
    let word = if word.len() <= LONGEST_WORD { word } else { "\0" };
    let other = |character: char| alphabet.codes.get(character as usize).copied().unwrap_or(FOREIGN);
    word.chars().map(move |character| if character.is_ascii() { character as u8 } else { other(character) })
}

/// Fills `counts`, and returns the word's length in letters. That is 0 for one that only the general path can count.
#[inline(always)]
pub fn count<S: Simd, const N: usize>(
    simd: S,
    one_hot: &[[Lanes; N]; 256],
    codes: impl Iterator<Item = u8>,
    counts: &mut [Lanes; N],
) -> u8 {
    let mut sums = [u8x32::splat(simd, 0); N];
    for code in codes {
        for (sum, lanes) in sums.iter_mut().zip(&one_hot[usize::from(code)]) {
            *sum += u8x32::load_array_ref(simd, &lanes.0);
        }
    }
    let mut all = u8x32::splat(simd, 0);
    for (sum, lanes) in sums.iter().zip(counts.iter_mut()) {
        sum.store_array(&mut lanes.0);
        all += *sum;
    }
    if counts[N - 1].0[31] == 0 { all.reduce_sum() } else { 0 }
}

/// A rack as lanes, and the ASCII letters that it has no tile for.
pub struct Tiles {
    lanes: Vec<Lanes>,
    // Sets of ASCII characters: by the low half of a byte, a bit for each high half.
    known: [u8; 16],
    lacking: [u8; 16],
}

impl Tiles {
    pub fn new(alphabet: &Alphabet, count: impl Fn(char) -> usize) -> Self {
        let lanes = alphabet.lanes(count);
        let lane_of = |byte: usize| {
            let one_hot = &alphabet.one_hot[byte * alphabet.vectors..][..alphabet.vectors];
            one_hot.iter().flat_map(|lanes| lanes.0).position(|one| one == 1)
        };
        let is_letter = |lane: usize| lane < alphabet.letters.len();
        let set = |has: &dyn Fn(Option<usize>) -> bool| {
            std::array::from_fn(|low| (0..8).map(|high| u8::from(has(lane_of(16 * high + low))) << high).sum())
        };
        let lacking = set(&|lane| lane.is_some_and(|lane| is_letter(lane) && lanes[lane / 32].0[lane % 32] == 0));
        Self { known: set(&|lane| lane.is_none_or(is_letter)), lacking, lanes }
    }

    /// Whether a word, which has 32 bytes after its start, plainly needs more than `blanks`. Most do.
    #[inline(always)]
    pub fn rule_out<S: Simd>(&self, simd: S, bytes: &[u8], word: Range<usize>, blanks: usize) -> bool {
        const HIGH_HALVES: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];
        let (text, own) = (load(simd, bytes, word.start), low_bits(word.len()));
        let (low, high) = (text & 15, table(simd, &HIGH_HALVES).swizzle_dyn_within_blocks(text >> 4));
        let known = (table(simd, &self.known).swizzle_dyn_within_blocks(low) & high).simd_ne(0).to_bitmask();
        let lacking = (table(simd, &self.lacking).swizzle_dyn_within_blocks(low) & high).simd_ne(0).to_bitmask();
        (known & own == own) & ((lacking & own).count_ones() as usize > blanks)
    }

    /// How many letters of a word there is no tile for.
    #[inline(always)]
    pub fn missing<S: Simd>(&self, simd: S, word: &[Lanes]) -> u8 {
        let mut missing = u8x32::splat(simd, 0);
        for (own, tiles) in word.iter().zip(&self.lanes) {
            missing += u8x32::load_array_ref(simd, &own.0).saturating_sub(u8x32::load_array_ref(simd, &tiles.0));
        }
        missing.reduce_sum()
    }
}
