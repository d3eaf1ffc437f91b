//! The arithmetic of the kernel: running totals for each byte, and from them the minimum for each line.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x32};

use super::window::{CAPACITY, Window};
use crate::simd;
use crate::text::byte_set;
use crate::words::fast::alphabet::{Alphabet, CODES, LANES, Lanes, foreign_count};

/// The running totals are added this many bytes at a time, so that the loop is unrolled.
const BYTES_PER_STEP: usize = 8;
/// A count wraps round here, so the difference of two totals is right only over fewer bytes than this.
const COUNT_WRAP: usize = 256;

/// The first characters that may make a line a comment or a list, which only the general path can tell.
static OPENS_COMMENT_OR_LIST: [bool; 256] = byte_set(b"#`/'[({");

/// What the kernel found for the group of words on one line.
#[derive(Clone, Copy, Default)]
pub struct LineGroup {
    /// Where its first word starts in the window.
    pub start: u16,
    pub words: u16,
    /// The number of common letters.
    pub length: u8,
    /// False if the general path must read the line. Only `start` is then valid.
    pub is_known: bool,
}

/// One thread's memory for the kernel, which holds the results for the latest window.
///
/// Lines without a word are not counted. `minima` and `words_so_far` number the lines from 1, and `groups` from 0.
pub struct Intersector {
    window: Window,
    /// The running total before each byte, in `Alphabet::vectors` vectors.
    totals: Vec<Lanes>,
    /// The counts of the common letters of each line, in `Alphabet::vectors` vectors.
    minima: Vec<Lanes>,
    /// The number of words up to the end of each line.
    words_so_far: [u16; CAPACITY],
    groups: [LineGroup; CAPACITY],
}

impl Default for Intersector {
    fn default() -> Self {
        Self {
            window: Window::EMPTY,
            totals: Vec::new(),
            minima: Vec::new(),
            words_so_far: [0; CAPACITY],
            groups: [LineGroup::default(); CAPACITY],
        }
    }
}

impl Intersector {
    /// Intersects the groups in `text`, which is whole lines and at most `MAX_WINDOW_BYTES`. Returns their number.
    pub fn run(&mut self, alphabet: &Alphabet, text: &[u8]) -> usize {
        self.totals.resize(CAPACITY * alphabet.vectors, Lanes::ZERO);
        self.minima.resize(CAPACITY * alphabet.vectors, Lanes::ZERO);
        self.window.load(text);
        dispatch!(simd::level(), simd => {
            if let Some(quoting) = alphabet.quoting {
                self.window.blank_out_quoting(simd, text.len(), quoting);
            }
            if !text.is_ascii() {
                self.window.encode_non_ascii(simd, text, alphabet);
            }
            let words = self.window.find_words(simd, text.len());
            match alphabet.vectors {
                1 => self.intersect::<_, 1>(simd, alphabet, text.len(), words),
                2 => self.intersect::<_, 2>(simd, alphabet, text.len(), words),
                _ => self.intersect::<_, 4>(simd, alphabet, text.len(), words),
            }
        })
    }

    /// The groups of the latest window. `count` is what `run` returned.
    pub fn groups(&self, count: usize) -> &[LineGroup] {
        &self.groups[..count]
    }

    /// All that the row of a known group depends on, as the key of its cached verdict: the count of each common letter,
    /// and the number of words in the lane for foreign characters, which is free. `None` if that is not one vector.
    #[inline(always)]
    pub fn verdict_key(&self, alphabet: &Alphabet, group: usize) -> Option<[u8; LANES]> {
        let words = u8::try_from(self.groups[group % CAPACITY].words).ok()?;
        if alphabet.vectors != 1 {
            return None;
        }
        // The key is built in two halves of sixteen bytes, so that it can stay in registers.
        let (low, high) = self.minima[group + 1].0.split_at(LANES / 2);
        let high = u128::from_le_bytes(high.try_into().ok()?) | u128::from(words) << (u128::BITS - u8::BITS);
        let mut key = [0; LANES];
        key[..LANES / 2].copy_from_slice(low);
        key[LANES / 2..].copy_from_slice(&high.to_le_bytes());
        Some(key)
    }

    /// The counts of the common letters of a known group.
    #[inline(always)]
    pub fn common_counts(&self, alphabet: &Alphabet, group: usize) -> &[Lanes] {
        &self.minima[(group + 1) * alphabet.vectors..][..alphabet.vectors]
    }

    /// Appends the common letters of a known group, sorted by code point.
    #[inline]
    pub fn write_common(&self, alphabet: &Alphabet, group: usize, text: &mut String) {
        for (counts, letters) in self.common_counts(alphabet, group).iter().zip(alphabet.letters.chunks(LANES)) {
            let mut present = dispatch!(Level::baseline(), simd => {
                u8x32::load_array_ref(simd, &counts.0).simd_ne(0).to_bitmask()
            });
            while present != 0 {
                let lane = present.trailing_zeros() as usize % LANES;
                for _ in 0..counts.0[lane] {
                    text.push(letters[lane]);
                }
                present &= present - 1;
            }
        }
    }

