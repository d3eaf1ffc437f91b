//! Cells as bytes: CSV that a spreadsheet will not run, JSON Lines, or tab-separated cells for the
//! table writer to align.

use std::io::Write;

use super::{Column, Value};
use crate::text::{decimal, is_unprintable, printable};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Csv,
    Jsonl,
    Table,
}

#[derive(Clone)]
pub struct Encoder {
    format: Format,
    guard_formulas: bool,
    on_terminal: bool,
    /// In JSON, what goes before each column's value.
    keys: Vec<Vec<u8>>,
}

/// Whether a spreadsheet would run this cell.
pub fn is_formula(text: &str) -> bool {
    matches!(text.as_bytes().first(), Some(b'=' | b'+' | b'-' | b'@' | b'\t' | b'\r')) && decimal(text).is_none()
}

impl Encoder {
    pub fn new(format: Format, raw: bool, on_terminal: bool) -> Self {
        Self { format, guard_formulas: format == Format::Csv && !raw, on_terminal, keys: Vec::new() }
    }

    pub fn format(&self) -> Format {
        self.format
    }

    pub fn guards_formulas(&self) -> bool {
        self.guard_formulas
    }

    pub fn set_columns(&mut self, columns: &[Column]) {
        self.keys = (columns.iter().enumerate())
            .map(|(index, column)| {
                let mut key = vec![if index == 0 { b'{' } else { b',' }];
                write_json_string(&column.name, &mut key);
                key.push(b':');
                key
            })
            .collect();
    }

    /// What goes before the value in column `index`.
    #[inline]
    pub fn open_cell(&self, index: usize, out: &mut Vec<u8>) {
        match self.format {
            Format::Jsonl => out.extend_from_slice(&self.keys[index]),
            _ if index == 0 => {}
            Format::Csv => out.push(b','),
            Format::Table => out.push(b'\t'),
        }
    }

    #[inline(always)]
    pub fn cell(&self, index: usize, value: Value, out: &mut Vec<u8>) {
        self.open_cell(index, out);
        match (self.format, value) {
            (Format::Csv, Value::Text(text)) => self.write_csv_text(text, out),
            (Format::Jsonl, Value::Empty | Value::Word("")) => out.extend_from_slice(b"null"),
            (Format::Jsonl, Value::Word(text) | Value::Text(text)) => write_json_string(text, out),
            (Format::Table, Value::Text(text)) => out.extend_from_slice(printable(text).as_bytes()),
            _ => value.write_plain(out),
        }
    }

    #[inline]
    pub fn end_row(&self, out: &mut Vec<u8>) {
        if self.format == Format::Jsonl {
            out.push(b'}');
        }
        out.push(b'\n');
    }

    pub fn row<'a>(&self, values: impl IntoIterator<Item = Value<'a>>, out: &mut Vec<u8>) {
        for (index, value) in values.into_iter().enumerate() {
            self.cell(index, value, out);
        }
        self.end_row(out);
    }

    #[inline]
    fn write_csv_text(&self, text: &str, out: &mut Vec<u8>) {
        // Every byte that needs care is `-` or below, bar `=` and `@` at the start.
        let is_plain = text.bytes().all(|byte| byte > b'-') && !text.starts_with(['=', '@']);
        if is_plain && !self.on_terminal {
            return out.extend_from_slice(text.as_bytes());
        }
        let guard = self.guard_formulas && is_formula(text);
        let text = if self.on_terminal { printable(text) } else { text.into() };
        // Unquoted, a leading `#` would read back as a comment, and outer spaces as layout.
        let quote = text.contains([',', '"', '\n', '\r']) || text.starts_with(['#', ' ']) || text.ends_with(' ');
        out.extend(quote.then_some(b'"'));
        out.extend(guard.then_some(b'\''));
        for byte in text.bytes() {
            out.extend((byte == b'"').then_some(byte));
            out.push(byte);
        }
        out.extend(quote.then_some(b'"'));
    }
}

fn write_json_string(text: &str, out: &mut Vec<u8>) {
    out.push(b'"');
    for character in text.chars() {
        match character {
            '"' | '\\' => out.extend_from_slice(&[b'\\', character as u8]),
            ' '..='~' => out.push(character as u8),
            '\n' => out.extend_from_slice(b"\\n"),
            _ if is_unprintable(character) => drop(write!(out, "\\u{:04x}", u32::from(character))),
            _ => out.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes()),
        }
    }
    out.push(b'"');
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn any_text_reads_back_through_the_csv_and_json_crates() {
        let mut random = Random::new(3);
        let pieces = ["a", "\"", ",", "\n", "\r", "\t", " ", "=", "-", "#", "\\", "é", "\u{1b}", "\u{9b}", "😀"];
        for _ in 0..2000 {
            let text: String = (0..random.below(6)).map(|_| random.pick(&pieces)).collect();
            let written = |format| {
                let (mut encoder, mut out) = (Encoder::new(format, true, false), Vec::new());
                encoder.set_columns(&[Column::text("a"), Column::number("b")]);
                encoder.row([Value::Text(&text), Value::Number(12)], &mut out);
                out
            };
            let csv = written(Format::Csv);
            let row = csv::ReaderBuilder::new().has_headers(false).from_reader(&csv[..]).into_records().next();
            assert_eq!(row.unwrap().unwrap(), vec![text.as_str(), "12"]);
            let json: serde_json::Value = serde_json::from_slice(&written(Format::Jsonl)).unwrap();
            assert_eq!(json, serde_json::json!({"a": text, "b": 12}));
        }
    }
}
