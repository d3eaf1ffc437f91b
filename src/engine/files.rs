//! The pipeline for records that come from files and pipes: which inputs are read together, and what a
//! bad one costs.

use std::sync::Arc;

use super::inputs::{Inputs, Opened, Opener, Queue};
use super::job::{RecordJob, Schema};
use super::workers::{InputPlan, Stage, Total};
use crate::error::{Error, Result};
use crate::input::{Detection, Detector, GroupMember, Input, Recheck, Sample};
use crate::output::{Binding, Collector, Listener};
use crate::text::{counted, joined};

/// A plan is made from the first records of this many inputs.
const PLANNED_FROM: usize = 64;

/// Runs `job` over every record of every input.
pub fn process_inputs<J: RecordJob>(
    job: &mut J,
    inputs: Inputs,
    collector: &mut Collector<J::Row>,
    listener: &dyn Listener,
) -> Result<J::Total> {
    let mut queue = Queue::new(inputs.sources, listener)?;
    listener.start_progress(queue.total_bytes());
    let (opener, mut detector) = (Opener::new(&inputs.options, listener), Detector::new(&inputs.options));
    let mut run = Run {
        job,
        collector,
        opener: &opener,
        has_many: queue.0.len() > 1,
        total: Total::default(),
        early_failures: Some(Vec::new()),
        first_flags: None,
        rechecks: Vec::new(),
    };
    let mut judged = Ok(());
    while judged.is_ok() && !queue.0.is_empty() {
        judged = run.judge_batch(opener.open_batch(&mut queue), &mut detector);
    }
    listener.end_progress();
    judged.and_then(|()| run.finish())
}

/// An input whose layout is known.
pub(super) struct Ready<'s, W> {
    pub input: Input<'s>,
    sample: Sample,
    pub member: GroupMember<W>,
}

/// A family whose reading is in doubt, its first input, and how the doubt stands.
type Doubt<W> = (Arc<Detection<W>>, String, Recheck);

struct Run<'a, 'c, J: RecordJob> {
    job: &'a mut J,
    collector: &'a mut Collector<'c, J::Row>,
    opener: &'a Opener<'a>,
    has_many: bool,
    total: Total<J>,
    /// The bad inputs so far, as long as there is no good one. If none comes, the run has failed.
    early_failures: Option<Vec<(String, Error)>>,
    first_flags: Option<Vec<String>>,
    rechecks: Vec<Doubt<Schema<J>>>,
}

impl<J: RecordJob> Run<'_, '_, J> {
    fn judge_batch(&mut self, mut batch: Vec<Opened>, detector: &mut Detector<Schema<J>>) -> Result<()> {
        batch.retain(|opened| !opened.start.as_ref().is_ok_and(|(_, sample)| sample.is_empty()));
        let samples: Vec<&Sample> = batch.iter().flat_map(|opened| &opened.start).map(|(_, sample)| sample).collect();
        let mut members = detector.sort(self.job.record_kind(), &samples).into_iter();
        let mut alike: Vec<Ready<Schema<J>>> = Vec::new();
        for Opened { name, start } in batch {
            let ready = start.and_then(|(input, sample)| {
                let member =
                    members.next().expect("each sample has an answer").map_err(|error| error.at(&input.place.name))?;
                Ok(Ready { input, sample, member })
            });
            let is_alike = |ready: &Ready<_>| {
                alike.first().is_none_or(|first| Arc::ptr_eq(&first.member.group, &ready.member.group))
            };
            if !ready.as_ref().is_ok_and(is_alike) {
                self.judge_alike(std::mem::take(&mut alike), detector)?;
            }
            match ready {
                Ok(ready) => alike.push(ready),
                Err(error) => self.pass_over(name, error)?,
            }
        }
        self.judge_alike(alike, detector)
    }

    fn pass_over(&mut self, name: String, error: Error) -> Result<()> {
        let Some(failures) = &mut self.early_failures else { return self.collector.add_bad_input(&name, 1, &error) };
        failures.push((name, error));
        Ok(())
    }

