//! The vector path for `words common`: a word is a vector of counts, and an intersection is a minimum.
//!
//! Adding one vector for each byte gives running totals for a window of text. A word's counts are then
//! the difference of two totals, so neither the length of a word nor the words in a group cost a branch.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, mask8x64, u8x32, u8x64};

use super::alphabet::{Alphabet, FOREIGN, Lanes, NOTHING, Quoting};
use crate::simd;
use crate::text::byte_set;

/// The totals of one window stay in the first-level cache.
pub const WINDOW: usize = 576;
/// A power of two above `WINDOW`, so that an index can be masked instead of checked.
const ROOM: usize = 1024;

#[derive(Clone, Copy, Default)]
pub struct Group {
    /// Where its first word starts in the window.
    pub start: u16,
    pub words: u16,
    /// The number of common letters.
    pub length: u8,
    /// False if the general parser must read it.
    pub is_known: bool,
}

pub struct Intersector {
    codes: [u8; ROOM],
    /// All ones where a line's first word starts.
    opens_line: [u8; ROOM],
    word_starts: [u16; ROOM],
    /// For each line, from 1, the words up to its end.
    words_so_far: [u16; ROOM],
    totals: Vec<Lanes>,
    minima: Vec<Lanes>,
    groups: [Group; ROOM],
}

impl Default for Intersector {
    fn default() -> Self {
        Self {
            codes: [0; ROOM],
            opens_line: [0; ROOM],
            word_starts: [0; ROOM],
            words_so_far: [0; ROOM],
            totals: Vec::new(),
            minima: Vec::new(),
            groups: [Group::default(); ROOM],
        }
    }
}

impl Intersector {
    /// Intersects the groups in `window`, which is whole lines and at most `WINDOW` bytes. Returns their number.
    pub fn run(&mut self, alphabet: &Alphabet, window: &[u8]) -> usize {
        self.totals.resize(ROOM * alphabet.vectors, Lanes([0; 32]));
        self.minima.resize(ROOM * alphabet.vectors, Lanes([0; 32]));
        self.codes[..window.len()].copy_from_slice(window);
        self.codes[window.len()..window.len() + 64].fill(b'\n');
        dispatch!(simd::level(), simd => {
            if let Some(quoting) = alphabet.quoting {
                self.blank_out_quoting(simd, window.len(), quoting);
            }
            if !window.is_ascii() {
                self.encode_letters(simd, window, alphabet);
            }
            let words = self.find_words(simd, window.len());
            match alphabet.vectors {
                1 => self.intersect::<_, 1>(simd, alphabet, window.len(), words),
                2 => self.intersect::<_, 2>(simd, alphabet, window.len(), words),
                _ => self.intersect::<_, 4>(simd, alphabet, window.len(), words),
            }
        })
    }

    pub fn groups(&self, count: usize) -> &[Group] {
        &self.groups[..count]
    }

    /// All that a known group's row depends on, if that fits in one vector: the count of each common letter,
    /// and the number of words in the lane for foreign characters.
    #[inline(always)]
    pub fn outcome(&self, alphabet: &Alphabet, group: usize) -> Option<[u8; 32]> {
        let words = u8::try_from(self.groups[group % ROOM].words).ok().filter(|_| alphabet.vectors == 1)?;
        let (letters, last) = self.minima[group + 1].0.split_at(16);
        let last = u128::from_le_bytes(last.try_into().ok()?) | u128::from(words) << (u128::BITS - u8::BITS);
        let mut outcome = [0; 32];
        outcome[..16].copy_from_slice(letters);
        outcome[16..].copy_from_slice(&last.to_le_bytes());
        Some(outcome)
    }

    /// Appends the common letters of a known group, sorted by code point.
    #[inline]
    pub fn write_common(&self, alphabet: &Alphabet, group: usize, text: &mut String) {
        let vectors = &self.minima[(group + 1) * alphabet.vectors..][..alphabet.vectors];
        for (counts, letters) in vectors.iter().zip(alphabet.letters.chunks(32)) {
            let mut present = dispatch!(fearless_simd::Level::baseline(), simd => u8x32::load_array_ref(simd, &counts.0).simd_ne(0).to_bitmask());
            while present != 0 {
                let lane = present.trailing_zeros() as usize % 32;
                (0..counts.0[lane]).for_each(|_| text.push(letters[lane]));
                present &= present - 1;
            }
        }
    }

