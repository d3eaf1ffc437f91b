//! The syntax of the formats that are read as they stand. Other formats are first rewritten as CSV, in `convert`.
//!
//! - `lines` finds and counts line ends, and knows blank lines and comments.
//! - `table` splits CSV and its relatives.
//! - `json` splits JSON.
//! - `hunspell` splits the entries of a dictionary, and reads its `.aff` file.
//! - `ending` tells a scanner whether it has the end of the input.

mod ending;
pub mod hunspell;
pub mod json;
pub mod lines;
pub mod table;

pub use ending::Ending;
