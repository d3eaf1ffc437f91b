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

use std::ops::Range;

use super::judge::{BoardJudge, BoardJudgeScratch};
use super::verdict::BoardVerdict;
use crate::engine::{ChunkResult, FastPath, VerdictCache, VerdictKey, run_fast_path};
use crate::game::read::boards::BoardSchema;
use crate::input::{
    Batch, Record, RecordTemplate, Records, RowCodes, SampleRecords, ShortText, UNKNOWN_CODE, WantedColumns,
};
use crate::output::Sink;

/// A larger board has too many positions for them to repeat often.
pub const MAX_SMALL_CELLS: usize = 9;
/// A key is made of blocks of this many bytes.
const KEY_BLOCK_BYTES: usize = 16;
const SHORT_KEY_BLOCKS: usize = 1;
const LONG_KEY_BLOCKS: usize = 4;
/// Long keys are slower, so they are used only if more than this share of the sample needs them.
const MAX_SHARE_TOO_LONG: f64 = 0.1;

/// What the fast path has learnt from the sample.
pub struct SmallBoardPlan {
    record_template: RecordTemplate,
    needs_long_keys: bool,
}

impl SmallBoardPlan {
    /// `None` if the boards are drawn, or if no template fits their records.
    pub fn learn(schema: &BoardSchema, sample: &SampleRecords) -> Option<Self> {
        if schema.columns.is_empty() {
            return None;
        }
        let only_column = schema.only_column();
        let record_template = RecordTemplate::learn(sample, only_column)?;
        // A board that fills a short key leaves no space for the CR that its line may end in.
        let needs_long_keys = only_column.is_some_and(|column| {
            sample.share(|record| record.untrimmed_field(column).len() >= KEY_BLOCK_BYTES) > MAX_SHARE_TOO_LONG
        });
        Some(Self { record_template, needs_long_keys })
    }

    pub fn new_worker(&self, schema: &BoardSchema, records: &Records, sink: &Sink<BoardVerdict>) -> SmallBoardWorker {
        let mut wanted = WantedColumns { as_text: sink.binding().columns().collect(), ..WantedColumns::default() };
        match (&self.record_template, &schema.columns[..]) {
            (RecordTemplate::Lines, _) => {}
            (_, &[only]) => wanted.as_text.push(only),
            (_, columns) => wanted.as_codes.extend(columns),
        }
        let cache = if self.needs_long_keys {
            BoardCache::Long(VerdictCache::new(0))
        } else {
            BoardCache::Short(VerdictCache::new(0))
        };
        SmallBoardWorker { batch: Batch::new(&self.record_template, records.layout(), wanted), cache }
    }
}

/// The verdict cache, with one length of key or the other.
enum BoardCache {
    Short(VerdictCache<SHORT_KEY_BLOCKS>),
    Long(VerdictCache<LONG_KEY_BLOCKS>),
}

/// What one thread's fast path keeps from chunk to chunk.
pub struct SmallBoardWorker {
    batch: Batch,
    cache: BoardCache,
}

impl SmallBoardWorker {
    pub fn process_chunk(
        &mut self,
        judge: &BoardJudge,
        schema: &BoardSchema,
        scratch: &mut BoardJudgeScratch,
        records: &mut Records,
        sink: &mut Sink<BoardVerdict>,
    ) -> ChunkResult {
        let Self { batch, cache } = self;
        let boards = WrittenBoards { schema, text: records.chunk().text };
        // The arms differ in the length of their keys, which is part of the type.
        match cache {
            BoardCache::Short(cache) => {
                run_fast_path(&mut SmallBoardPath { judge, boards, scratch, cache, sink }, batch, records)
            }
            BoardCache::Long(cache) => {
                run_fast_path(&mut SmallBoardPath { judge, boards, scratch, cache, sink }, batch, records)
            }
        }
    }
}

