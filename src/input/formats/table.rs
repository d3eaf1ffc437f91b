//! Splits CSV and its relatives. A quote opens a field only at the field's start, and `""` inside is one quote.
//!
//! This is written by hand, and does not use the `csv` crate, for two reasons.
//!
//! It is on the hot path. A field is a span of the chunk, where `csv` copies every field, and [`last_row_end`] finds a
//! place to cut from the end of a block, where `csv` would have to read all of it while the other workers wait.
//!
//! It also has its own rule for stray quotes. A quoted field may span lines only if its closing quote ends the field.
//! Otherwise the quote counts as unclosed and the row ends with its line, so that one stray quote costs one record.
//! `csv` would take the first two of these lines for one sound row:
//!
//! ```text
//! g1,"Lee,519       unclosed, because the next quote is followed by `A` and not by a delimiter
//! g2,"Ann",14253    sound
//! g3,"two
//! lines",19         sound: one row
//! ```
//!
//! On sound CSV the two agree, and a test in `cut` holds them to that.

use std::ops::Range;

use memchr::{memchr, memchr_iter, memrchr};

use super::ending::Ending;
use super::lines::{is_line_end, line_end, line_start, next_line};
use crate::input::limits::{COLUMN_LIMIT, RECORD_LIMIT};
use crate::input::record::{FieldForm, Fields, Span};
use crate::simd::find_first_of;

/// What the scan of a row found, apart from its fields.
pub struct TableRow {
    /// Where the row's line end is, or the length of the text.
    pub end: usize,
    pub has_unclosed_quote: bool,
    /// Whether a quoted field has a line end in it.
    pub spans_lines: bool,
}

/// A field as it is written.
struct RawField {
    /// What stands between its quotes, if it has them.
    quoted: Option<Range<usize>>,
    /// Whether there is a `""` between the quotes.
    has_escapes: bool,
    /// What follows the closing quote, or the whole of a field without quotes.
    bare: Range<usize>,
}

/// The result of a search for the quote that closes a field.
enum ClosingQuote {
    At {
        offset: usize,
        has_escapes: bool,
    },
    /// The opening quote is a stray one.
    Missing,
    /// The answer depends on bytes that have not been read yet.
    Undecided,
}

/// Splits the row at `start` of the chunk `text`, and appends its spans to `fields`.
pub fn split_row(text: &str, start: usize, delimiter: u8, fields: &mut Fields) -> TableRow {
    // One span over the limit is enough to show that the row is too wide.
    let max_spans = fields.spans.len() + COLUMN_LIMIT + 1;
    let row = scan_row(text.as_bytes(), start, delimiter, Ending::EndOfInput, |field| {
        if fields.spans.len() != max_spans {
            let span = span_of(field, text, &mut fields.unescaped);
            fields.spans.push(span);
        }
    });
    row.unwrap_or(TableRow { end: text.len(), has_unclosed_quote: true, spans_lines: false })
}

/// The span of a field. If its value is not one slice of `text`, the value is appended to `unescaped`.
#[inline(always)]
fn span_of(field: RawField, text: &str, unescaped: &mut String) -> Span {
    let Some(quoted) = field.quoted else {
        return Span::new(field.bare.start, field.bare.end, FieldForm::Bare);
    };
    let after_quote = text[field.bare].trim_end_matches(' ');
    if !field.has_escapes && after_quote.is_empty() {
        return Span::new(quoted.start, quoted.end, FieldForm::Quoted);
    }
    let start = unescaped.len();
    unescape(&text[quoted], unescaped);
    unescaped.push_str(after_quote);
    Span::new(start, unescaped.len(), FieldForm::Unescaped)
}

/// Appends the inside of a quoted field to `unescaped`, with one quote for each pair.
pub fn unescape(mut inside: &str, unescaped: &mut String) {
    while let Some(quote) = find_first_of([b'"'], inside.as_bytes(), 0) {
        unescaped.push_str(&inside[..=quote]);
        inside = &inside[quote + 2..];
    }
    unescaped.push_str(inside);
}

/// Calls `visit` with each field of the row at `start`. Returns `None` if more bytes are needed to find the row's end.
#[inline]
fn scan_row(
    bytes: &[u8],
    start: usize,
    delimiter: u8,
    ending: Ending,
    mut visit: impl FnMut(RawField),
) -> Option<TableRow> {
    let is_final = |end_of_line: usize| ending == Ending::EndOfInput || end_of_line < bytes.len();
    let mut at = start;
    let mut end_of_line = line_end(bytes, at);
    let mut spans_lines = false;
    loop {
        let after_spaces = at + count_spaces(&bytes[at..]);
        // A run of spaces is one delimiter.
        if delimiter == b' ' {
            at = after_spaces;
        }
        let mut field = RawField { quoted: None, has_escapes: false, bare: at..at };
        if bytes.get(after_spaces) == Some(&b'"') {
            let inside = after_spaces + 1;
            match find_closing_quote(bytes, inside, end_of_line, delimiter, ending) {
                ClosingQuote::At { offset, has_escapes } => {
                    field.quoted = Some(inside..offset);
                    field.has_escapes = has_escapes;
                    at = offset + 1;
                    if offset > end_of_line {
                        end_of_line = line_end(bytes, at);
                        spans_lines = true;
                    }
                }
                ClosingQuote::Missing if is_final(end_of_line) => {
                    visit(RawField { bare: inside..end_of_line, ..field });
                    return Some(TableRow { end: end_of_line, has_unclosed_quote: true, spans_lines });
                }
                ClosingQuote::Missing | ClosingQuote::Undecided => return None,
            }
        }
        let end = find_first_of([delimiter], &bytes[..end_of_line], at).unwrap_or(end_of_line);
        visit(RawField { bare: at..end, ..field });
        if end == end_of_line {
            return is_final(end).then_some(TableRow { end, has_unclosed_quote: false, spans_lines });
        }
        at = end + 1;
    }
}

