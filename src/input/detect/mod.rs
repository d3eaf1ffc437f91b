//! The one detector. It proposes every layout that a sample could have, a [`RecordKind`] says how it would
//! read the records under each and grades what it finds, and the best reading wins. A close second that
//! would change the answers is told to the user.

mod columnar;
mod documents;
mod grade;
mod groups;
mod header;
mod plain;
mod proposal;
mod proposer;
mod ranking;
mod recheck;
mod record_kind;
mod sample;
mod sample_records;
mod score;
mod tables;
mod vocabulary;

pub use grade::{Grade, Grader};
pub use groups::{Detector, GroupMember};
pub use proposer::{MAX_TITLE_LINES, has_words};
pub use ranking::Detection;
pub use recheck::Recheck;
pub use record_kind::RecordKind;
pub use sample::{KnownTable, Sample};
pub use sample_records::{Candidate, SampleRecords};
pub use vocabulary::Vocabulary;