    /// Works out the groups of a window of `length` bytes and `words` words, and returns their number.
    #[inline(always)]
    fn intersect<S: Simd, const VECTORS: usize>(
        &mut self,
        simd: S,
        alphabet: &Alphabet,
        length: usize,
        words: usize,
    ) -> usize {
        let Self { window, totals, minima, words_so_far, groups } = self;
        let one_hot = &alphabet.one_hot.as_chunks::<VECTORS>().0[..CODES];
        let totals = &mut totals.as_chunks_mut::<VECTORS>().0[..CAPACITY];
        let minima = &mut minima.as_chunks_mut::<VECTORS>().0[..CAPACITY];

        // The total after the last byte is needed too.
        let codes = &window.codes[..(length + 1).next_multiple_of(BYTES_PER_STEP)];
        add_running_totals(simd, codes, one_hot, totals);
        let lines = take_minima(simd, window, words, totals, minima, words_so_far);
        describe_groups(simd, window, totals, minima, words_so_far, &mut groups[..lines]);
        lines
    }
}

/// Stores the sum of the one-hot vectors before each code.
#[inline(always)]
fn add_running_totals<S: Simd, const VECTORS: usize>(
    simd: S,
    codes: &[u8],
    one_hot: &[[Lanes; VECTORS]],
    totals: &mut [[Lanes; VECTORS]],
) {
    let mut total = [u8x32::splat(simd, 0); VECTORS];
    for (codes, totals) in codes.as_chunks::<BYTES_PER_STEP>().0.iter().zip(totals.as_chunks_mut::<BYTES_PER_STEP>().0)
    {
        for (&code, total_before) in codes.iter().zip(totals) {
            for vector in 0..VECTORS {
                total[vector].store_array(&mut total_before[vector].0);
                total[vector] += u8x32::load_array_ref(simd, &one_hot[usize::from(code)][vector].0);
            }
        }
    }
}

/// Fills `minima` and `words_so_far`, and returns the number of lines.
///
/// There is no branch at the end of a line. Every word overwrites the entries of its line, so the last word's stay. At
/// a word that opens a line, `opens_line` is all ones, which moves on to the next line and resets the minimum to 255.
#[inline(always)]
fn take_minima<S: Simd, const VECTORS: usize>(
    simd: S,
    window: &Window,
    words: usize,
    totals: &[[Lanes; VECTORS]],
    minima: &mut [[Lanes; VECTORS]],
    words_so_far: &mut [u16; CAPACITY],
) -> usize {
    let mut line = 0;
    let mut minimum = [u8x32::splat(simd, 0); VECTORS];
    for (word, bounds) in window.word_starts[..=words].windows(2).enumerate() {
        let start = usize::from(bounds[0]) % CAPACITY;
        let end = usize::from(bounds[1]) % CAPACITY;
        let opens_line = window.opens_line[start];
        line = (line + usize::from(opens_line & 1)) % CAPACITY;
        for vector in 0..VECTORS {
            let counts = u8x32::load_array_ref(simd, &totals[end][vector].0)
                - u8x32::load_array_ref(simd, &totals[start][vector].0);
            minimum[vector] = (minimum[vector] | opens_line).min(counts);
            minimum[vector].store_array(&mut minima[line][vector].0);
        }
        words_so_far[line] = word as u16 + 1;
    }
    line
}

/// Fills in the group of each line, and decides whether it is known.
#[inline(always)]
fn describe_groups<S: Simd, const VECTORS: usize>(
    simd: S,
    window: &Window,
    totals: &[[Lanes; VECTORS]],
    minima: &[[Lanes; VECTORS]],
    words_so_far: &[u16; CAPACITY],
    groups: &mut [LineGroup],
) {
    for (index, group) in groups.iter_mut().enumerate() {
        let line = (index + 1) % CAPACITY;
        let first_word = usize::from(words_so_far[index]);
        let end_word = usize::from(words_so_far[line]);
        let start = usize::from(window.word_starts[first_word % CAPACITY]) % CAPACITY;
        let end = usize::from(window.word_starts[end_word % CAPACITY]) % CAPACITY;

        let mut common = u8x32::splat(simd, 0);
        for counts in &minima[line] {
            common += u8x32::load_array_ref(simd, &counts.0);
        }
        let has_nothing_foreign = foreign_count(&totals[start]) == foreign_count(&totals[end]);
        let counts_are_exact =
            end - start < COUNT_WRAP || each_word_is_exact(&window.word_starts[first_word..=end_word], totals);
        let is_known =
            has_nothing_foreign & counts_are_exact & !OPENS_COMMENT_OR_LIST[usize::from(window.codes[start])];
        let words = (end_word - first_word) as u16;
        *group = LineGroup { start: start as u16, words, length: common.reduce_sum(), is_known };
    }
}

/// Over a long line a count may wrap round. The line can still be trusted if each word by itself is short and has no
/// foreign character.
#[cold]
fn each_word_is_exact<const VECTORS: usize>(word_starts: &[u16], totals: &[[Lanes; VECTORS]]) -> bool {
    word_starts.windows(2).all(|bounds| {
        let start = usize::from(bounds[0]);
        let end = usize::from(bounds[1]);
        end - start < COUNT_WRAP && foreign_count(&totals[start]) == foreign_count(&totals[end])
    })
}