/// The work on one chunk, with keys of `BLOCKS` blocks.
struct SmallBoardPath<'a, 's, const BLOCKS: usize> {
    judge: &'a BoardJudge<'a>,
    boards: WrittenBoards<'a>,
    scratch: &'a mut BoardJudgeScratch,
    cache: &'a mut VerdictCache<BLOCKS>,
    sink: &'a mut Sink<'s, BoardVerdict>,
}

impl<const BLOCKS: usize> FastPath for SmallBoardPath<'_, '_, BLOCKS> {
    fn prepare(&mut self, batch: &Batch) {
        let text = self.boards.text;
        // This is `WrittenBoards::key` for every row, with its choices made outside the loop.
        if batch.is_lines() {
            self.cache.look_up(batch.raw_lines(0).map(|line| key_of_text(text, Some(line))));
        } else if let [column] = self.boards.schema.columns[..] {
            self.cache.look_up(batch.fields(0, column).map(|board| key_of_text(text, board)));
        } else {
            let rows = batch.row_codes().iter().zip(batch.plain());
            self.cache.look_up(rows.map(|(codes, &is_plain)| key_of_codes(codes, is_plain)));
        }
    }

    fn take(&mut self, batch: &Batch, first: usize) -> usize {
        let boards = self.boards;
        self.cache.take(batch, boards.text, first, self.sink, |row| boards.key(batch, row))
    }

    fn process(&mut self, record: &Record, batch: &Batch, row: Option<usize>) {
        self.judge.judge_record(self.boards.schema, self.scratch, record, self.sink);
        if let Some(row) = row
            && record.flaw.is_none()
            && self.boards.is_same_board(record, batch, row)
        {
            self.scratch.verdict.cache(self.boards.key(batch, row), self.cache, self.sink);
        }
    }
}

/// The boards of one chunk, as they are written.
#[derive(Clone, Copy)]
struct WrittenBoards<'a> {
    schema: &'a BoardSchema,
    text: &'a str,
}

impl WrittenBoards<'_> {
    /// Where a row's board is in the text, if boards are in one column.
    fn range(self, batch: &Batch, row: usize) -> Option<Range<usize>> {
        let column = self.schema.columns[0];
        if batch.is_lines() { batch.raw_lines(row).next() } else { batch.fields(row, column).next()? }
    }

    fn key<const BLOCKS: usize>(self, batch: &Batch, row: usize) -> VerdictKey<BLOCKS> {
        if self.schema.columns.len() == 1 {
            key_of_text(self.text, self.range(batch, row))
        } else {
            key_of_codes(&batch.row_codes()[row], batch.plain()[row])
        }
    }

    /// Whether the batch has found the same text for a board as the general path. Where a list ends in JSON is only a
    /// guess until the two agree.
    fn is_same_board(self, record: &Record, batch: &Batch, row: usize) -> bool {
        let [column] = self.schema.columns[..] else { return true };
        let Some(range) = self.range(batch, row) else { return false };
        self.text[range].trim_end_matches('\r') == record.untrimmed_field(column)
    }
}

/// The key of a board in one column. It has none if its text is too long.
#[inline(always)]
fn key_of_text<const BLOCKS: usize>(text: &str, board: Option<Range<usize>>) -> VerdictKey<BLOCKS> {
    board.and_then(|board| ShortText::of(text.as_bytes(), board)).map_or(VerdictKey::None, VerdictKey::Wide)
}

/// The key of a board in several columns. It has none if its row is not [plain](Batch::plain), or one of its fields has
/// no code.
#[inline(always)]
fn key_of_codes<const BLOCKS: usize>(codes: &RowCodes, is_plain: bool) -> VerdictKey<BLOCKS> {
    let codes = *codes.first_chunk::<KEY_BLOCK_BYTES>().expect("a row has more codes than a block");
    // A fold with `&` has no early exit, so it compiles to one vector compare.
    let is_usable = codes.iter().fold(is_plain, |all, &code| all & (code != UNKNOWN_CODE));
    if is_usable { VerdictKey::Wide(codes.into()) } else { VerdictKey::None }
}
