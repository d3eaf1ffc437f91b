//! How well a game was played: missed wins and missed blocks on any board, and mistakes where it is solved.
//!
//! A [`Reviewer`] is the visitor of a replay, and notes each attempt as a [`Ply`]. A [`Review`] counts the misses among
//! those. A mistake is a move that lowers the mover's result under perfect play.

use super::board::Seat;
use super::moves::Move;
use super::replay::Attempt;
use super::solver::Evaluation;
use super::threats::{Missed, Threats};
use super::{Game, Rules};

/// One move of a replayed game, or one illegal attempt.
#[derive(Clone, Copy)]
pub struct Ply {
    pub attempt: Attempt,
    /// The number of legal moves before it.
    pub moves_before: u16,
    pub wins: bool,
    pub missed: Missed,
    /// Whether the opponent had two threats or more, so that no block would have helped.
    pub faces_two_threats: bool,
}

impl Ply {
    #[inline]
    pub fn mover(&self) -> Seat {
        usize::from(self.moves_before % 2)
    }

    /// The evaluations of the positions before and after it, out of those of its game by the number of moves played.
    /// An illegal attempt has no position after it.
    #[inline]
    pub fn evaluations_in<'a>(&self, evaluations: &'a [Evaluation]) -> (&'a Evaluation, Option<&'a Evaluation>) {
        let moves_before = usize::from(self.moves_before);
        let before = evaluations.get(moves_before).unwrap_or(Evaluation::UNKNOWN);
        (before, if self.attempt.is_legal { evaluations.get(moves_before + 1) } else { None })
    }

    /// The cell that it put a stone on, if it was legal.
    #[inline]
    pub fn played_cell(&self) -> Option<u16> {
        match self.attempt.target {
            Move::Cell(cell) if self.attempt.is_legal => Some(cell),
            _ => None,
        }
    }
}

/// Notes the plies of a game as it is replayed. One reviewer serves for many games.
pub struct Reviewer {
    threats: Threats,
    plies: Vec<Ply>,
}

impl Reviewer {
    pub fn new(rules: Rules) -> Self {
        Self { threats: Threats::new(rules), plies: Vec::new() }
    }

    /// Gets ready for another game.
    pub fn restart(&mut self) {
        self.threats.clear();
        self.plies.clear();
    }

    pub fn plies(&self) -> &[Ply] {
        &self.plies
    }

    /// Notes an attempt that has just been made in `game`. Unless it `finds_misses`, the ply has none.
    #[inline(always)]
    pub fn visit(&mut self, game: &Game, attempt: Attempt, finds_misses: bool) {
        let mut ply = Ply {
            attempt,
            moves_before: game.plies() as u16 - u16::from(attempt.is_legal),
            wins: attempt.is_legal && game.winning_line().is_some(),
            missed: Missed::default(),
            faces_two_threats: false,
        };
        if finds_misses && let Some(cell) = ply.played_cell() {
            ply.faces_two_threats = self.threats.count(1 - ply.mover()) > 1;
            ply.missed = self.threats.follow(game.board(), ply.mover(), cell.into());
        }
        self.plies.push(ply);
    }
}

/// The misses of one game. Each count is by seat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Review {
    pub missed_wins: [u16; 2],
    pub missed_blocks: [u16; 2],
    pub mistakes: [u16; 2],
    /// The ply of the first mistake, from 1.
    pub first_mistake: Option<u16>,
    /// A bit for each ply, from 0, that is a mistake. No game that can be solved has more than 64 plies.
    pub mistake_plies: u64,
}

impl Review {
    /// Mistakes are counted only if there are `evaluations` of all the game's positions.
    pub fn of(plies: &[Ply], evaluations: &[Evaluation]) -> Self {
        let mut review = Self::default();
        for ply in plies {
            review.missed_wins[ply.mover()] += u16::from(ply.missed.win);
            review.missed_blocks[ply.mover()] += u16::from(ply.missed.block);
        }
        for (ply, positions) in evaluations.windows(2).enumerate() {
            let mover = ply % 2;
            if positions[0].is_mistake(&positions[1], mover) == Some(true) {
                review.mistakes[mover] += 1;
                review.mistake_plies |= 1_u64.unbounded_shl(ply as u32);
                review.first_mistake.get_or_insert(ply as u16 + 1);
            }
        }
        review
    }
}
