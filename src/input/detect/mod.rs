//! The one detector. It proposes every layout that a sample could have, a [`Subject`] says how it would
//! read the records under each and grades what it finds, and the best reading wins. A close second that
//! would change the answers is told to the user.

mod columnar;
mod contest;
mod documents;
mod families;
mod grade;
mod header;
mod plain;
mod proposal;
mod proposer;
mod recheck;
mod sample;
mod score;
mod subject;
mod tables;
mod trial;
mod vocabulary;

pub use contest::Detected;
pub use families::{Detector, Member};
pub use grade::{Grade, Grader};
pub use proposer::{MOST_TITLE_LINES, has_words};
pub use recheck::Recheck;
pub use sample::{KnownTable, Sample};
pub use subject::Subject;
pub use trial::{Reading, Trial};
pub use vocabulary::Vocabulary;
