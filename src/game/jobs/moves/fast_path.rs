//! The fast path of `moves`, which turns the keys of a batch into cached verdicts.
//!
//! The first game with some key goes to the general path, and its verdict is cached in the sink under a verdict id.
//! Every later game with that key only looks the id up. So the kernels never decide what a row says:
//!
//! ```text
//! game        14253    15263    142536    14253
//! key         a        a        b         a
//! verdict id  (new) 0  0        (new) 1   0
//! ```

use std::ops::Range;

use hashbrown::HashMap;

use crate::engine::{ChunkResult, FastPath, run_fast_path};
use crate::game::fast::{FINGERPRINTS, MIN_FAULTY_FINGERPRINT, MIN_UNREAD_FINGERPRINT};
use crate::game::jobs::logs::fast_plan::{ChunkContext, KeyReader};
use crate::game::jobs::logs::judge::JudgeScratch;
use crate::game::jobs::logs::verdict::Verdict;
use crate::input::{Batch, Layout, Record, Records};
use crate::output::{Binding, Sink};

/// In place of a verdict id: no game with this key has been judged.
const UNSEEN: u16 = u16::MAX;
/// How many fingerprints are looked up between two branches.
const FINGERPRINTS_PER_BLOCK: usize = 64;
/// How many wide keys the map holds before it first grows.
const INITIAL_WIDE_KEYS: usize = 1 << 12;

/// One thread's state for the fast path, which it keeps from chunk to chunk.
pub struct MovesFastWorker {
    batch: Batch,
    index: VerdictIndex,
}

/// Finds the verdict id of each game of a batch.
struct VerdictIndex {
    reader: KeyReader,
    /// The id of each game of the batch, as far as it has been looked up.
    ids: [u16; Batch::CAPACITY],
    id_of_fingerprint: [u16; FINGERPRINTS],
    /// It takes the place of `id_of_fingerprint` where wide keys are used.
    id_of_wide_key: HashMap<u128, u16>,
    /// With `--expect`: a copy of each cached verdict, by id, to be compared with each game's recorded result.
    verdicts: Vec<Verdict>,
}

impl MovesFastWorker {
    pub fn new(context: ChunkContext, layout: &Layout, binding: &Binding) -> Self {
        let index = VerdictIndex {
            reader: KeyReader::new(context.judge, context.plan, binding),
            ids: [0; Batch::CAPACITY],
            id_of_fingerprint: [UNSEEN; FINGERPRINTS],
            id_of_wide_key: HashMap::with_capacity(INITIAL_WIDE_KEYS),
            verdicts: Vec::new(),
        };
        Self { batch: context.fast_plan.new_batch(context.plan, layout, binding), index }
    }

    pub fn process_chunk(
        &mut self,
        context: ChunkContext,
        scratch: &mut JudgeScratch,
        records: &mut Records,
        sink: &mut Sink<Verdict>,
    ) -> ChunkResult {
        let mut fast_path = MovesFastPath { context, scratch, index: &mut self.index, sink };
        run_fast_path(&mut fast_path, &mut self.batch, records)
    }
}

/// The work on one chunk.
struct MovesFastPath<'a, 's> {
    context: ChunkContext<'a>,
    scratch: &'a mut JudgeScratch,
    index: &'a mut VerdictIndex,
    sink: &'a mut Sink<'s, Verdict>,
}

impl FastPath for MovesFastPath<'_, '_> {
    fn prepare(&mut self, batch: &Batch) {
        let ChunkContext { judge, fast_plan, text, .. } = self.context;
        self.index.reader.read(judge, fast_plan, batch, text);
    }

    fn take(&mut self, batch: &Batch, first: usize) -> usize {
        let ChunkContext { judge, plan, text, .. } = self.context;
        let Self { scratch, index, sink, .. } = self;
        // A fault that must be explained, or skipped, is for the general path.
        let takes_faults = !judge.options.log.skip_illegal && !sink.explains_problems();
        let limit = if takes_faults { MIN_UNREAD_FINGERPRINT } else { MIN_FAULTY_FINGERPRINT };
        let games = first..first + index.look_up(first..batch.count(), limit);
        sink.count_kernel_records(games.len());
        if plan.expect.is_none() {
            sink.push_batch(batch, text, first, &index.ids[games.clone()]);
            sink.count_problems(if takes_faults { index.count_faults(games.clone()).into() } else { 0 });
        } else {
            // The recorded result is no part of a key, so each game gets a row of its own.
            for game in games.clone() {
                let verdict = &mut index.verdicts[usize::from(index.ids[game])];
                let record = batch.record(text, game);
                judge.compare_cached(plan, verdict, &mut scratch.warnings, &record, sink);
                sink.push(&record, None, verdict);
            }
        }
        games.len()
    }

