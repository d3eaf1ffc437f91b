//! The fast path of `moves`. Each game goes the cheapest of three ways that is open to it:
//!
//! 1. Its key has a cached verdict, and only that verdict's id is added.
//! 2. The kernels can read its moves. It is replayed, and its verdict is cached if it has a key.
//! 3. The general path reads it from its text, which takes any game and explains any fault.

use std::borrow::Cow;

use crate::engine::{ChunkResult, FastPath, VerdictCache, run_fast_path};
use crate::game::Outcome;
use crate::game::blunder::Blunder;
use crate::game::fast::{MIN_FAULTY_FINGERPRINT, MIN_UNREAD_FINGERPRINT};
use crate::game::jobs::logs::examples::ExampleThresholds;
use crate::game::jobs::logs::fast_plan::{ChunkContext, GameReader};
use crate::game::jobs::logs::scratch::JudgeScratch;
use crate::game::jobs::logs::verdict::Verdict;
use crate::input::{Batch, Layout, Record, Records};
use crate::output::{Binding, CachedRecords, Sink};

/// The number of results that a log can record.
const OUTCOMES: u16 = Outcome::Pending as u16 + 1;

/// One thread's state for the fast path, which it keeps from chunk to chunk.
pub struct MovesFastWorker {
    batch: Batch,
    index: VerdictIndex,
}

/// Finds the cached verdicts of the games of a batch.
struct VerdictIndex {
    reader: GameReader,
    /// The games whose fingerprint is this or more have no key.
    limit: u16,
    verdicts: VerdictCache,
    /// The second verdict of each game, if a report's openings are counted apart.
    openings: Option<VerdictCache>,
}

impl MovesFastWorker {
    pub fn new(context: ChunkContext, layout: &Layout, binding: &Binding) -> Self {
        let ChunkContext { judge, plan, fast_plan, .. } = context;
        // The kernel stops at a fault, so its key says nothing of a game that goes on after one.
        let fingerprints = if judge.options.log.skip_illegal { MIN_FAULTY_FINGERPRINT } else { MIN_UNREAD_FINGERPRINT };
        let limit = if plan.expect.is_some() { fingerprints * OUTCOMES } else { fingerprints };
        let index = VerdictIndex {
            reader: GameReader::new(judge, plan, binding),
            limit,
            verdicts: VerdictCache::new(limit.into()),
            openings: judge.needs.plies_counted_apart().map(|_| VerdictCache::new(0)),
        };
        Self { batch: fast_plan.new_batch(plan, layout, binding), index }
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
        let ChunkContext { judge, plan, text, .. } = self.context;
        let VerdictIndex { reader, limit, verdicts, openings } = &mut *self.index;
        reader.read_keys(self.context, batch);
        let Some(keys) = &mut reader.keys else { return };
        if plan.expect.is_some() {
            for game in 0..batch.count() {
                let is_read = keys.fingerprints[game] < MIN_UNREAD_FINGERPRINT;
                let recorded = if is_read { judge.known_label(plan, &batch.record(text, game)) } else { None };
                keys.refine(game, recorded.map(|outcome| outcome as u16), OUTCOMES);
            }
        }
        keys.look_up(batch.count(), *limit, verdicts);
        if let Some(openings) = openings {
            openings.look_up((0..batch.count()).map(|game| keys.opening_key(game)));
        }
    }

    fn take(&mut self, batch: &Batch, first: usize) -> usize {
        let mut next = first;
        loop {
            next += self.take_cached(batch, next);
            if next == batch.count() || !self.replay(batch, next) {
                return next - first;
            }
            next += 1;
        }
    }

    fn process(&mut self, record: &Record, _: &Batch, index: Option<usize>) {
        self.context.judge.process(self.context.plan, self.scratch, record, self.sink);
        if let Some(game) = index {
            self.cache_verdict(game);
        }
    }
}

