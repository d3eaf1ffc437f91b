//! Reads a run's inputs in order. They are opened and detected a batch at a time. Consecutive inputs of one group,
//! which are read alike, share one plan of the job.
//!
//! An input that cannot be read is a problem, and the run goes on. The run fails only if no input can be read.

use std::sync::Arc;

use super::chunks::{DecodedInputs, InputPlan, LongInput, PlannedInput, ShortInputs, block_bytes};
use super::dyn_job::{DynJob, GroupPlan};
use super::explanation::ExplainedInput;
use super::inputs::{InputQueue, Inputs};
use super::opener::{OpenAttempt, OpenedInput, Opener};
use super::worker::GroupContext;
use crate::error::{Error, Result};
use crate::input::{Detection, Detector, GroupMember, Input, Recheck, RecordKind, Sample};
use crate::output::Listener;
use crate::text::counted;

/// A plan is made from the sample records of up to this many inputs, since one small file shows too little variety.
const MAX_INPUTS_FOR_PLAN: usize = 64;

/// Runs `job` over every record of every input.
pub fn read_inputs<K: RecordKind>(job: &mut dyn DynJob<K>, inputs: Inputs, listener: &dyn Listener) -> Result<()> {
    let mut queue = InputQueue::new(inputs.sources, listener)?;
    if !inputs.only_explains {
        listener.start_progress(queue.total_bytes());
    }
    let opener = Opener::new(&inputs.options, listener);
    let mut reader = InputReader {
        job,
        opener: &opener,
        detector: Detector::new(&inputs.options),
        has_many_inputs: queue.len() > 1,
        only_explains: inputs.only_explains,
        early_failures: Some(Vec::new()),
        first_summary: None,
        doubtful_groups: Vec::new(),
    };
    let result = reader.read_all(&mut queue);
    listener.end_progress();
    result?;
    reader.finish()?;
    if inputs.only_explains { Err(Error::stopped_on_request()) } else { Ok(()) }
}

struct InputReader<'a, K: RecordKind> {
    job: &'a mut dyn DynJob<K>,
    opener: &'a Opener<'a>,
    detector: Detector<'a, K::Schema>,
    has_many_inputs: bool,
    only_explains: bool,
    /// The bad inputs that came before any good one. They are held back, because the run fails with the first of them
    /// if no good one follows. `None` from the first good input on.
    early_failures: Option<Vec<BadInput>>,
    /// How the first group is read. The user is warned of a group that is read in another way.
    first_summary: Option<String>,
    doubtful_groups: Vec<DoubtfulGroup<K::Schema>>,
}

/// An input that cannot be read at all.
struct BadInput {
    name: String,
    error: Error,
}

/// An input whose layout and schema are known.
struct DetectedInput<'s, S> {
    input: Input<'s>,
    sample: Sample,
    member: GroupMember<S>,
}

/// Inputs that fit two candidates about equally. Later records are scored against both, to warn if the wrong one was
/// chosen.
struct DoubtfulGroup<S> {
    detection: Arc<Detection<S>>,
    first_input: String,
    recheck: Recheck,
}

