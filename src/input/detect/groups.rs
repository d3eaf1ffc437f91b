//! Sorts the inputs of a run into families, each of which is detected once and read in one way.
//!
//! One game says little about its base, and a thousand files of one game each say a lot. An input
//! leaves a family only if it reads clearly better by itself, so that a bad record stays a bad record.

use std::sync::{Arc, OnceLock};

use rayon::prelude::*;

use super::grade::Grade;
use super::proposal::Proposal;
use super::ranking::{Contest, Detection, SampledInput};
use super::record_kind::RecordKind;
use super::sample::Sample;
use super::sample_records::{ProposedInput, SampleRecords};
use super::score::Score;
use crate::error::Result;
use crate::input::layout::Layout;
use crate::input::options::ReadOptions;

/// An input is compared with this many families, the latest first.
const MAX_FAMILIES: usize = 8;
/// After the first family of a batch, this many inputs are enough to found another.
const FOUNDERS: usize = 32;

/// An input, as its family reads it.
pub struct GroupMember<W> {
    pub group: Arc<Detection<W>>,
    proposal: Proposal,
    /// How many inputs the family was detected from, if this is the first of them.
    pub founders: Option<usize>,
}

impl<W> GroupMember<W> {
    pub fn layout(&self) -> &Layout {
        &self.proposal.layout
    }

    pub fn into_layout(self) -> Layout {
        self.proposal.layout
    }

    /// The guesses that were made about this input itself.
    pub fn notices(&self) -> impl Iterator<Item = String> {
        self.proposal.notices()
    }

    fn new(group: &Arc<Detection<W>>, mut proposal: Proposal) -> Self {
        let Layout { framing, start, header, rewritten, .. } = proposal.layout;
        proposal.layout = Layout { framing, start, header, rewritten, ..group.candidate.layout.clone() };
        Self { group: Arc::clone(group), proposal, founders: None }
    }
}

pub struct Detector<'a, W> {
    options: &'a ReadOptions,
    families: Vec<Arc<Detection<W>>>,
    /// Has the families of the subject's fallback.
    fallback: Option<Box<Self>>,
}

/// An input that has no family yet, and how well it reads by itself, once that has been asked.
type Applicant<'a> = (SampledInput<'a>, OnceLock<Option<Score>>);

impl<'a, W: Clone + Send + Sync> Detector<'a, W> {
    pub fn new(options: &'a ReadOptions) -> Self {
        Self { options, families: Vec::new(), fallback: None }
    }

    /// Finds the family of each sample, among those of earlier calls or new ones.
    pub fn sort<S: RecordKind<Schema = W>>(
        &mut self,
        record_kind: &S,
        samples: &[&Sample],
    ) -> Vec<Result<GroupMember<W>>> {
        let mut members = self.sort_as(record_kind, samples);
        let Some(other_subject) = record_kind.fallback() else { return members };
        let reads_well = |member: &Result<GroupMember<W>>| {
            member.as_ref().is_ok_and(|member| member.group.score.grades.share_right() >= 0.5)
        };
        let (places, misfits): (Vec<usize>, Vec<&Sample>) =
            (samples.iter().enumerate()).filter(|(index, _)| !reads_well(&members[*index])).unzip();
        let detector = self.fallback.get_or_insert_with(|| Box::new(Self::new(self.options)));
        for (index, member) in places.into_iter().zip(detector.sort_as(other_subject, &misfits)) {
            if reads_well(&member) {
                members[index] = member;
            }
        }
        members
    }

    fn sort_as<S: RecordKind<Schema = W>>(
        &mut self,
        record_kind: &S,
        samples: &[&Sample],
    ) -> Vec<Result<GroupMember<W>>> {
        let contest = Contest::new(record_kind, self.options);
        let (mut members, mut waiting) = (Vec::new(), Vec::new());
        for (index, sample) in samples.iter().enumerate() {
            let applicant =
                self.locate_records(record_kind, sample).map(|input| waiting.push((index, (input, OnceLock::new()))));
            members.push(applicant.err().map(Err));
        }
        let mut admit = |group: &Arc<Detection<W>>, waiting: &mut Vec<(usize, Applicant)>, is_new: bool| {
            let found: Vec<_> = waiting.par_iter().map(|(_, applicant)| join(&contest, group, applicant)).collect();
            let mut founders = is_new.then(|| found.iter().flatten().count());
            let mut found = found.into_iter();
            waiting.retain(|&(index, _)| {
                members[index] =
                    found.next().flatten().map(|member| Ok(GroupMember { founders: founders.take(), ..member }));
                members[index].is_none()
            });
        };
        self.families.iter().rev().for_each(|group| admit(group, &mut waiting, false));
        let (mut pool_size, mut alone) = (usize::MAX, Vec::new());
        while !waiting.is_empty() {
            let before = waiting.len();
            let pool: Vec<&Applicant> = waiting.iter().take(pool_size).map(|(_, applicant)| applicant).collect();
            if let Some(group) = (pool.len() > 1).then(|| found_family(&contest, &pool)).flatten() {
                admit(&group, &mut waiting, true);
                self.families.extend((waiting.len() < before).then_some(group));
            }
            if waiting.len() == before {
                let (index, (input, _)) = waiting.remove(0);
                let group = contest.detect(&[input]).map(Arc::new);
                self.families.extend(group.iter().cloned());
                alone.push((
                    index,
                    group.map(|group| GroupMember {
                        founders: Some(1),
                        ..GroupMember::new(&group, group.proposal.clone())
                    }),
                ));
            }
            pool_size = FOUNDERS;
        }
        alone.into_iter().for_each(|(index, member)| members[index] = Some(member));
        self.families.drain(..self.families.len().saturating_sub(MAX_FAMILIES));
        members.into_iter().flatten().collect()
    }

