//! Turns a window of text into codes, and finds where its words and lines start.
//!
//! The text is taken in blocks of 64 bytes, and each kind of byte becomes a mask with one bit for each byte. The first
//! byte is the lowest bit, and is drawn on the left. So `mask << 1` marks the bytes that follow those of `mask`.
//!
//! A word starts at a byte that is not a gap and follows one. To find the words that open a line, the line ends are
//! *added* to the gaps. The carry runs along the gaps, and stops on the first byte after them. The window itself starts
//! with a carry. Here `$` is a line end and `_` a space:
//!
//! ```text
//!   text                a b _ c d $ _ e f
//!   gaps                . . 1 . . 1 1 . .
//!   line ends           . . . . . 1 . . .
//!   word starts         1 . . 1 . . . 1 .
//!   gaps + ends + 1     1 . 1 . . . . 1 .
//!   less the gaps       1 . . . . . . 1 .     the words that open a line
//! ```

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64};

use crate::simd;
use crate::words::fast::alphabet::{Alphabet, CODED_CHARACTERS, FOREIGN, NOTHING, Quoting};

/// A window is this short so that its running totals stay in the first-level cache.
pub const MAX_WINDOW_BYTES: usize = 576;
/// The length of every array that is indexed by a byte, a word or a line of the window. It is a power of two, so that
/// `index % CAPACITY` is a mask, which saves a bounds check and never changes the index.
pub const CAPACITY: usize = 1024;
/// The bytes of one block.
const BLOCK: usize = 64;
/// Word starts are written this many at a time, whether or not the block has so many. That is enough for most blocks,
/// so the loop's branch is predictable.
const STARTS_PER_STEP: usize = 10;
/// The lowest byte that starts a UTF-8 character of two, of three and of four bytes.
const TWO_BYTE_LEAD: u8 = 0xC0;
const THREE_BYTE_LEAD: u8 = 0xE0;
const FOUR_BYTE_LEAD: u8 = 0xF0;

/// A window of text as the kernel sees it.
pub struct Window {
    /// The code of each byte, and then a block of line ends.
    pub codes: [u8; CAPACITY],
    /// For each byte, all ones if the first word of a line starts there, and otherwise 0.
    pub opens_line: [u8; CAPACITY],
    /// Where each word starts, and then the length of the window.
    pub word_starts: [u16; CAPACITY],
}

/// The last bit of each mask of the block before, which `<< 1` moves into the next block.
struct QuotingCarry {
    in_quotes: u64,
    line_end: u64,
    open: u64,
    close: u64,
    quote: u64,
}

impl Window {
    pub const EMPTY: Self = Self { codes: [0; CAPACITY], opens_line: [0; CAPACITY], word_starts: [0; CAPACITY] };

    /// Copies in the text, so that each byte is its own code, and pads it so that the last block is whole.
    #[inline]
    pub fn load(&mut self, text: &[u8]) {
        self.codes[..text.len()].copy_from_slice(text);
        self.codes[text.len()..text.len() + BLOCK].fill(b'\n');
    }

    /// Turns the brackets and quotes of lines such as `["ab", "cd"]` into spaces. A byte that breaks that form becomes
    /// 0, which is foreign.
    #[inline(always)]
    pub fn blank_out_quoting<S: Simd>(&mut self, simd: S, length: usize, quoting: Quoting) {
        let mut carry = QuotingCarry { in_quotes: 0, line_end: 1, open: 0, close: 0, quote: 0 };
        for block in self.codes[..length.next_multiple_of(BLOCK)].as_chunks_mut::<BLOCK>().0 {
            let text = u8x64::load_array_ref(simd, block);
            let quotes = text.simd_eq(quoting.quote).to_bitmask();
            let opens = text.simd_eq(quoting.open).to_bitmask();
            let closes = text.simd_eq(quoting.close).to_bitmask();
            let line_ends = line_ends(text);
            let letters = !(quotes | opens | closes | line_ends | separators(text));
            let in_quotes = simd::between_pairs(quotes, carry.in_quotes);

            let after_line_end = line_ends << 1 | carry.line_end;
            let after_open = opens << 1 | carry.open;
            let after_close = closes << 1 | carry.close;
            let after_quote = quotes << 1 | carry.quote;
            carry = QuotingCarry {
                in_quotes: in_quotes >> 63,
                line_end: line_ends >> 63,
                open: opens >> 63,
                close: closes >> 63,
                quote: quotes >> 63,
            };

            // The letters, and nothing else, must be between quotes.
            let misquoted = letters ^ (in_quotes & !quotes);
            let doubled_quotes = quotes & after_quote;
            // A line must start with its only opening bracket, and then a quote.
            let badly_opened = (opens ^ (after_line_end & !line_ends)) | (after_open & !quotes);
            // It must end with its only closing bracket. If it does not, its line end is lost. That joins two lines
            // into one foreign group, which the general path reads as two.
            let badly_closed = (after_close & !line_ends) | (line_ends & !after_line_end & !after_close);
            let broken = misquoted | doubled_quotes | badly_opened | badly_closed;

            let blanked = mask8x64::from_bitmask(simd, quotes | opens | closes).select(u8x64::splat(simd, b' '), text);
            mask8x64::from_bitmask(simd, broken).select(u8x64::splat(simd, 0), blanked).store_array(block);
        }
    }

