//! The worst move of a game, and what would have been better. Reports show these as examples.

use super::board::{Board, Seat};
use super::renju::{self, BLACK};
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

/// For each seat, its worst move in one game and the number of moves before that.
pub type WorstMoves = [Option<(Blunder, u16)>; 2];

impl Blunder {
    /// From the least bad to the worst.
    pub const ALL: [Self; 6] = [
        Self::MissedWin,
        Self::MissedBlock,
        Self::MissedWinAndLost,
        Self::WinToDraw,
        Self::DrawToLoss,
        Self::WinToLoss,
    ];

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

    /// How bad a ply was. `evaluations` are those of all its game's positions, or empty if the game is not solved.
    pub fn of(ply: &Ply, evaluations: &[Evaluation], outcome: Option<Outcome>) -> Option<Self> {
        if evaluations.is_empty() {
            return Self::from_threats(ply, outcome);
        }
        let (before, after) = ply.evaluations_in(evaluations);
        Self::from_evaluations(before, after?, ply.mover())
    }

    /// The first of the worst moves of each seat, with its ply from 0.
    pub fn worst_of_each(plies: &[Ply], evaluations: &[Evaluation], outcome: Option<Outcome>) -> WorstMoves {
        let mut worst: WorstMoves = [None; 2];
        for ply in plies {
            let blunder = Self::of(ply, evaluations, outcome);
            if blunder > worst[ply.mover()].map(|(so_far, _)| so_far) {
                worst[ply.mover()] = blunder.map(|blunder| (blunder, ply.moves_before));
            }
        }
        worst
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
        if rules.is_renju() && mover == BLACK {
            cells.retain(|&cell| renju::foul_at(&board, cell).is_none());
        }
        // With no threat to play on, the blunder is one that only perfect play shows.
        if cells.is_empty() {
            let details = SolveDetails { best_moves: true, ..SolveDetails::default() };
            let evaluation = Evaluator::new(rules).evaluate_position(&board, mover, details);
            cells.extend(evaluation.best_moves.into_iter().map(usize::from));
        }
        cells.sort_unstable_by_key(|&cell| rules.choice_of(cell));
        cells
    }
}
