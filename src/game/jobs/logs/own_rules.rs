//! Games that say what board they were played on, as in SGF.
//!
//! The jobs themselves know only one board. [`AnyBoardJob`] wraps the job for the run's usual rules, makes another job
//! for each other set of rules that it meets, and hands each game to the right one. A log without rules of its own
//! goes straight to the usual job.

use std::sync::{Arc, Mutex, PoisonError};

use hashbrown::{HashMap, HashSet};

use super::fast_plan::LogPlan;
use super::judge::JudgePlan;
use super::options::Moves;
use super::remarks::LogRemarks;
use crate::engine::{ChunkResult, CommittedChunk, RecordJob};
use crate::error::Result;
use crate::game::read::formats::{RecordedNotation, rules_and_flaw_of};
use crate::game::read::log::LogOptions;
use crate::game::read::log::schema::LogSchema;
use crate::game::read::moves::MoveReader;
use crate::game::{Notation, Rules};
use crate::input::{OverLimit, Record, Records, SampleRecords};
use crate::output::Sink;

const NO_SUCH_BOARD: &str =
    "the game's board is missing, above 26x26 or too small for a line; mend it, or pass --board";
const OTHER_BOARD: &str = "this game has another board than the first, which --reaches, --report, explore and counts \
    of mistakes cannot mix; run each size by itself, or pass --board";

/// A job on the games of one board.
pub trait SingleBoardJob: RecordJob<Kind = LogOptions, Plan = LogPlan, Total = LogRemarks> + Send {
    /// If the job searches for perfect play, solves the games left in `records` for which `is_for_this_job` holds,
    /// and keeps the evaluations in the worker. It leaves `records` where they were.
    fn solve_ahead(
        &self,
        plan: &LogPlan,
        worker: &mut Self::Worker,
        records: &mut Records,
        sink: &Sink<Self::Row>,
        is_for_this_job: &dyn Fn(&Record) -> bool,
    );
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

/// What a game says about how it is to be read and judged.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct GameVariant {
    rules: Rules,
    notation: RecordedNotation,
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
}

impl<'a, J: SingleBoardJob> AnyBoardJob<'a, J> {
    pub fn new(options: &'a Moves, mixed_boards: MixedBoards, make_job: MakeJob<'a, J>) -> Result<Self> {
        // The position of `--reaches` is on one board.
        let mixed_boards = if options.reaches.is_some() { MixedBoards::Refused } else { mixed_boards };
        Ok(Self { options, make_job, mixed_boards, usual: make_job(options.clone())?, others: Mutex::default() })
    }

    /// The variant of a game, or the flaw that keeps it from being judged.
    fn variant_of(&self, game: &Record) -> std::result::Result<GameVariant, &'static str> {
        let (recorded, rules_flaw) = rules_and_flaw_of(game);
        if let Some(flaw) = game.flaw.or(rules_flaw) {
            return Err(flaw);
        }
        let recorded = recorded.ok_or(NO_SUCH_BOARD)?;
        let rules = self.options.log.resolve_rules(recorded).ok_or(NO_SUCH_BOARD)?;
        Ok(GameVariant { rules, notation: recorded.notation })
    }

    /// The variants of the games that are left in `records`, which stay where they were.
    fn variants_in(&self, records: &mut Records) -> HashSet<GameVariant> {
        let mut variants = HashSet::new();
        records.look_ahead(|game| variants.extend(self.variant_of(game).ok()));
        variants
    }

    /// The job for rules other than the usual ones. `None` if the run cannot take them.
    fn job_for(&self, rules: Rules) -> Option<Arc<J>> {
        if self.mixed_boards == MixedBoards::Refused {
            return None;
        }
        let make_job = || {
            let mut options = self.options.clone();
            options.log.rules = rules;
            (self.make_job)(options).ok().map(Arc::new)
        };
        let mut others = self.others.lock().unwrap_or_else(PoisonError::into_inner);
        others.entry(rules).or_insert_with(make_job).clone()
    }

    /// `None` if the run cannot take the variant's rules.
    fn new_variant_worker(&self, variant: GameVariant, plan: &JudgePlan) -> Option<VariantWorker<J>> {
        let rules = variant.rules;
        let job = if rules == self.options.rules() { None } else { Some(self.job_for(rules)?) };
        let reader = match variant.notation {
            RecordedNotation::Pairs => MoveReader::new(rules, Notation::Pairs, 1),
            RecordedNotation::Squares => MoveReader::new(rules, Notation::Algebraic, 1),
            RecordedNotation::Numbers => MoveReader::new(rules, Notation::Cells, 0),
        };
        let schema = plan.schema.with_reader(MoveReader { skips_i: self.options.log.skip_i, ..reader });
        let plan = LogPlan { general: JudgePlan { schema, ..plan.clone() }, fast: None };
        Some(VariantWorker { job, plan, worker: J::Worker::default() })
    }

    /// Makes sure that each variant in the chunk has its worker, and has its games solved.
    fn prepare_variants(
        &self,
        plan: &LogPlan,
        worker: &mut AnyBoardWorker<J>,
        records: &mut Records,
        sink: &Sink<J::Row>,
    ) {
        for variant in self.variants_in(records) {
            if !worker.variants.contains_key(&variant)
                && let Some(new_worker) = self.new_variant_worker(variant, &plan.general)
            {
                worker.variants.insert(variant, new_worker);
            }
            if let Some(variant_worker) = worker.variants.get_mut(&variant) {
                let job = variant_worker.job.as_deref().unwrap_or(&self.usual);
                job.solve_ahead(&variant_worker.plan, &mut variant_worker.worker, records, sink, &|game| {
                    self.variant_of(game) == Ok(variant)
                });
            }
        }
    }
}

impl<J: SingleBoardJob> RecordJob for AnyBoardJob<'_, J> {
    type Kind = LogOptions;
    type Row = J::Row;
    type Plan = LogPlan;
    type Worker = AnyBoardWorker<J>;
    type Total = LogRemarks;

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
        let mut columns = schema.moves.as_slice().to_vec();
        if let Some(long) = schema.long {
            columns.extend(long.ply.map(|ply| ply.column));
            columns.extend(long.mover);
        }
        columns.extend(plan.general.other_columns());
        Some(columns)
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
        if !records.layout().has_own_rules {
            return self.usual.process_chunk(plan, &mut worker.usual, records, sink);
        }
        self.prepare_variants(plan, worker, records, sink);
        while let Some(mut game) = records.read()? {
            match self.variant_of(&game) {
                Ok(variant) => {
                    let Some(variant_worker) = worker.variants.get_mut(&variant) else {
                        return Err(OverLimit { offset: game.offset, message: OTHER_BOARD });
                    };
                    let job = variant_worker.job.as_deref().unwrap_or(&self.usual);
                    job.process(&variant_worker.plan, &mut variant_worker.worker, &game, sink);
                }
                Err(flaw) => {
                    game.flaw = Some(flaw);
                    self.process(plan, worker, &game, sink);
                }
            }
        }
        Ok(())
    }

    fn collect(
        &self,
        worker: &mut AnyBoardWorker<J>,
        total: &mut LogRemarks,
        chunk: &mut CommittedChunk<J::Row>,
    ) -> Result<()> {
        for variant_worker in worker.variants.values_mut() {
            self.usual.collect(&mut variant_worker.worker, total, chunk)?;
        }
        self.usual.collect(&mut worker.usual, total, chunk)
    }
}
