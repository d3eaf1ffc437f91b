//! `merge`: adds up the tables that the parts of a job have written.
//!
//! The parts are gridtally's own output, so they are read exactly, with no comments, no trimming and no detection
//! beyond telling CSV from JSON Lines. A Parquet part has been turned into CSV by the time that it is opened.
//!
//! - `job` finds from the header which kind of table the parts are.
//! - `parts` goes through them, and `part` reads one, with `csv_rows` or `json_rows`, into the rows of `row`. Both
//!   read from a `stream`, which counts lines and keeps to the limit on a record's length.
//! - Each kind of table has a file: `sum` for count tables, `games` for those under `--standings`, `review`, `letters`,
//!   and `winners` for bingo summaries. `keys` has the columns that name a table's groups.

mod csv_rows;
mod games;
mod job;
mod json_rows;
mod keys;
mod letters;
mod part;
mod parts;
mod review;
mod row;
mod stream;
mod sum;
mod winners;

pub use job::Merge;