    /// Gives the first byte of each character outside ASCII that character's code, and its other bytes `NOTHING`.
    /// `text` is what was loaded.
    #[inline(always)]
    pub fn encode_non_ascii<S: Simd>(&mut self, simd: S, text: &[u8], alphabet: &Alphabet) {
        let code_of = &alphabet.codes[..CODED_CHARACTERS];
        for block_start in (0..text.len()).step_by(BLOCK) {
            let block = u8x64::from_slice(simd, &self.codes[block_start..block_start + BLOCK]);
            let mut leads = block.simd_ge(TWO_BYTE_LEAD).to_bitmask();
            block.min(NOTHING).store_slice(&mut self.codes[block_start..block_start + BLOCK]);
            while leads != 0 {
                let at = block_start + leads.trailing_zeros() as usize;
                // The low six bits of a byte. What is left of a three-byte lead's tag is shifted out of the `u16`.
                let bits = |index: usize| u16::from(text[at + index] & 0x3F);
                self.codes[at % CAPACITY] = match text[at] {
                    ..THREE_BYTE_LEAD => code_of[usize::from(bits(0) << 6 | bits(1))],
                    THREE_BYTE_LEAD..FOUR_BYTE_LEAD => code_of[usize::from(bits(0) << 12 | bits(1) << 6 | bits(2))],
                    _ => FOREIGN,
                };
                leads &= leads - 1;
            }
        }
    }

    /// Fills `word_starts` and `opens_line`, and returns the number of words.
    #[inline(always)]
    pub fn find_words<S: Simd>(&mut self, simd: S, length: usize) -> usize {
        let mut words = 0;
        let mut ended_in_gap = 1;
        let mut line_carry = true;
        for block_start in (0..length).step_by(BLOCK) {
            let text = u8x64::from_slice(simd, &self.codes[block_start..block_start + BLOCK]);
            let line_ends = line_ends(text);
            let gaps = line_ends | separators(text);
            let starts = !gaps & (gaps << 1 | ended_in_gap);
            ended_in_gap = gaps >> 63;

            let sum = u128::from(gaps) + u128::from(line_ends) + u128::from(line_carry);
            line_carry = sum >> 64 != 0;
            mask8x64::from_bitmask(simd, sum as u64 & !gaps)
                .to_vector()
                .cast_unsigned()
                .store_slice(&mut self.opens_line[block_start..block_start + BLOCK]);

            self.write_word_starts(words, block_start, starts);
            words += starts.count_ones() as usize;
        }
        self.word_starts[words] = length as u16;
        words
    }

    /// Writes the offset of each bit of `starts` into `word_starts`, from the index `word` on. It may write rubbish
    /// after them, which the next block overwrites.
    #[inline(always)]
    fn write_word_starts(&mut self, mut word: usize, block_start: usize, mut starts: u64) {
        loop {
            for start in &mut self.word_starts[word..word + STARTS_PER_STEP] {
                *start = (block_start as u32 + starts.trailing_zeros()) as u16;
                starts &= starts.wrapping_sub(1);
            }
            word += STARTS_PER_STEP;
            if starts == 0 {
                break;
            }
        }
    }
}

#[inline(always)]
fn line_ends<S: Simd>(text: u8x64<S>) -> u64 {
    (text.simd_eq(b'\n') | text.simd_eq(b'\r')).to_bitmask()
}

/// The bytes that stand between the words of one line.
#[inline(always)]
fn separators<S: Simd>(text: u8x64<S>) -> u64 {
    (text.simd_eq(b' ') | text.simd_eq(b',') | text.simd_eq(b';') | text.simd_eq(b'\t')).to_bitmask()
}