    /// Judges consecutive inputs of one family.
    fn judge_alike(&mut self, inputs: Vec<Ready<Schema<J>>>, detector: &Detector<Schema<J>>) -> Result<()> {
        let Some(first) = inputs.first() else { return Ok(()) };
        let (group, members) = (Arc::clone(&first.member.group), inputs.iter().take(PLANNED_FROM));
        let members: Vec<_> = members.map(|ready| (&ready.sample, &ready.member)).collect();
        let planned = detector.with_sample_records(&members, |sample_records| {
            self.job.plan(&group.candidate.schema, sample_records).map(|plan| (plan, sample_records.take_notices()))
        });
        let bound = planned.and_then(|planned| Ok((planned, self.collector.bind(Some(first.member.layout()))?)));
        let ((plan, notices), binding) = match bound {
            Ok(bound) => bound,
            Err(error) => {
                return inputs.into_iter().try_for_each(|ready| {
                    self.pass_over(ready.input.name.clone(), error.copy().at(&ready.input.name))
                });
            }
        };
        for (name, error) in self.early_failures.take().unwrap_or_default() {
            self.collector.add_bad_input(&name, 1, &error)?;
        }
        self.announce(first, &notices);
        inputs
            .iter()
            .for_each(|ready| ready.member.notices().for_each(|notice| self.opener.warn(&ready.input.name, &notice)));

        let known = self.rechecks.iter().position(|(known, ..)| Arc::ptr_eq(known, &group));
        let (_, name, recheck) = known.map_or_else(
            || (Arc::clone(&group), first.input.name.clone(), Recheck::default()),
            |index| self.rechecks.remove(index),
        );
        self.total.recheck = recheck;
        let stage = Stage { job: &*self.job, plan: &plan, group: &group, opener: self.opener, has_many: self.has_many };
        judge_in_order(&stage, inputs, &binding, self.collector, &mut self.total)?;
        if group.is_in_doubt() {
            self.rechecks.push((group, name, std::mem::take(&mut self.total.recheck)));
        }
        Ok(())
    }

    /// Tells what was detected, once for each family.
    fn announce(&mut self, first: &Ready<Schema<J>>, plan_notices: &[String]) {
        let (Some(founders), group, name) = (first.member.founders, &first.member.group, &first.input.name) else {
            return;
        };
        let place = if founders > 1 {
            format!("{name} and the {} like it", counted(founders - 1, "input"))
        } else {
            name.clone()
        };
        let (flags, encoding) = (joined(&group.flags, " "), first.input.encoding.name().to_lowercase());
        self.opener.listener.detail(&format!("{place}: read as --encoding {encoding} {flags}"));
        if *self.first_flags.get_or_insert_with(|| group.flags.clone()) != group.flags {
            self.opener.warn(&place, &format!("it differs from the first input, and is read as {flags}"));
        }
        group.notices.iter().chain(plan_notices).for_each(|notice| self.opener.warn(&place, notice));
    }

    fn finish(self) -> Result<J::Total> {
        for (group, name, recheck) in &self.rechecks {
            recheck.notice(group).inspect(|notice| self.opener.warn(name, notice));
        }
        self.early_failures.into_iter().flatten().next().map_or(Ok(self.total.of_job), |(_, error)| Err(error))
    }
}

/// Gives each long input all the workers. Short ones get a worker apiece, and so may compressed ones.
fn judge_in_order<J: RecordJob>(
    stage: &Stage<J>,
    inputs: Vec<Ready<Schema<J>>>,
    binding: &Binding,
    collector: &mut Collector<J::Row>,
    total: &mut Total<J>,
) -> Result<()> {
    let mut input_plans = Vec::new();
    let layout = &stage.group.candidate.layout;
    let ids = layout.id.iter().copied().filter(|_| layout.grouped || collector.uses_names());
    // A rival reading may have its data anywhere.
    let own_columns =
        stage.job.columns(&stage.group.candidate.schema, stage.plan).filter(|_| !stage.group.is_in_doubt());
    let columns: Option<Vec<usize>> =
        own_columns.map(|own| own.into_iter().chain(binding.columns()).chain(ids).collect());
    for Ready { mut input, sample, member } in inputs {
        input.read_only(columns.as_deref());
        let (binding, first_line) =
            (binding.of_input(&input), input.place.line_after(&sample.text[..member.layout().start]));
        let input_plan =
            InputPlan { binding, first_line, recode: input.encoding_is_open(), layout: member.into_layout() };
        input_plans.push((input, input_plan));
    }
    let sizes: Option<Vec<u64>> = input_plans.iter().map(|(input, _)| input.decoded_file_size()).collect();
    // One large file among small ones is done sooner with all the workers.
    let are_even = |sizes: Vec<u64>| sizes.iter().all(|size| 4 * size <= 3 * sizes.iter().sum::<u64>());
    if stage.job.spans_chunks() && collector.only_counts() && sizes.is_some_and(are_even) {
        return stage.judge_side_by_side(input_plans, collector, total);
    }
    let mut short = Vec::new();
    for (input, input_plan) in input_plans {
        if InputPlan::is_short(&input) && input_plan.layout.rewritten.is_none() {
            short.push((input, input_plan));
        } else {
            stage.judge_short(std::mem::take(&mut short), collector, total)?;
            stage.judge_long(input, &input_plan, collector, total)?;
        }
    }
    stage.judge_short(short, collector, total)
}
