//! The pipeline for records that come from files and pipes: which inputs are read together, and what a
//! bad one costs.

use std::sync::Arc;

use super::inputs::{Inputs, Opened, Opener, Queue};
use super::job::{Judge, Way};
use super::workers::{Reading, Stage, Total};
use crate::error::{Error, Result};
use crate::input::{Detected, Detector, Input, Member, Recheck, Sample};
use crate::output::{Binding, Collector, Listener};
use crate::text::{counted, joined};

/// A plan is made from the first records of this many inputs.
const PLANNED_FROM: usize = 64;

/// Runs `job` over every record of every input.
pub fn judge_files<J: Judge>(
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
    pub member: Member<W>,
}

/// A family whose reading is in doubt, its first input, and how the doubt stands.
type Doubt<W> = (Arc<Detected<W>>, String, Recheck);

struct Run<'a, 'c, J: Judge> {
    job: &'a mut J,
    collector: &'a mut Collector<'c, J::Row>,
    opener: &'a Opener<'a>,
    has_many: bool,
    total: Total<J>,
    /// The bad inputs so far, as long as there is no good one. If none comes, the run has failed.
    early_failures: Option<Vec<(String, Error)>>,
    first_flags: Option<Vec<String>>,
    rechecks: Vec<Doubt<Way<J>>>,
}

impl<J: Judge> Run<'_, '_, J> {
    fn judge_batch(&mut self, mut batch: Vec<Opened>, detector: &mut Detector<Way<J>>) -> Result<()> {
        batch.retain(|opened| !opened.start.as_ref().is_ok_and(|(_, sample)| sample.is_empty()));
        let samples: Vec<&Sample> = batch.iter().flat_map(|opened| &opened.start).map(|(_, sample)| sample).collect();
        let mut members = detector.sort(self.job.subject(), &samples).into_iter();
        let mut alike: Vec<Ready<Way<J>>> = Vec::new();
        for Opened { name, start } in batch {
            let ready = start.and_then(|(input, sample)| {
                let member =
                    members.next().expect("each sample has an answer").map_err(|error| error.at(&input.place.name))?;
                Ok(Ready { input, sample, member })
            });
            let is_alike = |ready: &Ready<_>| {
                alike.first().is_none_or(|first| Arc::ptr_eq(&first.member.family, &ready.member.family))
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
    fn judge_alike(&mut self, inputs: Vec<Ready<Way<J>>>, detector: &Detector<Way<J>>) -> Result<()> {
        let Some(first) = inputs.first() else { return Ok(()) };
        let (family, members) = (Arc::clone(&first.member.family), inputs.iter().take(PLANNED_FROM));
        let members: Vec<_> = members.map(|ready| (&ready.sample, &ready.member)).collect();
        let planned = detector.with_trial(&members, |trial| {
            self.job.plan(&family.reading.way, trial).map(|plan| (plan, trial.take_notices()))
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
            .for_each(|ready| ready.member.notices().for_each(|notice| self.opener.tell(&ready.input.name, &notice)));

        let known = self.rechecks.iter().position(|(known, ..)| Arc::ptr_eq(known, &family));
        let (_, name, recheck) = known.map_or_else(
            || (Arc::clone(&family), first.input.name.clone(), Recheck::default()),
            |index| self.rechecks.remove(index),
        );
        self.total.recheck = recheck;
        let stage =
            Stage { job: &*self.job, plan: &plan, family: &family, opener: self.opener, has_many: self.has_many };
        judge_in_order(&stage, inputs, &binding, self.collector, &mut self.total)?;
        if family.is_in_doubt() {
            self.rechecks.push((family, name, std::mem::take(&mut self.total.recheck)));
        }
        Ok(())
    }

    /// Tells what was detected, once for each family.
    fn announce(&mut self, first: &Ready<Way<J>>, plan_notices: &[String]) {
        let (Some(founders), family, name) = (first.member.founders, &first.member.family, &first.input.name) else {
            return;
        };
        let place = if founders > 1 {
            format!("{name} and the {} like it", counted(founders - 1, "input"))
        } else {
            name.clone()
        };
        let (flags, encoding) = (joined(&family.flags, " "), first.input.encoding.name().to_lowercase());
        self.opener.listener.detail(&format!("{place}: read as --encoding {encoding} {flags}"));
        if *self.first_flags.get_or_insert_with(|| family.flags.clone()) != family.flags {
            self.opener.tell(&place, &format!("it differs from the first input, and is read as {flags}"));
        }
        family.notices.iter().chain(plan_notices).for_each(|notice| self.opener.tell(&place, notice));
    }

    fn finish(self) -> Result<J::Total> {
        for (family, name, recheck) in &self.rechecks {
            recheck.notice(family).inspect(|notice| self.opener.tell(name, notice));
        }
        self.early_failures.into_iter().flatten().next().map_or(Ok(self.total.of_job), |(_, error)| Err(error))
    }
}

/// Gives each long input all the workers. Short ones get a worker apiece, and so may compressed ones.
fn judge_in_order<J: Judge>(
    stage: &Stage<J>,
    inputs: Vec<Ready<Way<J>>>,
    binding: &Binding,
    collector: &mut Collector<J::Row>,
    total: &mut Total<J>,
) -> Result<()> {
    let mut readings = Vec::new();
    let layout = &stage.family.reading.layout;
    let ids = layout.id.iter().copied().filter(|_| layout.grouped || collector.uses_names());
    // A rival reading may have its data anywhere.
    let own_columns = stage.job.columns(&stage.family.reading.way, stage.plan).filter(|_| !stage.family.is_in_doubt());
    let columns: Option<Vec<usize>> =
        own_columns.map(|own| own.into_iter().chain(binding.columns()).chain(ids).collect());
    for Ready { mut input, sample, member } in inputs {
        input.read_only(columns.as_deref());
        let (binding, first_line) =
            (binding.of_input(&input), input.place.line_after(&sample.text[..member.layout().start]));
        let reading = Reading { binding, first_line, recode: input.encoding_is_open(), layout: member.into_layout() };
        readings.push((input, reading));
    }
    let sizes: Option<Vec<u64>> = readings.iter().map(|(input, _)| input.decoded_file_size()).collect();
    // One large file among small ones is done sooner with all the workers.
    let are_even = |sizes: Vec<u64>| sizes.iter().all(|size| 4 * size <= 3 * sizes.iter().sum::<u64>());
    if stage.job.spans_chunks() && collector.only_counts() && sizes.is_some_and(are_even) {
        return stage.judge_side_by_side(readings, collector, total);
    }
    let mut short = Vec::new();
    for (input, reading) in readings {
        if Reading::is_short(&input) && reading.layout.rewritten.is_none() {
            short.push((input, reading));
        } else {
            stage.judge_short(std::mem::take(&mut short), collector, total)?;
            stage.judge_long(input, &reading, collector, total)?;
        }
    }
    stage.judge_short(short, collector, total)
}