fn count_spaces(bytes: &[u8]) -> usize {
    bytes.iter().take_while(|&&byte| byte == b' ').count()
}

/// Looks for the quote that closes a field whose text starts at `inside`, on a line that ends at `end_of_line`.
fn find_closing_quote(bytes: &[u8], inside: usize, end_of_line: usize, delimiter: u8, ending: Ending) -> ClosingQuote {
    let search_end = bytes.len().min(inside + RECORD_LIMIT);
    let mut at = inside;
    let mut has_escapes = false;
    while let Some(length) = bytes.get(at..search_end).and_then(|rest| memchr(b'"', rest)) {
        let quote = at + length;
        if bytes.get(quote + 1) == Some(&b'"') {
            at = quote + 2;
            has_escapes = true;
            continue;
        }
        let spaces = if delimiter == b' ' { 0 } else { count_spaces(&bytes[quote + 1..]) };
        return match bytes.get(quote + 1 + spaces) {
            None if ending == Ending::MoreFollows => ClosingQuote::Undecided,
            // A quote on a later line closes the field only if the field ends there.
            Some(&next) if quote > end_of_line && next != delimiter && !is_line_end(next) => ClosingQuote::Missing,
            _ => ClosingQuote::At { offset: quote, has_escapes },
        };
    }
    if ending == Ending::EndOfInput || search_end < bytes.len() {
        ClosingQuote::Missing
    } else {
        ClosingQuote::Undecided
    }
}

/// Whether each line of a row that spans several has enough delimiters to be a row of `width` fields by itself.
pub fn looks_like_rows(row: &str, delimiter: u8, width: usize) -> bool {
    // The last line is the likeliest to have too few, since it has none of the fields before the quoted one.
    let mut lines = row.as_bytes().rsplit(|&byte| is_line_end(byte)).filter(|line| !line.is_empty());
    lines.all(|line| memchr_iter(delimiter, line).count() + 1 >= width)
}

/// The offset after the last whole row of `bytes`, which begin at the start of a row. It is 0 if no row is whole.
///
/// A line end may be inside quotes, and in general only a scan from the start can say whether it is. To avoid that
/// scan, this starts from a late place that is outside quotes whatever came before it.
pub fn last_row_end(bytes: &[u8], delimiter: u8) -> usize {
    let whole_lines = &bytes[..line_start(bytes, bytes.len())];
    let late_start = last_offset_outside_quotes(whole_lines, delimiter);
    let end = skip_whole_rows(whole_lines, bytes, late_start, delimiter);
    if end > late_start {
        end
    } else if late_start > 0 {
        // That place is in the unfinished row, and so says nothing about where the row starts.
        skip_whole_rows(whole_lines, bytes, 0, delimiter)
    } else {
        0
    }
}

/// The offset after the last quote that has ordinary text before it and the end of a field after it, as in `Ann",`.
/// Such a quote either closes a quoted field or is a literal in a bare one, so what follows is outside quotes. With no
/// such quote, the result is 0.
fn last_offset_outside_quotes(whole_lines: &[u8], delimiter: u8) -> usize {
    let ends_field = |byte: u8| byte == delimiter || is_line_end(byte);
    let mut search_end = whole_lines.len();
    while let Some(quote) = memrchr(b'"', &whole_lines[..search_end])
        && quote > 0
    {
        let previous = whole_lines[quote - 1];
        let follows_text = !ends_field(previous) && previous != b'"' && previous != b' ';
        if ends_field(whole_lines[quote + 1]) && follows_text {
            return quote + 1;
        }
        search_end = quote;
    }
    0
}

/// Skips rows from `at`, which is outside quotes, and returns where the first unfinished one starts. `whole_lines` is
/// `bytes` without its unfinished last line. Only the lines that have a quote need to be scanned.
fn skip_whole_rows(whole_lines: &[u8], bytes: &[u8], mut at: usize, delimiter: u8) -> usize {
    while let Some(distance) = memchr(b'"', &whole_lines[at..]) {
        at += line_start(&whole_lines[at..], distance);
        match scan_row(bytes, at, delimiter, Ending::MoreFollows, |_| {}) {
            Some(row) => at = next_line(bytes, row.end),
            None => return at,
        }
    }
    whole_lines.len()
}
