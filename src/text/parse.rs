//! What a piece of text stands for: a number, padding or a caption.

/// Below this, an `f64` holds every whole number exactly.
const MAX_EXACT_FLOAT: f64 = 1e15;

/// Reads a whole number as people and spreadsheets save one: `4`, `4.0`, `4.` or `1.5E+01`.
pub fn whole_number(text: &str) -> Option<u64> {
    if !text.as_bytes().first()?.is_ascii_digit() {
        return None;
    }
    if let Ok(number) = text.parse() {
        return Some(number);
    }
    // `1.000` is a thousand in much of Europe, so it is left unread rather than guessed.
    if let Some((whole, fraction)) = text.split_once(['.', ','])
        && fraction != "000"
        && fraction.bytes().all(|byte| byte == b'0')
    {
        return whole.parse().ok();
    }
    if !text.contains(['e', 'E']) {
        return None;
    }
    let value: f64 = text.parse().ok()?;
    (value.fract() == 0.0 && value < MAX_EXACT_FLOAT).then_some(value as u64)
}

/// Reads a plain decimal number, with an optional sign and exponent. `inf` and `NaN` are words.
pub fn decimal(text: &str) -> Option<f64> {
    let numeric = |byte: u8| byte.is_ascii_digit() || matches!(byte, b'+' | b'-' | b'.' | b'e' | b'E');
    if text.bytes().all(numeric) { text.parse().ok() } else { None }
}

/// A table that is true for each of `bytes`.
pub const fn byte_set(bytes: &[u8]) -> [bool; 256] {
    let mut set = [false; 256];
    let mut index = 0;
    while index < bytes.len() {
        set[bytes[index] as usize] = true;
        index += 1;
    }
    set
}

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Compares in any ASCII case.
pub fn is_one_of(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// Whether a record's `id` is the one that a user has typed. pandas saves `2` as `2.0` once a column has a gap.
pub fn is_same_id(id: &str, typed: &str) -> bool {
    id == typed || (is_digits(typed) && id.strip_suffix(".0") == Some(typed))
}

/// The text inside `b'...'`, which is how pandas saves the cells that SciPy has read from ARFF. Other text stays.
#[inline]
pub fn without_bytes_prefix(text: &str) -> &str {
    text.strip_prefix("b'").and_then(|rest| rest.strip_suffix('\'')).unwrap_or(text)
}

/// What stands between the cells of a drawn grid.
pub const BARS: [char; 4] = ['|', '│', '┃', '║'];

/// Whether a cell is one of the usual ways to write "nothing here".
pub fn is_padding(cell: &str) -> bool {
    cell.bytes().all(|byte| matches!(byte, b'-' | b'?' | b'_' | b'.'))
        || is_one_of(cell, &["NA", "N/A", "NaN", "null", "None", "<NA>"])
}

/// The name in a caption above a drawing: `12` for `Card #12:`. `nouns` are the words that open one. Any
/// other line that starts with a letter and ends with a colon is a name as a whole.
pub fn caption<'a>(line: &'a str, nouns: &[&str]) -> Option<&'a str> {
    let line = line.trim_matches([' ', '\t', ',', ';', '"']);
    // R's header `"card" "n1" "n2"` starts like a caption, but has several names in quotes.
    if line.matches('"').count() > 2 {
        return None;
    }
    let (noun, name) = line.split_at(line.find(|c: char| !c.is_alphabetic()).unwrap_or(line.len()));
    if is_one_of(noun, nouns) {
        return Some(name.trim_matches([' ', '\t', '#', ':', ',', ';', '.']));
    }
    if noun.is_empty() { None } else { line.strip_suffix(':') }
}

/// The most frequent item. Among equals, the one that comes first.
pub fn commonest<T: Clone + Eq + std::hash::Hash>(items: &[T]) -> Option<T> {
    let mut counts = hashbrown::HashMap::new();
    for item in items {
        *counts.entry(item).or_insert(0_usize) += 1;
    }
    items.iter().rev().max_by_key(|item| counts[item]).cloned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_numbers_as_spreadsheets_save_them() {
        for (text, number) in [("4", 4), ("04", 4), ("4.0", 4), ("4,00", 4), ("4.000000", 4), ("1.5E+01", 15)] {
            assert_eq!(whole_number(text), Some(number), "{text}");
        }
        for text in ["", "4.5", "-4", "1.000", "1e400", "4x", "NaN", "99999999999999999999"] {
            assert_eq!(whole_number(text), None, "{text}");
        }
    }
}
