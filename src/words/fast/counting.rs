//! The kernel that counts the letters of each word of a batch.
//!
//! A word's counts are the sum of the one-hot vectors of its codes (see [`alphabet`](super::alphabet)), and its length
//! is the sum of those counts.
//!
//! A loop that stops at the end of each word would mispredict that branch for nearly every word. So a short ASCII word
//! is padded to sixteen codes with `NOTHING`, whose vector is all zeros, and always takes sixteen steps. The few other
//! words are counted afterwards, a character at a time.
//!
//! ```text
//!              a  b  c  ...  foreign
//!   a          1  0  0          0
//!   b          0  1  0          0
//!   b          0  1  0          0
//!   a          1  0  0          0
//!   NOTHING    0  0  0          0      twelve times
//!   -----------------------------
//!   abba       2  2  0          0      length 4
//! ```

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x16, u8x32};

use super::alphabet::{Alphabet, CODES, FOREIGN, Lanes, NOTHING, foreign_count};
use crate::input::Batch;
use crate::simd::{self, OFFSETS};

/// The codes of a padded word.
const PADDED_LENGTH: usize = 16;
/// The longest word that is counted here, so that neither a count nor the sum of the counts overflows a byte.
pub const MAX_WORD_BYTES: usize = 200;
/// The length that marks a word which only the general path can count.
const NOT_COUNTED: u8 = 0;

/// Some words of one batch, and their counts.
#[derive(Default)]
pub struct CountedWords {
    /// Where each word is in the chunk. The range is empty for a record that is left to the general path.
    pub words: Vec<Range<usize>>,
    /// The counts, in `Alphabet::vectors` vectors for each word.
    pub counts: Vec<Lanes>,
    /// The length of each word in letters, or `NOT_COUNTED`.
    pub lengths: Vec<u8>,
    /// Scratch space for the padded codes of each word.
    padded: Vec<[u8; PADDED_LENGTH]>,
}

impl CountedWords {
    /// Fills `counts` and `lengths` for the `words` of `text`, which must have sixteen bytes from each word's start.
    pub fn count(&mut self, alphabet: &Alphabet, text: &str) {
        self.counts.resize(Batch::CAPACITY * alphabet.vectors, Lanes::ZERO);
        self.lengths.resize(self.words.len(), NOT_COUNTED);
        self.padded.resize(self.words.len(), [NOTHING; PADDED_LENGTH]);
        dispatch!(simd::level(), simd => match alphabet.vectors {
            1 => self.count_with::<_, 1>(simd, alphabet, text),
            2 => self.count_with::<_, 2>(simd, alphabet, text),
            _ => self.count_with::<_, 4>(simd, alphabet, text),
        });
    }

    /// The indexes of the words from `first` on, up to the next one that is left to the general path.
    pub fn counted_from(&self, first: usize) -> Range<usize> {
        let lengths = &self.lengths[first..];
        first..first + memchr::memchr(NOT_COUNTED, lengths).unwrap_or(lengths.len())
    }

    #[inline(always)]
    fn count_with<S: Simd, const VECTORS: usize>(&mut self, simd: S, alphabet: &Alphabet, text: &str) {
        let Self { words, counts, lengths, padded } = self;
        let one_hot = alphabet.one_hot.as_chunks::<VECTORS>().0.first_chunk().expect("each code has its lanes");
        let counts = counts.as_chunks_mut::<VECTORS>().0;

        let mut has_unpadded_words = false;
        for (word, padded) in words.iter().zip(padded.iter_mut()) {
            let codes = padded_codes(simd, text.as_bytes(), word.clone());
            has_unpadded_words |= codes.is_none();
            *padded = codes.unwrap_or([NOTHING; PADDED_LENGTH]);
        }
        for ((padded, counts), length) in padded.iter().zip(counts.iter_mut()).zip(lengths.iter_mut()) {
            *length = count_word(simd, one_hot, padded.iter().copied(), counts);
        }
        if has_unpadded_words {
            for ((word, counts), length) in words.iter().zip(counts).zip(lengths) {
                if *length == NOT_COUNTED {
                    *length = count_word(simd, one_hot, codes_of(alphabet, &text[word.clone()]), counts);
                }
            }
        }
    }
}

/// The codes of a word, padded with `NOTHING`. `None` unless the word is short and all ASCII.
#[inline(always)]
fn padded_codes<S: Simd>(simd: S, bytes: &[u8], word: Range<usize>) -> Option<[u8; PADDED_LENGTH]> {
    let text = u8x16::from_slice(simd, &bytes[word.start..word.start + PADDED_LENGTH]);
    let in_word = u8x16::from_slice(simd, &OFFSETS[..PADDED_LENGTH]).simd_lt(word.len() as u8);
    let codes = in_word.select(text, u8x16::splat(simd, NOTHING));
    if word.len() <= PADDED_LENGTH && (in_word & text.simd_ge(NOTHING)).all_false() {
        Some(codes.to_array())
    } else {
        None
    }
}

/// The codes of any word. One that is too long is replaced by NUL, which is foreign.
#[inline(always)]
pub fn codes_of<'a>(alphabet: &'a Alphabet, word: &'a str) -> impl Iterator<Item = u8> + 'a {
    let word = if word.len() <= MAX_WORD_BYTES { word } else { "\0" };
    word.chars().map(move |character| {
        if character.is_ascii() {
            character as u8
        } else {
            alphabet.codes.get(character as usize).copied().unwrap_or(FOREIGN)
        }
    })
}

/// Fills `counts`, and returns the word's length in letters, or `NOT_COUNTED` if it has a foreign character.
#[inline(always)]
fn count_word<S: Simd, const VECTORS: usize>(
    simd: S,
    one_hot: &[[Lanes; VECTORS]; CODES],
    codes: impl Iterator<Item = u8>,
    counts: &mut [Lanes; VECTORS],
) -> u8 {
    let mut sums = [u8x32::splat(simd, 0); VECTORS];
    for code in codes {
        for (sum, lanes) in sums.iter_mut().zip(&one_hot[usize::from(code)]) {
            *sum += u8x32::load_array_ref(simd, &lanes.0);
        }
    }
    let mut all_letters = u8x32::splat(simd, 0);
    for (sum, lanes) in sums.iter().zip(counts.iter_mut()) {
        sum.store_array(&mut lanes.0);
        all_letters += *sum;
    }
    if foreign_count(counts) == 0 { all_letters.reduce_sum() } else { NOT_COUNTED }
}
