//! An array of records under a key of one JSON object, as in `{"event": "cup", "games": [...]}`.
//!
//! The array is streamed like one that stands alone. The other members are passed over.

use super::json;

/// Keys that say nothing of what they hold, so only a list of objects is taken for records.
const GENERAL_KEYS: [&str; 3] = ["data", "records", "items"];

/// The first of `keys` with an array in the object at `open`, and the offset after the array's bracket.
/// `None` if more follows the object, which is then one record of many.
pub fn find_array(text: &str, open: usize, keys: &[&'static str]) -> Option<(&'static str, usize)> {
    let bytes = text.as_bytes();
    if json::value_end(bytes, open).ok()?.is_some_and(|end| json::skip_between(bytes, end) < bytes.len()) {
        return None;
    }
    let mut at = open + 1;
    loop {
        let (written, rest) = text[json::skip_between(bytes, at)..].strip_prefix('"')?.split_once('"')?;
        let value = rest.trim_ascii_start().strip_prefix(':')?.trim_ascii_start();
        if let Some(elements) = value.strip_prefix('[') {
            let general = GENERAL_KEYS.iter().filter(|_| elements.trim_ascii_start().starts_with('{'));
            if let Some(key) = keys.iter().chain(general).find(|key| key.eq_ignore_ascii_case(written)) {
                return Some((key, text.len() - elements.len()));
            }
        }
        at = json::value_end(bytes, text.len() - value.len()).ok()??;
    }
}

/// Whether `tail`, from the array's closing bracket to the input's end, is the rest of the object and no more.
pub fn is_closed_by(tail: &[u8]) -> bool {
    let without_records = format!("{{\"\":[{}", String::from_utf8_lossy(tail));
    let bytes = without_records.as_bytes();
    let Ok(Some(end)) = json::value_end(bytes, 0) else { return false };
    json::skip_between(bytes, end) == bytes.len()
        && json::members(&without_records[..end], &mut String::new(), |_, _| {}).is_ok()
}
