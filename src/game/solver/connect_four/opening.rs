//! The opening of Connect Four on 7x6, from a table of exact scores that `opening_builder` makes.
//!
//! The table has every open position that play can reach in up to 8 plies, or in exactly 12. A position between those
//! is at most three plies from the table, and a small search bridges the gap.

use super::bitboard::each_cell;
use super::position::{BoardShape, Position};
use super::retrieval::RetrievalTable;

/// The last ply that the table has.
pub const LAST_PLY: usize = 12;
/// The table also has every ply up to this one.
const LAST_EARLY_PLY: usize = 8;
const SHAPE: BoardShape = BoardShape::STANDARD;

static TABLE_BYTES: &[u8] = include_bytes!("opening.bin");

/// The score of a position, if it belongs to the opening.
pub fn score(shape: BoardShape, position: Position) -> Option<i32> {
    if shape != SHAPE || position.plies() > LAST_PLY || !is_reachable(position) {
        return None;
    }
    Some(alpha_beta(&RetrievalTable::new(TABLE_BYTES), position, -i32::MAX, i32::MAX))
}

/// Whether the table has the open positions of this one's ply.
pub fn is_stored(position: Position) -> bool {
    position.plies() <= LAST_EARLY_PLY || position.plies() == LAST_PLY
}

/// Searches as far as the table. The score is exact if it lies between `alpha` and `beta`.
fn alpha_beta(table: &RetrievalTable, position: Position, mut alpha: i32, beta: i32) -> i32 {
    if let Some(score) = SHAPE.immediate_score(position) {
        return score;
    }
    if is_stored(position) {
        return table.get(SHAPE.key(position));
    }
    for stone in each_cell(SHAPE.safe_moves(position)) {
        alpha = alpha.max(-alpha_beta(table, position.after(stone), -beta, -alpha));
        if alpha >= beta {
            break;
        }
    }
    alpha
}

/// Whether the players can take their stones off in turn until the board is empty.
///
/// A board from a file need not be so. The table holds no keys, so it would give such a board an arbitrary score.
fn is_reachable(position: Position) -> bool {
    let covered = position.occupied >> 1;
    let last_moves = position.theirs() & !covered;
    let taken_back = |stone: u64| Position { mine: position.theirs() ^ stone, occupied: position.occupied ^ stone };
    position.occupied == 0 || each_cell(last_moves).map(taken_back).any(is_reachable)
}
