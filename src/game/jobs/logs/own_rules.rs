//! Games that say what board they were played on, as in SGF.
//!
//! The jobs themselves know only one board. [`AnyBoardJob`] wraps the job for the run's usual rules, makes another job
//! for each other set of rules that it meets, and hands each game to the right one. A log without rules of its own
//! goes straight to the usual job.

use std::sync::{Arc, Mutex, PoisonError};

use hashbrown::HashMap;
use hashbrown::hash_map::Entry;

use super::fast_plan::LogPlan;
use super::judge_plan::{JudgePlan, PLAYER_COLUMNS};
use super::options::{Moves, RENJU_IS_NOT_SOLVED};
use crate::engine::{ChunkResult, CommittedChunk, RecordJob};
use crate::error::Result;
use crate::game::Rules;
use crate::game::read::log::labels::LabelReader;
use crate::game::read::log::schema::LogSchema;
use crate::game::read::log::{GameVariant, LogOptions};
use crate::input::{OverLimit, Record, Records, SampleRecords};
use crate::output::Sink;

const OTHER_BOARD: &str = "this game has another board or other rules than the first, which --reaches, explore and \
    counts of mistakes cannot mix; run each kind by itself, or pass --board";

/// A job on the games of one board.
pub trait SingleBoardJob: RecordJob<Kind = LogOptions, Plan = LogPlan> + Send {
    /// If the job searches for perfect play, solves the games left in `records` for which `is_for_this_job` holds,
    /// and keeps the evaluations in the worker. It leaves `records` where they were.
    fn solve_ahead(
        &self,
        _plan: &LogPlan,
        _worker: &mut Self::Worker,
        _records: &mut Records,
        _sink: &Sink<Self::Row>,
        _is_for_this_job: &dyn Fn(&Record) -> bool,
    ) {
    }
}

/// Whether one output can have games of several boards.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MixedBoards {
    Allowed,
    /// A game on another board than the first ends the run.
    Refused,
}

/// Makes a job from its options. It is `dyn`, so that the engine is compiled only once for each type of job.
type MakeJob<'a, J> = &'a (dyn Fn(Moves) -> Result<J> + Sync);

/// A job for games on any board, made of a [`SingleBoardJob`] for each.
pub struct AnyBoardJob<'a, J> {
    options: &'a Moves,
    make_job: MakeJob<'a, J>,
    mixed_boards: MixedBoards,
    /// The job for the rules of `options`.
    usual: J,
    /// The jobs for other rules, which all workers share. `None` for rules that the run cannot take.
    others: Mutex<HashMap<Rules, Option<Arc<J>>>>,
}

/// One thread's state for an [`AnyBoardJob`].
pub struct AnyBoardWorker<J: RecordJob> {
    /// For logs without rules of their own, and for games whose rules cannot be read.
    usual: J::Worker,
    variants: HashMap<GameVariant, VariantWorker<J>>,
}

impl<J: RecordJob> Default for AnyBoardWorker<J> {
    fn default() -> Self {
        Self { usual: J::Worker::default(), variants: HashMap::new() }
    }
}

/// One thread's state for the games of one variant.
struct VariantWorker<J: RecordJob> {
    /// `None` if the usual job has the variant's rules.
    job: Option<Arc<J>>,
    plan: LogPlan,
    worker: J::Worker,
    /// Whether the variant's games in the current chunk have been solved, where that takes a search.
    is_prepared: bool,
}

impl<'a, J: SingleBoardJob> AnyBoardJob<'a, J> {
    pub fn new(options: &'a Moves, mixed_boards: MixedBoards, make_job: MakeJob<'a, J>) -> Result<Self> {
        // The position of `--reaches` is on one board.
        let mixed_boards = if options.reaches.is_some() { MixedBoards::Refused } else { mixed_boards };
        Ok(Self { options, make_job, mixed_boards, usual: make_job(options.clone())?, others: Mutex::default() })
    }

    /// Whether any game has been judged under other rules than the usual ones.
    pub fn has_other_boards(&self) -> bool {
        self.others.lock().unwrap_or_else(PoisonError::into_inner).values().any(Option::is_some)
    }

    /// The job for rules other than the usual ones. `None` if the run cannot take them.
    fn job_for(&self, rules: Rules) -> Option<Arc<J>> {
        if self.mixed_boards == MixedBoards::Refused {
            return None;
        }
        let make_job = || {
            let mut options = self.options.clone();
            options.log.rules = rules;
            options.has_other_board = true;
            (self.make_job)(options).ok().map(Arc::new)
        };
        let mut others = self.others.lock().unwrap_or_else(PoisonError::into_inner);
        others.entry(rules).or_insert_with(make_job).clone()
    }

    /// `None` if the run cannot take the variant's rules.
    fn new_variant_worker(&self, variant: GameVariant, plan: &JudgePlan) -> Option<VariantWorker<J>> {
        let rules = variant.rules;
        let job = if rules == self.options.rules() { None } else { Some(self.job_for(rules)?) };
        let schema = self.options.log.schema_for(variant, &plan.schema);
        let plan = LogPlan { general: JudgePlan { schema, ..plan.clone() }, fast: None };
        Some(VariantWorker { job, plan, worker: J::Worker::default(), is_prepared: false })
    }

