//! Shares the records of a chunk between a job's fast path and its general path, in input order.
//!
//! The fields of a few hundred records are found at once, as a [`Batch`]. The fast path takes records from the batch
//! until it meets one that it does not understand. The general path reads that one afresh from the text, and the fast
//! path goes on after it. So a fast path never has to explain a problem.

use super::job::ChunkResult;
use crate::input::{Batch, LOOKAHEAD, Record, Records};

/// One job's two paths through a chunk.
pub trait FastPath {
    /// Does the work that is best done for a whole batch at once.
    fn prepare(&mut self, _: &Batch) {}

    /// Takes the records from `first` on, as far as it understands them, and returns how many those are.
    fn take(&mut self, batch: &Batch, first: usize) -> usize;

    /// The general path. `index` is the record's index in the batch, if `take` stopped at it although the batch has
    /// its fields. The job can then remember the verdict for records like it.
    fn process(&mut self, record: &Record, batch: &Batch, index: Option<usize>);
}

/// Gives every record that is left in `records` to one path or the other.
///
/// It is inlined because callers run it with their CPU features switched on.
#[inline(always)]
pub fn run_fast_path(paths: &mut impl FastPath, batch: &mut Batch, records: &mut Records) -> ChunkResult {
    let chunk = records.chunk();
    // Vector loads reach past a record's end, so the last few records of a chunk take the general path.
    while let Some(line_end) = chunk.kernel_line_end()
        && records.position() + 2 * LOOKAHEAD < chunk.text.len()
    {
        batch.fill(chunk.text, records.position(), line_end);
        if batch.count() == 0 {
            records.for_each_before(records.position() + 1, |record| paths.process(record, batch, None))?;
        } else {
            run_batch(paths, batch, records)?;
        }
    }
    records.for_each(|record| paths.process(record, batch, None))
}

/// Goes through a batch for as long as the general reader agrees with it on where records start.
#[inline(always)]
fn run_batch(paths: &mut impl FastPath, batch: &Batch, records: &mut Records) -> ChunkResult {
    let text = records.chunk().text;
    paths.prepare(batch);
    let mut next = 0;
    while next < batch.count() && batch.start(next) == records.position() {
        next += paths.take(batch, next);
        records.seek(batch.start(next));
        if next == batch.count() {
            break;
        }
        let plain_offset = if batch.plain()[next] { Some(batch.record(text, next).offset) } else { None };
        records.for_each_before(batch.start(next + 1), |record| {
            let index = if plain_offset == Some(record.offset) { Some(next) } else { None };
            paths.process(record, batch, index);
        })?;
        // The record may have run on over several lines.
        while next < batch.count() && batch.start(next) < records.position() {
            next += 1;
        }
    }
    Ok(())
}
