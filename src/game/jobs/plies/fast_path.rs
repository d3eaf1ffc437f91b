//! The fast path of `plies`. It has the same three ways as that of `moves`, but a cached verdict is the row of one ply.
//! A game needs no replay if the rows of all its plies are cached.

use super::keys::{self, PlyKeys};
use super::row::{PlyNeeds, PlyRow};
use super::row_builder::{GameSource, PlyRowBuilder};
use crate::engine::{ChunkResult, FastPath, VerdictCache, VerdictKey, run_fast_path};
use crate::game::jobs::logs::fast_plan::{ChunkContext, GameReader};
use crate::game::jobs::logs::keys::MAX_KEPT_PLIES;
use crate::game::jobs::logs::scratch::JudgeScratch;
use crate::input::{Batch, Layout, Record, Records};
use crate::output::{RecordRows, Sink};

/// One thread's state for the fast path, which it keeps from chunk to chunk.
pub struct PliesFastWorker {
    batch: Batch,
    index: RowIndex,
}

/// Finds the cached row of each ply, and makes the rows that are not cached.
struct RowIndex {
    reader: GameReader,
    builder: PlyRowBuilder,
    cache: VerdictCache,
    /// With the column `player`: a copy of each cached row, by id, to be given each game's player.
    rows: Vec<PlyRow>,
    /// The keys of one game's plies, and their verdict ids.
    keys: PlyKeys,
    ids: [u16; MAX_KEPT_PLIES],
}

impl PliesFastWorker {
    pub fn new(context: ChunkContext, needs: &PlyNeeds, layout: &Layout, sink: &mut Sink<PlyRow>) -> Self {
        let ChunkContext { judge, plan, fast_plan, .. } = context;
        if needs.player && plan.players.is_some() {
            sink.give_column_with_records("player");
        }
        let binding = sink.binding();
        let key_count = keys::count_keys(judge, plan, needs);
        let mut reader = GameReader::new(judge, plan, binding);
        if key_count.is_none() {
            reader.keys = None;
        }
        let index = RowIndex {
            reader,
            builder: PlyRowBuilder::new(judge.options.rules()),
            cache: VerdictCache::new(key_count.unwrap_or(0)),
            rows: Vec::new(),
            keys: [0; MAX_KEPT_PLIES],
            ids: [0; MAX_KEPT_PLIES],
        };
        Self { batch: fast_plan.new_batch(plan, layout, binding), index }
    }

    pub fn process_chunk(
        &mut self,
        context: ChunkContext,
        needs: &PlyNeeds,
        scratch: &mut JudgeScratch,
        records: &mut Records,
        sink: &mut Sink<PlyRow>,
    ) -> ChunkResult {
        let mut fast_path = PliesFastPath { context, needs, scratch, index: &mut self.index, sink };
        run_fast_path(&mut fast_path, &mut self.batch, records)
    }
}

/// The work on one chunk.
struct PliesFastPath<'a, 's> {
    context: ChunkContext<'a>,
    needs: &'a PlyNeeds<'a>,
    scratch: &'a mut JudgeScratch,
    index: &'a mut RowIndex,
    sink: &'a mut Sink<'s, PlyRow>,
}

impl FastPath for PliesFastPath<'_, '_> {
    fn prepare(&mut self, batch: &Batch) {
        self.index.reader.read_keys(self.context, batch);
    }

    fn take(&mut self, batch: &Batch, first: usize) -> usize {
        let mut next = first;
        while next < batch.count() {
            let RowIndex { reader, keys, .. } = &mut *self.index;
            let rules = self.context.judge.options.rules();
            let plies = reader.keys.as_ref().and_then(|games| keys::fill_keys(games, next, rules, keys));
            let is_cached = plies.is_some_and(|plies| self.take_cached(batch, next, plies));
            if !is_cached && !self.replay(batch, next, plies.unwrap_or(0)) {
                break;
            }
            next += 1;
        }
        self.sink.count_kernel_records(next - first);
        next - first
    }

    fn process(&mut self, record: &Record, _: &Batch, _: Option<usize>) {
        let ChunkContext { judge, plan, .. } = self.context;
        let Self { needs, scratch, index, sink, .. } = self;
        judge.judge(plan, scratch, record, sink);
        index.builder.add_rows(GameSource { plan, record, has_input_rows: true }, scratch, needs, sink, |_, _| {});
    }
}

impl PliesFastPath<'_, '_> {
    /// Adds a game whose keys have been filled in. Returns false, and adds nothing, unless all its rows are cached.
    #[inline(always)]
    fn take_cached(&mut self, batch: &Batch, game: usize, plies: usize) -> bool {
        let RowIndex { cache, rows, keys, ids, .. } = &mut *self.index;
        let ids = &mut ids[..plies];
        for (id, &key) in ids.iter_mut().zip(&*keys) {
            let Some(cached) = cache.get(VerdictKey::Dense(key as usize)) else { return false };
            *id = cached;
        }
        let record = batch.record(self.context.text, game);
        let players = self.context.plan.players;
        let names = || players.map(|players| players.names(&record, false)).unwrap_or_default();
        if self.needs.blunders {
            // A game that may have an example for a report must be replayed.
            let thresholds = &self.scratch.thresholds;
            let may_be_example = |(ply, &id): (usize, &u16)| {
                let blunder = self.sink.cached_verdict(id).blunder;
                blunder.is_some_and(|blunder| {
                    thresholds.admit_any(blunder) && thresholds.admit(&names()[ply % 2], blunder)
                })
            };
            if ids.iter().enumerate().any(may_be_example) {
                return false;
            }
        }
        let all_plies = RecordRows { record: &record, given_text: "", verdict_ids: ids, step: 1 };
        if self.needs.player && players.is_some() {
            let names = names();
            let is_counted = [0, 1].map(|seat| {
                let verdict_ids = ids.get(seat..).unwrap_or_default();
                self.sink.count_rows(RecordRows { given_text: &names[seat], verdict_ids, step: 2, ..all_plies })
            });
            for (ply, &id) in ids.iter().enumerate().filter(|(ply, _)| !is_counted[ply % 2]) {
                let row = &mut rows[usize::from(id)];
                row.set_player(&names[ply % 2]);
                self.sink.add_row(&record, None, row);
            }
            self.sink.end_records(1);
        } else if self.sink.count_rows(all_plies) {
            self.sink.end_records(1);
        } else {
            self.sink.push_record_with_verdicts(&record, ids);
        }
        true
    }

    /// Adds a game by replaying it, and caches the rows of its first `keyed_plies`. Returns false, and adds nothing, if
    /// it needs the general path.
    #[inline(never)]
    fn replay(&mut self, batch: &Batch, game: usize, keyed_plies: usize) -> bool {
        let ChunkContext { judge, plan, text, .. } = self.context;
        let Self { needs, scratch, index, sink, .. } = self;
        let RowIndex { reader, builder, cache, rows, keys, .. } = &mut **index;
        let Some(list) = reader.read_list(batch, text, game) else { return false };
        let record = &batch.record(text, game);
        if !judge.judge_list(plan, scratch, list, record, sink) {
            return false;
        }
        let mut keys = keys[..keyed_plies].iter();
        builder.add_rows(GameSource { plan, record, has_input_rows: false }, scratch, needs, sink, |row, sink| {
            if let Some(&key) = keys.next()
                && cache.insert(VerdictKey::Dense(key as usize), false, sink, || row.clone()).is_some()
                && needs.player
            {
                rows.push(row.clone());
            }
        });
        true
    }
}
