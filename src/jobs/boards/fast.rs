//! The quick path for boards of up to nine cells. There are only 3^9 of those, so the general path judges each
//! the first time that it comes, and from then on its text is the key of a class.

use hashbrown::HashMap;

use super::source::{Room, Way};
use super::verdict::{Arbiter, Scratch, Verdict};
use crate::input::{Batch, Record, Records, ShortText, Shortcut, Skeleton, Trial, UNKNOWN_CODE, Wanted, take_shortcut};
use crate::output::Sink;
use crate::pipeline::Judged;

const MOST_CELLS: usize = 9;

pub fn learn(way: &Way, trial: &Trial) -> Option<Skeleton> {
    let list_column = if let [only] = way.columns[..] { Some(only) } else { None };
    Skeleton::learn(trial, list_column).filter(|_| way.reader.rules.cells() <= MOST_CELLS && !way.columns.is_empty())
}

#[derive(Clone, Copy)]
struct Class {
    number: u16,
    has_problem: bool,
}

/// A board as it is written: its text, or the codes of its columns.
enum Key {
    Short(ShortText<1>),
    Long(ShortText<4>),
}

pub struct Worker {
    batch: Batch,
    known: Known,
}

#[derive(Default)]
struct Known {
    short: HashMap<ShortText<1>, Class>,
    long: HashMap<ShortText<4>, Class>,
    classes: Vec<u16>,
}

impl Worker {
    pub fn new(skeleton: &Skeleton, way: &Way, records: &Records, sink: &Sink<Verdict>) -> Self {
        let mut wanted = Wanted { as_text: sink.binding().columns().collect(), ..Wanted::default() };
        if way.columns.len() == 1 { &mut wanted.as_text } else { &mut wanted.as_codes }.extend(&way.columns);
        let known = Known { classes: vec![0; Batch::CAPACITY], ..Known::default() };
        Self { batch: Batch::new(skeleton, records.layout(), wanted), known }
    }

    pub fn judge(
        &mut self,
        arbiter: &Arbiter,
        way: &Way,
        scratch: &mut (Room, Scratch),
        records: &mut Records,
        sink: &mut Sink<Verdict>,
    ) -> Judged {
        let mut run = Run { arbiter, way, text: records.chunk().text, scratch, known: &mut self.known, sink };
        take_shortcut(&mut run, &mut self.batch, records)
    }
}

/// The work on one chunk.
struct Run<'a, 's> {
    arbiter: &'a Arbiter,
    way: &'a Way,
    text: &'a str,
    scratch: &'a mut (Room, Scratch),
    known: &'a mut Known,
    sink: &'a mut Sink<'s, Verdict>,
}

#[inline(always)]
fn key_of(batch: &Batch, text: &str, row: usize, columns: &[usize]) -> Option<Key> {
    let &[column] = columns else {
        let codes = *batch.row_codes()[row].first_chunk::<16>()?;
        return codes
            .iter()
            .fold(true, |all, &code| all & (code != UNKNOWN_CODE))
            .then(|| Key::Short(ShortText::from_bytes(codes)));
    };
    let (bytes, board) = (text.as_bytes(), batch.untrimmed_field(text, row, column)?);
    ShortText::of(bytes, board.clone()).map(Key::Short).or_else(|| ShortText::of(bytes, board).map(Key::Long))
}

impl Known {
    #[inline(always)]
    fn get(&self, key: &Key) -> Option<Class> {
        match key {
            Key::Short(short) => self.short.get(short).copied(),
            Key::Long(long) => self.long.get(long).copied(),
        }
    }
}

impl Shortcut for Run<'_, '_> {
    fn take(&mut self, batch: &Batch, first: usize) -> usize {
        let (must_explain, mut count, mut problems) = (self.sink.explains_problems(), 0, 0);
        for row in first..batch.count() {
            let key = if batch.is_plain(row) { key_of(batch, self.text, row, &self.way.columns) } else { None };
            let class = key.and_then(|key| self.known.get(&key));
            let Some(class) = class.filter(|class| !(class.has_problem & must_explain)) else { break };
            self.known.classes[count] = class.number;
            (count, problems) = (count + 1, problems + usize::from(class.has_problem));
        }
        self.sink.push_batch(batch, self.text, first, &self.known.classes[..count]);
        self.sink.count_problems(problems);
        self.sink.credit_kernel(count);
        count
    }

    fn judge(&mut self, record: &Record, batch: &Batch, place: Option<usize>) {
        self.arbiter.judge_record(self.way, self.scratch, record, self.sink);
        let Some(row) = place.filter(|_| record.flaw.is_none()) else { return };
        // The end of a JSON list is only a guess until the general reader has agreed with it.
        let is_as_found = |&column: &usize| {
            batch
                .untrimmed_field(self.text, row, column)
                .is_some_and(|board| &self.text[board] == record.untrimmed_field(column))
        };
        let is_sure = self.way.columns.len() > 1 || self.way.columns.iter().all(is_as_found);
        let has_room = self.sink.class_count() < Sink::<Verdict>::MOST_CLASSES;
        let key = key_of(batch, self.text, row, &self.way.columns).filter(|key| self.known.get(key).is_none());
        let (Some(key), verdict) = (key.filter(|_| is_sure && has_room), &self.scratch.1.verdict) else { return };
        let class = Class { number: self.sink.class_count() as u16, has_problem: verdict.problem.is_some() };
        self.sink.define_class(verdict.clone());
        match key {
            Key::Short(short) => self.known.short.insert(short, class),
            Key::Long(long) => self.known.long.insert(long, class),
        };
    }
}