    fn locate_records<'s>(&self, record_kind: &impl RecordKind, sample: &'s Sample) -> Result<SampledInput<'s>> {
        let skipped = sample
            .all_lines(0)
            .nth(self.options.skip_lines.filter(|_| sample.table.is_none()).unwrap_or(0))
            .map_or(sample.text.len(), |(offset, _)| offset);
        let start = record_kind.preamble_end(sample, skipped)?;
        let start = if sample.table.is_some() { 0 } else { start };
        Ok(SampledInput { sample, preamble: &sample.text[skipped..start], start })
    }

    /// Calls `study` with the first records of some members of one family.
    pub fn with_sample_records<T>(
        &self,
        members: &[(&Sample, &GroupMember<W>)],
        study: impl FnOnce(&SampleRecords) -> T,
    ) -> T {
        let proposed_inputs: Vec<ProposedInput> = (members.iter())
            .map(|(sample, member)| ProposedInput {
                sample,
                proposal: &member.proposal,
                preamble: &member.group.preamble,
            })
            .collect();
        study(&SampleRecords::new(&proposed_inputs, Some(members[0].1.layout().clone()), self.options, &[]))
    }
}

/// Detects the pool together, and again without those that do not belong, which could have swayed it.
fn found_family<S: RecordKind>(contest: &Contest<S>, pool: &[&Applicant]) -> Option<Arc<Detection<S::Schema>>> {
    let detect = |pool: &[&Applicant]| {
        contest.detect(&pool.iter().map(|(input, _)| *input).collect::<Vec<_>>()).ok().map(Arc::new)
    };
    let group = detect(pool)?;
    let staying: Vec<&Applicant> =
        pool.par_iter().copied().filter(|applicant| join(contest, &group, applicant).is_some()).collect();
    if staying.len() == pool.len() || staying.is_empty() { Some(group) } else { detect(&staying).or(Some(group)) }
}

fn join<S: RecordKind>(
    contest: &Contest<S>,
    group: &Arc<Detection<S::Schema>>,
    (input, alone): &Applicant,
) -> Option<GroupMember<S::Schema>> {
    let fit = |proposal: Proposal| {
        let member = GroupMember::new(group, proposal);
        let proposed_inputs = [input.under(&member.proposal)];
        let sample_records = SampleRecords::new(&proposed_inputs, Some(member.layout().clone()), contest.options, &[]);
        contest.score(&group.candidate, &sample_records, &proposed_inputs).map(|score| (score, member.proposal.clone()))
    };
    let proposals =
        contest.proposals(*input, Some(&group.proposal)).into_iter().filter(|_| input.preamble == group.preamble);
    let (score, proposal) =
        proposals.filter_map(fit).min_by(|left, right| left.0.shortfall().total_cmp(&right.0.shortfall()))?;
    // One record that cannot be read, or two that are off the board.
    let clear_lead = f64::from(Grade::SOUND.points);
    let grades = &score.grades;
    let may_differ = grades.odd > 0 || grades.records == 0 || score.shortfall() >= clear_lead;
    let differs = |own: &Score| {
        let lead = score.shortfall() - own.shortfall();
        let finds_more = grades.records == 0 && own.grades.records > 0 && !proposal.layout.has_header;
        let is_better =
            lead >= clear_lead || (lead > 0.0 && own.grades.odd < grades.odd) || (grades.best == 0 && lead > 0.0);
        finds_more || (own.grades.points * 2 > own.grades.records * usize::from(Grade::SOUND.points) && is_better)
    };
    let leaves = may_differ && alone.get_or_init(|| contest.best_score(*input)).as_ref().is_some_and(differs);
    (!leaves).then(|| GroupMember { group: Arc::clone(group), proposal, founders: None })
}
