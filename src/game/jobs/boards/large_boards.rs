//! The fast path for boards that are too large to repeat.
//!
//! Their verdicts do repeat, apart from the cells. So a kernel reduces each board to the few facts that decide its
//! verdict, and those are its key. If the output uses the cells, they are written into a copy of the cached verdict.

use fearless_simd::dispatch;

use super::judge::{BoardJudge, BoardJudgeScratch};
use super::verdict::BoardVerdict;
use crate::engine::{ChunkResult, FastPath, VerdictCache, VerdictKey, run_fast_path};
use crate::game::fast::boards::{BoardCellReader, PositionKernel, write_cells};
use crate::game::read::boards::BoardSchema;
use crate::input::{Batch, Layout, Record, RecordTemplate, Records, SampleRecords, WantedColumns};
use crate::output::{Binding, Sink};
use crate::simd;

/// What the fast path has learnt from the sample.
pub struct LargeBoardPlan {
    record_template: RecordTemplate,
    kernel: PositionKernel,
}

impl LargeBoardPlan {
    /// `None` if the kernels cannot read or judge these boards. A key says nothing of a board's value.
    pub fn learn(judge: &BoardJudge, schema: &BoardSchema, sample: &SampleRecords) -> Option<Self> {
        if judge.solver.is_some() || !BoardCellReader::suits(schema) {
            return None;
        }
        let record_template = RecordTemplate::learn(sample, schema.only_column())?;
        Some(Self { record_template, kernel: PositionKernel::new(schema.reader.rules)? })
    }

    pub fn new_worker(&self, schema: &BoardSchema, layout: &Layout, binding: &Binding) -> LargeBoardWorker {
        let mut wanted = WantedColumns { as_text: binding.columns().collect(), ..WantedColumns::default() };
        let reader = BoardCellReader::new(schema, layout, &mut wanted);
        let boards = KeyedBoards { reader, keys: Vec::new(), cache: VerdictCache::new(0) };
        LargeBoardWorker { batch: Batch::new(&self.record_template, layout, wanted), boards }
    }
}

/// What one thread's fast path keeps from chunk to chunk.
pub struct LargeBoardWorker {
    batch: Batch,
    boards: KeyedBoards,
}

struct KeyedBoards {
    reader: BoardCellReader,
    /// The key of each board of the batch.
    keys: Vec<VerdictKey>,
    cache: VerdictCache,
}

impl LargeBoardWorker {
    pub fn process_chunk(
        &mut self,
        judge: &BoardJudge,
        schema: &BoardSchema,
        plan: &LargeBoardPlan,
        scratch: &mut BoardJudgeScratch,
        records: &mut Records,
        sink: &mut Sink<BoardVerdict>,
    ) -> ChunkResult {
        let Self { batch, boards } = self;
        let text = records.chunk().text;
        let mut fast_path = LargeBoardPath { judge, schema, kernel: &plan.kernel, text, scratch, boards, sink };
        run_fast_path(&mut fast_path, batch, records)
    }
}

/// The work on one chunk.
struct LargeBoardPath<'a, 's> {
    judge: &'a BoardJudge<'a>,
    schema: &'a BoardSchema,
    kernel: &'a PositionKernel,
    text: &'a str,
    scratch: &'a mut BoardJudgeScratch,
    boards: &'a mut KeyedBoards,
    sink: &'a mut Sink<'s, BoardVerdict>,
}

impl FastPath for LargeBoardPath<'_, '_> {
    fn prepare(&mut self, batch: &Batch) {
        let KeyedBoards { reader, keys, cache } = &mut *self.boards;
        reader.learn_codes(batch);
        keys.clear();
        dispatch!(simd::level(), simd => {
            for record in 0..batch.count() {
                if let Some(cells) = reader.read(batch, self.text, record)
                    && let Some(key) = self.kernel.key(simd, cells)
                {
                    keys.push(VerdictKey::Wide(key.into()));
                } else {
                    keys.push(VerdictKey::None);
                }
            }
        });
        cache.look_up(keys.iter().copied());
    }

    fn take(&mut self, batch: &Batch, first: usize) -> usize {
        let Self { judge, text, scratch, boards: KeyedBoards { reader, keys, cache }, sink, .. } = self;
        if !judge.uses_cells {
            return cache.take(batch, text, first, sink, |record| keys[record]);
        }
        let ids = cache.cached_ids(batch, first, sink, |record| keys[record]);
        let verdict = &mut scratch.verdict;
        for (record, &id) in (first..).zip(ids) {
            let cells = reader.read(batch, text, record).expect("a board with a key has been read before");
            write_cells(cells, judge.options.rules, &mut verdict.cells);
            let cached = sink.cached_verdict(id);
            verdict.result = cached.result;
            verdict.problem = cached.problem;
            sink.count_problems(verdict.problem.is_some().into());
            sink.push(&batch.record(text, record), None, verdict);
        }
        sink.count_kernel_records(ids.len());
        ids.len()
    }

    fn process(&mut self, record: &Record, _: &Batch, index: Option<usize>) {
        self.judge.judge_record(self.schema, self.scratch, record, self.sink);
        if let Some(index) = index {
            self.scratch.verdict.cache(self.boards.keys[index], &mut self.boards.cache, self.sink);
        }
    }
}
