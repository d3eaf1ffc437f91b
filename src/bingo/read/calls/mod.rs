//! Reads the calls of a game.
//!
//! - `given` reads `--calls`, which is a list on the command line or a file.
//! - `file` reads the calls of a file in their order, once `calls_kind` has detected where they are.
//! - `table` reads the columns beside the calls.
//! - `balls` and `words` parse the text of calls.

mod balls;
pub mod calls_kind;
mod file;
mod given;
mod table;
mod words;

pub use balls::{append_balls, are_balls, parse_balls};
pub use calls_kind::CallsKind;
pub use file::read_words;
pub use given::GivenCalls;
pub use table::{BALL_NAMES, CallsSchema, MAX_COLUMNS_SEARCHED, columns_named, table_schema};
pub use words::{parse_word_lines, split_called_words};
