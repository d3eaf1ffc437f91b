//! `generate words`: groups of random words.
//!
//! A seed gives the same bytes in every release, so the order of the random draws is fixed.

use crate::engine::Generator;
use crate::error::Result;

/// The letters of English words, each about as often as it occurs in two hundred.
pub const ENGLISH: &str = "eeeeeeeeeeeeeeeeeeeeeeessssssssssssssssssiiiiiiiiiiiiiiiiiaaaaaaaaaaaaaaarrrrrrrrrrrrrrnnnnnnnnnnnnnnttttttttttttttoooooooooooollllllllllccccccccdddddddduuuuuuuggggggppppppmmmmmhhhhbbbbyyyfffvvkkwwzxjq";

/// Groups of 2 to 5 words of 3 to 13 letters.
pub fn write_words(generator: Generator, alphabet: &[&str]) -> Result<()> {
    generator.write(|_, random, text| {
        for word in 0..2 + random.below(4) {
            text.push_str(if word > 0 { " " } else { "" });
            (0..3 + random.below(11)).for_each(|_| text.push_str(random.pick(alphabet)));
        }
    })
}
