//! What every format does: encode rows in parallel, and write them in order.

use super::encoded::Encoded;
use crate::error::Result;
use crate::output::query::column::Heading;
use crate::output::rows::Rows;

/// The workers share one writer. Any of them may call `encode` at any time; the other methods are called
/// by one thread at a time, in the order of the rows.
pub trait Writer: Sync {
    /// Called once, before the first rows are written.
    fn start(&self, headings: &[Heading]) -> Result<()>;

    /// The part of the work that does not depend on earlier rows.
    fn encode(&self, _rows: &Rows, _encoded: &mut Encoded) {}

    /// `encoded` is what `encode` made of `rows`.
    fn write(&self, rows: &Rows, encoded: &Encoded) -> Result<()>;

    /// Takes both steps at once.
    fn encode_and_write(&self, rows: &Rows) -> Result<()> {
        let mut encoded = Encoded::default();
        self.encode(rows, &mut encoded);
        self.write(rows, &encoded)
    }

    /// Writes rows that are off the hot path, such as counts, standings and rejects.
    fn write_table(&self, rows: &Rows) -> Result<()> {
        self.encode_and_write(rows)
    }

    /// Called once, after the last rows, if the run succeeds.
    fn finish(&self) -> Result<()> {
        Ok(())
    }
}
