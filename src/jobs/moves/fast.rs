//! Drives the tic-tac-toe kernels over a chunk: lines to slots, slots to fingerprints, fingerprints to
//! classes. The general path judges the first game of each class, and any line that is not understood.

use fearless_simd::{Simd, dispatch};
use hashbrown::HashMap;

use super::general::{General, Plan, Scratch};
use super::source::{Source, Way};
use super::verdict::Verdict;
use super::wide::WideCells;
use crate::game::Rules;
use crate::game::kernel::{
    self, FAULTY, FINGERPRINT_BITS, FINGERPRINTS, FOREIGN, Lapses, NO_MOVE, Slot, Spelling, UNKNOWN_SLOT,
};
use crate::game::moves::{Move, MoveList};
use crate::game::reading::Reader;
use crate::input::{Framing, Layout, LineBatch, Record, Records, Skeleton, Span, Trial};
use crate::output::Sink;
use crate::pipeline::Judged;
use crate::simd;
use crate::text::commonest;

const UNSEEN: u16 = u16::MAX;
const MOST_SPELLINGS: usize = 4;
// From its low end, a class's key holds a fingerprint, the lapses, and the cells of an opening.
const LAPSES_SHIFT: u32 = FINGERPRINT_BITS;
const OPENING_SHIFT: u32 = LAPSES_SHIFT + Lapses::BITS;
const CELL_BITS: u32 = 4;
const LONGEST_OPENING: usize = ((u64::BITS - OPENING_SHIFT) / CELL_BITS) as usize;

pub struct Kernel {
    /// `None` for a game a line.
    skeleton: Option<Skeleton>,
    /// The commonest first. Empty for a column per move.
    spellings: Vec<Spelling>,
    opening_plies: usize,
}

pub struct Worker {
    lines: LineBatch,
    slots: [Slot; LineBatch::CAPACITY],
    fingerprints: [u16; LineBatch::CAPACITY],
    keys: [u64; LineBatch::CAPACITY],
    classes: [u16; LineBatch::CAPACITY],
    /// The fields of each line of the batch.
    spans: Vec<Span>,
    class_of_fingerprint: [u16; FINGERPRINTS],
    /// Takes its place when a review or an opening tells more games apart.
    class_of_key: HashMap<u64, u16>,
    verdicts: Vec<Verdict>,
    wide: WideCells,
}

impl Kernel {
    pub fn learn(job: &General, trial: &Trial, Way { source, reader, long }: &Way) -> Option<Self> {
        let opening_plies = job.extras.opening_plies();
        if trial.is_small()
            || reader.numbered_players
            || (reader.padding.is_some_and(|padding| padding >= 0) && matches!(source, Source::List(_)))
            || job.options.rules.with_exact(false) != Rules::TIC_TAC_TOE
            || long.is_some()
            || opening_plies > LONGEST_OPENING
        {
            return None;
        }
        let skeleton = match source {
            Source::List(_) if trial.layout.framing == Framing::Lines => None,
            Source::List(column) => Some(Skeleton::learn(trial, Some(*column))?),
            Source::Moves(columns) if columns.len() <= 10 => {
                return Some(Self {
                    skeleton: Some(Skeleton::learn(trial, None)?),
                    spellings: Vec::new(),
                    opening_plies,
                });
            }
            _ => return None,
        };
        let (mut seen, mut list, mut spellings) = (Vec::new(), MoveList::default(), Vec::new());
        for record in trial.records().take(100).filter(|record| record.flaw.is_none()) {
            let text = record.untrimmed_field(source.columns()[0]);
            let text = if skeleton.is_some() { text.trim_start_matches(' ') } else { text };
            seen.extend(Spelling::punctuation_of(text, reader, &mut list));
        }
        while let Some(punctuation) = commonest(&seen).filter(|_| spellings.len() < MOST_SPELLINGS) {
            seen.retain(|other| *other != punctuation);
            spellings.extend(Spelling::new(&punctuation, reader));
        }
        (!spellings.is_empty()).then_some(Self { skeleton, spellings, opening_plies })
    }

    /// Judges all but the last few lines of the chunk.
    pub fn judge(
        &self,
        job: &General,
        plan: &Plan,
        scratch: &mut Scratch,
        worker: &mut Worker,
        records: &mut Records,
        sink: &mut Sink<Verdict>,
    ) -> Judged {
        let chunk = records.chunk();
        let Some(line_end) = chunk.kernel_line_end() else { return Ok(()) };
        loop {
            worker.lines.fill(chunk.text.as_bytes(), records.position(), line_end);
            let count = worker.lines.count();
            if count == 0 {
                return Ok(());
            }
            dispatch!(simd::level(), simd => self.read_slots(simd, plan, chunk.text, worker));
            let whole = count.next_multiple_of(32);
            kernel::fingerprint(&worker.slots[..whole], &mut worker.fingerprints[..whole]);
            if self.uses_keys(job) {
                dispatch!(simd::level(), _simd => self.make_keys(job, worker));
            }
            self.add_batch(job, plan, scratch, worker, records, sink)?;
        }
    }

