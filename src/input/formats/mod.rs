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

/// Another path to an item of `convert`.
pub mod csv_text {
    pub use crate::input::push_row;
}

/// Another path to items of `convert`.
pub mod rewriter {
    pub use crate::input::{Rewrite, Rewriter, rewrite_records};
}
