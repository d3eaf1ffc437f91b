//! The worst move of a game, and what would have been better. Reports show these as examples.

use super::board::{Board, Seat};
use super::review::Reviewer;
use super::solver::{Evaluation, Evaluator, SolveDetails};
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
    /// Whether no other game of the same run can have a worse one.
    pub fn is_worst(self) -> bool {
        matches!(self, Self::MissedWinAndLost | Self::WinToLoss)
    }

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

    /// The first of the worst moves among `cells`, with its ply from 0.
    ///
    /// A solved game has `evaluations` of all its positions. Any other is judged by its threats and its `outcome`.
    pub fn worst_of(
        cells: &[u16],
        outcome: Option<Outcome>,
        evaluations: Option<&[Evaluation]>,
        reviewer: &mut Reviewer,
    ) -> Option<(Self, usize)> {
        reviewer.restart();
        let mut worst = None;
        for (ply, &cell) in cells.iter().enumerate() {
            let blunder = match evaluations {
                Some(evaluations) => Self::from_evaluations(evaluations, ply),
                None => Self::from_threats(reviewer, ply % 2, cell, outcome),
            };
            if let Some(blunder) = blunder
                && worst.is_none_or(|(worst_so_far, _)| blunder > worst_so_far)
            {
                worst = Some((blunder, ply));
            }
        }
        worst
    }

    /// Judges the move at `ply` by the values of the positions before and after it.
    fn from_evaluations(evaluations: &[Evaluation], ply: usize) -> Option<Self> {
        let before = evaluations.get(ply)?;
        let after = evaluations.get(ply + 1)?;
        if before.is_mistake(after, ply % 2) != Some(true) {
            None
        } else if before.value == Some(Outcome::Draw) {
            Some(Self::DrawToLoss)
        } else if after.value == Some(Outcome::Draw) {
            Some(Self::WinToDraw)
        } else {
            Some(Self::WinToLoss)
        }
    }

    /// Plays `cell` in `reviewer`, and judges the move by the threats that it ignored.
    fn from_threats(reviewer: &mut Reviewer, mover: Seat, cell: u16, outcome: Option<Outcome>) -> Option<Self> {
        let opponent = 1 - mover;
        // Against two threats at once, no block would have helped.
        let faces_two_threats = reviewer.winning_cells(opponent).min() != reviewer.winning_cells(opponent).max();
        let missed = reviewer.play(mover, cell.into());
        if missed.win && outcome == Some(Outcome::win_for(opponent)) {
            Some(Self::MissedWinAndLost)
        } else if missed.win {
            Some(Self::MissedWin)
        } else if missed.block && !faces_two_threats {
            Some(Self::MissedBlock)
        } else {
            None
        }
    }

    /// The cells that the mover should have chosen from after the moves `before`.
    pub fn better_moves(self, before: &[u16], rules: Rules) -> Vec<usize> {
        let mut board = Board::new(rules);
        let mut reviewer = Reviewer::new(rules);
        for (ply, &cell) in before.iter().enumerate() {
            board.toggle(ply % 2, cell.into());
            reviewer.play(ply % 2, cell.into());
        }

        let mover = before.len() % 2;
        let threat_owner = if self == Self::MissedBlock { 1 - mover } else { mover };
        let mut cells: Vec<usize> = reviewer.winning_cells(threat_owner).collect();
        // With no threat to play on, the blunder is one that only perfect play shows.
        if cells.is_empty() {
            let details = SolveDetails { best_moves: true, plies_left: false };
            let evaluation = Evaluator::new(rules).evaluate_position(&board, mover, details);
            cells.extend(evaluation.best_moves.into_iter().map(usize::from));
        }
        cells.sort_unstable_by_key(|&cell| rules.choice_of(cell));
        cells.dedup();
        cells
    }
}
