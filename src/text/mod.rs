//! Small functions on text that every layer shares. `parse` reads it, and `format` writes it.

mod format;
mod parse;

pub use format::{counted, draw_grid, excerpt, grouped, is_unprintable, joined, printable, push_number};
pub use parse::{BARS, byte_set, caption, commonest, decimal, is_digits, is_one_of, is_padding, whole_number};
