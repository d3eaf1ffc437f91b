//! Detects some inputs together: ranks the candidates, takes the best, and gathers what the user should know of it.

use super::candidate::Candidate;
use super::context::DetectionContext;
use super::cost::ScoredCandidate;
use super::dyn_record_kind::AnySchema;
use super::hints::{seems_misread, suggest_flags};
use super::notices::{ambiguity_notice, flags_to_switch, misread_notice};
use super::proposal::Proposal;
use super::ranking::rank_candidates;
use super::sample::{Sample, SampledInput};
use super::score::Score;
use crate::error::Result;

/// A notice names no more runners-up than this.
const MAX_RUNNERS_UP: usize = 3;

/// What inputs that are read alike have in common: the candidate that won on their samples.
pub struct InputGroup {
    pub candidate: Candidate<AnySchema>,
    /// The first input's proposal, from which the candidate was made.
    pub proposal: Proposal,
    /// The record kind's own text above the records, which is the same in all the inputs.
    pub preamble: String,
    pub score: Score,
    pub runner_up: Option<RunnerUp>,
    pub notices: Vec<String>,
    /// The command-line flags that select the candidate.
    pub flags: Vec<String>,
    /// The name of the inputs' format, if that settles their layout.
    pub format_name: Option<&'static str>,
}

/// The best of the candidates that fit nearly as well as the winner, and would give other answers.
pub struct RunnerUp {
    pub candidate: Candidate<AnySchema>,
    /// The flags that select it instead of the winner.
    pub flags: String,
}

impl InputGroup {
    /// Detects `inputs` together. If they read badly, a notice or the error names any flag that would help.
    pub fn detect(context: &DetectionContext, inputs: &[SampledInput]) -> Result<Self> {
        let ranked = rank_candidates(context, inputs).map_err(|error| match suggest_flags(context, inputs) {
            Some(suggestion) => error.and(&suggestion),
            None => error,
        })?;
        let mut group = Self::from_ranking(context, ranked, inputs[0]);
        if seems_misread(&group.score.grades) {
            group.notices.extend(misread_notice(&group.score.grades, suggest_flags(context, inputs)));
        }
        Ok(group)
    }

    fn from_ranking(context: &DetectionContext, mut ranked: Vec<ScoredCandidate>, first_input: SampledInput) -> Self {
        let winner = ranked.remove(0);
        let flags = flags_of(context, &winner, first_input.sample);
        let mut notices = winner.proposal.notices();
        notices.extend_from_slice(&winner.candidate.notices);

        let runners_up = runners_up(&winner, ranked);
        let flags_of_runners_up: Vec<Vec<String>> =
            runners_up.iter().map(|runner_up| flags_of(context, runner_up, first_input.sample)).collect();
        let mut runner_up = None;
        if let Some(closest) = runners_up.into_iter().next() {
            notices.push(ambiguity_notice(&flags, &flags_of_runners_up));
            runner_up = Some(RunnerUp {
                candidate: closest.candidate,
                flags: flags_to_switch(&flags, &flags_of_runners_up[0]),
            });
        }
        let ScoredCandidate { candidate, proposal, score } = winner;
        let format_name = proposal.format_name(first_input.sample);
        let preamble = first_input.preamble.to_owned();
        Self { candidate, proposal, preamble, score, runner_up, notices, flags, format_name }
    }
}

/// The best runners-up among `others`. Of several that give the same answers, only the first is taken.
fn runners_up(winner: &ScoredCandidate, others: Vec<ScoredCandidate>) -> Vec<ScoredCandidate> {
    let mut runners_up: Vec<ScoredCandidate> = Vec::new();
    for other in others {
        let has_new_answers = runners_up.iter().all(|known| known.score.grades.answers != other.score.grades.answers);
        if runners_up.len() < MAX_RUNNERS_UP && has_new_answers && other.is_runner_up_to(winner) {
            runners_up.push(other);
        }
    }
    runners_up
}

/// The command-line flags that select a candidate: those of its layout, its id and its schema.
fn flags_of(context: &DetectionContext, scored: &ScoredCandidate, sample: &Sample) -> Vec<String> {
    let Candidate { layout, schema, .. } = &scored.candidate;
    let mut flags = scored.proposal.flags(sample);
    flags.extend(layout.column_flag("--id", &layout.id));
    flags.extend(context.record_kind.flags(schema, layout));
    flags
}