    #[inline(always)]
    fn read_slots<S: Simd>(&self, simd: S, plan: &Plan, text: &str, worker: &mut Worker) {
        let bytes = text.as_bytes();
        match (self.spellings.first().map(Spelling::shape), &self.skeleton) {
            (None, Some(skeleton)) => {
                let width = worker.spans.len() / LineBatch::CAPACITY;
                let lines = worker.lines.lines(0, bytes).zip(&mut worker.slots);
                for (((start, end), slot), spans) in lines.zip(worker.spans.chunks_exact_mut(width)) {
                    let is_plain = skeleton.locate(simd, bytes, start, end, spans);
                    if !(is_plain && worker.wide.read(text, spans, plan.way.source.columns(), slot)) {
                        *slot = UNKNOWN_SLOT;
                    }
                }
            }
            (Some((1, false)), _) => self.read_lists::<S, 1, false>(simd, plan, bytes, worker),
            (Some((1, true)), _) => self.read_lists::<S, 1, true>(simd, plan, bytes, worker),
            (Some((2, true)), _) => self.read_lists::<S, 2, true>(simd, plan, bytes, worker),
            (Some((_, true)), _) => self.read_lists::<S, 3, true>(simd, plan, bytes, worker),
            _ => self.read_lists::<S, 3, false>(simd, plan, bytes, worker),
        }
    }

    #[inline(always)]
    fn read_lists<S: Simd, const VECTORS: usize, const TWO: bool>(
        &self,
        simd: S,
        plan: &Plan,
        bytes: &[u8],
        worker: &mut Worker,
    ) {
        let spelling = &self.spellings[0];
        let lines = worker.lines.lines(0, bytes).zip(&mut worker.slots);
        let Some(skeleton) = &self.skeleton else {
            for ((start, end), slot) in lines {
                if !spelling.read::<S, VECTORS, TWO>(simd, bytes, start, end, slot) {
                    self.read_rarer(bytes, start, end, slot);
                }
            }
            return;
        };
        let (column, width) = (plan.way.source.columns()[0], worker.spans.len() / LineBatch::CAPACITY);
        for (((start, end), slot), spans) in lines.zip(worker.spans.chunks_exact_mut(width)) {
            if skeleton.locate(simd, bytes, start, end, spans) {
                let (start, end) = (spans[column].start as usize, spans[column].end as usize);
                if !spelling.read::<S, VECTORS, TWO>(simd, bytes, start, end, slot) {
                    self.read_rarer(bytes, start, end, slot);
                }
            } else {
                *slot = UNKNOWN_SLOT;
            }
        }
    }

    #[cold]
    #[inline(never)]
    fn read_rarer(&self, bytes: &[u8], start: usize, end: usize, slot: &mut Slot) {
        let mut read = |spelling: &Spelling| {
            dispatch!(simd::level(), simd => match spelling.shape() {
                (_, true) => spelling.read::<_, 3, true>(simd, bytes, start, end, slot),
                (_, false) => spelling.read::<_, 3, false>(simd, bytes, start, end, slot),
            })
        };
        if !self.spellings[1..].iter().any(&mut read) {
            *slot = UNKNOWN_SLOT;
        }
    }

    fn add_batch(
        &self,
        job: &General,
        plan: &Plan,
        scratch: &mut Scratch,
        worker: &mut Worker,
        records: &mut Records,
        sink: &mut Sink<Verdict>,
    ) -> Judged {
        let (text, count) = (records.chunk().text, worker.lines.count());
        let by_class = sink.takes_classes() && plan.expect.is_none();
        let mut line = 0;
        while line < count {
            // A fault that must be explained, or skipped, is for the general path.
            let limit = if job.options.skip_illegal || sink.explains_problems() { FAULTY } else { FOREIGN };
            let known = line..line + self.classify(job, worker, line, limit);
            sink.credit_kernel(known.len());
            if by_class {
                sink.push_classes(&worker.classes[known.clone()]);
                sink.count_problems(
                    worker.fingerprints[known.clone()]
                        .iter()
                        .map(|&fingerprint| u16::from(fingerprint >= FAULTY))
                        .sum::<u16>()
                        .into(),
                );
            } else {
                let width = worker.spans.len() / LineBatch::CAPACITY;
                for (index, (start, end)) in known.clone().zip(worker.lines.lines(line, text.as_bytes())) {
                    if plan.expect.is_none()
                        && worker.fingerprints[index] < FAULTY
                        && !sink.class_may_pass(worker.classes[index])
                    {
                        sink.end_records(1);
                        continue;
                    }
                    let record = Record::located(text, start, end, &worker.spans[index * width..][..width]);
                    job.add_game(
                        plan,
                        &mut worker.verdicts[usize::from(worker.classes[index])],
                        &mut scratch.remarks,
                        &record,
                        None,
                        sink,
                    );
                }
            }
            line = known.end;
            if line == count || (worker.fingerprints[line] < limit && self.add_class(job, scratch, worker, line, sink))
            {
                continue;
            }
            let next = worker.lines.start(line + 1);
            records.seek(worker.lines.start(line));
            records.each_before(next, |record| job.judge(plan, scratch, record, sink))?;
            if records.position() > next {
                // The record ran on over several lines, so the rest of the batch is void.
                return Ok(());
            }
            line += 1;
        }
        records.seek(worker.lines.start(count));
        Ok(())
    }

