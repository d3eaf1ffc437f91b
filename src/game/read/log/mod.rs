//! Reads games from the records of a move log.
//!
//! A log has a list of moves in one column, a column for each move, or (with `--long`) a row for each move. Detection
//! proposes each set of columns and each notation that the options leave open, replays the sample records under it,
//! and keeps the candidate whose games make the most sense.
//!
//! - `options` holds [`LogOptions`], which is all that the user has said about reading.
//! - `schema` is the outcome of detection, and reads the moves of a record.
//! - `detect` makes [`LogOptions`] a record kind: it lists the candidates and the hints.
//! - `columns` finds the moves by a flag or a usual name, and `guess` finds them by what the columns hold.
//! - `counts` tells a column that counts the moves from one that holds them.
//! - `long` groups rows into games, and finds the columns that say who moved and when.
//! - `variants` adds candidates for lists that have padding or players' numbers.
//! - `own_rules` settles the rules and the notation of a game that has its own, as in SGF.
//! - `grade` scores one record under one schema, and `description` puts its game into words.
//! - `labels` reads the results that a log records, and `players` finds the names of those who played.

mod columns;
mod counts;
mod description;
mod detect;
mod grade;
mod guess;
pub mod labels;
mod long;
mod options;
mod own_rules;
pub mod players;
pub mod schema;
mod variants;

pub use counts::RESULT_NAMES;
pub use options::{LogOptions, USUAL_NOTATIONS};
pub use own_rules::GameVariant;
