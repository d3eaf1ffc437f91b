//! Finds the starts of a few hundred lines at once.
//!
//! One vector comparison turns 64 bytes into a mask with a bit for each line end. The lowest set bit gives the start of
//! the next line. Clearing it brings up the one after:
//!
//! ```text
//! text     519⏎14253⏎19⏎5
//! mask     ...1.....1..1.     the lowest bit is on the left
//! starts   0   4     10 13
//! ```
//!
//! A loop that ran once for each bit would stop after a number of turns that the processor cannot predict. So the
//! kernel writes a fixed number of starts for each mask, whether or not it has that many bits, and counts the bits
//! separately. The surplus starts are rubbish, which the next mask overwrites. The fixed number is chosen from the
//! length of the lines in the batch before, so that one round is nearly always enough.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x64};

use crate::simd;

/// Kernels read this far past a line's end, so they leave a chunk's last lines to the general path.
pub const LOOKAHEAD: usize = 128;

/// How many bytes one mask covers.
const MASK_BYTES: usize = 64;

/// Space for the start of the line after the batch, and for the surplus starts of the last mask.
const SPARE_STARTS: usize = 32;

/// Consecutive lines of a chunk.
pub struct LineBatch {
    /// The offset of each line, and then that of the line after the batch.
    starts: [u32; Self::CAPACITY + SPARE_STARTS],
    count: usize,
    /// The byte to drop if it stands before a line's last byte, which is the CR of a CRLF. In a chunk whose lines end
    /// in a lone CR it is LF, which does not occur there.
    byte_before_end: u8,
}

impl Default for LineBatch {
    fn default() -> Self {
        Self { starts: [0; Self::CAPACITY + SPARE_STARTS], count: 0, byte_before_end: b'\r' }
    }
}

impl LineBatch {
    /// A batch is full once it has this many lines.
    pub const TARGET_LINES: usize = 256;
    /// The most lines that a batch can have, since the mask that fills it may be all line ends.
    pub const CAPACITY: usize = Self::TARGET_LINES + MASK_BYTES;

    /// Finds the next lines, from the offset `from` on, that end at least [`LOOKAHEAD`] bytes before the chunk does.
    /// `line_end` is the last byte of every line.
    pub fn fill(&mut self, bytes: &[u8], from: usize, line_end: u8) {
        self.byte_before_end = if line_end == b'\n' { b'\r' } else { b'\n' };
        let previous_bytes = (self.starts[self.count] - self.starts[0]) as usize;
        let mean_line_length = previous_bytes / self.count.max(1);
        // Each arm writes as many starts in a round as a mask is likely to hold at most, for lines of that length.
        dispatch!(simd::level(), simd => match mean_line_length {
            0..=11 => self.scan::<_, 10>(simd, bytes, from, line_end),
            12..=29 => self.scan::<_, 6>(simd, bytes, from, line_end),
            _ => self.scan::<_, 3>(simd, bytes, from, line_end),
        });
    }

    #[inline(always)]
    fn scan<S: Simd, const STARTS_PER_ROUND: usize>(&mut self, simd: S, bytes: &[u8], from: usize, line_end: u8) {
        self.starts[0] = from as u32;
        let mut count = 0;
        // Where a line starts if the lowest bit of the mask is the line end before it.
        let mut base = from as u32 + 1;
        let searched = bytes.get(from..bytes.len().saturating_sub(LOOKAHEAD)).unwrap_or_default();
        for vector in searched.chunks_exact(MASK_BYTES) {
            let mut mask = u8x64::from_slice(simd, vector).simd_eq(line_end).to_bitmask();
            let mut next_slot = count + 1;
            count += mask.count_ones() as usize;
            loop {
                for start in &mut self.starts[next_slot..next_slot + STARTS_PER_ROUND] {
                    *start = base + mask.trailing_zeros();
                    mask &= mask.wrapping_sub(1);
                }
                next_slot += STARTS_PER_ROUND;
                if mask == 0 {
                    break;
                }
            }
            base += MASK_BYTES as u32;
            if count >= Self::TARGET_LINES {
                break;
            }
        }
        self.count = count;
    }

    /// Empties the batch, and makes it begin at `from`. This is for rows that are not lines, which the caller finds
    /// itself and adds with [`push`](Self::push).
    pub fn restart(&mut self, from: usize) {
        self.starts[0] = from as u32;
        self.count = 0;
    }

    /// Adds a row, which reaches up to the start of the next.
    #[inline(always)]
    pub fn push(&mut self, next_start: usize) {
        self.count += 1;
        self.starts[self.count] = next_start as u32;
    }

    /// Joins the lines round each of `line_ends`, which are offsets in rising order, all after the start of the line
    /// `first`. If that leaves the last line without its end, it is dropped.
    pub fn join_at(&mut self, first: usize, line_ends: &[u32]) {
        // A scan that ended inside the line `first` has joined some of its parts already.
        let mut passed = line_ends.partition_point(|&line_end| line_end + 1 < self.starts[first + 1]);
        let mut kept = first;
        for index in first + 1..=self.count {
            let start = self.starts[index];
            let is_joined = line_ends.get(passed) == Some(&(start - 1));
            // Which lines are joined follows no pattern. So each start is written, and one that goes is overwritten.
            self.starts[kept + 1] = start;
            kept += usize::from(!is_joined);
            passed += usize::from(is_joined);
        }
        self.count = kept;
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.count
    }

    /// Where each line starts, and then where the line after the batch does.
    #[inline(always)]
    pub fn starts(&self) -> &[u32] {
        &self.starts[..=self.count]
    }

    /// Where the line `index` starts. The index `count()` gives the start of the line after the batch.
    #[inline(always)]
    pub fn start(&self, index: usize) -> usize {
        self.starts[index] as usize
    }

    /// Where a line is in the chunk `bytes`, without its line end.
    #[inline(always)]
    pub fn line(&self, index: usize, bytes: &[u8]) -> Range<usize> {
        self.without_line_end(self.starts[index], self.starts[index + 1], bytes)
    }

    /// Where each line from the index `first` on is in the chunk `bytes`, without its line end.
    #[inline(always)]
    pub fn lines<'a>(&'a self, bytes: &'a [u8], first: usize) -> impl Iterator<Item = Range<usize>> + 'a {
        self.starts()[first..].windows(2).map(|pair| self.without_line_end(pair[0], pair[1], bytes))
    }

    #[inline(always)]
    fn without_line_end(&self, start: u32, next_start: u32, bytes: &[u8]) -> Range<usize> {
        let end = next_start as usize - 1;
        let is_crlf = bytes.get(end.wrapping_sub(1)) == Some(&self.byte_before_end);
        // This runs for every line, so the CR is dropped without a branch.
        start as usize..end - usize::from(is_crlf)
    }
}
