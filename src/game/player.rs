//! The two players.

use super::board::Seat;

/// One of the two players. On a drawn board, A is X and B is O.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Player {
    /// Moves first.
    A,
    /// Moves second.
    B,
}

impl Player {
    pub(crate) fn from_seat(seat: Seat) -> Self {
        if seat == 0 { Self::A } else { Self::B }
    }
}
