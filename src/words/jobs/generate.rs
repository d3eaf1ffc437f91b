//! `generate words`: groups of random words.
//!
//! A seed gives the same bytes in every release, so the order of the random draws is fixed.

use std::ops::RangeInclusive;

use crate::engine::Generator;
use crate::error::Result;
use crate::random::Random;

/// The letters of English words, each about as often as it occurs in two hundred.
pub const ENGLISH_LETTERS: &str = "eeeeeeeeeeeeeeeeeeeeeeessssssssssssssssssiiiiiiiiiiiiiiiiiaaaaaaaaaaaaaaarrrrrrrrrrrrrrnnnnnnnnnnnnnnttttttttttttttoooooooooooollllllllllccccccccdddddddduuuuuuuggggggppppppmmmmmhhhhbbbbyyyfffvvkkwwzxjq";

const WORDS_PER_GROUP: RangeInclusive<usize> = 2..=5;
const LETTERS_PER_WORD: RangeInclusive<usize> = 3..=13;

/// Writes a group on each line. Every entry of `alphabet` is equally likely, so a letter may be listed several times.
pub fn write_words(generator: Generator, alphabet: &[&str]) -> Result<()> {
    generator.write(|_, random, text| {
        for word in 0..draw(random, WORDS_PER_GROUP) {
            if word > 0 {
                text.push(' ');
            }
            for _ in 0..draw(random, LETTERS_PER_WORD) {
                text.push_str(random.pick(alphabet));
            }
        }
    })
}

#[inline]
fn draw(random: &mut Random, range: RangeInclusive<usize>) -> usize {
    range.start() + random.below(range.end() - range.start() + 1)
}
