//! Small functions on text that every layer shares. `parse` reads it, `format` writes it, and `formula` keeps a
//! spreadsheet from running it.

mod format;
mod formula;
mod parse;

pub use format::{
    counted, draw_grid, excerpt, grouped, is_unprintable, joined, printable, push_number, shell_quoted, shell_word,
};
pub use formula::{is_formula, key_needs_guard, unguarded_key, unguarded_word};
pub use parse::{
    BARS, byte_set, caption, commonest, decimal, is_digits, is_one_of, is_padding, is_same_id, whole_number,
    without_bytes_prefix,
};
