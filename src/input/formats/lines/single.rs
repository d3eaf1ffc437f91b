//! One line at a time.

pub fn is_line_end(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}

/// The end of the line that holds the offset `at`, before its line end.
pub fn line_end(bytes: &[u8], at: usize) -> usize {
    memchr::memchr2(b'\n', b'\r', &bytes[at..]).map_or(bytes.len(), |length| at + length)
}

/// The start of the next line, given the `end` of this one. After the last line it is the length of `bytes`.
pub fn next_line(bytes: &[u8], end: usize) -> usize {
    let line_end_length = if bytes[end..].starts_with(b"\r\n") { 2 } else { 1 };
    bytes.len().min(end + line_end_length)
}

/// The start of the line that holds the offset `at`.
pub fn line_start(bytes: &[u8], at: usize) -> usize {
    memchr::memrchr2(b'\n', b'\r', &bytes[..at]).map_or(0, |end| end + 1)
}

/// Whether a line is a `#` or `//` comment, or the fence of a Markdown code block that came along with pasted text.
pub fn is_comment(line: &str) -> bool {
    let line = line.trim_ascii_start();
    (line.starts_with('#') && !starts_with_error_value(line)) || line.starts_with("```") || line.starts_with("// ")
}

/// Whether a line's first cell is what a spreadsheet writes for a formula that has failed, in any language: `#N/A`,
/// `#DIV/0!`, `#NAME?` or `#WERT!`.
fn starts_with_error_value(line: &str) -> bool {
    let cell = line.split([',', ';', '\t', '|']).next().unwrap_or(line).trim_ascii_end();
    let is_in_capitals = cell.contains(char::is_uppercase) && !cell.contains(char::is_lowercase) && !cell.contains(' ');
    is_in_capitals && (cell.ends_with(['!', '?']) || cell.starts_with("#N/") || cell == "#NV")
}

/// Whether a line has nothing on it, or only the delimiters of a spreadsheet's empty row.
pub fn is_blank(line: &[u8]) -> bool {
    line.iter().all(|byte| matches!(byte, b' ' | b'\t' | b',' | b';'))
}
