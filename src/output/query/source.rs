//! Where a value of the output comes from.
//!
//! That is settled in two steps. Before any input is open, each name in a flag becomes a [`ValueSource`]. Then, for
//! each input, each name that was not one of the job's columns gets an [`InputLocation`].

use crate::input::WordOfLine;

/// Where the values of one column come from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ValueSource {
    /// The record's id, or else its ordinal.
    RecordName,
    /// An index into the job's columns.
    Job(usize),
    /// An index into the list of input columns that the run asks for. It is not a position in any input.
    Input(usize),
}

/// Where one input has a column that the run asks for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum InputLocation {
    /// At this position in each record.
    Column(usize),
    /// In the input's path. It is the column `file`, or one that a folder gives.
    Path(usize),
    /// At one end of each line.
    Word(WordOfLine),
    /// The input has no such column, so this column of the job's stands in for it.
    StandIn(usize),
}

impl ValueSource {
    /// The source for an input with these `locations`. It differs only where a column of the job's stands in.
    #[inline(always)]
    pub fn with_stand_in(self, locations: &[InputLocation]) -> Self {
        if let Self::Input(index) = self
            && let Some(&InputLocation::StandIn(job_column)) = locations.get(index)
        {
            return Self::Job(job_column);
        }
        self
    }
}
