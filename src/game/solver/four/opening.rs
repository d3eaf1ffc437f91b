//! The opening of Connect Four on 7x6, from a table of exact scores. `opening_builder` makes it.
//!
//! The table has every open position that play can reach in exactly 12 plies, or in up to 8. One between those
//! is at most three plies from the table.

use super::position::{Position, Shape, each};
use super::retrieval::Retrieval;

pub const LAST_PLY: usize = 12;
pub const WHOLE_UP_TO_PLY: usize = 8;
const SHAPE: Shape = Shape::STANDARD;

static TABLE: &[u8] = include_bytes!("opening.bin");

/// The score of a position, if the table knows it.
pub fn score(shape: Shape, position: Position) -> Option<i32> {
    let is_known = shape == SHAPE && position.plies() <= LAST_PLY && is_reachable(position);
    is_known.then(|| score_within(&Retrieval::new(TABLE), position, -i32::MAX, i32::MAX))
}

pub fn is_stored(position: Position) -> bool {
    position.plies() <= WHOLE_UP_TO_PLY || position.plies() == LAST_PLY
}

/// Exact between `least` and `most`.
fn score_within(table: &Retrieval, position: Position, mut least: i32, most: i32) -> i32 {
    if let Some(score) = SHAPE.plain_score(position) {
        return score;
    }
    if is_stored(position) {
        return table.get(SHAPE.key(position));
    }
    for stone in each(SHAPE.safe_moves(position)) {
        least = least.max(-score_within(table, position.after(stone), -most, -least));
        if least >= most {
            break;
        }
    }
    least
}

/// Whether the stones can be taken off in turn. A board from a file need not be so, and the table would not notice.
fn is_reachable(position: Position) -> bool {
    let last_moves = position.theirs() & !(position.all >> 1);
    let before = |stone: u64| Position { mine: position.theirs() ^ stone, all: position.all ^ stone };
    position.all == 0 || each(last_moves).map(before).any(is_reachable)
}
