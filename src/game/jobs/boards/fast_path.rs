//! The fast path for boards of up to nine cells, which does not read a board at all.
//!
//! There are only 3^9 such boards, so a large file has the same ones again and again. The general path judges each the
//! first time that it comes, and its verdict is cached. From then on, the board as it is written is the key to that
//! verdict. The key is the board's text, or if the board has several columns, the one-byte codes of their fields.
//!
//! ```text
//! XOX/.O./X..    not known: the general path judges it, and its verdict gets the id 0
//! X../.../...    not known: id 1
//! XOX/.O./X..    known: one look-up gives id 0
//! ```
//!
//! The keys are numbered as they are inserted, and so are the cached verdicts, so a key's number is its verdict id.

use std::ops::Range;

use super::judge::{BoardJudge, BoardJudgeScratch};
use super::verdict::BoardVerdict;
use crate::engine::{ChunkResult, FastPath, run_fast_path};
use crate::game::read::boards::BoardSchema;
use crate::input::{
    Batch, Interner, NOT_FOUND, Record, RecordTemplate, Records, RowCodes, SampleRecords, ShortText, UNKNOWN_CODE,
    WantedColumns,
};
use crate::output::Sink;

/// A larger board has too many positions for them to repeat often.
const MAX_CELLS: usize = 9;
/// A key is made of blocks of this many bytes.
const KEY_BLOCK_BYTES: usize = 16;
const SHORT_KEY_BLOCKS: usize = 1;
const LONG_KEY_BLOCKS: usize = 4;
/// Long keys are slower, so they are used only if more than this share of the sample needs them.
const MAX_SHARE_TOO_LONG: f64 = 0.1;

/// What the fast path has learnt from the sample.
pub struct BoardFastPlan {
    record_template: RecordTemplate,
    needs_long_keys: bool,
}

impl BoardFastPlan {
    /// `None` if the boards are too large or are drawn, or if no template fits their records.
    pub fn learn(schema: &BoardSchema, sample: &SampleRecords) -> Option<Self> {
        if schema.reader.rules.cell_count() > MAX_CELLS || schema.columns.is_empty() {
            return None;
        }
        let only_column = if let [only] = schema.columns[..] { Some(only) } else { None };
        let record_template = RecordTemplate::learn(sample, only_column)?;
        // A board that fills a short key leaves no space for the CR that its line may end in.
        let needs_long_keys = only_column.is_some_and(|column| {
            sample.share(|record| record.untrimmed_field(column).len() >= KEY_BLOCK_BYTES) > MAX_SHARE_TOO_LONG
        });
        Some(Self { record_template, needs_long_keys })
    }

    pub fn new_worker(&self, schema: &BoardSchema, records: &Records, sink: &Sink<BoardVerdict>) -> BoardFastWorker {
        let mut wanted = WantedColumns { as_text: sink.binding().columns().collect(), ..WantedColumns::default() };
        match (&self.record_template, &schema.columns[..]) {
            (RecordTemplate::Lines, _) => {}
            (_, &[only]) => wanted.as_text.push(only),
            (_, columns) => wanted.as_codes.extend(columns),
        }
        let known = if self.needs_long_keys {
            KnownBoards::Long(Interner::default())
        } else {
            KnownBoards::Short(Interner::default())
        };
        let batch = Batch::new(&self.record_template, records.layout(), wanted);
        BoardFastWorker { batch, known, has_problem: Vec::new() }
    }
}

/// The keys of the boards whose verdicts are cached.
enum KnownBoards {
    Short(Interner<SHORT_KEY_BLOCKS>),
    Long(Interner<LONG_KEY_BLOCKS>),
}

/// What one thread's fast path keeps from chunk to chunk.
pub struct BoardFastWorker {
    batch: Batch,
    known: KnownBoards,
    /// Whether each cached verdict has a problem, by verdict id. It ends at the last that has one, so it is empty as
    /// long as none has.
    has_problem: Vec<bool>,
}

impl BoardFastWorker {
    pub fn process_chunk(
        &mut self,
        judge: &BoardJudge,
        schema: &BoardSchema,
        scratch: &mut BoardJudgeScratch,
        records: &mut Records,
        sink: &mut Sink<BoardVerdict>,
    ) -> ChunkResult {
        let Self { batch, known, has_problem } = self;
        let text = records.chunk().text;
        let verdict_ids = [NOT_FOUND; Batch::CAPACITY];
        // The arms differ in the length of their keys, which is part of the type.
        match known {
            KnownBoards::Short(known) => {
                let mut path = BoardFastPath { judge, schema, text, scratch, known, has_problem, verdict_ids, sink };
                run_fast_path(&mut path, batch, records)
            }
            KnownBoards::Long(known) => {
                let mut path = BoardFastPath { judge, schema, text, scratch, known, has_problem, verdict_ids, sink };
                run_fast_path(&mut path, batch, records)
            }
        }
    }
}

/// The work on one chunk, with keys of `BLOCKS` blocks.
struct BoardFastPath<'a, 's, const BLOCKS: usize> {
    judge: &'a BoardJudge<'a>,
    schema: &'a BoardSchema,
    text: &'a str,
    scratch: &'a mut BoardJudgeScratch,
    known: &'a mut Interner<BLOCKS>,
    has_problem: &'a mut Vec<bool>,
    /// The verdict id of each row of the batch, or `NOT_FOUND`.
    verdict_ids: [u16; Batch::CAPACITY],
    sink: &'a mut Sink<'s, BoardVerdict>,
}

