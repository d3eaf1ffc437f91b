//! What a position is worth under perfect play.

use crate::game::Outcome;
use crate::game::board::Seat;

/// A win in `n` plies scores `WIN - n`. `WIN` is more than the plies of any game that can be solved.
const WIN: i8 = 64;

/// How a game ends for the player to move, from the worst to the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MoverResult {
    Loss = -1,
    Draw = 0,
    Win = 1,
}

impl MoverResult {
    /// What `outcome` means for `mover`, unless the game is not over.
    pub(super) fn of(outcome: Outcome, mover: Seat) -> Option<Self> {
        match outcome {
            Outcome::Pending => None,
            Outcome::Draw => Some(Self::Draw),
            _ if outcome == Outcome::win_for(mover) => Some(Self::Win),
            _ => Some(Self::Loss),
        }
    }

    /// The outcome in which `mover` has this result.
    pub(super) fn outcome(self, mover: Seat) -> Outcome {
        match self {
            Self::Loss => Outcome::win_for(1 - mover),
            Self::Draw => Outcome::Draw,
            Self::Win => Outcome::win_for(mover),
        }
    }
}

/// Exactly how good a position or a move is for the player who is to move.
///
/// A draw scores 0, a win in `n` plies `WIN - n`, and a loss in `n` plies the negative of that. By taking the highest
/// score, a winner hurries and a loser holds out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(pub(super) i8);

impl Score {
    pub(super) const DRAW: Self = Self(0);
    pub(super) const WIN_AT_ONCE: Self = Self(WIN - 1);

    /// Converts a score of `connect_four`, which counts the stones that the winner has left before the winning move.
    pub(super) fn from_stones_left(stones_left: i32, empty_count: usize) -> Self {
        let movers_stones = (empty_count as i32 + 1) / 2;
        let opponents_stones = empty_count as i32 / 2;
        let plies = match stones_left {
            0 => return Self::DRAW,
            1.. => 2 * (movers_stones - stones_left) + 1,
            ..0 => 2 * (opponents_stones - stones_left.abs()) + 2,
        };
        Self((WIN - plies as i8) * stones_left.signum() as i8)
    }

    pub fn result(self) -> MoverResult {
        match self.0 {
            ..0 => MoverResult::Loss,
            0 => MoverResult::Draw,
            1.. => MoverResult::Win,
        }
    }

    /// The plies until somebody wins, or `None` for a draw.
    pub fn plies_to_win(self) -> Option<usize> {
        (self != Self::DRAW).then(|| (WIN - self.0.abs()) as usize)
    }

    /// The score of the move that led to a position of this score: the sign changes, and the end is a ply further off.
    pub(super) fn one_ply_earlier(self) -> Self {
        Self(self.0.signum() - self.0)
    }
}
