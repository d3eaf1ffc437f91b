//! `generate words`: groups of random words.
//!
//! A seed gives the same bytes in every release, so the order of the random draws is fixed.

use std::ops::RangeInclusive;

use crate::engine::Generator;
use crate::error::Result;
use crate::output::{ColumnType, Heading, OutputFormat};
use crate::random::Random;

/// The letters of English words, each about as often as it occurs in two hundred.
pub const ENGLISH_LETTERS: &str = "eeeeeeeeeeeeeeeeeeeeeeessssssssssssssssssiiiiiiiiiiiiiiiiiaaaaaaaaaaaaaaarrrrrrrrrrrrrrnnnnnnnnnnnnnnttttttttttttttoooooooooooollllllllllccccccccdddddddduuuuuuuggggggppppppmmmmmhhhhbbbbyyyfffvvkkwwzxjq";

const WORDS_PER_GROUP: RangeInclusive<usize> = 2..=5;
const LETTERS_PER_WORD: RangeInclusive<usize> = 3..=13;

/// Writes a group on each line, or with a `format` a table of ids and groups. Every entry of `alphabet` is equally
/// likely, so a letter may be listed several times.
pub fn write_words(generator: Generator, alphabet: &[&str], format: Option<OutputFormat>) -> Result<()> {
    let Some(format) = format else { return generator.write(|_, random, text| push_group(alphabet, random, text)) };
    let headings = vec![Heading::new("id", ColumnType::Integer), Heading::new("words", ColumnType::Text)];
    let mut group = String::new();
    generator.write_table(format, headings, &mut |id, random, record| {
        group.clear();
        push_group(alphabet, random, &mut group);
        record.extend([itoa::Buffer::new().format(id), &group]);
    })
}

#[inline]
fn push_group(alphabet: &[&str], random: &mut Random, text: &mut String) {
    for word in 0..draw(random, WORDS_PER_GROUP) {
        if word > 0 {
            text.push(' ');
        }
        for _ in 0..draw(random, LETTERS_PER_WORD) {
            text.push_str(random.pick(alphabet));
        }
    }
}

#[inline]
fn draw(random: &mut Random, range: RangeInclusive<usize>) -> usize {
    range.start() + random.below(range.end() - range.start() + 1)
}
