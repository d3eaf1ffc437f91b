//! The quick path for a list of words: each word becomes a vector with a count for each letter of an [`Alphabet`].

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32};

use super::alphabet::{Alphabet, FOREIGN, Lanes, NOTHING};
use crate::simd::OFFSETS;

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
