//! The kernel that rules out most words of a search by their letters alone.
//!
//! A search puts limits on each letter: a word needs at least so many of it, and may have at most so many. A rack's
//! blanks allow a few letters in excess of the maximum. The prefilter applies these limits in two steps, and never
//! rules out a word that would match.
//!
//! The first step does not count letters. It *marks* the text of a whole batch, with one bit for each byte in each of
//! three sets: the letters that have a lane, the *required* letters, whose minimum is above 0, and the *lacking*
//! letters, whose maximum is 0. A word is ruled out if it has too many lacking bits, too few required bits, or the
//! wrong length. A word with any byte that is not marked as a letter is always kept, since its bits do not tell.
//!
//! The second step takes the [counts](super::counting) of the words that are left, and compares them with the limits
//! in every lane at once.
//!
//! For the rack `cat?`, the maximum is 1 for `a`, `c` and `t` and 0 for any other letter, and there is one blank:
//!
//! ```text
//!   text       cart zoo tata
//!   letters    1111.111.1111
//!   lacking    ..1..111.....
//! ```
//!
//! The first step rules out `zoo`, which would take three blanks. The second finds that `tata` has an `a` and a `t` in
//! excess, and rules it out too. `cart` passes with one blank.

use std::ops::{Range, RangeInclusive};

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use super::alphabet::{Alphabet, LANES, Lanes};
use crate::simd::{load, table};

/// A word's marks are read with one load of this many bytes.
const LOAD_BYTES: usize = size_of::<u64>();
/// The longest word whose marks are all in one load, wherever in the first byte they start.
const MAX_MARKED_LENGTH: usize = 8 * (LOAD_BYTES - 1);

/// The marks of one vector of text: a bit for each byte.
type MarkBits = [u8; LANES / 8];

/// The fewest and the most of one letter that a word may have.
pub struct LetterLimits {
    pub min: usize,
    pub max: usize,
}

/// The marks of a stretch of text, for each of the three sets.
#[derive(Default)]
pub struct Marks {
    /// Where the stretch starts in the chunk.
    start: usize,
    letters: Vec<MarkBits>,
    required: Vec<MarkBits>,
    lacking: Vec<MarkBits>,
}

/// The limits of one search, in the lanes of one alphabet.
pub struct Prefilter {
    min_counts: Vec<Lanes>,
    max_counts: Vec<Lanes>,
    /// The sum of `min_counts`.
    required_count: usize,
    /// How many letters in excess of `max_counts` a word may have.
    max_excess: usize,
    lengths: RangeInclusive<usize>,
    letters: AsciiSet,
    required: AsciiSet,
    lacking: AsciiSet,
}

impl Prefilter {
    pub fn new(
        alphabet: &Alphabet,
        limits: &dyn Fn(char) -> LetterLimits,
        max_excess: usize,
        lengths: RangeInclusive<usize>,
    ) -> Self {
        let limits_of_byte = |byte: u8| alphabet.letter_of(byte).map(limits);
        Self {
            min_counts: alphabet.lanes(|letter| limits(letter).min),
            max_counts: alphabet.lanes(|letter| limits(letter).max),
            required_count: alphabet.letters.iter().map(|&letter| limits(letter).min).sum(),
            max_excess,
            lengths,
            letters: AsciiSet::new(&|byte| alphabet.letter_of(byte).is_some()),
            required: AsciiSet::new(&|byte| limits_of_byte(byte).is_some_and(|limits| limits.min > 0)),
            lacking: AsciiSet::new(&|byte| limits_of_byte(byte).is_some_and(|limits| limits.max == 0)),
        }
    }

    /// Marks a stretch of `bytes`. Bytes at the very end of `bytes` that do not fill a vector are not marked as
    /// letters, and so their words are kept.
    #[inline(always)]
    pub fn mark<S: Simd>(&self, simd: S, bytes: &[u8], stretch: Range<usize>, marks: &mut Marks) {
        let Marks { start, letters, required, lacking } = marks;
        let vectors = stretch.len().div_ceil(LANES);
        *start = stretch.start;
        // Stale bits in the other two sets do no harm, since they count only where the letters are marked.
        letters.clear();
        // The load of the last word's marks may reach beyond the stretch.
        let padded = vectors + LOAD_BYTES / size_of::<MarkBits>();
        letters.resize(padded, MarkBits::default());
        required.resize(padded, MarkBits::default());
        lacking.resize(padded, MarkBits::default());

        let texts = bytes[stretch.start..].chunks_exact(LANES).take(vectors);
        for (((text, letters), required), lacking) in texts.zip(letters).zip(required).zip(lacking) {
            let nibbles = Nibbles::of(simd, load(simd, text, 0));
            *letters = self.letters.members(simd, nibbles);
            *required = self.required.members(simd, nibbles);
            *lacking = self.lacking.members(simd, nibbles);
        }
    }

