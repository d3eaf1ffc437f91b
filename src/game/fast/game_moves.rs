//! The moves of a game on any board, as one kernel hands them to the next.

use crate::game::Rules;

/// The moves that fill the largest board.
pub const MAX_MOVES: usize = Rules::MAX_SIDE * Rules::MAX_SIDE;
/// A kernel stores up to 64 moves at a time, so it may write this far past a game's last move.
const OVERRUN: usize = 64;

/// A game's moves, numbered from 0. They are all on the board, but need not be legal.
#[repr(C, align(64))]
pub struct GameMoves {
    /// Only the first `count` mean anything.
    pub moves: [u16; MAX_MOVES + OVERRUN],
    /// The number of moves, or 0 if the game could not be read.
    pub count: usize,
    /// Whether the moves are cells even under gravity, where they are otherwise columns.
    pub are_cells: bool,
}

impl Default for GameMoves {
    fn default() -> Self {
        Self { moves: [0; MAX_MOVES + OVERRUN], count: 0, are_cells: false }
    }
}

impl GameMoves {
    #[inline(always)]
    pub fn moves(&self) -> &[u16] {
        &self.moves[..self.count]
    }
}
