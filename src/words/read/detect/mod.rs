//! Finds out where an input has its words.
//!
//! Any text can be read as words, so the evidence is what words are unlike: numbers, and the spaces and delimiters of a
//! line that holds something more.
//!
//! `word_kind` is the record kind, which lists the candidates for a layout and grades the records under each. The
//! candidates come from `lines` for plain lines, from `columns` for a table or JSON, and from `long` for `--long`.
//! `evidence` holds the tests and the names that they share.

mod columns;
mod evidence;
mod lines;
mod long;
mod word_kind;

pub use evidence::{holds_numbers, searched_columns};
pub use word_kind::WordKind;
