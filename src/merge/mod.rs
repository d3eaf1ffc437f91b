//! `merge`: adds up the count tables or bingo summaries that the parts of a job have written.
//!
//! The parts are gridtally's own output, so they are read exactly, with no comments, no trimming and no detection
//! beyond telling CSV from JSON Lines. A Parquet part has been turned into CSV by the time that it is opened.
//!
//! - `job` finds from the header which kind of table the parts are.
//! - `part` reads one of them, with `csv_rows` or `json_rows`, into the rows of `row`. Both read from a `stream`,
//!   which counts lines and keeps to the limit on a record's length.
//! - `sum` adds up count tables, `games` adds them up for `--standings`, and `winners` combines bingo summaries.

mod csv_rows;
mod games;
mod job;
mod json_rows;
mod part;
mod row;
mod stream;
mod sum;
mod winners;

pub use job::Merge;
