//! Text that a spreadsheet would run as a formula. In CSV it is *guarded*, by an apostrophe before it.

use super::parse::decimal;

const FORMULA_SIGNS: [char; 4] = ['=', '+', '-', '@'];

/// Whether a spreadsheet would run this text. A number such as `-1` is harmless.
#[inline]
pub fn is_formula(text: &str) -> bool {
    (text.starts_with(FORMULA_SIGNS) || text.starts_with(['\t', '\r'])) && decimal(text).is_none()
}

/// In a table of counts, the key `'=x` gets an apostrophe as well, or it would be written like the key `=x`.
pub fn key_needs_guard(key: &str) -> bool {
    is_formula(key.trim_start_matches('\''))
}

/// The key that a cell of a stored table of counts stands for.
pub fn unguarded_key(cell: &str) -> &str {
    without_guard(cell, key_needs_guard)
}

/// The word that a cell of a deck or of the calls stands for. Spreadsheets write those too, and guard a number such
/// as `-5` that is meant as text.
pub fn unguarded_word(cell: &str) -> &str {
    without_guard(cell, |word| word.starts_with(FORMULA_SIGNS))
}

fn without_guard(cell: &str, needs_guard: fn(&str) -> bool) -> &str {
    cell.strip_prefix('\'').filter(|text| needs_guard(text)).unwrap_or(cell)
}
