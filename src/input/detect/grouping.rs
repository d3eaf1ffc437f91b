//! Sorts the inputs of a run into groups, each of which is detected once and then read alike.
//!
//! One game says little about whether its cells count from 0 or 1, and a thousand files of one game each say a lot. So
//! inputs are detected together. An input stays out of a group only if it reads clearly better by itself, so that a
//! bad record stays a bad record.
//!
//! The inputs come in batches. Each first tries the groups of earlier batches, and new groups are made for the rest.

use std::sync::{Arc, OnceLock};

use rayon::prelude::*;

use super::context::DetectionContext;
use super::dyn_record_kind::DynRecordKind;
use super::grade::Grade;
use super::input_group::InputGroup;
use super::proposal::{Proposal, ProposedInput};
use super::propose::propose_layouts_like;
use super::ranking::rank_candidates;
use super::sample::{Sample, SampledInput};
use super::sample_records::SampleRecords;
use super::score::{Score, score_candidate};
use crate::error::Result;
use crate::input::layout::Layout;
use crate::input::options::ReadOptions;

/// This many of the latest groups are remembered from one batch to the next.
const MAX_REMEMBERED_GROUPS: usize = 8;
/// A batch's first new group is detected from all its waiting inputs, and each later one from this many.
const MAX_INPUTS_FOR_LATER_GROUP: usize = 32;
/// An input reads clearly better by itself if that saves this many points: one record that cannot be read, or two
/// that are off the board.
const CLEAR_LEAD: f64 = Grade::SOUND.points as f64;

/// An input's place in a group.
pub struct Membership {
    pub group: Arc<InputGroup>,
    /// The input's own title and header, with the group's columns.
    pub proposal: Proposal,
    /// How many inputs the group started with, if this is the first of them.
    pub new_group_size: Option<usize>,
}

impl Membership {
    /// Gives `proposal` the group's layout, but for the parts that say where this input's own records are.
    fn new(group: &Arc<InputGroup>, mut proposal: Proposal) -> Self {
        let Layout { framing, start, header_line, rewritten, keeps_empty_rows, folder_columns, .. } = proposal.layout;
        let shared = group.candidate.layout.clone();
        let folder_columns = folder_columns.in_order_of(&shared.folder_columns);
        proposal.layout = Layout { framing, start, header_line, rewritten, keeps_empty_rows, folder_columns, ..shared };
        Self { group: Arc::clone(group), proposal, new_group_size: None }
    }
}

/// The latest groups of a run, the oldest first.
#[derive(Default)]
pub struct KnownGroups {
    of_record_kind: Vec<Arc<InputGroup>>,
    of_fallback: Vec<Arc<InputGroup>>,
}

impl KnownGroups {
    /// Whether later inputs may still join `group`.
    pub fn contains(&self, group: &Arc<InputGroup>) -> bool {
        self.of_record_kind.iter().chain(&self.of_fallback).any(|known| Arc::ptr_eq(known, group))
    }

    /// Finds a group for each sample. Those that read badly are tried again as the record kind's fallback.
    pub fn assign(
        &mut self,
        record_kind: &dyn DynRecordKind,
        options: &ReadOptions,
        samples: &[&Sample],
    ) -> Vec<Result<Membership>> {
        let mut memberships =
            group_batch(&DetectionContext::new(record_kind, options), &mut self.of_record_kind, samples);
        let Some(fallback) = record_kind.fallback() else { return memberships };

        let reads_well = |membership: &Result<Membership>| {
            membership.as_ref().is_ok_and(|membership| membership.group.score.grades.reads_well())
        };
        let misread: Vec<usize> = (0..samples.len()).filter(|&index| !reads_well(&memberships[index])).collect();
        let misread_samples: Vec<&Sample> = misread.iter().map(|&index| samples[index]).collect();
        let retried = group_batch(&DetectionContext::new(fallback, options), &mut self.of_fallback, &misread_samples);
        for (index, membership) in misread.into_iter().zip(retried) {
            if reads_well(&membership) {
                memberships[index] = membership;
            }
        }
        memberships
    }
}

