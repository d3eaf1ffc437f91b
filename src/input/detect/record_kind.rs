//! What the detector asks of games, boards, words and bingo cards.

use super::grade::Grader;
use super::sample::Sample;
use super::sample_records::{Candidate, SampleRecords};
use super::vocabulary::Vocabulary;
use crate::error::Result;
use crate::input::layout::Layout;
use crate::input::record::Record;

/// A kind of record, with whatever the user has said about it.
pub trait RecordKind: Sized + Sync {
    /// Where a record has its data, and how that is written.
    type Schema: Clone + Send + Sync;
    /// Scratch space for grading.
    type Scratch: Default;

    fn vocabulary(&self) -> Vocabulary<'_>;

    /// Whether a cell or a line is data, and so neither a column's name nor a title.
    fn is_data(&self, text: &str) -> bool;

    /// Where the records start, if the subject's files have something of their own above them.
    fn preamble_end(&self, _: &Sample, start: usize) -> Result<usize> {
        Ok(start)
    }

    /// The plausible ways to read the trial's records, the likeliest first. An error says why there is
    /// none, for the user to see if no other layout does better.
    fn candidates(&self, sample_records: &SampleRecords) -> Result<Vec<Candidate<Self::Schema>>>;

    /// Grades each game, board or card of a record.
    fn grade(&self, schema: &Self::Schema, record: &Record, room: &mut Self::Scratch, grader: &mut Grader);

    /// The columns that this way reads, if they are known.
    fn columns(&self, _: &Self::Schema) -> Option<Vec<usize>> {
        None
    }

    /// The flags that would pin this way.
    fn flags(&self, schema: &Self::Schema, layout: &Layout) -> Vec<String>;

    /// Another kind of record, which is tried on the inputs that read badly as this one.
    fn fallback(&self) -> Option<&Self> {
        None
    }

    /// Flags that the user may have forgotten, each with the subject that it would make. They are
    /// tried on the sample when it reads badly, and one is named only if it works.
    fn hints(&self) -> Vec<(String, Self)> {
        Vec::new()
    }
}
