//! Proves a draw or a win with no search, by the follow-up strategy that Allis calls claimeven.
//!
//! The follower is the player who has just moved, and from here on answers every move on top of it. That splits the
//! empty cells into pairs, and gives the follower the upper cell of each: every second row, counted from the top. So
//! it is known now who will get which cell. If the opponent's cells hold no four in a row, the follower cannot lose.
//! If the follower's cells then do hold one, the follower wins.
//!
//! Here O has just moved, and the small letters are the cells as they will be filled. X gets no four in a row, so O
//! has at least a draw:
//!
//! ```text
//!   X o o o
//!   O x x x
//!   X O o o
//!   O X x x
//! ```
//!
//! Three refinements make the rule apply far more often.
//!
//! - A column with an odd number of empty cells has its lowest one left over. Such cells answer each other, so there
//!   must be an even number of them. Either player may get each, so the opponent is credited with them all.
//! - A threat of the follower's on one of the follower's rows is a ceiling. The opponent loses by playing below it,
//!   so the cells above it are never filled.
//! - A threat of the follower's on one of the other rows is made a ceiling by shifting the pairs of its column by one.
//!   That adds or removes a left-over cell, so it can make an odd number of them even. This is the odd threat by which
//!   the first player wins most games.

use fearless_simd::prelude::*;
use fearless_simd::{mask64x8, u64x8};

use super::bitboard::{below_lowest, lines_of_four, whole_columns};
use super::children::{Children, SearchNode};
use super::position::BoardShape;

/// The highest score that following up can prove. It shows that a game is won, but not how soon.
pub const MAX_FOLLOW_UP_SCORE: i32 = 1;

/// How the empty cells of each child are paired.
struct CellPairing<S: Simd> {
    /// The threats for which a column's pairs are shifted.
    shifting_threats: u64x8<S>,
    /// The lanes in which that leaves an even number of cells over.
    is_complete: mask64x8<S>,
}

/// The best score that the mover is sure of by playing any of `children` and following up from there: 1 for a win, or
/// 0 for a draw. `None` if following up proves nothing.
#[inline(always)]
pub fn follow_up_score<S: Simd>(
    simd: S,
    shape: &BoardShape,
    parent: SearchNode,
    children: &Children<S>,
) -> Option<i32> {
    // A threat that can be played now will just be blocked.
    let threats = children.threats & !children.playable;
    let pairing = pair_cells(simd, shape, threats, parent.empty_count - 1, children.is_move);
    let ceilings = pairing.shifting_threats | (threats & shape.follower_rows);
    let filled = children.empty & below_lowest(ceilings, shape.bottom);
    let opponent_rows = whole_columns(pairing.shifting_threats, shape.bottom) ^ !shape.follower_rows;
    let conceded = (filled & opponent_rows) | children.playable;

    let opponent_lines = lines_of_four(conceded | parent.position.theirs());
    let cannot_lose = children.is_move & pairing.is_complete & opponent_lines.simd_eq(0);
    if !cannot_lose.any_true() {
        return None;
    }
    // With a ceiling, the opponent runs out of other moves and must play below it.
    let follower_lines = lines_of_four(children.mine | (filled & !conceded));
    let wins = cannot_lose & (follower_lines | ceilings).simd_ne(0);
    Some(wins.any_true().into())
}

/// Chooses the columns to shift in children that have `empty_count` empty cells, and the follower's `threats`.
#[inline(always)]
fn pair_cells<S: Simd>(
    simd: S,
    shape: &BoardShape,
    threats: u64x8<S>,
    empty_count: i32,
    is_move: mask64x8<S>,
) -> CellPairing<S> {
    let none = u64x8::splat(simd, 0);
    // Only a column's lowest threat can shift it.
    let can_shift = threats & !shape.follower_rows & below_lowest(threats << 1, shape.bottom);
    let first = can_shift & (none - can_shift);
    if empty_count % 2 == 1 {
        // One shift is needed, to make the number of left-over cells even.
        return CellPairing { shifting_threats: first, is_complete: first.simd_ne(0) };
    }
    // That number is even already. Two shifts keep it so, and otherwise there must be none.
    let others = can_shift ^ first;
    let second = others & (none - others);
    CellPairing { shifting_threats: others.simd_eq(0).select(none, first | second), is_complete: is_move }
}
