//! The quick path for a list of words: each word becomes a vector with a count for each letter of an [`Alphabet`].

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32};

use super::alphabet::{Alphabet, FOREIGN, Lanes, NOTHING};
use crate::simd::OFFSETS;

/// So that no count of a word, nor their sum, overflows a byte.
const LONGEST_WORD: usize = 200;

/// Fills `counts` for the word at `word`, which has 16 bytes after its start, and returns its length in
/// letters. That is 0 for a word that only the general path can count.
#[inline(always)]
pub fn count<S: Simd, const N: usize>(
    simd: S,
    alphabet: &Alphabet,
    text: &str,
    word: Range<usize>,
    counts: &mut [Lanes; N],
) -> u8 {
    let one_hot = &alphabet.one_hot.as_chunks::<N>().0[..256];
    let mut sums = [u8x32::splat(simd, 0); N];
    let start = u8x16::from_slice(simd, &text.as_bytes()[word.start..word.start + 16]);
    let is_own = u8x16::from_slice(simd, &OFFSETS[..16]).simd_lt(word.len().min(16) as u8);
    if word.len() <= 16 && (is_own & start.simd_ge(NOTHING)).all_false() {
        // Sixteen steps for every word take less time than a branch at the end of each.
        for code in is_own.select(start, u8x16::splat(simd, NOTHING)).to_array() {
            add(simd, &mut sums, &one_hot[usize::from(code)]);
        }
    } else if word.len() <= LONGEST_WORD {
        for character in text[word].chars() {
            let code = if character.is_ascii() {
                character as u8
            } else {
                *alphabet.codes.get(character as usize).unwrap_or(&FOREIGN)
            };
            add(simd, &mut sums, &one_hot[usize::from(code)]);
        }
    }
    let mut all = u8x32::splat(simd, 0);
    for (sum, lanes) in sums.iter().zip(counts.iter_mut()) {
        sum.store_array(&mut lanes.0);
        all += *sum;
    }
    if counts[N - 1].0[31] == 0 { all.reduce_sum() } else { 0 }
}

#[inline(always)]
fn add<S: Simd, const N: usize>(simd: S, sums: &mut [u8x32<S>; N], letter: &[Lanes; N]) {
    for (sum, lanes) in sums.iter_mut().zip(letter) {
        *sum += u8x32::load_array_ref(simd, &lanes.0);
    }
}

/// How many letters of a word `tiles` lacks.
#[inline(always)]
pub fn missing<S: Simd>(simd: S, word: &[Lanes], tiles: &[Lanes]) -> u8 {
    let mut missing = u8x32::splat(simd, 0);
    for (own, tiles) in word.iter().zip(tiles) {
        missing += u8x32::load_array_ref(simd, &own.0).saturating_sub(u8x32::load_array_ref(simd, &tiles.0));
    }
    missing.reduce_sum()
}
