//! Games that say what board they were played on, as in SGF. Each is judged by a job that is made for its rules,
//! so the jobs themselves know only one board.

use std::sync::{Arc, Mutex, PoisonError};

use hashbrown::{HashMap, HashSet};

use super::general::{Plan, Remarks};
use super::options::Moves;
use crate::engine::{ChunkResult, CommittedChunk, RecordJob};
use crate::error::Result;
use crate::game::read::formats::{Spelling, setting_of};
use crate::game::read::log::schema::LogSchema;
use crate::game::read::moves::Reader;
use crate::game::{Notation, Rules};
use crate::input::{OverLimit, Record, Records, SampleRecords};
use crate::output::Sink;

const NO_SUCH_BOARD: &str =
    "the game's board is missing, above 26x26 or too small for a line; mend it, or pass --board";
const OTHER_BOARD: &str = "this game has another board than the first, which --reaches, --report, explore and counts of \
    mistakes cannot mix; run each size by itself, or pass --board";

/// A job on the games of one board.
pub trait SingleBoardJob: RecordJob<Kind = Moves, Total = Remarks> + Send {
    fn without_kernel(plan: Plan) -> Self::Plan;

    fn general(plan: &Self::Plan) -> &Plan;

    /// Solves the records that are left and that `is_own` takes, if the job solves any.
    fn look_ahead(
        &self,
        _: &Self::Plan,
        _: &mut Self::Worker,
        _: &mut Records,
        _: &Sink<Self::Row>,
        is_own: &dyn Fn(&Record) -> bool,
    );
}

pub struct OwnRules<J, M> {
    usual: J,
    make: M,
    /// Whether the output can have games of several boards.
    mixes_boards: bool,
    others: Mutex<HashMap<Rules, Option<Arc<J>>>>,
}

pub struct Worker<J: RecordJob> {
    usual: J::Worker,
    others: HashMap<(Rules, Spelling), Other<J>>,
}

/// A job for other rules, which is `None` for the usual one, and what goes with it.
type Other<J> = (Option<Arc<J>>, <J as RecordJob>::Plan, <J as RecordJob>::Worker);

impl<J: RecordJob> Default for Worker<J> {
    fn default() -> Self {
        Self { usual: J::Worker::default(), others: HashMap::new() }
    }
}

impl<J: SingleBoardJob, M: Fn(Moves) -> Result<J>> OwnRules<J, M> {
    pub fn new(options: &Moves, mixes_boards: bool, make: M) -> Result<Self> {
        let mixes_boards = mixes_boards && options.reaches.is_none();
        Ok(Self { usual: make(options.clone())?, make, mixes_boards, others: Mutex::default() })
    }

    /// The rules and spelling of a game, or why it cannot be judged.
    fn kind_of(&self, game: &Record) -> std::result::Result<(Rules, Spelling), &'static str> {
        let (setting, flaw) = setting_of(game);
        let kind = setting.and_then(|setting| Some((self.usual.record_kind().rules_under(setting)?, setting.spelling)));
        game.flaw.or(flaw).map_or(kind.ok_or(NO_SUCH_BOARD), Err)
    }

    fn prepare(&self, (rules, spelling): (Rules, Spelling), plan: &Plan) -> Option<Other<J>> {
        let options = self.usual.record_kind();
        let make = || (self.make)(Moves { rules, ..options.clone() }).ok().filter(|_| self.mixes_boards).map(Arc::new);
        let job = match rules == options.rules {
            true => None,
            false => Some(
                self.others.lock().unwrap_or_else(PoisonError::into_inner).entry(rules).or_insert_with(make).clone()?,
            ),
        };
        let (notation, base) = match spelling {
            Spelling::Pairs => (Notation::Pairs, 1),
            Spelling::Squares => (Notation::Algebraic, 1),
            Spelling::Numbers => (Notation::Cells, 0),
        };
        let reader = Reader { skips_i: options.skip_i, ..Reader::new(rules, notation, base) };
        let plan = Plan { schema: LogSchema { reader, ..plan.schema.clone() }, ..plan.clone() };
        Some((job, J::without_kernel(plan), J::Worker::default()))
    }
}

impl<J: SingleBoardJob, M: Fn(Moves) -> Result<J> + Sync> RecordJob for OwnRules<J, M> {
    type Kind = Moves;
    type Row = J::Row;
    type Plan = J::Plan;
    type Worker = Worker<J>;
    type Total = Remarks;

    fn record_kind(&self) -> &Moves {
        self.usual.record_kind()
    }

    fn spans_chunks(&self) -> bool {
        self.usual.spans_chunks()
    }

    fn plan(&mut self, schema: &LogSchema, sample_records: &SampleRecords) -> Result<J::Plan> {
        self.usual.plan(schema, sample_records)
    }

    fn columns(&self, schema: &LogSchema, plan: &J::Plan) -> Option<Vec<usize>> {
        let Plan { expect, players, .. } = J::general(plan);
        let of_rows =
            schema.long.iter().flat_map(|long| long.ply.map(|(column, _)| column).into_iter().chain(long.mover));
        let compared = expect.map(|(column, _)| column).into_iter().chain(players.iter().flatten().copied());
        Some(schema.source.columns().iter().copied().chain(of_rows).chain(compared).collect())
    }

    fn process(&self, plan: &J::Plan, worker: &mut Worker<J>, record: &Record, sink: &mut Sink<J::Row>) {
        self.usual.process(plan, &mut worker.usual, record, sink);
    }

    fn process_chunk(
        &self,
        plan: &J::Plan,
        worker: &mut Worker<J>,
        records: &mut Records,
        sink: &mut Sink<J::Row>,
    ) -> ChunkResult {
        if !records.layout().has_own_rules {
            return self.usual.process_chunk(plan, &mut worker.usual, records, sink);
        }
        let (start, mut kinds) = (records.position(), HashSet::new());
        let _ = records.each_before(usize::MAX, |game| kinds.extend(self.kind_of(game)));
        records.seek(start);
        for kind in kinds {
            let prepared = (!worker.others.contains_key(&kind)).then(|| self.prepare(kind, J::general(plan)));
            worker.others.extend(prepared.flatten().map(|other| (kind, other)));
            if let Some((job, plan, worker)) = worker.others.get_mut(&kind) {
                job.as_deref()
                    .unwrap_or(&self.usual)
                    .look_ahead(plan, worker, records, sink, &|game| self.kind_of(game) == Ok(kind));
            }
        }
        while let Some(mut game) = records.read()? {
            match self.kind_of(&game).map(|kind| worker.others.get_mut(&kind)) {
                Ok(Some((job, plan, worker))) => {
                    job.as_deref().unwrap_or(&self.usual).process(plan, worker, &game, sink)
                }
                Ok(None) => return Err(OverLimit { offset: game.offset, message: OTHER_BOARD }),
                Err(flaw) => {
                    game.flaw = Some(flaw);
                    self.process(plan, worker, &game, sink);
                }
            }
        }
        Ok(())
    }

    fn collect(&self, worker: &mut Worker<J>, total: &mut Remarks, chunk: &mut CommittedChunk<J::Row>) -> Result<()> {
        let mut workers = worker.others.values_mut().map(|(.., worker)| worker).chain([&mut worker.usual]);
        workers.try_for_each(|worker| self.usual.collect(worker, total, chunk))
    }
}
