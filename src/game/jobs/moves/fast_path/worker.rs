//! Gives the games of a batch their classes. The general path judges the first game of each.

use hashbrown::HashMap;

use super::kernel::{Kernel, Reader};
use super::keys::Keys;
use crate::engine::{ChunkResult, FastPath, run_fast_path};
use crate::game::fast::{FAULTY, FINGERPRINTS, FOREIGN};
use crate::game::jobs::moves::general::{General, Plan, Scratch};
use crate::game::jobs::moves::verdict::Verdict;
use crate::input::{Batch, Record, Records};
use crate::output::Sink;

const UNSEEN: u16 = u16::MAX;
const BLOCK: usize = 64;

pub struct Worker {
    batch: Batch,
    games: Games,
}

struct Games {
    reader: Reader,
    classes: [u16; Batch::CAPACITY],
    class_of_fingerprint: [u16; FINGERPRINTS],
    /// Takes its place where keys are used.
    class_of_key: HashMap<u128, u16>,
    /// With `--expect`: the verdict of each class, to be compared with each game's label.
    verdicts: Vec<Verdict>,
}

impl Worker {
    pub fn new(kernel: &Kernel, job: &General, plan: &Plan, records: &Records, sink: &Sink<Verdict>) -> Self {
        let (batch, reader) = kernel.new_reader(job, plan, records.layout(), sink.binding());
        let games = Games {
            reader,
            classes: [0; Batch::CAPACITY],
            class_of_fingerprint: [UNSEEN; FINGERPRINTS],
            class_of_key: HashMap::with_capacity(1 << 12),
            verdicts: Vec::new(),
        };
        Self { batch, games }
    }

    pub fn process(
        &mut self,
        (job, plan): (&General, &Plan),
        kernel: &Kernel,
        scratch: &mut Scratch,
        records: &mut Records,
        sink: &mut Sink<Verdict>,
    ) -> ChunkResult {
        let mut run = Run { job, plan, kernel, text: records.chunk().text, scratch, games: &mut self.games, sink };
        run_fast_path(&mut run, &mut self.batch, records)
    }
}

/// The work on one chunk.
struct Run<'a, 's> {
    job: &'a General<'a>,
    plan: &'a Plan,
    kernel: &'a Kernel,
    text: &'a str,
    scratch: &'a mut Scratch,
    games: &'a mut Games,
    sink: &'a mut Sink<'s, Verdict>,
}

impl FastPath for Run<'_, '_> {
    fn prepare(&mut self, batch: &Batch) {
        self.kernel.read(&mut self.games.reader, batch, self.text, self.job);
    }

    fn take(&mut self, batch: &Batch, first: usize) -> usize {
        let Self { job, plan, text, scratch, games, sink, .. } = self;
        // A fault that must be explained, or skipped, is for the general path.
        let limit = if job.options.skip_illegal || sink.explains_problems() { FAULTY } else { FOREIGN };
        let known = first..first + games.classify(first..batch.count(), limit);
        sink.credit_kernel(known.len());
        if plan.expect.is_none() {
            sink.push_batch(batch, text, first, &games.classes[known.clone()]);

            let faulty = games.reader.keys.fingerprints[known.clone()]
                .iter()
                .map(|&fingerprint| u16::from(fingerprint >= FAULTY));
            sink.count_problems(if limit > FAULTY { faulty.sum::<u16>().into() } else { 0 });
        } else {
            for game in known.clone() {
                let verdict = &mut games.verdicts[usize::from(games.classes[game])];
                let record = batch.record(text, game);
                job.tell_problem(plan, verdict, &mut scratch.remarks, &record, None, sink);
                sink.push(&record, None, verdict);
            }
        }
        known.len()
    }

    fn process(&mut self, record: &Record, batch: &Batch, place: Option<usize>) {
        let Self { job, plan, text, scratch, games, sink, .. } = self;
        job.process(plan, scratch, record, sink);
        let (Some(game), verdict) = (place, &scratch.verdict) else { return };
        let fingerprint = games.reader.keys.fingerprints[game];
        match fingerprint {
            FOREIGN.. => games.reader.learn_from(record, verdict, batch, text, game),
            FAULTY.. if job.options.skip_illegal => {}
            _ if games.classify(game..game + 1, FOREIGN) == 0
                && sink.cached_verdict_count() < Sink::<Verdict>::MAX_CACHED_VERDICTS =>
            {
                games.add_class(game, verdict, plan.expect.is_some(), sink)
            }
            _ => {}
        }
    }
}

impl Games {
    /// Finds the classes of some games, as far as they are known and their fingerprints are below `limit`.
    #[inline]
    fn classify(&mut self, games: std::ops::Range<usize>, limit: u16) -> usize {
        let Keys { fingerprints, keys, uses_keys, .. } = &self.reader.keys;
        let (fingerprints, classes) = (&fingerprints[games.clone()], &mut self.classes[games.clone()]);
        let stop = if *uses_keys {
            fingerprints.iter().zip(classes).zip(&keys[games.clone()]).position(|((&fingerprint, class), key)| {
                *class = self.class_of_key.get(key).copied().unwrap_or(UNSEEN);
                (*class == UNSEEN) | (fingerprint >= limit)
            })
        } else {
            let stops = |(&fingerprint, &class): (&u16, &u16)| (class == UNSEEN) | (fingerprint >= limit);
            // A whole block is looked up and tested with no branch, and searched only if it holds a stop.
            let mut blocks = fingerprints.chunks(BLOCK).zip(classes.chunks_mut(BLOCK)).enumerate();
            blocks.find_map(|(block, (fingerprints, classes))| {
                for (&fingerprint, class) in fingerprints.iter().zip(&mut *classes) {
                    *class = self.class_of_fingerprint[usize::from(fingerprint) % FINGERPRINTS];
                }
                let mut pairs = fingerprints.iter().zip(&*classes);
                let has_stop = pairs.clone().fold(false, |any, pair| any | stops(pair));
                has_stop.then(|| pairs.position(stops)).flatten().map(|within| block * BLOCK + within)
            })
        };
        stop.unwrap_or(games.len())
    }

    #[cold]
    fn add_class(&mut self, game: usize, verdict: &Verdict, compares: bool, sink: &mut Sink<Verdict>) {
        let class = sink.cached_verdict_count() as u16;
        sink.credit_kernel(1);
        sink.cache_verdict(verdict.clone());
        self.verdicts.extend(compares.then(|| verdict.clone()));
        self.class_of_fingerprint[usize::from(self.reader.keys.fingerprints[game])] = class;
        self.class_of_key.insert(self.reader.keys.keys[game], class);
    }
}
