//! `plies`: a row for each move of each game.

mod fast_path;
mod replay;

pub use replay::MISSED_FORCED_WIN;

use self::replay::{Asked, Ply, PlyRows, columns};
use super::moves::fast_path::Kernel;
use super::moves::general::{General, Plan, Remarks, Scratch};
use super::moves::options::Moves;
use super::moves::own_rules::{OwnRules, SingleBoardJob};
use crate::engine::{ChunkResult, CommittedChunk, RecordJob, Request, Runnable, View};
use crate::error::{Result, stop};
use crate::game::read::log::schema::LogSchema;
use crate::input::{Record, Records, SampleRecords};
use crate::output::{Query, Sink, Totals};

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

    fn run(mut self, mut request: Request) -> Result<Totals> {
        self.0.check_reading()?;
        if self.0.reaches.is_some() {
            stop!(Usage, "plies lists the moves of all games; for one position, use --where position=...");
        }
        let selection = request.select(&columns(&self.0))?;
        self.0.adopt_rules(&mut request.inputs);
        let listener = request.listener;
        let mut job = OwnRules::new(&self.0, true, |games| {
            Ok(PliesJob {
                games: General::for_results(&games, listener)?,
                asked: Asked::new(&games, &selection, listener),
            })
        })?;
        let mut run = request.start(&selection);
        run.read_inputs(&mut job)?.warn(listener);
        run.finish()
    }
}

struct PliesJob<'a> {
    games: General<'a>,
    asked: Asked<'a>,
}

impl SingleBoardJob for PliesJob<'_> {
    fn without_kernel(plan: Plan) -> Self::Plan {
        (plan, None)
    }

    fn general((plan, _): &Self::Plan) -> &Plan {
        plan
    }

    fn look_ahead(
        &self,
        (plan, _): &Self::Plan,
        (scratch, ..): &mut Self::Worker,
        records: &mut Records,
        sink: &Sink<Ply>,
        is_own: &dyn Fn(&Record) -> bool,
    ) {
        if let Some(solving) = &self.asked.solving {
            scratch.answers =
                solving.look_ahead((&self.games.options, &plan.schema), records, sink, (is_own, |_: &[u16]| true));
        }
    }
}

impl RecordJob for PliesJob<'_> {
    type Kind = Moves;
    type Row = Ply;
    type Plan = (Plan, Option<Kernel>);
    type Worker = (Scratch, Option<Box<PlyRows>>, Option<Box<fast_path::Worker>>);
    type Total = Remarks;

    fn record_kind(&self) -> &Moves {
        &self.games.options
    }

    fn spans_chunks(&self) -> bool {
        true
    }

    fn plan(&mut self, schema: &LogSchema, sample_records: &SampleRecords) -> Result<Self::Plan> {
        self.asked.canonical &= sample_records.layout.find("canonical").is_none();
        let plan = self.games.plan(schema, sample_records)?;
        let kernel = fast_path::suits(&self.games, &plan).then(|| Kernel::learn(&self.games, sample_records, schema));
        Ok((plan, kernel.flatten()))
    }

    fn process(
        &self,
        (plan, _): &Self::Plan,
        (scratch, replay, _): &mut Self::Worker,
        record: &Record,
        sink: &mut Sink<Ply>,
    ) {
        let replay = replay.get_or_insert_with(|| Box::new(PlyRows::new(self.games.options.rules)));
        replay.add_game((&self.games, plan, &self.asked), scratch, record, sink, |_, _| {});
    }

    fn process_chunk(
        &self,
        plans: &Self::Plan,
        worker: &mut Self::Worker,
        records: &mut Records,
        sink: &mut Sink<Ply>,
    ) -> ChunkResult {
        // With a row per move, an input column differs from move to move.
        let takes_rows = plans.0.schema.long.is_none() || sink.binding().columns().next().is_none();
        let (plan, Some(kernel), true) = (&plans.0, &plans.1, takes_rows) else {
            self.look_ahead(plans, worker, records, sink, &|_| true);
            return records.each_before(usize::MAX, |record| self.process(plans, worker, record, sink));
        };
        let (scratch, _, fast) = worker;
        let fast =
            fast.get_or_insert_with(|| Box::new(fast_path::Worker::new(kernel, &self.games, plan, records, sink)));
        fast.process((&self.games, plan, &self.asked), kernel, scratch, records, sink)
    }

    fn collect(
        &self,
        (scratch, ..): &mut Self::Worker,
        total: &mut Remarks,
        _: &mut CommittedChunk<Ply>,
    ) -> Result<()> {
        total.absorb(&mut scratch.remarks);
        Ok(())
    }
}
