//! Works out how an input is to be read, from a sample of its first lines.
//!
//! Two things must be found. The *layout* says how the text is cut into records and columns, and is the same question
//! for every job. The *schema* says which columns hold the data and how it is written, and only the [`RecordKind`]
//! (games, boards, words, cards or calls) can answer that. A layout with a schema is a *candidate*. Detection tries
//! every plausible candidate on the sample, and chooses the one that reads it best.
//!
//! # An example
//!
//! `gridtally moves` is given this sample:
//!
//! ```text
//! id,moves
//! g1,1 4 2 5 3
//! g2,5 1 9 3 2
//! ```
//!
//! 1. **Layouts are proposed.** It may be a table with commas, with or without a header, or plain lines, or a block.
//!    `moves` is a known name, so the table with a header comes first.
//! 2. **The sample is split** under that layout, into [`SampleRecords`]: two records with two columns.
//! 3. **The record kind lists candidates.** One reads the column `moves` as cells counted from 1. Another counts
//!    them from 0, and is marked as unusual.
//! 4. **Each candidate is scored.** Every record gets a [`Grade`] of up to 4 points. Counted from 1, both games are
//!    legal, and no points are lost. Counted from 0, cell 9 is off the board, which loses 3 points.
//! 5. **The candidates are ranked.** One that a name points to beats any guess, so the layouts without a header need
//!    not be tried. Among the rest, the one that loses the fewest points per record wins: cells from 1.
//!    Had no name pointed to the column, it would be a guess, and its records would also need enough *confidence*.
//! 6. **The user is warned** of a *runner-up*, which is a candidate that fits nearly as well and would give other
//!    answers. Without game `g2`, cells from 0 would be one. If even the winner reads badly, the record kind's *hints*
//!    are tried, and a flag that helps is named.
//!
//! A run with many inputs sorts them into *input groups*, and takes these steps once for each group.
//!
//! # Files
//!
//! | File | Job |
//! |---|---|
//! | `detector` | The entry point, and the results that the engine uses |
//! | `record_kind`, `vocabulary` | What detection asks of a record kind |
//! | `dyn_record_kind`, `context` | A record kind without its types, so that the steps are compiled only once |
//! | `sample` | The start of an input |
//! | `propose/`, `proposal` | Step 1 |
//! | `sample_records`, `columns` | Step 2 |
//! | `candidate` | What step 3 gives |
//! | `grade`, `score` | Step 4 |
//! | `ranking`, `cost` | Step 5 |
//! | `notices`, `hints` | Step 6 |
//! | `refusals` | The error if no candidate explains the input |
//! | `input_group` | Takes all the steps for some inputs, and holds the outcome |
//! | `grouping` | Decides which inputs are read alike |
//! | `recheck` | Compares the winner with its runner-up on the records after the sample |

mod candidate;
mod columns;
mod context;
mod cost;
mod detector;
mod dyn_record_kind;
mod grade;
mod grouping;
mod hints;
mod input_group;
mod notices;
mod proposal;
mod propose;
mod ranking;
mod recheck;
mod record_kind;
mod refusals;
mod sample;
mod sample_records;
mod score;
mod vocabulary;

pub use candidate::Candidate;
pub use detector::{Detection, Detector, GroupMember};
pub use grade::{Confidence, Grade, Grader};
pub use propose::{MAX_TITLE_LINES, has_words};
pub use recheck::Recheck;
pub use record_kind::{Description, RecordKind};
pub use sample::{KnownFormat, Sample};
pub use sample_records::SampleRecords;
pub use vocabulary::Vocabulary;