    /// The worker for a variant, which is made when it is first needed. `None` if the run cannot take its rules.
    fn variant_worker<'w>(
        &self,
        variant: GameVariant,
        plan: &LogPlan,
        worker: &'w mut AnyBoardWorker<J>,
    ) -> Option<&'w mut VariantWorker<J>> {
        Some(match worker.variants.entry(variant) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(self.new_variant_worker(variant, &plan.general)?),
        })
    }

    /// Hands each game of a chunk to the job for its rules.
    fn process_own_rules(
        &self,
        plan: &LogPlan,
        worker: &mut AnyBoardWorker<J>,
        records: &mut Records,
        sink: &mut Sink<J::Row>,
    ) -> ChunkResult {
        for variant_worker in worker.variants.values_mut() {
            variant_worker.is_prepared = false;
        }
        loop {
            let position = records.position();
            let Some(mut game) = records.read()? else { return Ok(()) };
            let variant = match self.options.log.variant_of(&game) {
                Ok(variant) => variant,
                Err(flaw) => {
                    game.flaw = Some(flaw);
                    self.process(plan, worker, &game, sink);
                    continue;
                }
            };
            let Some(own) = self.variant_worker(variant, plan, worker) else {
                // A run over several inputs goes on, and this game keeps its ordinal.
                sink.end_records(1);
                let needs_renju_solved = self.options.solve && variant.rules.is_renju();
                let message = if needs_renju_solved { RENJU_IS_NOT_SOLVED } else { OTHER_BOARD };
                return Err(OverLimit { offset: game.offset, message });
            };
            let job = own.job.as_deref().unwrap_or(&self.usual);
            if own.is_prepared {
                job.process(&own.plan, &mut own.worker, &game, sink);
            } else {
                // The variant's first game is read again, after it has been solved with the later ones.
                records.seek(position);
                let is_of_variant = |game: &Record| self.options.log.variant_of(game) == Ok(variant);
                job.solve_ahead(&own.plan, &mut own.worker, records, sink, &is_of_variant);
                own.is_prepared = true;
            }
        }
    }
}

impl<J: SingleBoardJob> RecordJob for AnyBoardJob<'_, J> {
    type Kind = LogOptions;
    type Row = J::Row;
    type Plan = LogPlan;
    type Worker = AnyBoardWorker<J>;
    type Total = J::Total;

    fn record_kind(&self) -> &LogOptions {
        self.usual.record_kind()
    }

    fn spans_chunks(&self) -> bool {
        self.usual.spans_chunks()
    }

    fn plan(&mut self, schema: &LogSchema, sample: &SampleRecords) -> Result<LogPlan> {
        self.usual.plan(schema, sample)
    }

    fn columns(&self, schema: &LogSchema, plan: &LogPlan) -> Option<Vec<usize>> {
        // A game with its own rules brings its moves along, and has them in a column only for the output.
        let mut columns = if schema.has_own_rules { Vec::new() } else { schema.moves.as_slice().to_vec() };
        if let Some(long) = schema.long {
            columns.extend(long.ply.map(|ply| ply.column));
            columns.extend(long.mover);
        }
        columns.extend(plan.general.other_columns());
        Some(columns)
    }

    fn pinning_flags(&self, plan: &LogPlan, sample: &SampleRecords) -> Vec<String> {
        // The labels of the options were checked when the job was made.
        let (Some(expect), Ok(reader)) = (&plan.general.expect, LabelReader::new(&self.options.labels)) else {
            return Vec::new();
        };
        Vec::from_iter(expect.pinning_flag(&reader, &plan.general.schema, sample))
    }

    fn found_columns(&self, plan: &LogPlan) -> Vec<(&'static str, usize)> {
        PLAYER_COLUMNS.into_iter().zip(plan.general.players.into_iter().flat_map(|players| players.columns)).collect()
    }

    fn process(&self, plan: &LogPlan, worker: &mut AnyBoardWorker<J>, record: &Record, sink: &mut Sink<J::Row>) {
        self.usual.process(plan, &mut worker.usual, record, sink);
    }

    fn process_chunk(
        &self,
        plan: &LogPlan,
        worker: &mut AnyBoardWorker<J>,
        records: &mut Records,
        sink: &mut Sink<J::Row>,
    ) -> ChunkResult {
        if plan.general.schema.has_own_rules {
            self.process_own_rules(plan, worker, records, sink)
        } else {
            self.usual.process_chunk(plan, &mut worker.usual, records, sink)
        }
    }

    fn collect(
        &self,
        worker: &mut AnyBoardWorker<J>,
        total: &mut J::Total,
        chunk: &mut CommittedChunk<J::Row>,
    ) -> Result<()> {
        for variant_worker in worker.variants.values_mut() {
            self.usual.collect(&mut variant_worker.worker, total, chunk)?;
        }
        self.usual.collect(&mut worker.usual, total, chunk)
    }
}
