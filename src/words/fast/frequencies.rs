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
//! With weights, each word's row is multiplied by its weight in the two sums. Vectors multiply no more than 32 bits. So
//! a weight is cut into parts of that size, of which mostly one is in use, and their sums are put together afterwards.
//!
//! The loops over the lanes are plain code, which the compiler turns into vector instructions inside `dispatch!`.

use super::alphabet::{Alphabet, LANES, Lanes};
use crate::words::frequencies::{Frequency, LetterFrequencies};
use crate::words::read::weights::{UNITS_PER_ONE, Weight};

/// Adds words that each have a count for every lane of `alphabet`. The sums have 16 bits, which is enough for the words
/// of a batch or of a window.
#[inline(always)]
pub fn add_counted_words<'a>(
    frequencies: &mut LetterFrequencies,
    alphabet: &Alphabet,
    words: impl Iterator<Item = &'a [Lanes]> + Clone,
) {
    frequencies.words += words.clone().count();
    for (vector, letters) in alphabet.letters.chunks(LANES).enumerate() {
        let figures = LaneFigures::of(words.clone().map(|word| &word[vector]));
        for (lane, &letter) in letters.iter().enumerate() {
            if let Some(frequency) = figures.frequency(lane) {
                frequencies.add_letter(letter, frequency);
            }
        }
    }
}

/// Does the same for words that each have a weight.
#[inline(always)]
pub fn add_weighted_words<'a>(
    frequencies: &mut LetterFrequencies,
    alphabet: &Alphabet,
    words: impl Iterator<Item = (&'a [Lanes], Weight)> + Clone,
) {
    frequencies.words += words.clone().count();
    for (vector, letters) in alphabet.letters.chunks(LANES).enumerate() {
        let words = words.clone().map(|(word, weight)| (&word[vector], weight));
        let figures = LaneFigures::of(words.clone().map(|(word, _)| word));
        let wholes = weighted_sums(words.clone().map(|(word, weight)| (word, weight.whole)));
        let fractions = weighted_sums(words.map(|(word, weight)| (word, weight.fraction)));
        for (lane, &letter) in letters.iter().enumerate() {
            if let Some(unweighted) = figures.frequency(lane) {
                let [count, words] = [0, 1].map(|sum| wholes[sum][lane] * UNITS_PER_ONE + fractions[sum][lane]);
                let frequency = Frequency { count, words, ..unweighted };
                frequencies.add_letter(letter, frequency);
            }
        }
    }
}

/// The figures of one vector of letters, where each word counts as 1.
struct LaneFigures {
    counts: [u16; LANES],
    words_with_letter: [u16; LANES],
    min: [u8; LANES],
    max: [u8; LANES],
}

impl LaneFigures {
    #[inline(always)]
    fn of<'a>(words: impl Iterator<Item = &'a Lanes>) -> Self {
        let mut counts = [0; LANES];
        let mut words_with_letter = [0; LANES];
        let mut min = [u8::MAX; LANES];
        let mut max = [0; LANES];
        for word in words {
            for (lane, &count) in word.0.iter().enumerate() {
                counts[lane] += u16::from(count);
                words_with_letter[lane] += u16::from(count.min(1));
                min[lane] = min[lane].min(count);
                max[lane] = max[lane].max(count);
            }
        }
        Self { counts, words_with_letter, min, max }
    }

    /// `None` if no word has the letter of this lane.
    #[inline(always)]
    fn frequency(&self, lane: usize) -> Option<Frequency> {
        let frequency = Frequency {
            count: self.counts[lane].into(),
            words: self.words_with_letter[lane].into(),
            unweighted_words: self.words_with_letter[lane].into(),
            min: self.min[lane].into(),
            max: self.max[lane].into(),
        };
        (frequency.count > 0).then_some(frequency)
    }
}

/// Two sums for each lane: of each word's weight times its count, and of the weights of the words that have the letter.
#[inline(always)]
fn weighted_sums<'a>(words: impl Iterator<Item = (&'a Lanes, u64)> + Clone) -> [[u128; LANES]; 2] {
    let bits_in_use = words.clone().fold(0, |bits, (_, weight)| bits | weight);
    let mut sums = [[0; LANES]; 2];
    for shift in (0..u64::BITS - bits_in_use.leading_zeros()).step_by(u32::BITS as usize) {
        for (sums, max_count) in sums.iter_mut().zip([u8::MAX, 1]) {
            let mut part_sums = [0_u64; LANES];
            for (word, weight) in words.clone() {
                let part = u64::from((weight >> shift) as u32);
                for (sum, &count) in part_sums.iter_mut().zip(&word.0) {
                    *sum += u64::from(count.min(max_count)) * part;
                }
            }
            for (sum, part_sum) in sums.iter_mut().zip(part_sums) {
                *sum += u128::from(part_sum) << shift;
            }
        }
    }
    sums
}
