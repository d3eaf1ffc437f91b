//! The games' own file formats: Gomocup's `.psq`, SGF, PGN and Kaggle's episodes.
//!
//! A file in one of these is turned into CSV as it is read, with a row for each game. Detection and the jobs then treat
//! it like any other table. Besides its players and moves, a row says what board its game was played on.
//!
//! - `psq`, `sgf`, `pgn` and `kaggle` each recognise one format and read one game of it.
//! - `episode_json` finds the values in the JSON of a Kaggle episode.
//! - `recorded_game` is the game that they all give.
//! - `row` writes such a game as a row of CSV, and reads the game's rules and flaw back from it.
//! - `convert` chooses the format, and turns a whole input into rows.

mod convert;
mod episode_json;
mod kaggle;
mod pgn;
mod psq;
mod recorded_game;
mod row;
mod sgf;

pub use convert::{first_recorded_rules, recognise};
pub use recorded_game::{RecordedNotation, RecordedRules};
pub use row::{MOVES_COLUMN, rules_and_flaw_of};