    fn process(&mut self, record: &Record, batch: &Batch, batch_index: Option<usize>) {
        let ChunkContext { judge, plan, text, .. } = self.context;
        let Self { scratch, index, sink, .. } = self;
        judge.process(plan, scratch, record, sink);
        let Some(game) = batch_index else { return };
        let verdict = &scratch.verdict;
        let fingerprint = index.reader.keys.fingerprints[game];
        if fingerprint >= MIN_UNREAD_FINGERPRINT {
            index.reader.learn_from(record, verdict, batch, text, game);
            return;
        }
        // The kernel stops at a fault, so its key says nothing of a game that goes on after one.
        if fingerprint >= MIN_FAULTY_FINGERPRINT && judge.options.log.skip_illegal {
            return;
        }
        let is_new = index.look_up(game..game + 1, MIN_UNREAD_FINGERPRINT) == 0;
        if is_new && sink.cached_verdict_count() < Sink::<Verdict>::MAX_CACHED_VERDICTS {
            index.cache(game, verdict, sink);
            if plan.expect.is_some() {
                index.verdicts.push(verdict.clone());
            }
        }
    }
}

impl VerdictIndex {
    /// Fills in the ids of `games`, up to the first that has no cached verdict or whose fingerprint is `limit` or
    /// more. Returns how many games come before that one.
    #[inline]
    fn look_up(&mut self, games: Range<usize>, limit: u16) -> usize {
        let stop = if self.reader.keys.uses_wide_keys {
            self.look_up_wide_keys(games.clone(), limit)
        } else {
            self.look_up_fingerprints(games.clone(), limit)
        };
        stop.unwrap_or(games.len())
    }

    #[inline]
    fn look_up_wide_keys(&mut self, games: Range<usize>, limit: u16) -> Option<usize> {
        let fingerprints = &self.reader.keys.fingerprints[games.clone()];
        let wide_keys = &self.reader.keys.wide_keys[games.clone()];
        fingerprints.iter().zip(&mut self.ids[games]).zip(wide_keys).position(|((&fingerprint, id), key)| {
            *id = self.id_of_wide_key.get(key).copied().unwrap_or(UNSEEN);
            (*id == UNSEEN) | (fingerprint >= limit)
        })
    }

    /// A whole block is looked up and tested with no branch, and is searched only if it holds a game to stop at.
    #[inline]
    fn look_up_fingerprints(&mut self, games: Range<usize>, limit: u16) -> Option<usize> {
        let fingerprints = &self.reader.keys.fingerprints[games.clone()];
        let is_stop = |(&fingerprint, &id): (&u16, &u16)| (id == UNSEEN) | (fingerprint >= limit);
        let blocks =
            fingerprints.chunks(FINGERPRINTS_PER_BLOCK).zip(self.ids[games].chunks_mut(FINGERPRINTS_PER_BLOCK));
        for (block, (fingerprints, ids)) in blocks.enumerate() {
            for (&fingerprint, id) in fingerprints.iter().zip(&mut *ids) {
                // The remainder changes nothing, but spares a bounds check.
                *id = self.id_of_fingerprint[usize::from(fingerprint) % FINGERPRINTS];
            }
            let mut pairs = fingerprints.iter().zip(&*ids);
            let has_stop = pairs.clone().fold(false, |any, pair| any | is_stop(pair));
            if has_stop {
                return pairs.position(is_stop).map(|within| block * FINGERPRINTS_PER_BLOCK + within);
            }
        }
        None
    }

    /// The sum is a `u16`, like the fingerprints, so that it is made in the same vector lanes.
    #[inline]
    fn count_faults(&self, games: Range<usize>) -> u16 {
        self.reader.keys.fingerprints[games]
            .iter()
            .map(|&fingerprint| u16::from(fingerprint >= MIN_FAULTY_FINGERPRINT))
            .sum()
    }

    /// Caches the verdict that the general path gave a game, for all later games with its key.
    #[cold]
    fn cache(&mut self, game: usize, verdict: &Verdict, sink: &mut Sink<Verdict>) {
        let id = sink.cached_verdict_count() as u16;
        sink.count_kernel_records(1);
        sink.cache_verdict(verdict.clone());
        let keys = &self.reader.keys;
        self.id_of_fingerprint[usize::from(keys.fingerprints[game])] = id;
        self.id_of_wide_key.insert(keys.wide_keys[game], id);
    }
}