    /// Finds the classes of the lines from `first` on, as far as they are known and below `limit`.
    #[inline]
    fn classify(&self, job: &General, worker: &mut Worker, first: usize, limit: u16) -> usize {
        let count = worker.lines.count();
        let lines = worker.fingerprints[first..count].iter().zip(&mut worker.classes[first..count]);
        let stop = if self.uses_keys(job) {
            lines.zip(&worker.keys[first..]).position(|((&fingerprint, class), key)| {
                *class = worker.class_of_key.get(key).copied().unwrap_or(UNSEEN);
                (*class == UNSEEN) | (fingerprint >= limit)
            })
        } else {
            lines.into_iter().position(|(&fingerprint, class)| {
                *class = worker.class_of_fingerprint[usize::from(fingerprint) % FINGERPRINTS];
                (*class == UNSEEN) | (fingerprint >= limit)
            })
        };
        stop.unwrap_or(count - first)
    }

    fn uses_keys(&self, job: &General) -> bool {
        job.extras.review || self.opening_plies > 0
    }

    /// Adds to each fingerprint what a review or an opening tells games apart by.
    #[inline(always)]
    fn make_keys(&self, job: &General, worker: &mut Worker) {
        let lapses = job.extras.review.then(Lapses::get);
        for ((key, &fingerprint), slot) in
            worker.keys[..worker.lines.count()].iter_mut().zip(&worker.fingerprints).zip(&worker.slots)
        {
            let plies = kernel::plies_of(fingerprint);
            let opening = slot[..self.opening_plies]
                .iter()
                .enumerate()
                .fold(0, |key, (ply, &cell)| key << CELL_BITS | if ply < plies { u64::from(cell) } else { 0 });
            *key = u64::from(fingerprint)
                | u64::from(lapses.map_or(0, |lapses| lapses.of(slot, plies))) << LAPSES_SHIFT
                | opening << OPENING_SHIFT;
        }
    }

    /// Has the general path judge a line's slot, and makes that the verdict of its class. False if there is no room.
    #[cold]
    fn add_class(
        &self,
        job: &General,
        scratch: &mut Scratch,
        worker: &mut Worker,
        line: usize,
        sink: &mut Sink<Verdict>,
    ) -> bool {
        if sink.class_count() == Sink::<Verdict>::MOST_CLASSES {
            return false;
        }
        let (fingerprint, slot, class) = (worker.fingerprints[line], &worker.slots[line], sink.class_count() as u16);
        scratch.log.list.clear();
        scratch
            .log
            .list
            .moves
            .extend(slot.iter().take_while(|&&cell| cell != NO_MOVE).map(|&cell| Move::Cell(cell.into())));
        job.rule(scratch);
        sink.define_class(scratch.verdict.clone());
        worker.verdicts.push(scratch.verdict.clone());
        worker.class_of_fingerprint[usize::from(fingerprint)] = class;
        worker.class_of_key.insert(worker.keys[line], class);
        true
    }
}

impl Kernel {
    pub fn new_worker(&self, layout: &Layout, reader: Reader) -> Box<Worker> {
        let columns = if self.skeleton.is_some() { layout.columns.len() } else { 0 };
        Box::new(Worker {
            lines: LineBatch::default(),
            slots: [UNKNOWN_SLOT; LineBatch::CAPACITY],
            fingerprints: [0; LineBatch::CAPACITY],
            keys: [0; LineBatch::CAPACITY],
            classes: [0; LineBatch::CAPACITY],
            spans: vec![Span::MISSING; columns * LineBatch::CAPACITY],
            class_of_fingerprint: [UNSEEN; FINGERPRINTS],
            class_of_key: HashMap::with_capacity(1 << 13),
            verdicts: Vec::new(),
            wide: WideCells::new(reader),
        })
    }
}
