//! How scored candidates compare.
//!
//! A candidate that more names point to beats any with fewer. Among equals the lowest *cost* wins. That is the points
//! that an average line loses, with a penalty for each unusual choice.

use super::candidate::Candidate;
use super::dyn_record_kind::AnySchema;
use super::grade::Grade;
use super::proposal::Proposal;
use super::score::Score;

/// A sample of up to this many records is small, and has the lower penalty and lag below. One with fewer records than
/// this is also less readily called misread.
pub const FEW_RECORDS: usize = 5;

/// The points lost for an unusual choice. A game with a move off the board loses 3, so one such game does not pay
/// for it.
const UNUSUAL_CHOICE_PENALTY: f64 = 3.5;
/// In a small sample, one move off the board is evidence enough for an unusual choice, and one illegal move is not.
const UNUSUAL_CHOICE_PENALTY_IF_SMALL: f64 = 1.5;
/// The points that a candidate with no records counts as losing per line: just fewer than if all were unreadable.
const NO_RECORDS_PENALTY: f64 = 3.9;

/// A runner-up is at most this many points behind the winner, which is what one game with a move off the board loses.
const MAX_RUNNER_UP_LAG: f64 = 3.0;
/// In a small sample, one move off the board rules a runner-up out.
const MAX_RUNNER_UP_LAG_IF_SMALL: f64 = 2.0;
/// Allows for rounding, when points per line are turned back into points.
const ROUNDING_MARGIN: f64 = 1e-6;

/// A candidate with its score, and the proposal that it was made from.
pub struct ScoredCandidate {
    pub candidate: Candidate<AnySchema>,
    pub proposal: Proposal,
    pub score: Score,
}

/// How many names point to a candidate's data: the key of a JSON list, and the name of a column.
pub fn name_count(candidate: &Candidate<AnySchema>, proposal: &Proposal) -> usize {
    [proposal.is_named, candidate.is_named()].into_iter().filter(|&is_named| is_named).count()
}

impl ScoredCandidate {
    pub fn name_count(&self) -> usize {
        name_count(&self.candidate, &self.proposal)
    }

    pub fn has_few_records(&self) -> bool {
        self.score.grades.records <= FEW_RECORDS
    }

    /// The points that an average line loses. A JSON list that is only a part of the sample loses up to one more.
    fn loss_per_line(&self) -> f64 {
        let loss = self.score.lost_points() / self.score.lines() + (1.0 - self.proposal.coverage);
        if self.score.grades.records == 0 { loss + NO_RECORDS_PENALTY } else { loss }
    }

    pub fn cost(&self) -> f64 {
        let penalty = if self.has_few_records() { UNUSUAL_CHOICE_PENALTY_IF_SMALL } else { UNUSUAL_CHOICE_PENALTY };
        self.loss_per_line() + f64::from(self.candidate.evidence.unusual_choices) * penalty / self.score.lines()
    }

    /// Whether this candidate fits nearly as well as the winner, and would give other answers.
    pub fn is_runner_up_to(&self, winner: &Self) -> bool {
        let max_lag = if self.candidate.evidence.is_rare && !winner.candidate.evidence.is_rare {
            0.0
        } else if winner.has_few_records() {
            MAX_RUNNER_UP_LAG_IF_SMALL
        } else {
            MAX_RUNNER_UP_LAG
        };
        let lag = (self.loss_per_line() - winner.loss_per_line()) * winner.score.lines();
        self.name_count() == winner.name_count()
            && self.score.grades.best_points >= Grade::ODD.points
            && self.score.grades.answers != winner.score.grades.answers
            && lag <= max_lag + ROUNDING_MARGIN
    }
}
