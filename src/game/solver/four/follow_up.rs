//! Proves a draw or a win with no search: the player who has just moved answers every move on top of it.
//!
//! That splits the empty cells into pairs, and gives the follower the upper cell of each: every second row,
//! counted from the top. A column's lowest empty cell may be left over. Such cells answer each other, and the
//! opponent is credited with them all. If the opponent's cells then hold no four, the follower cannot lose.
//!
//! A column ends at a threat of the follower's, since taking that cell ends the game. A threat on one of the
//! other rows shifts the pairs of its column by one. So it can make an odd number of cells even, which is how
//! the first player wins most games.

use fearless_simd::prelude::*;
use fearless_simd::{mask64x8, u64x8};

use super::position::{Shape, below_lowest, fours, whole_columns};

/// The position after each move, from the side of the player who made it.
pub struct Children<S: Simd> {
    pub mine: u64x8<S>,
    pub empty: u64x8<S>,
    pub playable: u64x8<S>,
    pub threats: u64x8<S>,
    pub is_move: mask64x8<S>,
}

impl<S: Simd> Children<S> {
    /// The most that following up is sure to score after any of the moves, each of which leaves `empties` cells.
    #[inline(always)]
    pub fn proven_score(&self, simd: S, shape: &Shape, theirs: u64, empties: i32) -> Option<i32> {
        let (none, bottom) = (u64x8::splat(simd, 0), shape.bottom);
        let threats = self.threats & !self.playable;
        let shifting = threats & !shape.rows_from_top & below_lowest(threats << 1, bottom);
        let first = shifting & (none - shifting);
        let (shifted, pairs_up) = if empties % 2 == 1 {
            (first, first.simd_ne(0))
        } else {
            // Two of them keep an even number even.
            let others = shifting ^ first;
            (others.simd_eq(0).select(none, first | (others & (none - others))), self.is_move)
        };
        let ceilings = shifted | (threats & shape.rows_from_top);
        let reached = self.empty & below_lowest(ceilings, bottom);
        let their_rows = whole_columns(shifted, bottom) ^ !shape.rows_from_top;
        let conceded = (reached & their_rows) | self.playable;
        let holds = self.is_move & pairs_up & fours(conceded | theirs).simd_eq(0);
        if !holds.any_true() {
            return None;
        }
        let wins = holds & (fours(self.mine | (reached & !conceded)) | ceilings).simd_ne(0);
        Some(wins.any_true().into())
    }
}
