//! The exact worth of a position.

/// A win in `n` plies scores `WIN - n`, so the winner hurries and the loser holds out.
pub const WIN: i8 = 64;

/// The worth of a position or a move to the player who makes the move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(pub(super) i8);

impl Score {
    /// From the search for four in a row, which counts the stones that the winner has left.
    pub(super) fn of_stones_left(stones: i32, empties: usize) -> Self {
        let plies = match stones {
            0 => return Self(0),
            1.. => 2 * ((empties as i32 + 1) / 2 - stones) + 1,
            ..0 => 2 * (empties as i32 / 2 + stones) + 2,
        };
        Self((WIN - plies as i8) * stones.signum() as i8)
    }

    /// 1 for a win, 0 for a draw and -1 for a loss.
    pub fn result(self) -> i8 {
        self.0.signum()
    }

    /// The plies until somebody wins, or `None` for a draw.
    pub fn plies_to_win(self) -> Option<usize> {
        (self.0 != 0).then(|| (WIN - self.0.abs()) as usize)
    }

    /// The worth of the move that led to a position of this worth.
    pub(super) fn before(self) -> Self {
        Self(self.0.signum() - self.0)
    }
}
