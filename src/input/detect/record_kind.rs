//! What detection asks of games, boards, words, bingo cards and calls.

use super::candidate::Candidate;
use super::grade::Grader;
use super::sample::Sample;
use super::sample_records::SampleRecords;
use super::vocabulary::Vocabulary;
use crate::error::Result;
use crate::input::layout::Layout;
use crate::input::record::Record;

/// What a game, a board or a card is read as, or why it cannot be read.
pub type Description = std::result::Result<String, String>;

/// A kind of record that a job reads, with whatever the user's flags have said about it.
pub trait RecordKind: Sized + Sync {
    /// Which columns of a record hold its data, and how that is written.
    type Schema: Clone + Send + Sync + 'static;
    /// Buffers that `grade` reuses from one record to the next.
    type Scratch: Default;

    /// The names that files of this kind give to their columns and lists.
    fn vocabulary(&self) -> Vocabulary<'_>;

    /// Whether a cell or a line is data, and so neither a column's name nor a title.
    fn is_data(&self, text: &str) -> bool;

    /// The offset after the preamble that begins at `start`. A preamble is text of the kind's own above the records,
    /// such as the calls above a deck of bingo cards.
    fn preamble_end(&self, _sample: &Sample, start: usize) -> Result<usize> {
        Ok(start)
    }

    /// The plausible candidates for these records, the likeliest first. An error says why there is none, and the
    /// user sees it if no other layout does better.
    fn candidates(&self, sample_records: &SampleRecords) -> Result<Vec<Candidate<Self::Schema>>>;

    /// Reads a record with `schema`, and adds a grade to `grader` for each game, board or card in it.
    fn grade(&self, schema: &Self::Schema, record: &Record, scratch: &mut Self::Scratch, grader: &mut Grader);

    /// What each game, board or card of a record is read as, or else why it cannot be read. This is for people.
    fn describe(&self, _schema: &Self::Schema, record: &Record) -> Vec<Description> {
        vec![Ok(record.text.to_owned())]
    }

    /// The columns that a schema reads, if they are known.
    fn columns(&self, _schema: &Self::Schema) -> Option<Vec<usize>> {
        None
    }

    /// The columns in which a schema finds its data, for `--explain`.
    fn data_columns(&self, schema: &Self::Schema) -> Vec<usize> {
        self.columns(schema).unwrap_or_default()
    }

    /// The command-line flags that select this schema, for `--verbose` and notices.
    fn flags(&self, schema: &Self::Schema, layout: &Layout) -> Vec<String>;

    /// The flags with which another run is sure to get this schema, for `--explain`.
    fn pinning_flags(&self, schema: &Self::Schema, layout: &Layout) -> Vec<String> {
        self.flags(schema, layout)
    }

    /// Another kind of record, which is tried on the inputs that read badly as this one.
    fn fallback(&self) -> Option<&Self> {
        None
    }

    /// Flags that the user may have forgotten, each with the record kind that it would give. They are tried on a
    /// sample that reads badly, and one is named only if it works.
    fn hints(&self) -> Vec<(String, Self)> {
        Vec::new()
    }
}
