//! Counts the misses of a game without gravity from its last position alone.
//!
//! Each stone is marked with the ply at which it was played. A cell becomes a threat when the last of the other stones
//! of some line through it is played, which is the greatest of their marks. Of all such lines the earliest counts. It
//! then stays a threat until it is filled. So maxima and minima of the marks, for 64 cells at once, give the time for
//! which each cell was a threat. Here three in a row win, and `-` is greater than any ply:
//!
//! ```text
//! marks of X                 0  -  4  2  -
//! of the two to the left     -  -  -  -  4
//! of one on each side        -  4  -  -  -
//! of the two to the right    -  4  -  -  -
//! a threat after ply         -  4  -  -  4
//! ```
//!
//! A game has only a few such cells. One pass over its plies then counts the threats that were open at each.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use crate::game::Rules;
use crate::game::board::{STEPS, Seat};
use crate::simd::load_64;

/// The mark of a cell that never gets the stone in question.
const NEVER: u8 = u8::MAX;
/// The longest winning line for which there is space.
const MAX_CONNECT: usize = 8;
/// The marks before the board and after it, into which the lines of its first and last cells reach.
const MARGIN: usize = MAX_CONNECT * (Rules::MAX_SIDE + 2);
/// The marks of the largest board, which has a spare cell after each row, in whole vectors.
const MAX_AREA: usize = (Rules::MAX_SIDE * (Rules::MAX_SIDE + 1)).next_multiple_of(64);

type Marks = [u8; MARGIN + MAX_AREA + MARGIN];

/// Counts misses on one board.
pub struct MissCounter {
    connect: usize,
    /// The distance to the mark of the next cell, in each direction.
    steps: [usize; STEPS.len()],
    /// The number of marks from the first cell to the last.
    area: usize,
    /// Where each cell's marks are.
    places: Vec<usize>,
    /// For each seat, the ply at which it took each cell. No stone is on a spare cell, so no line wraps round.
    stones: [Marks; 2],
    /// The ply at which anyone took each cell. It is 0 off the board, so that no threat there is ever open.
    filled: Marks,
}

/// What happens to the threats of one player, by ply.
struct ThreatHistory {
    /// By how many the open threats differ from those before the ply before.
    changes: [i16; NEVER as usize + 2],
    /// Whether the ply is played on one.
    is_filled: [bool; NEVER as usize + 1],
}

impl MissCounter {
    /// `None` under exact rules, where a later stone can spoil a threat, and for unusual lengths of a line.
    pub fn new(rules: Rules) -> Option<Self> {
        if rules.is_exact() || !(2..=MAX_CONNECT).contains(&rules.connect()) {
            return None;
        }
        let stride = rules.width() + 1;
        let place_of = |cell: usize| MARGIN + cell / rules.width() * stride + cell % rules.width();
        let places: Vec<usize> = (0..rules.cell_count()).map(place_of).collect();
        let mut filled = [0; _];
        for &place in &places {
            filled[place] = NEVER;
        }
        let steps = STEPS.map(|(down, right)| (down * stride as isize + right) as usize);
        Some(Self {
            connect: rules.connect(),
            steps,
            area: stride * rules.height(),
            places,
            stones: [[NEVER; _]; 2],
            filled,
        })
    }

    /// The counts for [`Ending::miss_counts`](super::Ending::miss_counts) of a legal game. `None` if it has more plies
    /// than a mark can number.
    #[inline(always)]
    pub fn count<S: Simd>(&mut self, simd: S, cells: &[u16]) -> Option<[u8; 4]> {
        if cells.len() >= NEVER.into() {
            return None;
        }
        self.mark(cells, |ply| ply as u8);
        let histories = [self.threats_of(simd, 0), self.threats_of(simd, 1)];
        self.mark(cells, |_| NEVER);

        let mut counts = [0; 4];
        let mut open = [0; 2];
        for ply in 0..cells.len() {
            let (mover, opponent) = (ply % 2, 1 - ply % 2);
            open[0] += histories[0].changes[ply];
            open[1] += histories[1].changes[ply];
            let can_win = open[mover] > 0;
            counts[mover] += u8::from(can_win & !histories[mover].is_filled[ply]);
            counts[2 + mover] += u8::from(!can_win & (open[opponent] > 0) & !histories[opponent].is_filled[ply]);
        }
        Some(counts)
    }

    #[inline(always)]
    fn mark(&mut self, cells: &[u16], mark_of: impl Fn(usize) -> u8) {
        for (ply, &cell) in cells.iter().enumerate() {
            let place = self.places[usize::from(cell)];
            self.stones[ply % 2][place] = mark_of(ply);
            self.filled[place] = mark_of(ply);
        }
    }

    #[inline(always)]
    fn threats_of<S: Simd>(&self, simd: S, player: Seat) -> ThreatHistory {
        let mut history = ThreatHistory { changes: [0; _], is_filled: [false; _] };
        for first in (MARGIN..MARGIN + self.area).step_by(64) {
            let mut made_at = u8x64::splat(simd, NEVER);
            for step in self.steps {
                made_at = made_at.min(self.threat_made_at(simd, &self.stones[player], first, step));
            }
            let mut threats = made_at.simd_lt(load_64(simd, &self.filled, first)).to_bitmask();
            let made_at = made_at.to_array();
            while threats != 0 {
                let lane = threats.trailing_zeros() as usize % 64;
                let filled_at = usize::from(self.filled[first + lane]);
                history.changes[usize::from(made_at[lane]) + 1] += 1;
                history.changes[filled_at + 1] -= 1;
                history.is_filled[filled_at] = true;
                threats &= threats - 1;
            }
        }
        history
    }

    /// For the 64 cells from `first` on: the ply after which each would complete a line in the direction of `step`.
    #[inline(always)]
    fn threat_made_at<S: Simd>(&self, simd: S, stones: &Marks, first: usize, step: usize) -> u8x64<S> {
        // `behind[count]` has the ply from which each cell had that many stones in a row behind it.
        let mut behind = [u8x64::splat(simd, 0); MAX_CONNECT];
        for count in 1..self.connect {
            behind[count] = behind[count - 1].max(load_64(simd, stones, first - count * step));
        }
        let mut ahead = behind[0];
        let mut made_at = behind[self.connect - 1];
        for count in 1..self.connect {
            ahead = ahead.max(load_64(simd, stones, first + count * step));
            made_at = made_at.min(ahead.max(behind[self.connect - 1 - count]));
        }
        made_at
    }
}
