//! The counts of a finished run.

/// What a run that came to its end has read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Totals {
    /// All records, whether or not their rows passed the filters.
    pub records: u64,
    /// The records that had a problem, and the bad inputs.
    pub problems: u64,
    /// The inputs, among several, that could not be read, or not to their end.
    pub bad_inputs: u64,
    /// The records that took a fast path.
    pub(crate) kernel_records: u64,
}
