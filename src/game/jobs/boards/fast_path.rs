//! The quick path for boards of up to nine cells. There are only 3^9 of those, so the general path judges each
//! the first time that it comes, and from then on its text is the key of a class.

use std::ops::Range;

use super::verdict::{Scratch, Verdict, VerdictBuilder};
use crate::engine::{ChunkResult, FastPath, run_fast_path};
use crate::game::read::boards::schema::{BoardSchema, BoardScratch};
use crate::input::{
    Batch, Interner, NOT_FOUND, Record, RecordTemplate, Records, RowCodes, SampleRecords, ShortText, UNKNOWN_CODE,
    WantedColumns,
};
use crate::output::Sink;

const MAX_CELLS: usize = 9;

pub struct Kernel {
    record_template: RecordTemplate,
    /// Whether a board is written in 16 bytes or more, which leaves no room for a CR.
    has_long_boards: bool,
}

impl Kernel {
    pub fn learn(schema: &BoardSchema, sample_records: &SampleRecords) -> Option<Self> {
        let only_column = if let [only] = schema.columns[..] { Some(only) } else { None };
        let is_long = |board: &Record| only_column.is_some_and(|column| board.untrimmed_field(column).len() >= 16);
        let fits = schema.reader.rules.cells() <= MAX_CELLS && !schema.columns.is_empty();
        Some(Self {
            record_template: RecordTemplate::learn(sample_records, only_column).filter(|_| fits)?,
            has_long_boards: sample_records.share(is_long) > 0.1,
        })
    }

    pub fn new_worker(&self, schema: &BoardSchema, records: &Records, sink: &Sink<Verdict>) -> Worker {
        let mut wanted = WantedColumns { as_text: sink.binding().columns().collect(), ..WantedColumns::default() };
        match (&self.record_template, &schema.columns[..]) {
            (RecordTemplate::Lines, _) => {}
            (_, &[only]) => wanted.as_text.push(only),
            (_, columns) => wanted.as_codes.extend(columns),
        }
        let boards =
            if self.has_long_boards { Boards::Long(Interner::default()) } else { Boards::Short(Interner::default()) };
        Worker { batch: Batch::new(&self.record_template, records.layout(), wanted), boards, problems: Vec::new() }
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
    /// Whether each class has a problem, up to the last that has.
    problems: Vec<bool>,
}

impl Worker {
    pub fn process(
        &mut self,
        verdict_builder: &VerdictBuilder,
        schema: &BoardSchema,
        scratch: &mut (BoardScratch, Scratch),
        records: &mut Records,
        sink: &mut Sink<Verdict>,
    ) -> ChunkResult {
        let (Self { batch, boards, problems }, text) = (self, records.chunk().text);
        let classes = [NOT_FOUND; Batch::CAPACITY];
        match boards {
            Boards::Short(boards) => run_fast_path(
                &mut Run { verdict_builder, schema, text, scratch, boards, problems, classes, sink },
                batch,
                records,
            ),
            Boards::Long(boards) => run_fast_path(
                &mut Run { verdict_builder, schema, text, scratch, boards, problems, classes, sink },
                batch,
                records,
            ),
        }
    }
}

/// The work on one chunk.
struct Run<'a, 's, const N: usize> {
    verdict_builder: &'a VerdictBuilder<'a>,
    schema: &'a BoardSchema,
    text: &'a str,
    scratch: &'a mut (BoardScratch, Scratch),
    boards: &'a mut Interner<N>,
    problems: &'a mut Vec<bool>,
    classes: [u16; Batch::CAPACITY],
    sink: &'a mut Sink<'s, Verdict>,
}

#[inline(always)]
fn key_of_codes<const N: usize>(codes: &RowCodes, is_plain: bool) -> Option<ShortText<N>> {
    let codes = *codes.first_chunk::<16>()?;
    codes.iter().fold(is_plain, |all, &code| all & (code != UNKNOWN_CODE)).then(|| codes.into())
}

impl<const N: usize> Run<'_, '_, N> {
    #[inline(never)]
    fn peek_all(&mut self, keys: impl Iterator<Item = Option<ShortText<N>>>) {
        let boards = &*self.boards;
        for (key, class) in keys.zip(&mut self.classes) {
            *class = key.map_or(NOT_FOUND, |key| boards.peek(&key));
        }
    }

    /// Where a row's board is, if it is in one column.
    fn board(&self, batch: &Batch, row: usize) -> Option<Range<usize>> {
        let column = self.schema.columns[0];
        if batch.is_lines() { batch.raw_lines(row).next() } else { batch.fields(row, column).next()? }
    }

    fn key(&self, batch: &Batch, row: usize) -> Option<ShortText<N>> {
        match self.schema.columns.len() {
            1 => ShortText::of(self.text.as_bytes(), self.board(batch, row)?),
            _ => key_of_codes(&batch.row_codes()[row], batch.plain()[row]),
        }
    }
}

impl<const N: usize> FastPath for Run<'_, '_, N> {
    fn prepare(&mut self, batch: &Batch) {
        let bytes = self.text.as_bytes();
        match self.schema.columns[..] {
            _ if batch.is_lines() => self.peek_all(batch.raw_lines(0).map(|line| ShortText::of(bytes, line))),
            [column] => self.peek_all(batch.fields(0, column).map(|board| ShortText::of(bytes, board?))),
            _ => self.peek_all(
                batch.row_codes().iter().zip(batch.plain()).map(|(codes, &is_plain)| key_of_codes(codes, is_plain)),
            ),
        }
    }

    fn take(&mut self, batch: &Batch, first: usize) -> usize {
        let mut end = batch.count();
        for row in first..batch.count() {
            if self.classes[row] == NOT_FOUND {
                let Some(class) = self.key(batch, row).and_then(|key| self.boards.get(&key)) else {
                    end = row;
                    break;
                };
                self.classes[row] = class;
            }
        }
        let has_problem = |class: &u16| self.problems.get(usize::from(*class)) == Some(&true);
        let mut classes = &self.classes[first..end];
        if !self.problems.is_empty() && self.sink.explains_problems() {
            classes = &classes[..classes.iter().position(has_problem).unwrap_or(classes.len())];
        }
        self.sink.push_batch(batch, self.text, first, classes);
        if !self.problems.is_empty() {
            self.sink.count_problems(classes.iter().filter(|class| has_problem(class)).count());
        }
        self.sink.credit_kernel(classes.len());
        classes.len()
    }

    fn process(&mut self, record: &Record, batch: &Batch, place: Option<usize>) {
        self.verdict_builder.judge_record(self.schema, self.scratch, record, self.sink);
        // The end of a JSON list is only a guess until the general reader has agreed with it.
        let is_as_found = |&row: &usize| match self.schema.columns[..] {
            [column] => self
                .board(batch, row)
                .is_some_and(|board| self.text[board].trim_end_matches('\r') == record.untrimmed_field(column)),
            _ => true,
        };
        let key = place.filter(|_| record.flaw.is_none()).filter(is_as_found).and_then(|row| self.key(batch, row));
        let (class, verdict) = (self.sink.cached_verdict_count(), &self.scratch.1.verdict);
        if class < Sink::<Verdict>::MAX_CACHED_VERDICTS
            && key.is_some_and(|key| usize::from(self.boards.insert(key)) == class)
        {
            if verdict.problem.is_some() {
                self.problems.resize(class, false);
                self.problems.push(true);
            }
            self.sink.credit_kernel(1);
            self.sink.cache_verdict(verdict.clone());
        }
    }
}