/// Finds a group for each sample, among `groups` or new ones, which are added to those.
fn group_batch(
    context: &DetectionContext,
    groups: &mut Vec<Arc<InputGroup>>,
    samples: &[&Sample],
) -> Vec<Result<Membership>> {
    let mut batch = GroupingBatch::locate_records(context, samples);
    batch.join_known_groups(groups);
    batch.form_new_groups(groups);
    groups.drain(..groups.len().saturating_sub(MAX_REMEMBERED_GROUPS));
    batch.outcomes.into_iter().flatten().collect()
}

/// A batch of inputs while they are sorted into groups.
struct GroupingBatch<'a> {
    context: &'a DetectionContext<'a>,
    /// The group or the error of each input, once that is known.
    outcomes: Vec<Option<Result<Membership>>>,
    waiting: Vec<WaitingInput<'a>>,
}

impl<'a> GroupingBatch<'a> {
    /// Finds where the records of each sample start. One with a bad preamble has its error, and the others wait.
    fn locate_records(context: &'a DetectionContext<'a>, samples: &[&'a Sample]) -> Self {
        let mut batch = Self { context, outcomes: Vec::new(), waiting: Vec::new() };
        for (index, sample) in samples.iter().enumerate() {
            match pass_preamble(context, sample) {
                Ok(input) => {
                    batch.waiting.push(WaitingInput { index, input, score_alone: OnceLock::new() });
                    batch.outcomes.push(None);
                }
                Err(error) => batch.outcomes.push(Some(Err(error))),
            }
        }
        batch
    }

    /// Puts each waiting input into the latest of `groups` that suits it.
    fn join_known_groups(&mut self, groups: &[Arc<InputGroup>]) {
        for group in groups.iter().rev() {
            self.fill_group(group);
        }
    }

    /// Makes new groups until no input is waiting, and adds them to `groups`.
    fn form_new_groups(&mut self, groups: &mut Vec<Arc<InputGroup>>) {
        let mut max_inputs = usize::MAX;
        while !self.waiting.is_empty() {
            let group = self.form_shared_group(max_inputs).or_else(|| self.form_group_of_first_input());
            groups.extend(group);
            max_inputs = MAX_INPUTS_FOR_LATER_GROUP;
        }
    }

    /// Makes a group from up to `max_inputs` waiting inputs. The result is `None` if no input joins it.
    fn form_shared_group(&mut self, max_inputs: usize) -> Option<Arc<InputGroup>> {
        let inputs: Vec<&WaitingInput> = self.waiting.iter().take(max_inputs).collect();
        if inputs.len() == 1 {
            return None;
        }
        let group = detect_without_outsiders(self.context, &inputs)?;
        let joined = self.fill_group(&group);
        if let Some(Ok(first_member)) = &mut self.outcomes[*joined.first()?] {
            first_member.new_group_size = Some(joined.len());
        }
        Some(group)
    }

    /// Detects the first waiting input by itself. The result is `None` if it cannot be read.
    fn form_group_of_first_input(&mut self) -> Option<Arc<InputGroup>> {
        let WaitingInput { index, input, .. } = self.waiting.remove(0);
        match InputGroup::detect(self.context, &[input]) {
            Ok(group) => {
                let group = Arc::new(group);
                let membership = Membership::new(&group, group.proposal.clone());
                self.outcomes[index] = Some(Ok(Membership { new_group_size: Some(1), ..membership }));
                Some(group)
            }
            Err(error) => {
                self.outcomes[index] = Some(Err(error));
                None
            }
        }
    }

    /// Puts every waiting input that suits `group` into it, and returns their places in the batch.
    fn fill_group(&mut self, group: &Arc<InputGroup>) -> Vec<usize> {
        let memberships: Vec<_> =
            self.waiting.par_iter().map(|waiting| waiting.try_to_join(self.context, group)).collect();
        let mut joined = Vec::new();
        for (waiting, membership) in self.waiting.iter().zip(memberships) {
            if let Some(membership) = membership {
                self.outcomes[waiting.index] = Some(Ok(membership));
                joined.push(waiting.index);
            }
        }
        self.waiting.retain(|waiting| self.outcomes[waiting.index].is_none());
        joined
    }
}

/// Passes over the lines of `--skip-lines` and the record kind's preamble. A known format has neither.
fn pass_preamble<'a>(context: &DetectionContext, sample: &'a Sample) -> Result<SampledInput<'a>> {
    let is_known_format = sample.format.is_some();
    let lines_to_skip = if is_known_format { 0 } else { context.options.skip_lines.unwrap_or(0) };
    let preamble_start = sample.all_lines(0).nth(lines_to_skip).map_or(sample.text.len(), |(offset, _)| offset);
    // The record kind is asked in any case, since it may refuse its options.
    let preamble_end = context.record_kind.preamble_end(sample, preamble_start)?;
    let start = if is_known_format { 0 } else { preamble_end };
    Ok(SampledInput { sample, preamble: &sample.text[preamble_start..start], start })
}