    /// The first step. It moves the words that their marks do not rule out to the front of `words`, writes the index
    /// that each had into `indexes`, and returns their number. An empty word, which stands for a record that is left to
    /// the general path, is kept.
    #[inline(always)]
    pub fn retain_by_marks(&self, marks: &Marks, words: &mut [Range<usize>], indexes: &mut [usize]) -> usize {
        // Slices that are known to be of one length, and limits in local variables, keep the loop free of bounds checks
        // and reloads.
        let letters = marks.letters.as_flattened();
        let required = &marks.required.as_flattened()[..letters.len()];
        let lacking = &marks.lacking.as_flattened()[..letters.len()];
        let indexes = &mut indexes[..words.len()];
        let Self { max_excess, required_count, .. } = *self;
        let min_length = *self.lengths.start();
        let max_length = *self.lengths.end();
        let marks_start = marks.start;

        let mut kept = 0;
        for index in 0..words.len() {
            let word = words[index].clone();
            let first_bit = word.start.wrapping_sub(marks_start);
            let length = word.end.wrapping_sub(word.start);
            let mut is_ruled_out = false;
            if (1..=MAX_MARKED_LENGTH).contains(&length) && first_bit / 8 + LOAD_BYTES <= letters.len() {
                let whole_word = (1_u64 << length) - 1;
                let bits_in = |set: &[u8]| bits_from(set, first_bit) & whole_word;
                is_ruled_out = (bits_in(lacking).count_ones() as usize > max_excess)
                    | ((bits_in(required).count_ones() as usize) < required_count)
                    | (length < min_length)
                    | (length > max_length);
                is_ruled_out &= bits_in(letters) == whole_word;
            }
            // Every word is written, and one that is ruled out is overwritten by the next. A branch here would be
            // mispredicted. `kept` is never above `index`, and `min` shows that to the compiler.
            words[kept.min(index)] = word;
            indexes[kept.min(index)] = index;
            kept += usize::from(!is_ruled_out);
        }
        kept
    }

    /// The second step. If a word with these counts is within the limits, it returns how many of its letters are in
    /// excess, which is the number of blanks that it takes.
    #[inline(always)]
    pub fn test_counts<S: Simd>(&self, simd: S, counts: &[Lanes], length: u8) -> Option<u8> {
        let mut excess = u8x32::splat(simd, 0);
        let mut shortfall = u8x32::splat(simd, 0);
        for ((counts, min), max) in counts.iter().zip(&self.min_counts).zip(&self.max_counts) {
            let counts = u8x32::load_array_ref(simd, &counts.0);
            excess += counts.saturating_sub(u8x32::load_array_ref(simd, &max.0));
            shortfall |= u8x32::load_array_ref(simd, &min.0).saturating_sub(counts);
        }
        let excess = excess.reduce_sum();
        let passes = (usize::from(excess) <= self.max_excess)
            & shortfall.simd_eq(0).all_true()
            & self.lengths.contains(&length.into());
        passes.then_some(excess)
    }
}

/// The marks from `first_bit` on, in the low bits. At least `MAX_MARKED_LENGTH` of them are valid.
#[inline(always)]
fn bits_from(marks: &[u8], first_bit: usize) -> u64 {
    let first_byte = first_bit / 8;
    marks[first_byte..first_byte + LOAD_BYTES].try_into().map_or(0, u64::from_le_bytes) >> (first_bit % 8)
}

/// A set of ASCII characters that one shuffle can look up. The low nibble of a character picks an entry, and its high
/// nibble a bit of that entry. So `c`, which is 0x63, is bit 6 of entry 3.
struct AsciiSet([u8; 16]);

impl AsciiSet {
    fn new(contains: &dyn Fn(u8) -> bool) -> Self {
        let mut entries = [0; 16];
        for byte in 0..=0x7F {
            if contains(byte) {
                entries[usize::from(byte & 0x0F)] |= 1 << (byte >> 4);
            }
        }
        Self(entries)
    }

    /// A bit for each byte of a vector that is in the set.
    #[inline(always)]
    fn members<S: Simd>(&self, simd: S, nibbles: Nibbles<S>) -> MarkBits {
        let entries = table(simd, &self.0).swizzle_dyn_within_blocks(nibbles.low);
        ((entries & nibbles.high_bit).simd_ne(0).to_bitmask() as u32).to_le_bytes()
    }
}

/// A vector of text, made ready to be looked up in any `AsciiSet`.
#[derive(Clone, Copy)]
struct Nibbles<S: Simd> {
    low: u8x32<S>,
    /// The bit that the high nibble picks, or 0 for a byte outside ASCII.
    high_bit: u8x32<S>,
}

impl<S: Simd> Nibbles<S> {
    #[inline(always)]
    fn of(simd: S, text: u8x32<S>) -> Self {
        const HIGH_BITS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];
        Self { low: text & 0x0F, high_bit: table(simd, &HIGH_BITS).swizzle_dyn_within_blocks(text >> 4) }
    }
}