impl MovesFastPath<'_, '_> {
    /// Adds the games from `first` on that have cached verdicts, and returns how many those are.
    #[inline]
    fn take_cached(&mut self, batch: &Batch, first: usize) -> usize {
        let VerdictIndex { reader, limit, verdicts, openings } = &mut *self.index;
        let Some(keys) = &reader.keys else { return 0 };
        let text = self.context.text;
        let verdict_ids = verdicts.cached_ids(batch, first, self.sink, |game| keys.key(game, *limit));
        let mut count = verdict_ids.len();
        if self.context.judge.needs.blunders {
            // A game that may become an example in a report must be replayed, to find its worst moves.
            let may_be_example = |(game, &id): (usize, &u16)| {
                let verdict = self.sink.cached_verdict(id);
                may_have_example(verdict, &self.scratch.thresholds, || {
                    self.context.plan.names(&batch.record(text, game), verdict)
                })
            };
            count = (first..).zip(verdict_ids).position(may_be_example).unwrap_or(count);
        }
        if let Some(openings) = openings {
            let opening_ids = openings.cached_ids(batch, first, self.sink, |game| keys.opening_key(game));
            count = count.min(opening_ids.len());
            self.sink.count_apart(CachedRecords { batch, text, first, verdict_ids }, &opening_ids[..count]);
        }
        if let Some(search) = &self.context.judge.needs.repeats
            && self.context.plan.schema.has_moves()
            && !self.scratch.distinct_games.has_stopped()
        {
            for (game, &id) in (first..).zip(&verdict_ids[..count]) {
                let record = batch.record(text, game);
                if let Some(players) =
                    search.hash_of_players(&self.context.plan.names(&record, self.sink.cached_verdict(id)))
                    && self.sink.verdict_may_pass(id)
                    && self.sink.record_may_pass(&record, None)
                    && let Some(hash) = reader.hash_of(self.context, batch, game, players)
                {
                    self.scratch.distinct_games.add(hash, search);
                }
            }
        }
        verdicts.add(batch, text, first..first + count, self.sink);
        count
    }

    /// Adds a game by replaying it. Returns false, and adds nothing, if it needs the general path.
    #[inline(never)]
    fn replay(&mut self, batch: &Batch, game: usize) -> bool {
        let ChunkContext { judge, plan, text, .. } = self.context;
        let Some(list) = self.index.reader.read_list(batch, text, game) else { return false };
        let record = batch.record(text, game);
        if !judge.judge_list(plan, self.scratch, list, &record, self.sink) {
            return false;
        }
        judge.add_verdict(plan, self.scratch, &record, self.sink);
        self.sink.count_kernel_records(1);
        self.cache_verdict(game);
        true
    }

    /// Caches the verdict that a game has just been given, for all later games with its key.
    fn cache_verdict(&mut self, game: usize) {
        let VerdictIndex { reader, limit, verdicts, openings } = &mut *self.index;
        let verdict = &self.scratch.verdict;
        let Some(keys) = reader.keys.as_ref().filter(|keys| keys.fingerprints[game] < *limit) else { return };
        let row = || {
            if openings.is_some() {
                Verdict { first_choice: None, report_opening: None, ..verdict.clone() }
            } else {
                verdict.clone()
            }
        };
        verdicts.insert(keys.key(game, *limit), verdict.problem().is_some(), self.sink, row);
        if let Some(openings) = openings {
            openings.insert(keys.opening_key(game), false, self.sink, || verdict.clone());
        }
    }
}

/// Whether a game with this cached verdict may have a move that is bad enough for a report. `names` gives its players.
#[inline]
fn may_have_example<'a>(
    verdict: &Verdict,
    thresholds: &ExampleThresholds,
    names: impl Fn() -> [Cow<'a, str>; 2],
) -> bool {
    let [of_a, of_b] = verdict.max_blunders;
    let is_admitted =
        |(blunder, name): (Option<Blunder>, Cow<str>)| blunder.is_some_and(|blunder| thresholds.admit(&name, blunder));
    of_a.max(of_b).is_some_and(|worst| thresholds.admit_any(worst))
        && [of_a, of_b].into_iter().zip(names()).any(is_admitted)
}
