//! The command `moves`: a row for each game of a log, or a table or a report that is made from counts of those rows.
//!
//! - `run` checks the options, asks for the counts, and writes the table and the report at the end.
//! - `job` hands each chunk to the general path or to `fast_path`. `explore` uses it too.
//! - `review_summary` is the table of `--review --summary`, and `report` is the page of `--report`.
//!
//! The options, and the judging of a game, are shared with other commands and are in `logs`.

mod fast_path;
mod job;
pub mod report;
mod review_summary;
mod run;

pub use super::logs::misses::is_miss_column;
pub use super::logs::options::{Moves, check_notation};
pub use job::{MovesJob, select_games};
