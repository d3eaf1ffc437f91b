//! Perfect play on boards of up to 16 cells: negamax, with a byte of memory for every position.
//!
//! A player's stones are a mask with a bit for each cell. A position's index in the table is its cells as digits in
//! base 3: 0 for an empty cell, 1 for the player to move and 2 for the opponent. With X to move:
//!
//! ```text
//!   X O .
//!   . . .     1 * 3^0 + 2 * 3^1 = 7
//!   . . .
//! ```
//!
//! The table has 3^16 bytes at most, which is 43 MB, and is filled as positions are asked for. Threads share it
//! without locks: two may solve the same position, and then they store the same byte.

use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use super::score::Score;
use crate::game::Rules;
use crate::game::board::{Board, Seat};

/// The table's byte for a position that has not been solved.
const UNSOLVED: u8 = 0;
/// A score is stored with this bit flipped, so that no score looks like `UNSOLVED`.
const SIGN_BIT: u8 = 0x80;

/// The value of each byte if its bits are read as digits in base 3.
static BYTE_IN_BASE_3: [u32; 256] = {
    let mut table = [0; 256];
    let mut byte = 1;
    while byte < 256 {
        table[byte] = table[byte / 2] * 3 + byte as u32 % 2;
        byte += 1;
    }
    table
};

/// The value of a mask if its bits are read as digits in base 3.
#[inline]
fn in_base_3(mask: u16) -> u32 {
    const HIGH_BYTE_WEIGHT: u32 = 3_u32.pow(u8::BITS);
    let [low, high] = mask.to_le_bytes();
    BYTE_IN_BASE_3[usize::from(low)] + HIGH_BYTE_WEIGHT * BYTE_IN_BASE_3[usize::from(high)]
}

/// Solves positions on one small board.
pub struct SmallSolver {
    rules: Rules,
    /// For each mask, whether those stones hold a winning line.
    has_line: Vec<bool>,
    /// The score of each position, by its index.
    scores: Vec<AtomicU8>,
}

impl SmallSolver {
    pub const MAX_CELLS: usize = 16;

    pub fn new(rules: Rules) -> Self {
        let positions = 3_usize.pow(rules.cell_count() as u32);
        let scores = std::iter::repeat_with(|| AtomicU8::new(UNSOLVED)).take(positions).collect();
        Self { rules, has_line: masks_with_lines(rules), scores }
    }

    /// The score of a position in which the game is not over.
    pub fn score(&self, board: &Board, mover: Seat) -> Score {
        self.negamax(board.cell_mask(mover), board.cell_mask(1 - mover))
    }

    /// The score for `mover` of playing `cell`.
    pub fn score_move(&self, board: &Board, mover: Seat, cell: usize) -> Score {
        self.score_after_move(board.cell_mask(mover) | (1 << cell), board.cell_mask(1 - mover))
    }

    /// The score of a position for the player who has just moved, and whose stones are `mine`.
    fn score_after_move(&self, mine: u16, theirs: u16) -> Score {
        if self.has_line[usize::from(mine)] {
            return Score::WIN_AT_ONCE;
        }
        self.negamax(theirs, mine).one_ply_earlier()
    }

    /// The score of a position for the player who is to move, and whose stones are `mine`.
    fn negamax(&self, mine: u16, theirs: u16) -> Score {
        let slot = &self.scores[(in_base_3(mine) + 2 * in_base_3(theirs)) as usize];
        let stored = slot.load(Relaxed);
        if stored != UNSOLVED {
            return Score((stored ^ SIGN_BIT).cast_signed());
        }
        let children = || self.playable(mine | theirs).map(|stone| mine | stone);
        // Nothing beats a win at once, so looking for one first spares the search of the other moves.
        let score = if children().any(|child| self.has_line[usize::from(child)]) {
            Score::WIN_AT_ONCE
        } else {
            children().map(|child| self.score_after_move(child, theirs)).max().unwrap_or(Score::DRAW)
        };
        slot.store(score.0.cast_unsigned() ^ SIGN_BIT, Relaxed);
        score
    }

    /// Each cell that can be played, as a mask of its own.
    fn playable(&self, occupied: u16) -> impl Iterator<Item = u16> {
        let empty = !u32::from(occupied) & ((1 << self.rules.cell_count()) - 1);
        let above_empty = empty >> self.rules.width();
        let mut playable = if self.rules.has_gravity() { empty & !above_empty } else { empty };
        std::iter::from_fn(move || {
            let lowest = playable & playable.wrapping_neg();
            playable ^= lowest;
            (lowest != 0).then_some(lowest as u16)
        })
    }
}

/// For each mask, whether those stones hold a winning line.
fn masks_with_lines(rules: Rules) -> Vec<bool> {
    let cells = rules.cell_count();
    let mut board = Board::new(rules);
    let mut has_line = vec![false; 1 << cells];
    // In Gray code order, each mask differs from the one before it by one stone.
    for step in 1..1_usize << cells {
        board.toggle(0, step.trailing_zeros() as usize);
        let mask = step ^ (step >> 1);
        has_line[mask] = (0..cells).any(|cell| (mask >> cell) & 1 == 1 && board.line_through(0, cell).is_some());
    }
    has_line
}
