//! Tries every candidate under every layout, and puts them in order.
//!
//! The likeliest layouts come first, and a candidate is dropped as soon as it cannot catch up with those before it.
//! So most of the work goes into the winner.

use super::candidate::Candidate;
use super::context::DetectionContext;
use super::cost::{ScoredCandidate, name_count};
use super::dyn_record_kind::AnySchema;
use super::proposal::{Header, Proposal, ProposedInput};
use super::propose::{MAX_TITLE_LINES, propose_layouts, propose_layouts_like};
use super::refusals::{Refusals, check_nesting};
use super::sample::SampledInput;
use super::sample_records::{MAX_SAMPLE_RECORDS, SampleRecords};
use super::score::{QUICK_LOOK_RECORDS, score_candidate};
use crate::error::Result;
use crate::input::layout::Framing;

/// A candidate that is this many points behind can neither win nor be a runner-up.
const HOPELESS_LAG: f64 = 40.0;
/// A layout with no header is first tried on only this many records, in case they rule it out.
const PREVIEW_RECORDS: usize = 2 * QUICK_LOOK_RECORDS;
/// A known header is believed even if no row can be read, if it names the data and has at least this many columns.
const MIN_COLUMNS_OF_SURE_HEADER: usize = 3;

/// The candidates that can read anything of `inputs`, the best first. There is at least one.
///
/// The layouts are those that the first input could have. Each is tried on all the inputs that can have it too.
pub fn rank_candidates(context: &DetectionContext, inputs: &[SampledInput]) -> Result<Vec<ScoredCandidate>> {
    let mut ranking = Ranking { context, scored: Vec::new(), has_sure_header: false, refusals: Refusals::default() };
    for proposal in propose_layouts(context, inputs[0]) {
        if ranking.rules_out(&proposal) {
            continue;
        }
        let others = others_with_like_layout(context, inputs, &proposal);
        let mut proposed_inputs = vec![ProposedInput::new(inputs[0], &proposal)];
        proposed_inputs.extend(others.iter().map(|(input, own_proposal)| ProposedInput::new(*input, own_proposal)));
        if proposal.layout.has_header || !ranking.fails_preview(&proposed_inputs) {
            ranking.try_layout(&proposed_inputs);
        }
    }
    ranking.finish(inputs[0])
}

/// The inputs after the first that can have a layout like `proposal`, each with its own proposal for that.
fn others_with_like_layout<'a>(
    context: &DetectionContext,
    inputs: &[SampledInput<'a>],
    proposal: &Proposal,
) -> Vec<(SampledInput<'a>, Proposal)> {
    let first = inputs[0];
    let title_lines = proposal.title_lines(first.sample);
    let mut others = Vec::new();
    for &input in inputs[1..].iter().filter(|input| input.preamble == first.preamble) {
        let proposals = propose_layouts_like(context, input, proposal);
        if let Some(closest) =
            proposals.into_iter().min_by_key(|own| own.title_lines(input.sample).abs_diff(title_lines))
        {
            others.push((input, closest));
        }
    }
    others
}

/// What the layouts that have been tried so far have given.
struct Ranking<'a> {
    context: &'a DetectionContext<'a>,
    scored: Vec<ScoredCandidate>,
    /// Whether the input is surely a table with a header, whether or not its rows can be read.
    has_sure_header: bool,
    refusals: Refusals,
}