impl<const BLOCKS: usize> FastPath for BoardFastPath<'_, '_, BLOCKS> {
    fn prepare(&mut self, batch: &Batch) {
        let bytes = self.text.as_bytes();
        // This is `key` for every row, with its choices made outside the loop.
        if batch.is_lines() {
            self.peek_all(batch.raw_lines(0).map(|line| ShortText::of(bytes, line)));
        } else if let [column] = self.schema.columns[..] {
            self.peek_all(batch.fields(0, column).map(|board| ShortText::of(bytes, board?)));
        } else {
            let rows = batch.row_codes().iter().zip(batch.plain());
            self.peek_all(rows.map(|(codes, &is_plain)| key_of_codes(codes, is_plain)));
        }
    }

    fn take(&mut self, batch: &Batch, first: usize) -> usize {
        let end = self.first_unknown_row(batch, first);
        let has_problem = |id: &u16| self.has_problem.get(usize::from(*id)) == Some(&true);
        let mut ids = &self.verdict_ids[first..end];
        // Only the general path can explain a problem.
        if !self.has_problem.is_empty() && self.sink.explains_problems() {
            ids = &ids[..ids.iter().position(has_problem).unwrap_or(ids.len())];
        }
        self.sink.push_batch(batch, self.text, first, ids);
        if !self.has_problem.is_empty() {
            self.sink.count_problems(ids.iter().filter(|id| has_problem(id)).count());
        }
        self.sink.count_kernel_records(ids.len());
        ids.len()
    }

    fn process(&mut self, record: &Record, batch: &Batch, row: Option<usize>) {
        self.judge.judge_record(self.schema, self.scratch, record, self.sink);
        if let Some(row) = row
            && record.flaw.is_none()
            && self.is_same_board(record, batch, row)
            && let Some(key) = self.key(batch, row)
        {
            self.cache_last_verdict(key);
        }
    }
}

impl<const BLOCKS: usize> BoardFastPath<'_, '_, BLOCKS> {
    /// Looks up the keys of a whole batch. [`Interner::peek`] is quick, but may fail to find a key that is known.
    #[inline(never)]
    fn peek_all(&mut self, keys: impl Iterator<Item = Option<ShortText<BLOCKS>>>) {
        let known = &*self.known;
        for (key, id) in keys.zip(&mut self.verdict_ids) {
            *id = key.map_or(NOT_FOUND, |key| known.peek(&key));
        }
    }

    /// Finds the verdict ids that the peek did not, from `first` up to the first row whose board is really unknown.
    /// Returns that row, or the batch's end.
    #[inline]
    fn first_unknown_row(&mut self, batch: &Batch, first: usize) -> usize {
        for row in first..batch.count() {
            if self.verdict_ids[row] == NOT_FOUND {
                match self.key(batch, row).and_then(|key| self.known.get(&key)) {
                    Some(id) => self.verdict_ids[row] = id,
                    None => return row,
                }
            }
        }
        batch.count()
    }

    /// Where a row's board is in the text, if boards are in one column.
    fn board_range(&self, batch: &Batch, row: usize) -> Option<Range<usize>> {
        let column = self.schema.columns[0];
        if batch.is_lines() { batch.raw_lines(row).next() } else { batch.fields(row, column).next()? }
    }

    fn key(&self, batch: &Batch, row: usize) -> Option<ShortText<BLOCKS>> {
        if self.schema.columns.len() == 1 {
            ShortText::of(self.text.as_bytes(), self.board_range(batch, row)?)
        } else {
            key_of_codes(&batch.row_codes()[row], batch.plain()[row])
        }
    }

    /// Whether the batch has found the same text for a board as the general path. Where a list ends in JSON is only a
    /// guess until the two agree.
    fn is_same_board(&self, record: &Record, batch: &Batch, row: usize) -> bool {
        let [column] = self.schema.columns[..] else { return true };
        let Some(range) = self.board_range(batch, row) else { return false };
        self.text[range].trim_end_matches('\r') == record.untrimmed_field(column)
    }

    /// Caches the verdict that the general path has just made, unless its key is known or the cache is full.
    fn cache_last_verdict(&mut self, key: ShortText<BLOCKS>) {
        let new_id = self.sink.cached_verdict_count();
        if new_id >= Sink::<BoardVerdict>::MAX_CACHED_VERDICTS || usize::from(self.known.insert(key)) != new_id {
            return;
        }
        let verdict = &self.scratch.verdict;
        if verdict.problem.is_some() {
            self.has_problem.resize(new_id, false);
            self.has_problem.push(true);
        }
        self.sink.count_kernel_records(1);
        self.sink.cache_verdict(verdict.clone());
    }
}

/// The key of a board in several columns. `None` if its row is not [plain](Batch::plain), or one of its fields has
/// no code.
#[inline(always)]
fn key_of_codes<const BLOCKS: usize>(codes: &RowCodes, is_plain: bool) -> Option<ShortText<BLOCKS>> {
    let codes = *codes.first_chunk::<KEY_BLOCK_BYTES>()?;
    // A fold with `&` has no early exit, so it compiles to one vector compare.
    let is_usable = codes.iter().fold(is_plain, |all, &code| all & (code != UNKNOWN_CODE));
    is_usable.then(|| codes.into())
}
