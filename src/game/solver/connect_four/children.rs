//! All moves of a position at once, with a vector lane for each column.
//!
//! Each lane holds a whole bitboard: the one after the move in that column. So one pass of the operations in
//! `position` gives the threats, the replies and the key of every child, with no loop and no branch.

use fearless_simd::prelude::*;
use fearless_simd::{mask64x8, u64x8};

use super::bitboard::{COLUMNS, MAX_COLUMNS, winning_cells};
use super::position::{BoardShape, Position};

/// A position of the search. The mover cannot win at once, and need not lose at once.
#[derive(Clone, Copy)]
pub struct SearchNode {
    pub position: Position,
    pub empty_count: i32,
    pub opponent_threats: u64,
    /// The moves after which the opponent cannot win at once. No other is searched.
    pub safe_moves: u64,
}

impl SearchNode {
    /// The node that a search starts from. Those below it get their fields from their parent's `Children`.
    #[inline(always)]
    pub fn root(shape: &BoardShape, position: Position) -> Self {
        Self {
            position,
            empty_count: shape.empty_count(position),
            opponent_threats: shape.opponent_threats(position),
            safe_moves: shape.safe_moves(position),
        }
    }
}

/// The position after each safe move, as the player who made the move sees it.
pub struct Children<S: Simd> {
    /// The lanes whose column has a safe move. What the other lanes hold means nothing.
    pub is_move: mask64x8<S>,
    /// The stone that was played.
    pub stone: u64x8<S>,
    /// The stones of the player who made the move, with that one.
    pub mine: u64x8<S>,
    pub empty: u64x8<S>,
    /// The bit on top of each column's stones, which is off the board if the column is full.
    column_tops: u64x8<S>,
    pub playable: u64x8<S>,
    /// The threats of the player who made the move.
    pub threats: u64x8<S>,
    /// The opponent's safe moves.
    pub safe_replies: u64x8<S>,
}

impl<S: Simd> Children<S> {
    #[inline(always)]
    pub fn new(simd: S, shape: &BoardShape, parent: SearchNode) -> Self {
        let stone = u64x8::load_array_ref(simd, &COLUMNS) & parent.safe_moves;
        let mine = stone | parent.position.mine;
        let occupied = stone | parent.position.occupied;
        let empty = !occupied & shape.cells;
        let column_tops = occupied + shape.bottom;
        let playable = column_tops & shape.cells;
        let threats = winning_cells(mine) & empty;

        // This is `BoardShape::safe_moves` without its branches.
        let to_block = playable & threats;
        let has_at_most_one = (to_block & (to_block - 1)).simd_eq(0);
        let only_block = has_at_most_one.select(to_block, u64x8::splat(simd, 0));
        let safe_replies = to_block.simd_eq(0).select(playable, only_block) & !(threats >> 1);

        Self { is_move: stone.simd_ne(0), stone, mine, empty, column_tops, playable, threats, safe_replies }
    }

    /// Whether some move leaves the opponent no safe reply, and so wins on the mover's next turn.
    #[inline(always)]
    pub fn any_leaves_no_reply(&self) -> bool {
        (self.is_move & self.safe_replies.simd_eq(0)).any_true()
    }

    /// The `BoardShape::key` of each child.
    #[inline(always)]
    pub fn keys(&self, shape: &BoardShape, parent: Position) -> [u64; MAX_COLUMNS] {
        let keys = self.column_tops | parent.theirs();
        *keys.min(keys.swap_bytes() >> shape.mirror_shift()).as_array()
    }
}
