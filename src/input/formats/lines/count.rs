//! Counts line ends, 32 bytes at a time.
//!
//! Every line ends in an LF, or else in a CR that no LF follows. To see what follows each byte, the kernel loads the
//! text twice, the second time from one byte further on:
//!
//! ```text
//! here          a  CR LF b  CR c  LF
//! after         CR LF b  CR c  LF d
//! line feeds    .  .  1  .  .  .  1
//! lone returns  .  .  .  .  1  .  .
//! ```
//!
//! Each lane of the vector has a counter of its own. A comparison gives -1 in the lanes that match, so subtracting it
//! adds one to their counters. The counters are bytes, and are added up before they can overflow.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x32};

use crate::simd::{self, load};

const LANES: usize = 32;

/// How many vectors a counter of one byte can count.
const MAX_VECTORS_PER_ROUND: usize = u8::MAX as usize;

/// How many lines end in `text`.
pub fn count_lines(text: &str) -> u64 {
    LineEnds::count(text.as_bytes()).total()
}

/// How many line ends of each kind a text has.
#[derive(Clone, Copy)]
pub struct LineEnds {
    /// The LFs, with or without a CR before them.
    line_feeds: u64,
    /// The CRs that no LF follows.
    lone_returns: u64,
}

impl LineEnds {
    pub fn count(bytes: &[u8]) -> Self {
        dispatch!(simd::level(), simd => count_line_ends(simd, bytes))
    }

    pub fn total(self) -> u64 {
        self.line_feeds + self.lone_returns
    }

    /// The byte that every line ends in, or `None` if some end in an LF and some in a lone CR.
    pub fn common_last_byte(self) -> Option<u8> {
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
    // Each vector needs one more byte after it.
    let vectors = bytes.len().saturating_sub(1) / LANES;
    for first_vector in (0..vectors).step_by(MAX_VECTORS_PER_ROUND) {
        let end_vector = vectors.min(first_vector + MAX_VECTORS_PER_ROUND);
        let round = &bytes[first_vector * LANES..end_vector * LANES + 1];
        let mut line_feeds = u8x32::splat(simd, 0);
        let mut lone_returns = u8x32::splat(simd, 0);
        for (here, after) in round.chunks_exact(LANES).zip(round[1..].chunks_exact(LANES)) {
            let here = load(simd, here, 0);
            let after = load(simd, after, 0);
            line_feeds -= here.simd_eq(b'\n').to_vector().cast_unsigned();
            lone_returns -= (here.simd_eq(b'\r') & !after.simd_eq(b'\n')).to_vector().cast_unsigned();
        }
        ends.line_feeds += line_feeds.to_array().iter().map(|&count| u64::from(count)).sum::<u64>();
        ends.lone_returns += lone_returns.to_array().iter().map(|&count| u64::from(count)).sum::<u64>();
    }
    // The last few bytes are counted one by one, without a branch.
    for at in vectors * LANES..bytes.len() {
        ends.line_feeds += u64::from(bytes[at] == b'\n');
        ends.lone_returns += u64::from(bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'));
    }
    ends
}
