//! The worst move of a game, and what would have been better.

use super::board::Board;
use super::review::Reviewer;
use super::solver::{Details, Evaluator, Finding};
use super::{Outcome, Rules};

/// From the least bad to the worst. The first three are for games that are not solved, and the others for those
/// that are.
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
    /// Whether no other game of its run can have a worse one.
    pub fn is_worst(self) -> bool {
        matches!(self, Self::MissedWinAndLost | Self::WinToLoss)
    }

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

    /// The first of a game's worst moves, with its ply from 0. A solved game has `findings` on all its positions.
    pub fn worst_of(
        cells: &[u16],
        outcome: Option<Outcome>,
        findings: Option<&[Finding]>,
        reviewer: &mut Reviewer,
    ) -> Option<(Self, usize)> {
        reviewer.restart();
        let mut blunder_at = |ply: usize| {
            let (mover, loss) = (ply % 2, Some([Outcome::BWins, Outcome::AWins][ply % 2]));
            if let Some(findings) = findings {
                let (before, after) = (findings.get(ply)?, findings.get(ply + 1)?);
                let blunder = match (before.value, after.value) {
                    (Some(Outcome::Draw), _) => Self::DrawToLoss,
                    (_, Some(Outcome::Draw)) => Self::WinToDraw,
                    _ => Self::WinToLoss,
                };
                return before.is_mistake(after, mover)?.then_some(blunder);
            }
            // Against two threats at once, no block would have helped.
            let threats = || reviewer.winning_cells(1 - mover);
            let has_one_threat = threats().min() == threats().max();
            match reviewer.play(mover, cells[ply].into()) {
                missed if missed.win && outcome == loss => Some(Self::MissedWinAndLost),
                missed if missed.win => Some(Self::MissedWin),
                missed => (missed.block && has_one_threat).then_some(Self::MissedBlock),
            }
        };
        let blunders = (0..cells.len()).filter_map(|ply| Some((blunder_at(ply)?, ply)));
        blunders.min_by_key(|&(blunder, _)| std::cmp::Reverse(blunder))
    }

    /// The cells that the mover should have chosen from after the moves `before`.
    pub fn better_moves(self, before: &[u16], rules: Rules) -> Vec<usize> {
        let (mut board, mut reviewer, mover) = (Board::new(rules), Reviewer::new(rules), before.len() % 2);
        for (ply, &cell) in before.iter().enumerate() {
            board.toggle(ply % 2, cell.into());
            reviewer.play(ply % 2, cell.into());
        }
        let mut cells: Vec<usize> =
            reviewer.winning_cells(if self == Self::MissedBlock { 1 - mover } else { mover }).collect();
        if cells.is_empty() {
            let finding =
                Evaluator::new(rules).position(&board, mover, Details { best_moves: true, plies_left: false });
            cells.extend(finding.best_moves.into_iter().map(usize::from));
        }
        cells.sort_unstable_by_key(|&cell| rules.choice_of(cell));
        cells.dedup();
        cells
    }
}
