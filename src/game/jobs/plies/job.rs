//! One run of `plies`, and the job that turns each game into its rows.

use super::fast_path::PliesFastWorker;
use super::row::{self, PlyNeeds, PlyRow};
use super::row_builder::{GameSource, PlyRowBuilder, ReplayedGame};
use crate::engine::{ChunkResult, CommittedChunk, RecordJob, Request, Runnable, View};
use crate::error::{Result, stop};
use crate::game::jobs::logs::fast_plan::{ChunkContext, LogFastPlan, LogPlan};
use crate::game::jobs::logs::judge::GameJudge;
use crate::game::jobs::logs::options::Moves;
use crate::game::jobs::logs::own_rules::{AnyBoardJob, MixedBoards, SingleBoardJob};
use crate::game::jobs::logs::remarks::LogRemarks;
use crate::game::jobs::logs::scratch::JudgeScratch;
use crate::game::jobs::logs::solving::{GameSolver, WantedGame};
use crate::game::read::log::LogOptions;
use crate::game::read::log::schema::LogSchema;
use crate::input::{Record, Records, SampleRecords};
use crate::output::{Listener, Query, Selection, Sink, Totals};

/// Judges move logs move by move: a row for each move, and for each illegal attempt. It is the command `plies`.
#[derive(Clone, Debug)]
pub struct Plies(Moves);

impl Plies {
    /// The moves of the games that `games` reads. Its standings and its review play no part.
    pub fn new(games: Moves) -> Self {
        Self(games)
    }
}

impl Runnable for Plies {
    fn view(&self, query: &Query) -> View {
        View::usual(query, "flag")
    }

    fn run(self, mut request: Request) -> Result<Totals> {
        let Self(mut options) = self;
        check_options(&options)?;
        let selection = request.select(&row::columns(&options))?;
        options.log.adopt_rules(&mut request.inputs);

        let listener = request.listener;
        let make_job = |options| PliesJob::new(&options, &selection, false, listener);
        let mut job = AnyBoardJob::new(&options, MixedBoards::Allowed, &make_job)?;
        let mut run = request.start(&selection);
        run.read_inputs(&mut job)?.warnings.warn(listener);
        run.finish()
    }
}

/// Refuses the options that a job on plies cannot follow.
pub fn check_options(options: &Moves) -> Result<()> {
    if options.reaches.is_some() {
        stop!(Usage, "plies lists the moves of all games; for one position, use --where position=...");
    }
    options.check_notations()
}

/// Gives the rows of each game on one board.
pub struct PliesJob<'a> {
    judge: GameJudge<'a>,
    needs: PlyNeeds<'a>,
}

/// One thread's state for a [`PliesJob`]. Each path's part is made when that path is first taken.
#[derive(Default)]
pub struct PliesWorker {
    scratch: JudgeScratch,
    builder: Option<Box<PlyRowBuilder>>,
    fast: Option<Box<PliesFastWorker>>,
}

impl<'a> PliesJob<'a> {
    /// With `blunders`, it also gathers the worst moves for a report.
    pub fn new(
        options: &Moves,
        selection: &Selection<PlyRow>,
        blunders: bool,
        listener: &'a dyn Listener,
    ) -> Result<Self> {
        let needs = PlyNeeds::new(options, selection, blunders, listener);
        Ok(Self { judge: GameJudge::for_plies(options, needs.flag, listener)?, needs })
    }

    /// The solver, if perfect play is needed and takes a search.
    fn search(&self) -> Option<&GameSolver<'a>> {
        self.needs.solver.as_ref().filter(|solver| solver.needs_search())
    }

    fn builder_in<'w>(&self, slot: &'w mut Option<Box<PlyRowBuilder>>) -> &'w mut PlyRowBuilder {
        slot.get_or_insert_with(|| Box::new(PlyRowBuilder::new(self.judge.options.rules())))
    }
}

impl SingleBoardJob for PliesJob<'_> {
    fn solve_ahead(
        &self,
        plan: &LogPlan,
        worker: &mut PliesWorker,
        records: &mut Records,
        sink: &Sink<PlyRow>,
        is_for_this_job: &dyn Fn(&Record) -> bool,
    ) {
        let Some(solver) = self.search() else { return };
        let PliesWorker { scratch, builder, .. } = worker;
        scratch.evaluations = solver.solve_ahead(records, &mut |record| {
            if !is_for_this_job(record) || !sink.record_may_pass(record, None) {
                return None;
            }
            self.judge.preview(&plan.general, scratch, record);
            let cells = scratch.played().to_vec();
            let mut plies = vec![false; cells.len() + 1];
            let game = ReplayedGame { plan: &plan.general, scratch, record, has_input_rows: true };
            self.builder_in(builder).visit_rows(game, &self.needs, |input_row, row| {
                plies[row.ply - 1] |= sink.may_pass_without(&self.needs.solved_columns, input_row, row);
            });
            plies.contains(&true).then_some(WantedGame { cells, plies })
        });
    }
}

impl RecordJob for PliesJob<'_> {
    type Kind = LogOptions;
    type Row = PlyRow;
    type Plan = LogPlan;
    type Worker = PliesWorker;
    type Total = LogRemarks;

    fn record_kind(&self) -> &LogOptions {
        &self.judge.options.log
    }

    fn spans_chunks(&self) -> bool {
        !self.needs.blunders
    }

    fn plan(&mut self, schema: &LogSchema, sample: &SampleRecords) -> Result<LogPlan> {
        // If the input has a column `canonical`, the name means that one.
        self.needs.canonical &= sample.layout.find_column("canonical").is_none();
        let general = self.judge.plan(schema, sample)?;
        let fast = if self.search().is_some() { None } else { LogFastPlan::learn(&self.judge, &general, sample) };
        Ok(LogPlan { general, fast })
    }

    fn process(&self, plan: &LogPlan, worker: &mut PliesWorker, record: &Record, sink: &mut Sink<PlyRow>) {
        let PliesWorker { scratch, builder, .. } = worker;
        self.judge.judge(&plan.general, scratch, record, sink);
        let source = GameSource { plan: &plan.general, record, has_input_rows: true };
        self.builder_in(builder).add_rows(source, scratch, &self.needs, sink, |_, _| {});
    }

    fn process_chunk(
        &self,
        plan: &LogPlan,
        worker: &mut PliesWorker,
        records: &mut Records,
        sink: &mut Sink<PlyRow>,
    ) -> ChunkResult {
        // With a row per move, an input column differs from move to move, which the fast path cannot follow.
        let uses_columns_of_each_move = plan.general.schema.long.is_some() && sink.binding().columns().next().is_some();
        if let Some(fast_plan) = &plan.fast
            && !uses_columns_of_each_move
        {
            let context =
                ChunkContext { judge: &self.judge, plan: &plan.general, fast_plan, text: records.chunk().text };
            let fast = worker
                .fast
                .get_or_insert_with(|| Box::new(PliesFastWorker::new(context, &self.needs, records.layout(), sink)));
            return fast.process_chunk(context, &self.needs, &mut worker.scratch, records, sink);
        }
        self.solve_ahead(plan, worker, records, sink, &|_| true);
        records.for_each(|record| self.process(plan, worker, record, sink))
    }

    fn collect(
        &self,
        worker: &mut PliesWorker,
        total: &mut LogRemarks,
        chunk: &mut CommittedChunk<PlyRow>,
    ) -> Result<()> {
        self.judge.collect(&mut worker.scratch, total, chunk);
        Ok(())
    }
}
