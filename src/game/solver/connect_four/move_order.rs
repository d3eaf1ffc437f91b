//! Guesses which move is best. A search stops at the first move that is good enough, so the order decides its size.
//!
//! A move earns points, mostly for the threats that its player has after it. Its priority is those points times
//! `MAX_COLUMNS`, plus its column. So the highest priority also says which move has it, and nothing need be sorted.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::bitboard::{MAX_COLUMNS, below_lowest, winning_cells};
use super::children::{Children, SearchNode};
use super::position::BoardShape;

// The points were fitted to the size of the search on random positions.

/// For each threat.
const THREAT: u64 = 64;
/// More for a threat that is not playable yet, and has none of the opponent's below it.
const LASTING_THREAT: u64 = 88;
/// More again for a lasting threat on a row that its owner gets when the board fills up.
const THREAT_ON_OWN_ROW: u64 = 136;
/// For a move that the opponent must answer with a block.
const FORCING: u64 = 36;
/// Taken off for a move right below one's own threat, which lets the opponent block it.
const SPOILING: u64 = 160;
/// For a move that has reached a lower target in an earlier search.
const GOOD_BEFORE: u64 = 48;
/// For each half column nearer to the middle.
const NEARER_THE_MIDDLE: u64 = 2;

const PRIORITY_PER_POINT: u64 = MAX_COLUMNS as u64;

/// What the search adds to the priority of a move for which the transposition table has a lower bound.
pub const GOOD_BEFORE_PRIORITY: u64 = GOOD_BEFORE * PRIORITY_PER_POINT;

/// The column of the move that has this priority.
#[inline(always)]
pub fn column_of(priority: u64) -> usize {
    priority as usize % MAX_COLUMNS
}

/// Gives priorities to moves on a board of one width.
pub struct MoveOrder {
    /// The priority that a move in each column starts with.
    base_priorities: [u64; MAX_COLUMNS],
}

impl MoveOrder {
    pub fn new(width: usize) -> Self {
        let base_priority = |column: usize| {
            let half_columns_from_middle = (2 * column).abs_diff(width - 1) as u64;
            // Starting with `SPOILING` keeps every priority above 0, which the search uses for no move.
            let points = SPOILING + NEARER_THE_MIDDLE * (2 * MAX_COLUMNS as u64 - half_columns_from_middle);
            points * PRIORITY_PER_POINT + column as u64
        };
        Self { base_priorities: std::array::from_fn(base_priority) }
    }

    /// The priority of the move in each column. The highest should be tried first.
    #[inline(always)]
    pub fn priorities<S: Simd>(
        &self,
        simd: S,
        shape: &BoardShape,
        parent: SearchNode,
        children: &Children<S>,
    ) -> [u64; MAX_COLUMNS] {
        let none = u64x8::splat(simd, 0);
        let threats = children.threats;
        let not_undercut = below_lowest(u64x8::splat(simd, parent.opponent_threats << 1), shape.bottom);
        let lasting = threats & !children.playable & not_undercut;
        // The player who makes the last move of a full board gets the follower's rows.
        let own_rows = if parent.empty_count % 2 == 0 { !shape.follower_rows } else { shape.follower_rows };
        let is_forcing = (threats & children.playable).simd_ne(0);
        let is_spoiling = ((children.stone << 1) & winning_cells(parent.position.mine) & shape.cells).simd_ne(0);

        // The subtraction may wrap, and adding the base priority undoes that.
        let points = threats.count_ones() * THREAT
            + lasting.count_ones() * LASTING_THREAT
            + (lasting & own_rows).count_ones() * THREAT_ON_OWN_ROW
            + is_forcing.select(u64x8::splat(simd, FORCING), none)
            - is_spoiling.select(u64x8::splat(simd, SPOILING), none);
        *(points * PRIORITY_PER_POINT + u64x8::load_array_ref(simd, &self.base_priorities)).as_array()
    }
}
