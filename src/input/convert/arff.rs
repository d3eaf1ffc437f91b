//! Converts Weka's ARFF to CSV. Every line stays where it is, so that messages name the right one:
//!
//! ```text
//! @relation cup
//! @attribute 'first player' string
//! @attribute moves string
//! @data                                 first player,moves
//! 'O\'Hara, A',"1 4 2 5 3"              "O'Hara, A",1 4 2 5 3
//! ```
//!
//! The rows look like CSV, but the `csv` crate cannot read them. One row may use both kinds of quote, a tab parts
//! values as a comma does, and a `%` starts a comment in the middle of a line.

use std::io::{self, Cursor, Read};

use super::csv_text::push_row;
use crate::input::cut::whole_rows_length;
use crate::input::decode::Stream;
use crate::input::formats::lines::{line_end, next_line};
use crate::input::layout::Framing;
use crate::input::limits::RECORD_LIMIT;
use crate::input::rows::OverLimit;

/// How much is read from the source at a time.
const READ_BYTES: usize = 128 << 10;

/// Whether the first line of `head` that is neither blank nor a comment starts with `@relation`.
pub fn is_arff(head: &[u8]) -> bool {
    let mut lines = head.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
    let first = lines.find(|line| !line.is_empty() && !line.starts_with(b"%"));
    first.is_some_and(|line| after_keyword(line, "@relation").is_some())
}

pub fn arff_as_csv(text: Stream<'_>) -> Stream<'_> {
    Box::new(ArffReader { source: Some(text), ..ArffReader::default() })
}

/// Gives the CSV for a source of ARFF.
#[derive(Default)]
struct ArffReader<'a> {
    /// It is `None` once it has ended.
    source: Option<Stream<'a>>,
    /// The start of a line whose end has not been read yet.
    pending: Vec<u8>,
    /// CSV that has been made, but not yet read.
    ready: Cursor<Vec<u8>>,
    column_names: Vec<Vec<u8>>,
    /// Whether the `@data` line has been passed.
    is_in_data: bool,
}

impl Read for ArffReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let length = self.ready.read(buffer)?;
            if length > 0 || buffer.is_empty() || self.source.is_none() {
                return Ok(length);
            }
            self.refill()?;
        }
    }
}

impl ArffReader<'_> {
    /// Reads more of the source, and converts the lines that are whole by then.
    fn refill(&mut self) -> io::Result<()> {
        let Some(source) = &mut self.source else { return Ok(()) };
        if self.pending.len() > RECORD_LIMIT {
            return Err(io::Error::other(OverLimit::UNCLOSED));
        }
        let mut text = std::mem::take(&mut self.pending);
        if source.take(READ_BYTES as u64).read_to_end(&mut text)? < READ_BYTES {
            self.source = None;
        } else {
            self.pending = text.split_off(whole_rows_length(&text, Framing::Lines));
        }
        let mut csv = Vec::new();
        let mut start = 0;
        while start < text.len() {
            let end = line_end(&text, start);
            let line = text[start..end].trim_ascii();
            let cells = if self.is_in_data { self.read_row(line) } else { self.read_declaration(line) };
            push_row(cells.iter().map(Vec::as_slice), &mut csv);
            start = next_line(&text, end);
        }
        self.ready = Cursor::new(csv);
        Ok(())
    }

    /// Reads a line that comes before the rows. Returns the header for `@data`, and no cells for any other line.
    fn read_declaration(&mut self, line: &[u8]) -> Vec<Vec<u8>> {
        if let Some(attribute) = after_keyword(line, "@attribute") {
            let (name, _) = split_value(attribute, |byte| byte.is_ascii_whitespace() || byte == b'{');
            self.column_names.push(name);
        } else if after_keyword(line, "@data").is_some() {
            self.is_in_data = true;
            return self.column_names.clone();
        }
        Vec::new()
    }

    fn read_row(&self, line: &[u8]) -> Vec<Vec<u8>> {
        if line.starts_with(b"{") {
            // A sparse row, which leaves out its zeros, is not read. One cell too many gets it reported as unreadable.
            return vec![b"sparse".to_vec(); self.column_names.len() + 1];
        }
        let mut cells = Vec::new();
        let mut rest = line;
        while !rest.is_empty() && !rest.starts_with(b"%") {
            let (cell, after) = split_value(rest, |byte| b",\t%".contains(&byte));
            cells.push(cell);
            rest = after.strip_prefix(b",").unwrap_or(after).trim_ascii_start();
        }
        cells
    }
}

/// The rest of `line`, if its first word is `keyword` in any case.
fn after_keyword<'a>(line: &'a [u8], keyword: &str) -> Option<&'a [u8]> {
    let (word, rest) = line.split_at_checked(keyword.len())?;
    let is_whole_word = rest.first().is_none_or(u8::is_ascii_whitespace);
    (is_whole_word && word.eq_ignore_ascii_case(keyword.as_bytes())).then_some(rest)
}

/// Returns the first value of `text`, and what follows it. A value without quotes stops where `ends_bare_value` says.
fn split_value(text: &[u8], ends_bare_value: impl Fn(u8) -> bool) -> (Vec<u8>, &[u8]) {
    let text = text.trim_ascii_start();
    if let [quote @ (b'\'' | b'"'), inside @ ..] = text {
        return split_quoted_value(inside, *quote);
    }
    let length = text.iter().position(|&byte| ends_bare_value(byte)).unwrap_or(text.len());
    let (value, rest) = text.split_at(length);
    (value.trim_ascii().to_vec(), rest)
}

/// Returns `text` up to the closing `quote` without its escapes, and what follows the quote.
fn split_quoted_value(text: &[u8], quote: u8) -> (Vec<u8>, &[u8]) {
    let mut value = Vec::new();
    let mut bytes = text.iter();
    while let Some(&byte) = bytes.next()
        && byte != quote
    {
        if byte != b'\\' {
            value.push(byte);
        } else if let Some(&escaped) = bytes.next() {
            value.push(escaped);
        }
    }
    (value, bytes.as_slice().trim_ascii_start())
}
