//! The quick path for games: records to moves, moves to keys, and keys to classes. The general path judges
//! the first game of each class, and any record that is not understood.

mod cells;
mod keys;
mod reading;

use hashbrown::HashMap;

use self::keys::{Boards, Keys};
use self::reading::GameReader;
use super::general::{General, Plan, Scratch};
use super::source::{Source, Way};
use super::verdict::Verdict;
use crate::game::kernel::{FAULTY, FINGERPRINTS, FOREIGN, Spelling};
use crate::game::moves::MoveList;
use crate::input::{Batch, Record, Records, Shortcut, Skeleton, Trial, Wanted, take_shortcut};
use crate::output::Sink;
use crate::pipeline::Judged;
use crate::text::commonest;

const UNSEEN: u16 = u16::MAX;

pub struct Kernel {
    skeleton: Skeleton,
    coded_columns: Vec<usize>,
    /// How most lists of a tic-tac-toe log are written, if that is short and plain.
    spelling: Option<Spelling>,
}

pub struct Worker {
    batch: Batch,
    games: Games,
}

struct Games {
    reader: GameReader,
    keys: Keys,
    classes: [u16; Batch::CAPACITY],
    class_of_fingerprint: [u16; FINGERPRINTS],
    /// Takes its place where keys are used.
    class_of_key: HashMap<u128, u16>,
    verdicts: Vec<Verdict>,
}

impl Kernel {
    pub fn learn(job: &General, trial: &Trial, way: &Way) -> Option<Self> {
        let is_tic_tac_toe = matches!(Boards::new(job.options.rules, &job.extras)?, Boards::TicTacToe(_));
        let Source::List(column) = way.source else {
            let skeleton = Skeleton::learn(trial, None).filter(|skeleton| !matches!(skeleton, Skeleton::Lines))?;
            return Some(Self { skeleton, coded_columns: cells::coded_columns(way)?, spelling: None });
        };
        let (skeleton, reader, mut list) = (Skeleton::learn(trial, Some(column))?, &way.reader, MoveList::default());
        let is_like_the_rest =
            |game: &Record| !trial.layout.is_json() || game.is_quoted(column) != skeleton.has_lists();
        let seen: Vec<_> = (trial.records().take(100).filter(|game| game.flaw.is_none() && is_like_the_rest(game)))
            .filter_map(|game| {
                let text = if matches!(skeleton, Skeleton::Lines) { game.text } else { game.field(column) };
                Spelling::punctuation_of(text, reader, &mut list)
            })
            .collect();
        let is_plain = is_tic_tac_toe && !reader.numbered_players && reader.padding.is_none_or(|padding| padding < 0);
        let spelling =
            commonest(&seen).filter(|_| is_plain).and_then(|punctuation| Spelling::new(&punctuation, reader));
        Some(Self { skeleton, coded_columns: Vec::new(), spelling })
    }

    pub fn new_worker(
        &self,
        job: &General,
        plan: &Plan,
        records: &Records,
        sink: &Sink<Verdict>,
    ) -> Option<Box<Worker>> {
        let (way, rules) = (&plan.way, job.options.rules);
        let shown: Vec<usize> = sink.binding().columns().chain(plan.expect.map(|(column, _)| column)).collect();
        // A spelling reads lines as they come, which is quicker than as fields.
        let is_one_column =
            way.source.columns().len() == 1 && !(self.spelling.is_some() && matches!(self.skeleton, Skeleton::Lines));
        let read =
            way.source.columns().iter().copied().filter(|_| is_one_column).chain(way.long.and_then(|long| long.mover));
        let wanted = Wanted {
            as_text: read.chain(shown.clone()).collect(),
            as_codes: self.coded_columns.clone(),
            is_tidy: true,
        };
        let games = Games {
            reader: GameReader::new(way, shown, plan.expect.is_some()),
            keys: Keys::new(Boards::new(rules, &job.extras)?, rules, &job.extras),
            classes: [0; Batch::CAPACITY],
            class_of_fingerprint: [UNSEEN; FINGERPRINTS],
            class_of_key: HashMap::with_capacity(1 << 12),
            verdicts: Vec::new(),
        };
        Some(Box::new(Worker { batch: Batch::new(&self.skeleton, records.layout(), wanted), games }))
    }

