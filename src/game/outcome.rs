//! How a game stands: won, drawn or not yet over.

use super::Rules;
use super::board::Seat;

/// How a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// The player who moved first has a line.
    AWins,
    /// The player who moved second has a line or, in renju, the other has made a forbidden move.
    BWins,
    /// The board is full and nobody has a line.
    Draw,
    /// The game can go on.
    Pending,
}

impl Outcome {
    /// The outcome after `plies` moves, the last of which may have won.
    #[inline]
    pub(crate) fn after(plies: usize, has_won: bool, rules: Rules) -> Self {
        if has_won {
            if plies % 2 == 1 { Self::AWins } else { Self::BWins }
        } else if plies == rules.cell_count() {
            Self::Draw
        } else {
            Self::Pending
        }
    }

    /// The outcome in which `player` has won.
    pub(crate) fn win_for(player: Seat) -> Self {
        if player == 0 { Self::AWins } else { Self::BWins }
    }

    /// The name in the rows about games, where the first player is A.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::AWins => "A",
            Self::BWins => "B",
            Self::Draw => "Draw",
            Self::Pending => "Pending",
        }
    }

    /// The name in the rows about boards, where the first player is X.
    pub(crate) fn mark_name(self) -> &'static str {
        match self {
            Self::AWins => "X",
            Self::BWins => "O",
            Self::Draw => "Draw",
            Self::Pending => "Pending",
        }
    }
}
