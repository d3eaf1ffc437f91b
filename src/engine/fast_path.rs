//! Shares the records of a chunk between a subject's quick path and its general one, in input order.

use crate::input::{Batch, LOOKAHEAD, OverLimit, Record, Records};

/// A subject's way through the records of one chunk.
pub trait FastPath {
    /// The work that is best done for a whole batch at once.
    fn prepare(&mut self, _: &Batch) {}

    /// Takes the records from `first` on, as far as it understands them, and returns how many those are.
    fn take(&mut self, batch: &Batch, first: usize) -> usize;

    /// The general path. `place` is the record's place in the batch, if that is where `take` stopped and it is plain.
    fn process(&mut self, record: &Record, batch: &Batch, place: Option<usize>);
}

/// Gives every record that is left in `records` to one path or the other.
#[inline(always)]
pub fn run_fast_path(fast_path: &mut impl FastPath, batch: &mut Batch, records: &mut Records) -> Result<(), OverLimit> {
    let chunk = records.chunk();
    while let Some(line_end) = chunk.kernel_line_end()
        && records.position() + 2 * LOOKAHEAD < chunk.text.len()
    {
        batch.fill(chunk.text, records.position(), line_end);
        if batch.count() == 0 {
            records.each_before(records.position() + 1, |record| fast_path.process(record, batch, None))?;
            continue;
        }
        fast_path.prepare(batch);
        let mut next = 0;
        while next < batch.count() && batch.start(next) == records.position() {
            next += fast_path.take(batch, next);
            records.seek(batch.start(next));
            if next == batch.count() {
                break;
            }
            let offset = batch.plain()[next].then(|| batch.record(chunk.text, next).offset);
            records.each_before(batch.start(next + 1), |record| {
                fast_path.process(record, batch, (Some(record.offset) == offset).then_some(next))
            })?;
            // The record may have run on over several lines.
            while next < batch.count() && batch.start(next) < records.position() {
                next += 1;
            }
        }
    }
    records.each_before(usize::MAX, |record| fast_path.process(record, batch, None))
}