impl<K: RecordKind> InputReader<'_, K> {
    fn read_all(&mut self, queue: &mut InputQueue) -> Result<()> {
        while queue.len() > 0 {
            self.read_batch(self.opener.open_batch(queue))?;
            if self.only_explains && self.first_summary.is_some() {
                break;
            }
        }
        Ok(())
    }

    fn read_batch(&mut self, batch: Vec<OpenAttempt>) -> Result<()> {
        let mut alike: Vec<DetectedInput<K::Schema>> = Vec::new();
        for (name, detected) in self.detect(batch) {
            match detected {
                Ok(input) => {
                    if alike.first().is_some_and(|first| !Arc::ptr_eq(&first.member.group, &input.member.group)) {
                        self.read_group(std::mem::take(&mut alike))?;
                    }
                    alike.push(input);
                }
                Err(error) => {
                    self.read_group(std::mem::take(&mut alike))?;
                    self.skip_bad_input(name, error)?;
                }
            }
        }
        self.read_group(alike)
    }

    /// Detects a batch together, and gives each input with its name. Empty inputs are left out.
    fn detect<'s>(&mut self, mut batch: Vec<OpenAttempt<'s>>) -> Vec<(String, Result<DetectedInput<'s, K::Schema>>)> {
        batch.retain(|attempt| !attempt.result.as_ref().is_ok_and(|opened| opened.sample.is_empty()));
        let samples: Vec<&Sample> =
            batch.iter().flat_map(|attempt| &attempt.result).map(|opened| &opened.sample).collect();
        let mut members = self.detector.assign_groups(self.job.record_kind(), &samples).into_iter();
        let mut with_member = |OpenedInput { input, sample }: OpenedInput<'s>| match members.next() {
            Some(Ok(member)) => Ok(DetectedInput { input, sample, member }),
            Some(Err(error)) => Err(error.at(&input.place.name)),
            None => unreachable!("the detector answers for every sample"),
        };
        batch.into_iter().map(|attempt| (attempt.name, attempt.result.and_then(&mut with_member))).collect()
    }

    fn skip_bad_input(&mut self, name: String, error: Error) -> Result<()> {
        match &mut self.early_failures {
            Some(failures) => failures.push(BadInput { name, error }),
            None => self.job.add_bad_input(&name, &error)?,
        }
        Ok(())
    }

    /// Reads consecutive inputs of one group.
    fn read_group(&mut self, inputs: Vec<DetectedInput<K::Schema>>) -> Result<()> {
        let Some(first) = inputs.first() else { return Ok(()) };
        let (plan, plan_notices) = match self.plan_group(&inputs) {
            Ok(planned) => planned,
            Err(error) => {
                for DetectedInput { input, .. } in inputs {
                    self.skip_bad_input(input.name.clone(), error.copy().at(&input.name))?;
                }
                return Ok(());
            }
        };
        for BadInput { name, error } in self.early_failures.take().unwrap_or_default() {
            self.job.add_bad_input(&name, &error)?;
        }
        self.announce_group(first, &plan_notices);
        for DetectedInput { input, member, .. } in &inputs {
            for notice in member.notices() {
                self.opener.warn(&input.name, &notice);
            }
        }

        if self.only_explains {
            self.explain_group(first, &plan);
            return Ok(());
        }

        let mut group = self.take_doubtful_group(first);
        let inputs = plan_inputs(inputs, &group.detection, &plan);
        self.process(inputs, &plan, &mut group)?;
        if group.detection.has_runner_up() {
            self.doubtful_groups.push(group);
        }
        Ok(())
    }

    /// Returns the plan, and the notices that the job gave while making it.
    fn plan_group(&mut self, inputs: &[DetectedInput<K::Schema>]) -> Result<(GroupPlan, Vec<String>)> {
        let first = &inputs[0].member;
        let members: Vec<_> =
            inputs.iter().take(MAX_INPUTS_FOR_PLAN).map(|input| (&input.sample, &input.member)).collect();
        self.detector.with_sample_records(&members, |sample_records| {
            let mut plan = self.job.plan(&first.group.candidate.schema, first.layout(), sample_records)?;
            if self.only_explains {
                plan.job_flags = self.job.pinning_flags(sample_records);
            }
            Ok((plan, sample_records.take_notices()))
        })
    }

    /// Reports what was detected, unless that was done for an earlier input of the group.
    fn announce_group(&mut self, first: &DetectedInput<K::Schema>, plan_notices: &[String]) {
        let Some(detected_together) = first.member.new_group_size else { return };
        let detection = &first.member.group;
        let mut place = first.input.name.clone();
        if detected_together > 1 {
            place += &format!(" and the {} like it", counted(detected_together - 1, "input"));
        }
        let summary = detection.summary();
        let encoding = first.input.encoding.name().to_lowercase();
        self.opener.listener.detail(&format!("{place}: read as --encoding {encoding} {summary}"));
        if *self.first_summary.get_or_insert_with(|| summary.clone()) != summary {
            self.opener.warn(&place, &format!("it differs from the first input, and is read as {summary}"));
        }
        for notice in detection.notices.iter().chain(plan_notices) {
            self.opener.warn(&place, notice);
        }
    }

    /// Explains the first input of each group.
    fn explain_group(&self, DetectedInput { input, sample, member }: &DetectedInput<K::Schema>, plan: &GroupPlan) {
        if member.new_group_size.is_some() {
            let explained = ExplainedInput { record_kind: self.job.record_kind(), input, sample, member, plan };
            self.opener.listener.explanation(&explained.lines());
        }
    }

    /// Takes the input's group out of `doubtful_groups`, with its scores so far. A group that is not there starts with
    /// none, and is kept afterwards only if it has a runner-up.
    fn take_doubtful_group(&mut self, first: &DetectedInput<K::Schema>) -> DoubtfulGroup<K::Schema> {
        let detection = &first.member.group;
        match self.doubtful_groups.iter().position(|group| Arc::ptr_eq(&group.detection, detection)) {
            Some(index) => self.doubtful_groups.remove(index),
            None => DoubtfulGroup {
                detection: Arc::clone(detection),
                first_input: first.input.name.clone(),
                recheck: Recheck::default(),
            },
        }
    }

    /// Gives each long input all the workers. Short inputs get one worker each, as compressed ones do in a run that
    /// only counts, if they are of like size.
    fn process(
        &mut self,
        inputs: Vec<PlannedInput>,
        plan: &GroupPlan,
        group: &mut DoubtfulGroup<K::Schema>,
    ) -> Result<()> {
        let context =
            GroupContext { detection: &group.detection, opener: self.opener, has_many_inputs: self.has_many_inputs };
        if plan.only_counts && DecodedInputs::suits(&inputs) {
            return self.job.process(&DecodedInputs::new(inputs), &context, &mut group.recheck);
        }
        let mut inputs = inputs.into_iter().peekable();
        while let Some(first) = inputs.next() {
            if first.is_short() {
                let mut short = vec![first];
                while let Some(next) = inputs.next_if(PlannedInput::is_short) {
                    short.push(next);
                }
                self.job.process(&ShortInputs::new(&short), &context, &mut group.recheck)?;
            } else {
                self.job.process(&LongInput::new(first.input, &first.plan), &context, &mut group.recheck)?;
            }
        }
        Ok(())
    }

    fn finish(self) -> Result<()> {
        for group in &self.doubtful_groups {
            if let Some(notice) = group.recheck.notice(&group.detection) {
                self.opener.warn(&group.first_input, &notice);
            }
        }
        match self.early_failures.unwrap_or_default().into_iter().next() {
            Some(first) => Err(first.error),
            None => Ok(()),
        }
    }
}

