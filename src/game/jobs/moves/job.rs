//! The job that turns each game of a log into one row, its verdict.

use super::fast_path::MovesFastWorker;
use crate::engine::{ChunkResult, CommittedChunk, RecordJob, Request};
use crate::error::Result;
use crate::game::jobs::logs::fast_plan::{ChunkContext, LogFastPlan, LogPlan};
use crate::game::jobs::logs::judge::GameJudge;
use crate::game::jobs::logs::needs::VerdictNeeds;
use crate::game::jobs::logs::options::Moves;
use crate::game::jobs::logs::own_rules::SingleBoardJob;
use crate::game::jobs::logs::remarks::LogRemarks;
use crate::game::jobs::logs::repeats::RepeatSearch;
use crate::game::jobs::logs::scratch::JudgeScratch;
use crate::game::jobs::logs::solving::WantedGame;
use crate::game::jobs::logs::verdict::{self, REACHES, SOLVED_COLUMNS, Verdict};
use crate::game::read::log::LogOptions;
use crate::game::read::log::schema::LogSchema;
use crate::input::{Record, Records, SampleRecords};
use crate::output::{Listener, Selection, Sink};

/// Resolves the request against the columns of games, and keeps only the games that `--reaches` leaves.
pub fn select_games(options: &Moves, request: &Request) -> Result<Selection<Verdict>> {
    let mut selection = request.select(&verdict::columns(options))?;
    if options.reaches.is_some() {
        selection.require(REACHES);
    }
    Ok(selection)
}

/// Gives a verdict for each game on one board.
pub struct MovesJob<'a> {
    judge: GameJudge<'a>,
}

/// One thread's state for a [`MovesJob`].
#[derive(Default)]
pub struct MovesWorker {
    scratch: JudgeScratch,
    /// It is made for the first chunk that takes the fast path.
    fast: Option<Box<MovesFastWorker>>,
}

impl<'a> MovesJob<'a> {
    pub fn new(options: Moves, selection: &Selection<Verdict>, listener: &'a dyn Listener) -> Result<Self> {
        let mut needs = VerdictNeeds::new(&options, &|column| selection.uses(column), listener)?;
        needs.counts_openings_apart = !selection.filters_in_order();
        Ok(Self { judge: GameJudge::new(options, needs)? })
    }

    /// This job, with a search for repeats among the games that pass the filters.
    pub fn finding(mut self, repeats: &'a RepeatSearch, selection: &Selection<Verdict>) -> Self {
        self.judge.needs.repeats = Some(repeats);
        // Only a game with a row of its own learns whether it has passed such a filter.
        self.judge.needs.judges_each_game = selection.filters_in_order();
        self
    }
}

impl SingleBoardJob for MovesJob<'_> {
    fn solve_ahead(
        &self,
        plan: &LogPlan,
        worker: &mut MovesWorker,
        records: &mut Records,
        sink: &Sink<Verdict>,
        is_for_this_job: &dyn Fn(&Record) -> bool,
    ) {
        let Some(solver) = self.judge.needs.search() else { return };
        let scratch = &mut worker.scratch;
        scratch.evaluations = solver.solve_ahead(records, &mut |record| {
            if !is_for_this_job(record) || !sink.record_may_pass(record, None) {
                return None;
            }
            self.judge.preview(&plan.general, scratch, record);
            let cells = scratch.played();
            let may_pass = sink.may_pass_without(&SOLVED_COLUMNS, record, &scratch.verdict);
            may_pass.then(|| WantedGame { cells: cells.to_vec(), plies: vec![true; cells.len() + 1] })
        });
    }
}

impl RecordJob for MovesJob<'_> {
    type Kind = LogOptions;
    type Row = Verdict;
    type Plan = LogPlan;
    type Worker = MovesWorker;
    type Total = LogRemarks;

    fn record_kind(&self) -> &LogOptions {
        &self.judge.options.log
    }

    fn spans_chunks(&self) -> bool {
        !self.judge.needs.blunders
    }

    fn plan(&mut self, schema: &LogSchema, sample: &SampleRecords) -> Result<LogPlan> {
        self.judge.needs.give_way_to(&sample.layout);
        let general = self.judge.plan(schema, sample)?;
        Ok(LogPlan { fast: LogFastPlan::learn(&self.judge, &general, sample), general })
    }

    fn process(&self, plan: &LogPlan, worker: &mut MovesWorker, record: &Record, sink: &mut Sink<Verdict>) {
        self.judge.process(&plan.general, &mut worker.scratch, record, sink);
    }

    fn process_chunk(
        &self,
        plan: &LogPlan,
        worker: &mut MovesWorker,
        records: &mut Records,
        sink: &mut Sink<Verdict>,
    ) -> ChunkResult {
        if let Some(fast_plan) = &plan.fast {
            let context =
                ChunkContext { judge: &self.judge, plan: &plan.general, fast_plan, text: records.chunk().text };
            let fast = worker
                .fast
                .get_or_insert_with(|| Box::new(MovesFastWorker::new(context, records.layout(), sink.binding())));
            return fast.process_chunk(context, &mut worker.scratch, records, sink);
        }
        self.solve_ahead(plan, worker, records, sink, &|_| true);
        records.for_each(|record| self.process(plan, worker, record, sink))
    }

    fn collect(
        &self,
        worker: &mut MovesWorker,
        total: &mut LogRemarks,
        chunk: &mut CommittedChunk<Verdict>,
    ) -> Result<()> {
        self.judge.collect(&mut worker.scratch, total, chunk);
        Ok(())
    }
}
