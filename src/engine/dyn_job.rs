//! A job with its row, plan and total hidden behind a trait object. The code that detects and groups the inputs is
//! then compiled once for each kind of record, and not once for each job.

use super::chunks::ChunkSource;
use super::job::{RecordJob, SchemaOf};
use super::worker::{GroupContext, PlannedJob};
use crate::error::{Error, Result};
use crate::input::{Layout, Recheck, RecordKind, SampleRecords};
use crate::output::{Binding, Collector};

pub trait DynJob<K: RecordKind> {
    fn record_kind(&self) -> &K;

    /// Prepares the job and the output for a group of inputs. `layout` is that of the first.
    fn plan(&mut self, schema: &K::Schema, layout: &Layout, sample_records: &SampleRecords) -> Result<GroupPlan>;

    /// Processes inputs of the group that was planned last.
    fn process(
        &mut self,
        chunks: &dyn ChunkSource,
        group: &GroupContext<K::Schema>,
        recheck: &mut Recheck,
    ) -> Result<()>;

    /// The flags that fix what the last plan has guessed from these records.
    fn pinning_flags(&self, sample_records: &SampleRecords) -> Vec<String>;

    /// Reports an input that cannot be read at all.
    fn add_bad_input(&mut self, name: &str, error: &Error) -> Result<()>;
}

/// What the job and the output need from a group of inputs.
pub struct GroupPlan {
    pub binding: Binding,
    /// The input columns that the job reads, or `None` for all.
    pub job_columns: Option<Vec<usize>>,
    /// The flags that fix what the job has guessed. They are worked out only for `--explain`.
    pub job_flags: Vec<String>,
    /// Whether the output depends on the records' ids.
    pub uses_ids: bool,
    /// Whether the run only counts, so that a worker need not deliver after every chunk.
    pub only_counts: bool,
    pub max_chunk_bytes: usize,
}

/// The [`DynJob`] for a job of type `J`. It holds all the state whose types depend on `J`.
pub struct TypedJob<'a, 'c, J: RecordJob> {
    job: &'a mut J,
    collector: &'a mut Collector<'c, J::Row>,
    plan: Option<J::Plan>,
    pub total: J::Total,
}

impl<'a, 'c, J: RecordJob> TypedJob<'a, 'c, J> {
    pub fn new(job: &'a mut J, collector: &'a mut Collector<'c, J::Row>) -> Self {
        Self { job, collector, plan: None, total: J::Total::default() }
    }
}

impl<J: RecordJob> DynJob<J::Kind> for TypedJob<'_, '_, J> {
    fn record_kind(&self) -> &J::Kind {
        self.job.record_kind()
    }

    fn plan(&mut self, schema: &SchemaOf<J>, layout: &Layout, sample_records: &SampleRecords) -> Result<GroupPlan> {
        let plan = self.plan.insert(self.job.plan(schema, sample_records)?);
        Ok(GroupPlan {
            binding: self.collector.bind(Some(layout), &self.job.found_columns(plan))?,
            job_columns: self.job.columns(schema, plan),
            job_flags: Vec::new(),
            uses_ids: self.collector.uses_ids(),
            only_counts: self.job.spans_chunks() && self.collector.only_counts(),
            max_chunk_bytes: self.job.max_chunk_bytes(),
        })
    }

    fn pinning_flags(&self, sample_records: &SampleRecords) -> Vec<String> {
        self.plan.as_ref().map(|plan| self.job.pinning_flags(plan, sample_records)).unwrap_or_default()
    }

    fn process(
        &mut self,
        chunks: &dyn ChunkSource,
        group: &GroupContext<SchemaOf<J>>,
        recheck: &mut Recheck,
    ) -> Result<()> {
        let plan = self.plan.as_ref().expect("a group is planned before it is processed");
        PlannedJob { job: &*self.job, plan, group }.run(chunks, self.collector, &mut self.total, recheck)
    }

    fn add_bad_input(&mut self, name: &str, error: &Error) -> Result<()> {
        self.collector.add_bad_input(name, 1, error)
    }
}