fn plan_inputs<'s, S>(
    inputs: Vec<DetectedInput<'s, S>>,
    detection: &Detection<S>,
    plan: &GroupPlan,
) -> Vec<PlannedInput<'s>> {
    let columns = needed_columns(detection, plan);
    let plan_input = |DetectedInput { mut input, sample, member }: DetectedInput<'s, S>| {
        input.select_columns(columns.as_deref());
        let plan = InputPlan {
            binding: plan.binding.for_input(&input, member.layout()),
            first_line: input.place.line_after(&sample.text[..member.layout().start]),
            recode: input.is_encoding_undecided(),
            block_bytes: block_bytes().min(plan.max_chunk_bytes),
            layout: member.into_layout().wanting(columns.clone()),
        };
        PlannedInput { input, plan }
    };
    inputs.into_iter().map(plan_input).collect()
}

/// The input columns that the job or the output reads, or `None` for all.
fn needed_columns<S>(detection: &Detection<S>, plan: &GroupPlan) -> Option<Vec<usize>> {
    // The other candidate may have its data in any column.
    if detection.has_runner_up() {
        return None;
    }
    let mut columns = plan.job_columns.clone()?;
    columns.extend(plan.binding.columns());
    let layout = &detection.candidate.layout;
    if layout.grouped || plan.uses_ids {
        columns.extend(&layout.id);
    }
    Some(columns)
}