    /// Turns `["ab", "cd"]` into spaces round its words. Whatever breaks that form becomes foreign.
    #[inline(always)]
    fn blank_out_quoting<S: Simd>(&mut self, simd: S, length: usize, quoting: Quoting) {
        // Each is the top bit of the block before, for the shifts that look one byte back.
        let (mut was_inside, mut was_end, mut was_open, mut was_close, mut was_quote) = (0_u64, 1, 0, 0, 0);
        for block in self.codes[..length.next_multiple_of(64)].as_chunks_mut::<64>().0 {
            let text = u8x64::load_array_ref(simd, block);
            let (quotes, opens, closes) = (
                text.simd_eq(quoting.quote).to_bitmask(),
                text.simd_eq(quoting.open).to_bitmask(),
                text.simd_eq(quoting.close).to_bitmask(),
            );
            let ends = (text.simd_eq(b'\n') | text.simd_eq(b'\r')).to_bitmask();
            let gaps =
                (text.simd_eq(b' ') | text.simd_eq(b',') | text.simd_eq(b';') | text.simd_eq(b'\t')).to_bitmask();
            let inside = simd::between_pairs(quotes, was_inside);
            let (after_end, after_close) = (ends << 1 | was_end, closes << 1 | was_close);
            let letters = !(quotes | opens | closes | ends | gaps);
            let broken = (letters ^ (inside & !quotes))
                | (quotes & (quotes << 1 | was_quote))
                | (opens ^ (after_end & !ends))
                | ((opens << 1 | was_open) & !quotes)
                | (after_close & !ends);
            let unclosed = ends & !after_end & !after_close;
            (was_inside, was_end, was_open, was_close, was_quote) =
                (inside >> 63, ends >> 63, opens >> 63, closes >> 63, quotes >> 63);
            let blanked = mask8x64::from_bitmask(simd, quotes | opens | closes).select(u8x64::splat(simd, b' '), text);
            // A lost line end joins two lines into one foreign group, which the general parser reads as two.
            mask8x64::from_bitmask(simd, broken | unclosed).select(u8x64::splat(simd, 0), blanked).store_array(block);
        }
    }

    /// Gives the first byte of each longer character its letter's code, and makes the others count as nothing.
    #[inline(always)]
    fn encode_letters<S: Simd>(&mut self, simd: S, window: &[u8], alphabet: &Alphabet) {
        let table = &alphabet.codes[..1 << 16];
        for first in (0..window.len()).step_by(64) {
            let text = u8x64::from_slice(simd, &self.codes[first..first + 64]);
            let mut leads = text.simd_ge(0xC0).to_bitmask();
            text.min(NOTHING).store_slice(&mut self.codes[first..first + 64]);
            while leads != 0 {
                let at = first + leads.trailing_zeros() as usize;
                let low = |index: usize| u16::from(window[at + index] & 0x3F);
                self.codes[at % ROOM] = match window[at] {
                    ..0xE0 => table[usize::from(low(0) << 6 | low(1))],
                    0xE0..0xF0 => table[usize::from(low(0) << 12 | low(1) << 6 | low(2))],
                    _ => FOREIGN,
                };
                leads &= leads - 1;
            }
        }
    }

