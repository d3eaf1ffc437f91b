//! The quick path for boards of up to nine cells. There are only 3^9 of those, so the general path judges each
//! the first time that it comes, and from then on its text is the key of a class.

use super::source::{Room, Way};
use super::verdict::{Arbiter, Scratch, Verdict};
use crate::input::{
    Batch, Interner, Record, Records, RowCodes, ShortText, Shortcut, Skeleton, Trial, UNKNOWN_CODE, Wanted,
    take_shortcut,
};
use crate::output::Sink;
use crate::pipeline::Judged;

const MOST_CELLS: usize = 9;

pub struct Kernel {
    skeleton: Skeleton,
    /// Whether a board is written in more than 16 bytes.
    has_long_boards: bool,
}

impl Kernel {
    pub fn learn(way: &Way, trial: &Trial) -> Option<Self> {
        let only_column = if let [only] = way.columns[..] { Some(only) } else { None };
        let is_long = |board: &Record| only_column.is_some_and(|column| board.untrimmed_field(column).len() > 16);
        let fits = way.reader.rules.cells() <= MOST_CELLS && !way.columns.is_empty();
        Some(Self {
            skeleton: Skeleton::learn(trial, only_column).filter(|_| fits)?,
            has_long_boards: trial.share(is_long) > 0.1,
        })
    }

    pub fn new_worker(&self, way: &Way, records: &Records, sink: &Sink<Verdict>) -> Worker {
        let mut wanted = Wanted { as_text: sink.binding().columns().collect(), ..Wanted::default() };
        match (&self.skeleton, &way.columns[..]) {
            (Skeleton::Lines, _) => {}
            (_, &[only]) => wanted.as_text.push(only),
            (_, columns) => wanted.as_codes.extend(columns),
        }
        let boards =
            if self.has_long_boards { Boards::Long(Interner::default()) } else { Boards::Short(Interner::default()) };
        Worker { batch: Batch::new(&self.skeleton, records.layout(), wanted), boards, problems: Vec::new() }
    }
}

/// Each board as it is written: its text, or the codes of its columns. Its number is its class.
enum Boards {
    Short(Interner<1>),
    Long(Interner<4>),
}

pub struct Worker {
    batch: Batch,
    boards: Boards,
    /// Whether each class has a problem.
    problems: Vec<bool>,
}

impl Worker {
    pub fn judge(
        &mut self,
        arbiter: &Arbiter,
        way: &Way,
        scratch: &mut (Room, Scratch),
        records: &mut Records,
        sink: &mut Sink<Verdict>,
    ) -> Judged {
        let (Self { batch, boards, problems }, text) = (self, records.chunk().text);
        match boards {
            Boards::Short(boards) => {
                take_shortcut(&mut Run { arbiter, way, text, scratch, boards, problems, sink }, batch, records)
            }
            Boards::Long(boards) => {
                take_shortcut(&mut Run { arbiter, way, text, scratch, boards, problems, sink }, batch, records)
            }
        }
    }
}

/// The work on one chunk.
struct Run<'a, 's, const N: usize> {
    arbiter: &'a Arbiter,
    way: &'a Way,
    text: &'a str,
    scratch: &'a mut (Room, Scratch),
    boards: &'a mut Interner<N>,
    problems: &'a mut Vec<bool>,
    sink: &'a mut Sink<'s, Verdict>,
}

#[inline(always)]
fn key_of_codes<const N: usize>(codes: &RowCodes, is_plain: bool) -> Option<ShortText<N>> {
    let codes = *codes.first_chunk::<16>()?;
    codes.iter().fold(is_plain, |all, &code| all & (code != UNKNOWN_CODE)).then(|| codes.into())
}

impl<const N: usize> Run<'_, '_, N> {
    /// Lists the classes of some boards, as far as they are known and need no explaining. Returns how many those are.
    #[inline(never)]
    fn classify(&self, keys: impl Iterator<Item = Option<ShortText<N>>>, classes: &mut [u16]) -> usize {
        let (boards, mut count) = (&*self.boards, 0);
        let to_explain = if self.sink.explains_problems() { &self.problems[..] } else { &[] };
        for (key, class) in keys.zip(classes) {
            match key.and_then(|key| boards.get(&key)) {
                Some(known) if to_explain.get(usize::from(known)) != Some(&true) => {
                    (*class, count) = (known, count + 1)
                }
                _ => break,
            }
        }
        count
    }
}

impl<const N: usize> Shortcut for Run<'_, '_, N> {
    fn take(&mut self, batch: &Batch, first: usize) -> usize {
        let (bytes, classes) = (self.text.as_bytes(), &mut [0; Batch::CAPACITY]);
        let count = match self.way.columns[..] {
            _ if batch.is_lines() => {
                self.classify(batch.lines(self.text, first).map(|line| ShortText::of(bytes, line)), classes)
            }
            [column] => self.classify(batch.fields(first, column).map(|board| ShortText::of(bytes, board?)), classes),
            _ => {
                let rows = batch.row_codes()[first..].iter().zip(&batch.plain()[first..]);
                self.classify(rows.map(|(codes, &is_plain)| key_of_codes(codes, is_plain)), classes)
            }
        };
        self.sink.push_batch(batch, self.text, first, &classes[..count]);
        if !self.sink.explains_problems() {
            self.sink
                .count_problems(classes[..count].iter().filter(|&&class| self.problems[usize::from(class)]).count());
        }
        self.sink.credit_kernel(count);
        count
    }

    fn judge(&mut self, record: &Record, batch: &Batch, place: Option<usize>) {
        self.arbiter.judge_record(self.way, self.scratch, record, self.sink);
        let Some(row) = place.filter(|_| record.flaw.is_none()) else { return };
        let key = match self.way.columns[..] {
            [column] => {
                let board = if batch.is_lines() {
                    batch.lines(self.text, row).next()
                } else {
                    batch.fields(row, column).next().flatten()
                };
                // The end of a JSON list is only a guess until the general reader has agreed with it.
                let board = board.filter(|board| &self.text[board.clone()] == record.untrimmed_field(column));
                board.and_then(|board| ShortText::of(self.text.as_bytes(), board))
            }
            _ => key_of_codes(&batch.row_codes()[row], true),
        };
        let (class, verdict) = (self.sink.class_count(), &self.scratch.1.verdict);
        if class < Sink::<Verdict>::MOST_CLASSES && key.is_some_and(|key| usize::from(self.boards.insert(key)) == class)
        {
            self.problems.push(verdict.problem.is_some());
            self.sink.define_class(verdict.clone());
        }
    }
}
