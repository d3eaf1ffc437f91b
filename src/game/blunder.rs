//! The worst move of a game, and what would have been better. Reports show these as examples.

use std::cmp::Reverse;

use super::board::{Board, Seat};
use super::review::Ply;
use super::solver::{Evaluation, Evaluator, SolveDetails};
use super::threats::Threats;
use super::{Outcome, Rules};

/// A kind of bad move, in order from the least bad to the worst.
///
/// The first three are for games that are not solved, and the others for those that are. One run of a job
/// never has both sorts, so they are never compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Blunder {
    MissedWin,
    MissedBlock,
    MissedWinAndLost,
    WinToDraw,
    DrawToLoss,
    WinToLoss,
}

impl Blunder {
    /// What the player did, to follow the player's name in a sentence.
    pub fn describe(self) -> &'static str {
        match self {
            Self::MissedWin => "passed over a win in one move",
            Self::MissedBlock => "did not block the only threat",
            Self::MissedWinAndLost => "passed over a win in one move, and lost",
            Self::WinToDraw => "turned a win into a draw",
            Self::DrawToLoss => "turned a draw into a loss",
            Self::WinToLoss => "turned a win into a loss",
        }
    }

    /// The first of the worst moves of a solved game, with its ply from 0. `evaluations` are of all its positions.
    pub fn worst_by_evaluations(evaluations: &[Evaluation]) -> Option<(Self, usize)> {
        let judge = |(ply, positions): (usize, &[Evaluation])| {
            Some((Self::from_evaluations(&positions[0], &positions[1], ply % 2)?, ply))
        };
        first_of_worst(evaluations.windows(2).enumerate().filter_map(judge))
    }

    /// The first of the worst moves of a game that is not solved, with its ply from 0.
    pub fn worst_by_threats(plies: &[Ply], outcome: Option<Outcome>) -> Option<(Self, usize)> {
        first_of_worst(
            plies.iter().filter_map(|ply| Some((Self::from_threats(ply, outcome)?, ply.moves_before.into()))),
        )
    }

    /// Judges a move by the values of the positions before and after it.
    pub fn from_evaluations(before: &Evaluation, after: &Evaluation, mover: Seat) -> Option<Self> {
        if before.is_mistake(after, mover) != Some(true) {
            None
        } else if before.value == Some(Outcome::Draw) {
            Some(Self::DrawToLoss)
        } else if after.value == Some(Outcome::Draw) {
            Some(Self::WinToDraw)
        } else {
            Some(Self::WinToLoss)
        }
    }

    /// Judges a move by the threats that it ignored, and by the `outcome` of its game.
    fn from_threats(ply: &Ply, outcome: Option<Outcome>) -> Option<Self> {
        if ply.missed.win && outcome == Some(Outcome::win_for(1 - ply.mover())) {
            Some(Self::MissedWinAndLost)
        } else if ply.missed.win {
            Some(Self::MissedWin)
        } else if ply.missed.block && !ply.faces_two_threats {
            Some(Self::MissedBlock)
        } else {
            None
        }
    }

    /// The cells that the mover should have chosen from after the moves `before`.
    pub fn better_moves(self, before: &[u16], rules: Rules) -> Vec<usize> {
        let mut board = Board::new(rules);
        let mut threats = Threats::new(rules);
        for (ply, &cell) in before.iter().enumerate() {
            board.toggle(ply % 2, cell.into());
            threats.follow(&board, ply % 2, cell.into());
        }

        let mover = before.len() % 2;
        let threat_owner = if self == Self::MissedBlock { 1 - mover } else { mover };
        let mut cells: Vec<usize> = threats.cells(&board, threat_owner).collect();
        // With no threat to play on, the blunder is one that only perfect play shows.
        if cells.is_empty() {
            let details = SolveDetails { best_moves: true, plies_left: false };
            let evaluation = Evaluator::new(rules).evaluate_position(&board, mover, details);
            cells.extend(evaluation.best_moves.into_iter().map(usize::from));
        }
        cells.sort_unstable_by_key(|&cell| rules.choice_of(cell));
        cells
    }
}

fn first_of_worst(blunders: impl Iterator<Item = (Blunder, usize)>) -> Option<(Blunder, usize)> {
    blunders.min_by_key(|&(blunder, _)| Reverse(blunder))
}