    /// Lists where the words start, and marks those that open a line.
    #[inline(always)]
    fn find_words<S: Simd>(&mut self, simd: S, length: usize) -> usize {
        let (mut words, mut was_gap, mut in_line_break) = (0, 1, true);
        for first in (0..length).step_by(64) {
            let text = u8x64::from_slice(simd, &self.codes[first..first + 64]);
            let ends = (text.simd_eq(b'\n') | text.simd_eq(b'\r')).to_bitmask();
            let gaps = ends
                | (text.simd_eq(b' ') | text.simd_eq(b',') | text.simd_eq(b';') | text.simd_eq(b'\t')).to_bitmask();
            let mut starts = !gaps & (gaps << 1 | was_gap);
            // Adding a line end to its run of gaps carries a bit to the first byte after the run.
            let carried = u128::from(gaps) + u128::from(ends) + u128::from(in_line_break);
            (was_gap, in_line_break) = (gaps >> 63, carried >> 64 != 0);
            mask8x64::from_bitmask(simd, carried as u64 & !gaps)
                .to_vector()
                .cast_unsigned()
                .store_slice(&mut self.opens_line[first..first + 64]);
            let mut filled = words;
            words += starts.count_ones() as usize;
            loop {
                for start in &mut self.word_starts[filled..filled + 10] {
                    *start = (first as u32 + starts.trailing_zeros()) as u16;
                    starts &= starts.wrapping_sub(1);
                }
                filled += 10;
                if starts == 0 {
                    break;
                }
            }
        }
        self.word_starts[words] = length as u16;
        words
    }

    #[inline(always)]
    fn intersect<S: Simd, const N: usize>(
        &mut self,
        simd: S,
        alphabet: &Alphabet,
        length: usize,
        words: usize,
    ) -> usize {
        let one_hot = &alphabet.one_hot.as_chunks::<N>().0[..256];
        let totals = &mut self.totals.as_chunks_mut::<N>().0[..ROOM];
        let minima = &mut self.minima.as_chunks_mut::<N>().0[..ROOM];
        let mut total = [u8x32::splat(simd, 0); N];
        let padded = (length + 1).next_multiple_of(8);
        for (codes, totals) in self.codes[..padded].as_chunks::<8>().0.iter().zip(totals.as_chunks_mut::<8>().0) {
            for (&code, before) in codes.iter().zip(totals) {
                for vector in 0..N {
                    total[vector].store_array(&mut before[vector].0);
                    total[vector] += u8x32::load_array_ref(simd, &one_hot[usize::from(code)][vector].0);
                }
            }
        }
        let (mut lines, mut least) = (0, total);
        for (word, bounds) in self.word_starts[..=words].windows(2).enumerate() {
            let (start, end) = (usize::from(bounds[0]) % ROOM, usize::from(bounds[1]) % ROOM);
            let opens_line = self.opens_line[start];
            lines = (lines + usize::from(opens_line & 1)) % ROOM;
            for vector in 0..N {
                let counts = u8x32::load_array_ref(simd, &totals[end][vector].0)
                    - u8x32::load_array_ref(simd, &totals[start][vector].0);
                least[vector] = (least[vector] | opens_line).min(counts);
                least[vector].store_array(&mut minima[lines][vector].0);
            }
            self.words_so_far[lines] = word as u16 + 1;
        }
        for (line, group) in self.groups[..lines].iter_mut().enumerate() {
            let (first, last) =
                (usize::from(self.words_so_far[line]), usize::from(self.words_so_far[(line + 1) % ROOM]));
            let (start, end) =
                (usize::from(self.word_starts[first % ROOM]) % ROOM, usize::from(self.word_starts[last % ROOM]) % ROOM);
            let mut sum = u8x32::splat(simd, 0);
            for counts in &minima[(line + 1) % ROOM] {
                sum += u8x32::load_array_ref(simd, &counts.0);
            }
            let has_no_foreigner = totals[start][N - 1].0[31] == totals[end][N - 1].0[31];
            let fits_a_byte = end - start < 256 || is_safe_though_long(&self.word_starts[first..=last], totals);
            let is_known = has_no_foreigner & fits_a_byte & !OPENS_MORE_THAN_A_WORD[usize::from(self.codes[start])];
            *group = Group { start: start as u16, words: (last - first) as u16, length: sum.reduce_sum(), is_known };
        }
        lines
    }
}

/// First characters that may make a line a comment or a list.
static OPENS_MORE_THAN_A_WORD: [bool; 256] = byte_set(b"#`/'[({");

/// Byte counters wrap at 256, so on a long line each word must be short and checked by itself.
#[cold]
fn is_safe_though_long<const N: usize>(word_starts: &[u16], totals: &[[Lanes; N]]) -> bool {
    let foreigners = |at: u16| totals[usize::from(at)][N - 1].0[31];
    word_starts.windows(2).all(|word| word[1] - word[0] < 256 && foreigners(word[0]) == foreigners(word[1]))
}
