//! Counts the letters of each record of a word list, on the fast path or the general one.

use super::fast_path::LettersFastWorker;
use super::general_path::{LettersJob, LettersPlan, LettersScratch};
use super::row::{LetterRow, LetterTotals};
use crate::engine::{ChunkResult, CommittedChunk, RecordJob};
use crate::error::Result;
use crate::input::{Record, Records, SampleRecords};
use crate::output::Sink;
use crate::words::fast::word_list::WordListReader;
use crate::words::read::detect::WordKind;
use crate::words::read::schema::WordSchema;
use crate::words::read::weights::Weights;

#[derive(Default)]
pub struct LettersWorker {
    scratch: LettersScratch,
    /// It is made for the first chunk that takes the fast path.
    fast: Option<Box<LettersFastWorker>>,
}

impl RecordJob for LettersJob {
    type Kind = WordKind;
    type Row = LetterRow;
    type Plan = LettersPlan;
    type Worker = LettersWorker;
    type Total = LetterTotals;

    fn record_kind(&self) -> &WordKind {
        &self.kind
    }

    fn spans_chunks(&self) -> bool {
        true
    }

    fn plan(&mut self, schema: &WordSchema, sample_records: &SampleRecords) -> Result<LettersPlan> {
        let weights = if self.is_weighted {
            Weights::find(self.weight_column.as_deref(), schema, sample_records)?
        } else {
            Weights::Equal
        };
        let fast_plan = WordListReader::learn(schema, self.kind.options.rules, sample_records);
        Ok(LettersPlan { schema: schema.clone(), weights, fast_plan })
    }

    fn columns(&self, schema: &WordSchema, plan: &LettersPlan) -> Option<Vec<usize>> {
        let mut columns = schema.columns().to_vec();
        columns.extend(plan.weights.column());
        Some(columns)
    }

    fn process(&self, plan: &LettersPlan, worker: &mut LettersWorker, record: &Record, sink: &mut Sink<LetterRow>) {
        self.count_record(plan, &mut worker.scratch, record, sink);
    }

    fn process_chunk(
        &self,
        plan: &LettersPlan,
        worker: &mut LettersWorker,
        records: &mut Records,
        sink: &mut Sink<LetterRow>,
    ) -> ChunkResult {
        let LettersWorker { scratch, fast } = worker;
        let Some(reader) = &plan.fast_plan else {
            return records.for_each(|record| self.count_record(plan, scratch, record, sink));
        };
        let fast = fast.get_or_insert_with(|| Box::new(LettersFastWorker::new(self, plan, reader, records.layout())));
        fast.process_chunk(self, plan, reader, scratch, records, sink)
    }

    fn collect(
        &self,
        worker: &mut LettersWorker,
        total: &mut LetterTotals,
        _: &mut CommittedChunk<LetterRow>,
    ) -> Result<()> {
        total.absorb(&mut worker.scratch.totals);
        Ok(())
    }
}