    pub fn judge(
        &self,
        (job, plan): (&General, &Plan),
        scratch: &mut Scratch,
        Worker { batch, games }: &mut Worker,
        records: &mut Records,
        sink: &mut Sink<Verdict>,
    ) -> Judged {
        let (spelling, text) = (self.spelling.as_ref(), records.chunk().text);
        take_shortcut(&mut Run { job, plan, spelling, text, scratch, games, sink }, batch, records)
    }
}

/// The work on one chunk.
struct Run<'a, 's> {
    job: &'a General<'a>,
    plan: &'a Plan,
    spelling: Option<&'a Spelling>,
    text: &'a str,
    scratch: &'a mut Scratch,
    games: &'a mut Games,
    sink: &'a mut Sink<'s, Verdict>,
}

impl Shortcut for Run<'_, '_> {
    fn prepare(&mut self, batch: &Batch) {
        self.games.keys.fill(&mut self.games.reader, self.spelling, batch, self.text, &self.job.extras);
    }

    fn take(&mut self, batch: &Batch, first: usize) -> usize {
        let Self { job, plan, text, scratch, games, sink, .. } = self;
        // A fault that must be explained, or skipped, is for the general path.
        let limit = if job.options.skip_illegal || sink.explains_problems() { FAULTY } else { FOREIGN };
        let known = first..first + games.classify(first..batch.count(), limit);
        sink.credit_kernel(known.len());
        if plan.expect.is_none() {
            sink.push_batch(batch, text, first, &games.classes[known.clone()]);
            let faulty =
                games.keys.fingerprints[known.clone()].iter().map(|&fingerprint| u16::from(fingerprint >= FAULTY));
            sink.count_problems(faulty.sum::<u16>().into());
        } else {
            for game in known.clone() {
                let verdict = &mut games.verdicts[usize::from(games.classes[game])];
                job.add_game(plan, verdict, &mut scratch.remarks, &batch.record(text, game), None, sink);
            }
        }
        known.len()
    }

    fn judge(&mut self, record: &Record, batch: &Batch, place: Option<usize>) {
        let Self { job, plan, text, scratch, games, sink, .. } = self;
        job.judge(plan, scratch, record, sink);
        let (Some(game), verdict) = (place, &scratch.verdict) else { return };
        let fingerprint = games.keys.fingerprints[game];
        match fingerprint {
            FOREIGN.. if verdict.fault.is_none() && verdict.skipped == 0 => {
                games.reader.miss(record, batch, text, game)
            }
            FOREIGN.. => {}
            FAULTY.. if job.options.skip_illegal => {}
            _ if games.classify(game..game + 1, FOREIGN) == 0 && sink.class_count() < Sink::<Verdict>::MOST_CLASSES => {
                games.add_class(game, verdict, sink)
            }
            _ => {}
        }
    }
}

impl Games {
    /// Finds the classes of some games, as far as they are known and their fingerprints are below `limit`.
    #[inline]
    fn classify(&mut self, games: std::ops::Range<usize>, limit: u16) -> usize {
        let Keys { fingerprints, keys, uses_keys, .. } = &self.keys;
        let mut pairs = fingerprints[games.clone()].iter().zip(&mut self.classes[games.clone()]);
        let stop = if *uses_keys {
            pairs.zip(&keys[games.clone()]).position(|((&fingerprint, class), key)| {
                *class = self.class_of_key.get(key).copied().unwrap_or(UNSEEN);
                (*class == UNSEEN) | (fingerprint >= limit)
            })
        } else {
            pairs.position(|(&fingerprint, class)| {
                *class = self.class_of_fingerprint[usize::from(fingerprint) % FINGERPRINTS];
                (*class == UNSEEN) | (fingerprint >= limit)
            })
        };
        stop.unwrap_or(games.len())
    }

    #[cold]
    fn add_class(&mut self, game: usize, verdict: &Verdict, sink: &mut Sink<Verdict>) {
        let class = sink.class_count() as u16;
        sink.credit_kernel(1);
        sink.define_class(verdict.clone());
        self.verdicts.push(verdict.clone());
        self.class_of_fingerprint[usize::from(self.keys.fingerprints[game])] = class;
        self.class_of_key.insert(self.keys.keys[game], class);
    }
}