impl Ranking<'_> {
    /// Whether a layout need not be tried. Once a header is sure, or a named candidate reads most records well, the
    /// layouts without a header are passed over, except for those of JSON.
    fn rules_out(&self, proposal: &Proposal) -> bool {
        let is_named_and_mostly_good =
            |scored: &ScoredCandidate| scored.name_count() > 0 && scored.score.grades.good_share() > 0.5;
        let is_settled = self.has_sure_header || self.scored.iter().any(is_named_and_mostly_good);
        is_settled && !proposal.layout.has_header && !proposal.layout.is_json()
    }

    /// The points that a candidate may lose on `records` records of `input_count` inputs before it is hopeless.
    /// `names` is how many names point to it.
    fn max_lost_points(&self, names: usize, records: usize, input_count: usize) -> f64 {
        let rivals = self.scored.iter().filter(|scored| scored.name_count() >= names && !scored.has_few_records());
        let lowest_cost = rivals.map(ScoredCandidate::cost).fold(f64::INFINITY, f64::min);
        // A cost is per line, and the lines of titles and headers count as well as the records.
        let max_lines = records + 2 * MAX_TITLE_LINES * input_count;
        lowest_cost * max_lines as f64 + HOPELESS_LAG
    }

    /// Whether the first records already show that a layout cannot catch up. That spares splitting the rest.
    fn fails_preview(&self, inputs: &[ProposedInput]) -> bool {
        let [input] = inputs else { return false };
        let max_lost_points = |names: usize| self.max_lost_points(names, MAX_SAMPLE_RECORDS + 1, 1);
        // There is no preview unless a loss of one point on each of its records would rule the layout out.
        if max_lost_points(0) > PREVIEW_RECORDS as f64 {
            return false;
        }
        let preview =
            SampleRecords::as_proposed(inputs, PREVIEW_RECORDS, self.context.options, self.context.vocabulary.ids);
        let candidates = self.context.record_kind.candidates(&preview).unwrap_or_default();
        candidates.iter().all(|candidate| {
            let max_lost_points = max_lost_points(name_count(candidate, input.proposal));
            score_candidate(self.context, candidate, &preview, inputs, max_lost_points).is_none()
        })
    }

    /// Scores all the record kind's candidates for the layout that `inputs` have.
    fn try_layout(&mut self, inputs: &[ProposedInput]) {
        let context = self.context;
        let proposal = inputs[0].proposal;
        let sample_records =
            SampleRecords::as_proposed(inputs, MAX_SAMPLE_RECORDS, context.options, context.vocabulary.ids);
        let has_known_header = proposal.header == Header::Known && !proposal.layout.is_json();
        let candidates = match context.record_kind.candidates(&sample_records) {
            Ok(candidates) => candidates,
            Err(refusal) => {
                self.has_sure_header |= has_known_header;
                self.refusals.add_of_record_kind(refusal, &proposal.layout);
                Vec::new()
            }
        };
        self.has_sure_header |= has_known_header
            && proposal.layout.columns.len() >= MIN_COLUMNS_OF_SURE_HEADER
            && candidates.iter().any(Candidate::is_named);
        if !candidates.is_empty() || proposal.layout.framing == Framing::Lines {
            self.refusals.add_first_record(context, candidates.first(), &sample_records, inputs[0]);
        }

        let scored_before = self.scored.len();
        for candidate in candidates {
            self.try_candidate(candidate.rare(proposal.is_rare), &sample_records, inputs);
        }
        // If no column under a known header holds the data, the same columns do not hold it without their names.
        self.has_sure_header |=
            has_known_header && self.refusals.has_failed_guess() && self.scored.len() == scored_before;
    }

    /// Scores a candidate, and keeps it if it may be the answer.
    fn try_candidate(
        &mut self,
        candidate: Candidate<AnySchema>,
        sample_records: &SampleRecords,
        inputs: &[ProposedInput],
    ) {
        let proposal = inputs[0].proposal;
        let names = name_count(&candidate, proposal);
        let record_count = sample_records.count();
        let max_lost_points = self.max_lost_points(names, record_count, inputs.len());
        let Some(score) = score_candidate(self.context, &candidate, sample_records, inputs, max_lost_points) else {
            return;
        };
        if let Some(refusal) = &candidate.refusal
            && !score.grades.explains_sample()
        {
            // A rare guess says less about what the input holds than the plain error does.
            if !candidate.evidence.is_rare && score.grades.has_readable_record() {
                self.refusals.add_failed_guess(refusal);
            }
            return;
        }
        let is_pinned = candidate.evidence.is_pinned && score.grades.records > 0;
        // An input may hold no records. That is believed if a name says so, or no other layout has found any.
        let has_no_records = record_count == 0 && sample_records.over_limit().is_none() && sample_records.is_complete();
        let is_truly_empty = has_no_records && (names > 0 || !self.refusals.has_first_record());
        if score.grades.has_readable_record() || is_pinned || is_truly_empty {
            self.scored.push(ScoredCandidate { candidate, proposal: proposal.clone(), score });
        }
    }

    /// The candidates in order, or the most helpful error if there are none. Equal candidates keep their order.
    fn finish(mut self, first_input: SampledInput) -> Result<Vec<ScoredCandidate>> {
        self.scored.sort_by(|left, right| {
            right.name_count().cmp(&left.name_count()).then(left.cost().total_cmp(&right.cost()))
        });
        let Some(best) = self.scored.first() else { return Err(self.refusals.into_error(self.context)) };
        if best.score.grades.records == 0 {
            check_nesting(first_input)?;
        }
        // What is left of a table that lacks the data, such as its lines of which a few happen to read, is no answer.
        if self.refusals.lacks_data() && best.name_count() == 0 && !best.score.grades.reads_well() {
            return Err(self.refusals.into_error(self.context));
        }
        Ok(self.scored)
    }
}