/// Detects `inputs` together, and then again without those that do not belong, since they could have swayed it.
fn detect_without_outsiders(context: &DetectionContext, inputs: &[&WaitingInput]) -> Option<Arc<InputGroup>> {
    let detect = |inputs: &[&WaitingInput]| {
        let inputs: Vec<SampledInput> = inputs.iter().map(|waiting| waiting.input).collect();
        InputGroup::detect(context, &inputs).ok().map(Arc::new)
    };
    let group = detect(inputs)?;
    let members: Vec<&WaitingInput> =
        inputs.par_iter().copied().filter(|waiting| waiting.try_to_join(context, &group).is_some()).collect();
    if members.len() == inputs.len() || members.is_empty() {
        return Some(group);
    }
    Some(detect(&members).unwrap_or(group))
}

/// An input that has no group yet.
struct WaitingInput<'a> {
    /// Its place in the batch.
    index: usize,
    input: SampledInput<'a>,
    /// The score of its own best candidate, once that has been needed. It is `None` if nothing can be read.
    score_alone: OnceLock<Option<Score>>,
}

impl WaitingInput<'_> {
    /// The input's place in `group`, unless it cannot have the group's layout or reads clearly better by itself.
    fn try_to_join(&self, context: &DetectionContext, group: &Arc<InputGroup>) -> Option<Membership> {
        if self.input.preamble != group.preamble {
            return None;
        }
        let (membership, score) = propose_layouts_like(context, self.input, &group.proposal)
            .into_iter()
            .filter_map(|proposal| self.score_as_member(context, Membership::new(group, proposal)))
            .min_by(|(_, left), (_, right)| left.lost_points().total_cmp(&right.lost_points()))?;

        // Ranking an input by itself is slow, so it is done only if that could be clearly better.
        let may_read_better =
            score.grades.odd_records > 0 || score.grades.records == 0 || score.lost_points() >= CLEAR_LEAD;
        if may_read_better
            && let Some(alone) = self.score_alone(context)
            && is_clearly_better(alone, &score, &membership.proposal.layout)
        {
            return None;
        }
        Some(membership)
    }

    fn score_as_member(&self, context: &DetectionContext, membership: Membership) -> Option<(Membership, Score)> {
        let inputs = [ProposedInput::new(self.input, &membership.proposal)];
        let sample_records = SampleRecords::with_chosen_layout(&inputs, &membership.proposal.layout, context.options);
        let score = score_candidate(context, &membership.group.candidate, &sample_records, &inputs, f64::INFINITY)?;
        Some((membership, score))
    }

    fn score_alone(&self, context: &DetectionContext) -> Option<&Score> {
        let best_score = || rank_candidates(context, &[self.input]).ok().map(|mut ranked| ranked.swap_remove(0).score);
        self.score_alone.get_or_init(best_score).as_ref()
    }
}

/// Whether an input's score by itself is clearly better than its score in a group, where it has `group_layout`.
fn is_clearly_better(alone: &Score, in_group: &Score, group_layout: &Layout) -> bool {
    // The input has records only by itself. That does not count if the group has a header, since a header with nothing
    // below it is just an empty input.
    if in_group.grades.records == 0 && alone.grades.records > 0 && !group_layout.has_header {
        return true;
    }
    let earns_most_points = alone.grades.points * 2 > alone.grades.full_points();
    let lead = in_group.lost_points() - alone.lost_points();
    // A small lead is enough if fewer of its records are odd by itself, or if the group can read none at all.
    let any_lead_counts =
        alone.grades.odd_records < in_group.grades.odd_records || !in_group.grades.has_readable_record();
    earns_most_points && (lead >= CLEAR_LEAD || (lead > 0.0 && any_lead_counts))
}
