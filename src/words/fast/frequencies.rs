//! The kernel that adds up the counts of a batch of words, for `words letters`.
//!
//! Every figure of a letter's frequency is a sum, a minimum or a maximum down its lane. So the whole batch is reduced
//! for all letters at once, and the map of frequencies is touched only once for each letter.
//!
//! ```text
//!             a  b  e  l
//!   bell      0  1  1  2
//!   able      1  1  1  1
//!   --------------------
//!   count     1  2  2  3     the sum
//!   words     1  2  2  2     the sum, with each count capped at 1
//!   min       0  1  1  1
//!   max       1  1  1  2
//! ```
//!
//! The loop over the lanes is plain code, which the compiler turns into vector instructions inside `dispatch!`.

use super::alphabet::{Alphabet, LANES, Lanes};
use crate::words::frequencies::{Frequency, LetterFrequencies};

/// Adds words that each have a count for every lane of `alphabet`. There may be up to `Batch::CAPACITY` of them, so
/// that the sums fit in 16 bits.
#[inline(always)]
pub fn add_counted_words<'a>(
    frequencies: &mut LetterFrequencies,
    alphabet: &Alphabet,
    words: impl Iterator<Item = &'a [Lanes]> + Clone,
) {
    frequencies.words += words.clone().count();
    for (vector, letters) in alphabet.letters.chunks(LANES).enumerate() {
        let mut counts = [0_u16; LANES];
        let mut words_with_letter = [0_u16; LANES];
        let mut min = [u8::MAX; LANES];
        let mut max = [0_u8; LANES];
        for word in words.clone() {
            for (lane, &count) in word[vector].0.iter().enumerate() {
                counts[lane] += u16::from(count);
                words_with_letter[lane] += u16::from(count.min(1));
                min[lane] = min[lane].min(count);
                max[lane] = max[lane].max(count);
            }
        }
        for (lane, &letter) in letters.iter().enumerate() {
            if counts[lane] > 0 {
                let frequency = Frequency {
                    count: counts[lane].into(),
                    words: words_with_letter[lane].into(),
                    unweighted_words: words_with_letter[lane].into(),
                    min: min[lane].into(),
                    max: max[lane].into(),
                };
                frequencies.add_letter(letter, frequency);
            }
        }
    }
}
