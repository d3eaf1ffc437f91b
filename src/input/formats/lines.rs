//! Line ends. LF, CRLF and a lone CR each end a line, in any mix.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x32, u8x64};

use crate::simd::{self, load};

/// Kernels read this far past a line's end, so they leave a chunk's last lines to the general parser.
pub const LOOKAHEAD: usize = 128;

pub fn is_line_end(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}

/// The end of the line that holds `at`, without its line end.
pub fn line_end(bytes: &[u8], at: usize) -> usize {
    memchr::memchr2(b'\n', b'\r', &bytes[at..]).map_or(bytes.len(), |length| at + length)
}

/// The start of the next line, given the end of this one.
pub fn next_line(bytes: &[u8], end: usize) -> usize {
    bytes.len().min(end + 1 + usize::from(bytes[end..].starts_with(b"\r\n")))
}

/// The start of the line that holds `at`.
pub fn line_start(bytes: &[u8], at: usize) -> usize {
    memchr::memrchr2(b'\n', b'\r', &bytes[..at]).map_or(0, |end| end + 1)
}

/// A `#` comment, or the fence of a Markdown code block that came along with pasted text.
pub fn is_comment(line: &str) -> bool {
    let line = line.trim_ascii_start();
    line.starts_with('#') || line.starts_with("```") || line.starts_with("// ")
}

/// A line with nothing on it, or an empty row of a spreadsheet.
pub fn is_blank(line: &[u8]) -> bool {
    line.iter().all(|byte| matches!(byte, b' ' | b'\t' | b',' | b';'))
}

pub fn count_lines(text: &str) -> u64 {
    LineEnds::count(text.as_bytes()).total()
}

#[derive(Clone, Copy)]
pub struct LineEnds {
    line_feeds: u64,
    lone_returns: u64,
}

impl LineEnds {
    pub fn count(bytes: &[u8]) -> Self {
        dispatch!(simd::level(), simd => count_line_ends(simd, bytes))
    }

    pub fn total(self) -> u64 {
        self.line_feeds + self.lone_returns
    }

    pub fn only_kind(self) -> Option<u8> {
        match (self.line_feeds, self.lone_returns) {
            (_, 0) => Some(b'\n'),
            (0, _) => Some(b'\r'),
            _ => None,
        }
    }
}

#[inline(always)]
fn count_line_ends<S: Simd>(simd: S, bytes: &[u8]) -> LineEnds {
    let mut ends = LineEnds { line_feeds: 0, lone_returns: 0 };
    let vectors = bytes.len().saturating_sub(1) / 32;
    // Byte counters hold 255.
    for first in (0..vectors).step_by(255) {
        let span = &bytes[first * 32..vectors.min(first + 255) * 32 + 1];
        let (mut feeds, mut returns) = (u8x32::splat(simd, 0), u8x32::splat(simd, 0));
        for (here, after) in span.chunks_exact(32).zip(span[1..].chunks_exact(32)) {
            let (here, after) = (load(simd, here, 0), load(simd, after, 0));
            feeds -= here.simd_eq(b'\n').to_vector().cast_unsigned();
            returns -= (here.simd_eq(b'\r') & !after.simd_eq(b'\n')).to_vector().cast_unsigned();
        }
        ends.line_feeds += feeds.to_array().iter().map(|&count| u64::from(count)).sum::<u64>();
        ends.lone_returns += returns.to_array().iter().map(|&count| u64::from(count)).sum::<u64>();
    }
    for at in vectors * 32..bytes.len() {
        ends.line_feeds += u64::from(bytes[at] == b'\n');
        ends.lone_returns += u64::from(bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'));
    }
    ends
}

/// The starts of the next few hundred lines, found from 64-byte compare masks.
pub struct LineBatch {
    /// One more than there are lines: the last is where the next batch begins.
    starts: [u32; Self::CAPACITY + 32],
    count: usize,
    /// The CR of a CRLF. Where CR ends the lines, it is a byte that does not occur.
    before_end: u8,
}

impl Default for LineBatch {
    fn default() -> Self {
        Self { starts: [0; Self::CAPACITY + 32], count: 0, before_end: b'\r' }
    }
}

impl LineBatch {
    pub const WANTED: usize = 256;
    pub const CAPACITY: usize = Self::WANTED + 64;

    /// Finds the lines from `from` on that end at least `LOOKAHEAD` bytes before the chunk does.
    pub fn fill(&mut self, bytes: &[u8], from: usize, line_end: u8) {
        self.before_end = if line_end == b'\n' { b'\r' } else { b'\n' };
        let covered = (self.starts[self.count] - self.starts[0]) as usize;
        // Unrolling for the most lines that a mask is likely to hold leaves no branch to mispredict.
        dispatch!(simd::level(), simd => match covered / self.count.max(1) {
            0..=11 => self.scan::<_, 10>(simd, bytes, from, line_end),
            12..=29 => self.scan::<_, 6>(simd, bytes, from, line_end),
            _ => self.scan::<_, 3>(simd, bytes, from, line_end),
        });
    }

    #[inline(always)]
    fn scan<S: Simd, const UNROLL: usize>(&mut self, simd: S, bytes: &[u8], from: usize, line_end: u8) {
        self.starts[0] = from as u32;
        let (mut count, mut after) = (0, from as u32 + 1);
        for block in bytes.get(from..bytes.len().saturating_sub(LOOKAHEAD)).unwrap_or_default().chunks_exact(64) {
            let mut ends = u8x64::from_slice(simd, block).simd_eq(line_end).to_bitmask();
            let mut filled = count + 1;
            count += ends.count_ones() as usize;
            loop {
                for start in &mut self.starts[filled..filled + UNROLL] {
                    *start = after + ends.trailing_zeros();
                    ends &= ends.wrapping_sub(1);
                }
                filled += UNROLL;
                if ends == 0 {
                    break;
                }
            }
            after += 64;
            if count >= Self::WANTED {
                break;
            }
        }
        self.count = count;
    }

    /// Empties the batch, for rows that are not lines and so are pushed one by one.
    pub fn restart(&mut self, from: usize) {
        (self.starts[0], self.count) = (from as u32, 0);
    }

    #[inline(always)]
    pub fn push(&mut self, end: usize) {
        self.count += 1;
        self.starts[self.count] = end as u32;
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.count
    }

    /// Where each line starts, and then the one after the batch.
    #[inline(always)]
    pub fn starts(&self) -> &[u32] {
        &self.starts[..=self.count]
    }

    /// Where line `index` starts. `count()` gives the start of the line after the batch.
    #[inline(always)]
    pub fn start(&self, index: usize) -> usize {
        self.starts[index] as usize
    }

    /// A line without its line end.
    #[inline(always)]
    pub fn line(&self, index: usize, bytes: &[u8]) -> Range<usize> {
        self.without_line_end(self.starts[index], self.starts[index + 1], bytes)
    }

    #[inline(always)]
    pub fn lines<'a>(&'a self, bytes: &'a [u8], first: usize) -> impl Iterator<Item = Range<usize>> + 'a {
        self.starts()[first..].windows(2).map(|pair| self.without_line_end(pair[0], pair[1], bytes))
    }

    #[inline(always)]
    fn without_line_end(&self, start: u32, next_start: u32, bytes: &[u8]) -> Range<usize> {
        let end = next_start as usize - 1;
        start as usize..end - usize::from(bytes.get(end.wrapping_sub(1)) == Some(&self.before_end))
    }
}
