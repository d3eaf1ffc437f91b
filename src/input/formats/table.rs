//! Delimited text. A quote opens a field only at the field's start, and `""` inside is one quote.
//!
//! A quoted field may span lines only if its closing quote ends the field. Otherwise the quote counts
//! as unclosed and the record ends with its line, so that one stray quote costs one record.

use memchr::{memchr, memrchr};

use super::lines::{is_line_end, line_end, line_start, next_line};
use crate::input::limits::{COLUMN_LIMIT, RECORD_LIMIT};
use crate::input::record::{Fields, Form, Span};

pub struct Row {
    /// Where the row's line end is, or the length of the text.
    pub end: usize,
    pub unclosed: bool,
    pub spans_lines: bool,
}

/// A field as written: `quoted` is what stands between its quotes, and `rest` whatever follows them.
struct RawField {
    quoted: Option<(usize, usize)>,
    escaped: bool,
    rest: (usize, usize),
}

enum Close {
    At(usize, bool),
    Never,
    /// The bytes end before it can be told.
    Unknown,
}

/// Adds the fields of the row at `start` to `fields`.
pub fn split(text: &str, start: usize, delimiter: u8, fields: &mut Fields) -> Row {
    // One span over the limit shows that the row is too wide.
    let most_spans = fields.spans.len() + COLUMN_LIMIT + 1;
    let row = scan(text.as_bytes(), start, delimiter, true, |field| {
        if fields.spans.len() == most_spans {
            return;
        }
        let rest = || &text[field.rest.0..field.rest.1];
        let span = match field.quoted {
            None => Span::new(field.rest.0, field.rest.1, Form::Bare),
            Some((open, close)) if !field.escaped && rest().trim_end_matches(' ').is_empty() => {
                Span::new(open, close, Form::Quoted)
            }
            Some((open, close)) => {
                let first = fields.unescaped.len();
                for (index, piece) in text[open..close].split("\"\"").enumerate() {
                    fields.unescaped.push_str(if index > 0 { "\"" } else { "" });
                    fields.unescaped.push_str(piece);
                }
                fields.unescaped.push_str(rest().trim_end_matches(' '));
                Span::new(first, fields.unescaped.len(), Form::Unescaped)
            }
        };
        fields.spans.push(span);
    });
    row.unwrap_or(Row { end: text.len(), unclosed: true, spans_lines: false })
}

/// Walks one row. Unless the bytes are `whole`, returns `None` if they end before the row surely does.
#[inline]
fn scan(bytes: &[u8], start: usize, delimiter: u8, whole: bool, mut visit: impl FnMut(RawField)) -> Option<Row> {
    let mut at = start;
    let (mut end_of_line, mut spans_lines) = (line_end(bytes, at), false);
    loop {
        let first = at + count_spaces(&bytes[at..]);
        if delimiter == b' ' {
            at = first;
        }
        let mut field = RawField { quoted: None, escaped: false, rest: (at, at) };
        if bytes.get(first) == Some(&b'"') {
            match find_close(bytes, first + 1, end_of_line, delimiter, whole) {
                Close::At(close, escaped) => {
                    field = RawField { quoted: Some((first + 1, close)), escaped, ..field };
                    at = close + 1;
                    if close > end_of_line {
                        (end_of_line, spans_lines) = (line_end(bytes, at), true);
                    }
                }
                Close::Never if whole || end_of_line < bytes.len() => {
                    visit(RawField { rest: (first + 1, end_of_line), ..field });
                    return Some(Row { end: end_of_line, unclosed: true, spans_lines });
                }
                Close::Never | Close::Unknown => return None,
            }
        }
        // Most fields are a few bytes, for which a plain loop is quicker than a call to memchr.
        let end =
            bytes[at..end_of_line].iter().position(|&byte| byte == delimiter).map_or(end_of_line, |length| at + length);
        visit(RawField { rest: (at, end), ..field });
        if end == end_of_line {
            return (whole || end < bytes.len()).then_some(Row { end, unclosed: false, spans_lines });
        }
        at = end + 1;
    }
}

/// Whether each line of a row that spans several has enough delimiters to be a row by itself.
pub fn looks_like_rows(row: &str, delimiter: u8, width: usize) -> bool {
    let mut lines = row.split(['\n', '\r']).filter(|line| !line.is_empty());
    lines.all(|line| memchr::memchr_iter(delimiter, line.as_bytes()).count() + 1 >= width)
}

fn count_spaces(bytes: &[u8]) -> usize {
    bytes.iter().take_while(|&&byte| byte == b' ').count()
}

fn find_close(bytes: &[u8], open: usize, end_of_line: usize, delimiter: u8, whole: bool) -> Close {
    let (mut at, mut escaped) = (open, false);
    let reach = bytes.len().min(open + RECORD_LIMIT);
    while let Some(length) = bytes.get(at..reach).and_then(|rest| memchr(b'"', rest)) {
        let quote = at + length;
        if bytes.get(quote + 1) == Some(&b'"') {
            (at, escaped) = (quote + 2, true);
            continue;
        }
        let spaces = if delimiter == b' ' { 0 } else { count_spaces(&bytes[quote + 1..]) };
        return match bytes.get(quote + 1 + spaces) {
            None if !whole => Close::Unknown,
            Some(&next) if quote > end_of_line && next != delimiter && !is_line_end(next) => Close::Never,
            _ => Close::At(quote, escaped),
        };
    }
    if whole || reach < bytes.len() { Close::Never } else { Close::Unknown }
}

/// The end of the last whole row of `bytes`, which start at a row's start. 0 if there is none.
pub fn last_row_end(bytes: &[u8], delimiter: u8) -> usize {
    let lines = &bytes[..line_start(bytes, bytes.len())];
    let resume = outside_quotes(lines, delimiter);
    match rows_end(lines, bytes, resume, delimiter) {
        end if end > resume => end,
        _ if resume > 0 => rows_end(lines, bytes, 0, delimiter),
        _ => 0,
    }
}

/// A late place that is outside quotes whatever came before it, so that the cutter need not read
/// the whole chunk. A lone quote between ordinary text and a field's end is one: it either closes a
/// quoted field or is a literal in a bare one.
fn outside_quotes(lines: &[u8], delimiter: u8) -> usize {
    let ends_field = |byte: u8| byte == delimiter || is_line_end(byte);
    let mut before = lines.len();
    while let Some(quote) = memrchr(b'"', &lines[..before]).filter(|&quote| quote > 0) {
        let previous = lines[quote - 1];
        if ends_field(lines[quote + 1]) && !ends_field(previous) && previous != b'"' && previous != b' ' {
            return quote + 1;
        }
        before = quote;
    }
    0
}

/// Walks whole rows from `at`, leaping over lines that have no quote.
fn rows_end(lines: &[u8], bytes: &[u8], mut at: usize, delimiter: u8) -> usize {
    while let Some(length) = memchr(b'"', &lines[at..]) {
        at += line_start(&lines[at..], length);
        match scan(bytes, at, delimiter, false, |_| {}) {
            Some(row) => at = next_line(bytes, row.end),
            None => return at,
        }
    }
    lines.len()
}
