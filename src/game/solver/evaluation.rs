//! What the evaluator is asked about a position or a game, and what it answers.

use crate::game::Outcome;
use crate::game::board::Seat;

/// What is wanted of a position besides its value. Each takes more searching.
#[derive(Clone, Copy, Default)]
pub struct SolveDetails {
    pub best_moves: bool,
    pub plies_left: bool,
    pub move_values: bool,
}

/// What is wanted of the positions of a game.
#[derive(Clone, Copy, Default)]
pub struct SolveRequest {
    /// For the position before each move. `None` leaves those positions out.
    pub before_moves: Option<SolveDetails>,
    /// For the position after the last move.
    pub at_end: SolveDetails,
}

/// What is known of a position. Whatever was not asked for, or could not be proven, is empty.
#[derive(Clone, Debug, Default)]
pub struct Evaluation {
    /// The outcome under perfect play, with seat 0 as A. It is never `Pending`.
    pub value: Option<Outcome>,
    /// The cells that keep that value.
    pub best_moves: Vec<u16>,
    /// The moves still to come, if the winner hurries and the loser holds out.
    pub plies_left: Option<usize>,
    /// Each cell that can be played, and the outcome under perfect play after that move.
    pub move_values: Vec<(u16, Outcome)>,
    /// Whether it is proven that the player who moved last has no win by continuous fours under way.
    pub(super) last_mover_has_no_vcf: bool,
}

impl Evaluation {
    /// The evaluation that says nothing.
    pub const UNKNOWN: &Self = &Self {
        value: None,
        best_moves: Vec::new(),
        plies_left: None,
        move_values: Vec::new(),
        last_mover_has_no_vcf: false,
    };

    /// The evaluation of a game that is over.
    pub fn finished(outcome: Outcome) -> Self {
        Self { value: Some(outcome), plies_left: Some(0), ..Self::default() }
    }

    /// Whether the move of `mover` from this position to `after` lowered the result, if that is known.
    pub fn is_mistake(&self, after: &Self, mover: Seat) -> Option<bool> {
        // Either of these settles it, even if the other position's value is unknown.
        let is_winning = after.value == Some(Outcome::win_for(mover));
        let was_lost = self.value == Some(Outcome::win_for(1 - mover));
        if is_winning || was_lost {
            return Some(false);
        }
        Some(self.value? != after.value?)
    }

    /// Whether `mover` had a win by continuous fours here, and the move that led to `after` does not continue one.
    pub fn misses_forced_win(&self, after: &Self, mover: Seat) -> bool {
        self.value == Some(Outcome::win_for(mover)) && after.last_mover_has_no_vcf
    }
}
