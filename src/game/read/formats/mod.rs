//! The games' own file formats: Gomocup's `.psq`, SGF, PGN and Kaggle's episodes.
//!
//! A file in one of these is cut into chunks of whole games, and the workers parse each game once. Detection and the
//! output see a record with the columns `first`, `second`, `recorded` and `moves`. The jobs also get the game itself,
//! with its rules and its moves.
//!
//! - `psq`, `sgf`, `pgn` and `kaggle` each recognise one format, find where its games end, and read one game.
//! - `episode_json` finds the values in the JSON of a Kaggle episode.
//! - `recorded_game` is the game that they all give, and `recorded_moves` holds its moves.
//! - `format` chooses among them, and is what `input` calls.

mod episode_json;
mod format;
mod kaggle;
mod pgn;
mod psq;
mod recorded_game;
mod recorded_moves;
mod sgf;

pub use format::{MOVES_COLUMN, first_recorded_rules, moves_text, recognise};
pub use recorded_game::{RecordedGame, RecordedNotation, RecordedRules};
