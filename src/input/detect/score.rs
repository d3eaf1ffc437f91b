//! What a reading has scored, and how it compares with others.

use super::grade::{Grade, Grader};
use super::proposal::Proposal;
use super::proposer::MAX_TITLE_LINES;
use super::sample_records::{Candidate, ProposedInput};

/// Up to this many records, one off-board move is evidence enough for an unusual choice.
pub const FEW_RECORDS: usize = 5;
/// One that is this many points behind can neither win nor be a rival.
const HOPELESS_LAG: f64 = 40.0;

#[derive(Clone)]
pub struct Score {
    pub grades: Grader,
    /// The points that it loses for the lines that it passes over, and how many those are.
    pub(super) passed_over: (f64, usize),
}

impl Score {
    pub fn shortfall(&self) -> f64 {
        self.grades.shortfall() as f64 + self.passed_over.0
    }

    fn lines(&self) -> f64 {
        (self.grades.records + self.passed_over.1).max(1) as f64
    }
}

pub struct Scored<W> {
    pub candidate: Candidate<W>,
    pub proposal: Proposal,
    pub score: Score,
    /// How many names speak for it: a list's key, and a column's.
    pub names: u8,
}

impl<W> Scored<W> {
    fn is_small(&self) -> bool {
        self.score.grades.records <= FEW_RECORDS
    }

    /// The points that an average record lacks. A small list in a corner of a file counts as lacking one.
    fn misfit(&self) -> f64 {
        let is_empty = self.score.grades.records == 0;
        self.score.shortfall() / self.score.lines() + (1.0 - self.proposal.coverage) + if is_empty { 3.9 } else { 0.0 }
    }

    pub fn cost(&self) -> f64 {
        self.misfit()
            + f64::from(self.candidate.surprises) * if self.is_small() { 1.5 } else { 3.5 } / self.score.lines()
    }

    pub fn is_rival_of(&self, winner: &Self) -> bool {
        let slack = if self.candidate.is_rare {
            0.0
        } else if winner.is_small() {
            2.0
        } else {
            3.0
        };
        self.names == winner.names
            && self.score.grades.best >= Grade::ODD.points
            && self.score.grades.answers != winner.score.grades.answers
            && (self.misfit() - winner.misfit()) * winner.score.lines() <= slack + 1e-6
    }
}

/// The points that a reading of some `records` may lack before it is hopeless, if `names` speak for it.
pub fn hopeless_shortfall<W>(
    ranked: &[Scored<W>],
    names: u8,
    records: usize,
    proposed_inputs: &[ProposedInput],
) -> f64 {
    let ahead = ranked.iter().filter(|scored| scored.names >= names && !scored.is_small());
    let most_lines = records + 2 * MAX_TITLE_LINES * proposed_inputs.len();
    ahead.map(Scored::cost).fold(f64::INFINITY, f64::min) * most_lines as f64 + HOPELESS_LAG
}
