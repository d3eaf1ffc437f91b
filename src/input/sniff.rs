//! Proposes a table or JSON layout for a sample. The job decides whether to take it.

use super::json::{self, Fault};
use super::{Framing, Layout, Sample, Within, commonest, wrapper};
use crate::text::whole_number;

/// In order of preference: a comma is the likeliest to be part of a field.
const DELIMITERS: [u8; 4] = [b'\t', b';', b'|', b','];
const MOST_TITLE_ROWS: usize = 20;
const MOST_KEYS: usize = 1024;

struct Row {
    offset: usize,
    text: String,
    cells: Vec<String>,
    filled: usize,
}

impl Sample<'_> {
    /// JSON objects: one a line, one after another, or the elements of [`Self::json_array`].
    pub fn json_objects(&self, keys: &[&'static str]) -> Option<Layout> {
        let (start, first) = self.first_line(0)?;
        if !first.contains('{') && !first.trim_start().starts_with('[') && !self.text.contains("\n{") {
            return None;
        }
        let lines = Layout::new(Framing::Lines, start);
        let is_object = |text: &str| json::members(text, &mut String::new(), |_, _| {}) != Err(Fault::Malformed);
        let array = self.json_array(keys);
        let layout = match first.trim_start().as_bytes().first()? {
            &opening if opening == b'[' || array.is_some() => array?,
            _ if self.share(&lines, |record| record.text.starts_with('{') && is_object(record.text)) >= 0.5 => {
                Layout::new(Framing::JsonLines, start)
            }
            b'{' if first.trim() == "{" || !self.complete && self.line_after(start) == self.text.len() => {
                Layout::new(Framing::JsonValues(Within::Nothing), start)
            }
            b'{' if first.contains("\":") => Layout::new(Framing::JsonLines, start),
            _ => return None,
        };
        let values = if layout.framing == Framing::JsonLines { lines } else { layout.clone() };
        let (mut columns, mut key) = (Vec::<String>::new(), String::new());
        self.read(&values, |record| {
            let _ = json::members(record.text, &mut key, |key, _| {
                if columns.len() < MOST_KEYS && !columns.iter().any(|name| name == key) {
                    columns.push(key.to_owned());
                }
            });
        });
        let opens_with_object = self.text[layout.start..].trim_start().starts_with('{');
        (opens_with_object || !columns.is_empty()).then_some(Layout { columns, ..layout })
    }

    /// The elements of one JSON array, if nothing else follows it in the sample. It may stand in an
    /// object, under one of `keys`: what the job calls its records.
    pub fn json_array(&self, keys: &[&'static str]) -> Option<Layout> {
        let (start, first) = self.first_line(0)?;
        let (bytes, open) = (self.text.as_bytes(), start + first.len() - first.trim_start().len());
        match bytes.get(open)? {
            b'[' => {}
            b'{' => {
                let (key, start) = wrapper::find_array(self.text, open, keys)?;
                return Some(Layout::new(Framing::JsonValues(Within::ArrayUnder(key)), start));
            }
            _ => return None,
        }
        let layout = Layout::new(Framing::JsonValues(Within::Array), open + 1);
        let alone = match json::value_end(bytes, open) {
            Ok(Some(end)) if end <= self.line_after(start) => json::skip_between(bytes, end) == bytes.len(),
            Ok(Some(end)) if json::skip_between(bytes, end) == bytes.len() => true,
            // Lines of lists, the first of which lacks a bracket, have no commas between them.
            _ => first.trim_end().ends_with([',', '[', '{']) || self.line_after(start) == bytes.len(),
        };
        alone.then_some(layout)
    }

    /// The sample as JSON objects, or else as a table, unless its commas are those of a JSON array.
    pub fn objects_or_table(&self, keys: &[&'static str], is_datum: impl Fn(&str) -> bool) -> Option<Layout> {
        self.json_objects(keys).or_else(|| if self.json_array(keys).is_some() { None } else { self.table(0, is_datum) })
    }

    /// The sample from `start` as a table. `is_datum` tells a cell of the job's data from a column's name.
    pub fn table(&self, start: usize, is_datum: impl Fn(&str) -> bool) -> Option<Layout> {
        let (start, hinted) = self.delimiter_hint(start);
        let delimiter = self.options.delimiter.or(hinted).or_else(|| self.likeliest_delimiter(start))?;
        let rows = self.rows(start, delimiter);
        let mut layout = Layout::new(Framing::Table { delimiter }, start);
        let Some(index) = self.header_row(&rows, &is_datum) else {
            layout.columns = vec![String::new(); rows.iter().map(|row| row.cells.len()).max()?];
            return Some(layout);
        };
        let header = &rows[index];
        // A row of dashes under the header is a rule, as in Markdown, unless dashes are data in this table.
        let is_dashes = |cell: &String| cell.contains('-') && cell.bytes().all(|byte| b"-:".contains(&byte));
        let is_rule = |row: &&Row| row.cells.iter().all(|cell| cell.is_empty() || is_dashes(cell));
        let dashes_are_data =
            delimiter != b'|' && rows.iter().skip(index + 2).any(|row| row.cells.iter().any(is_dashes));
        let last = rows
            .get(index + 1)
            .filter(is_rule)
            .filter(|_| !dashes_are_data && rows.len() > index + 2)
            .unwrap_or(header);
        layout.start = self.line_after(last.offset + last.text.len());
        layout.columns = header.cells.iter().map(|name| name.trim().to_owned()).collect();
        layout.has_header = true;
        let is_distinct = header.filled > 1 && !header.cells.iter().any(|cell| is_datum(cell));
        layout.header = is_distinct.then(|| header.text.clone());
        layout.has_title = index > 0;
        Some(layout)
    }

    /// Excel's `sep=;` line.
    fn delimiter_hint(&self, start: usize) -> (usize, Option<u8>) {
        match self.first_line(start).map(|(offset, line)| (offset, line.trim_matches('"').as_bytes())) {
            Some((offset, [b's', b'e', b'p', b'=', delimiter, ..])) if delimiter.is_ascii() && *delimiter != b'"' => {
                (self.line_after(offset), Some(*delimiter))
            }
            _ => (start, None),
        }
    }

    /// The delimiter that splits the most rows, and among equals splits them most evenly.
    fn likeliest_delimiter(&self, start: usize) -> Option<u8> {
        let scored = DELIMITERS
            .iter()
            .rev()
            .filter(|&&delimiter| memchr::memchr(delimiter, self.text.as_bytes()).is_some())
            .map(|&delimiter| {
                let rows = self.rows(start, delimiter);
                let widths: Vec<usize> = rows.iter().map(|row| row.cells.len()).filter(|&width| width > 1).collect();
                let usual = commonest(&widths);
                let even = widths.iter().filter(|&&width| Some(width) == usual).count();
                (if widths.len() * 2 >= rows.len() { widths.len() } else { 0 }, even, delimiter)
            });
        scored
            .filter(|(split, ..)| *split > 0)
            .max_by_key(|&(split, even, _)| (split, even))
            .map(|(.., delimiter)| delimiter)
    }

    fn rows(&self, start: usize, delimiter: u8) -> Vec<Row> {
        let mut layout = Layout { columns: vec![String::new()], ..Layout::new(Framing::Table { delimiter }, start) };
        // A first pass finds the width, by which a header or an id that starts with `#` is told from a comment.
        let mut widths = Vec::new();
        self.read_first(MOST_TITLE_ROWS, &layout, |record| widths.push(record.width()));
        layout.columns.resize(commonest(&widths).unwrap_or(1), String::new());
        let mut rows = Vec::new();
        self.read_first(200, &layout, |record| {
            let cells: Vec<String> = record.fields().map(str::to_owned).collect();
            let filled = cells.iter().filter(|cell| !cell.is_empty()).count();
            rows.push(Row { offset: start + record.offset, text: record.text.to_owned(), cells, filled });
        });
        rows
    }

    /// The fullest row above the data. Sparser rows above it are titles.
    fn header_row(&self, rows: &[Row], is_datum: impl Fn(&str) -> bool) -> Option<usize> {
        if self.options.header == Some(false) {
            return None;
        }
        let data_in = |row: &Row| row.cells.iter().filter(|cell| is_datum(cell)).count();
        let usual_data = commonest(&rows.iter().skip(1).map(data_in).collect::<Vec<_>>()).unwrap_or(0);
        let usual_filled = commonest(&rows.iter().map(|row| row.filled).collect::<Vec<_>>())?;
        let is_data = |row: &Row| data_in(row) > 0 && data_in(row) * 2 >= usual_data && !is_pandas_header(&row.cells);
        let top = &rows[..rows.len().min(MOST_TITLE_ROWS)];
        let is_full = |row: &Row| row.filled >= usual_filled.min(2) && row.filled + 1 >= usual_filled;
        let above = top.iter().position(is_data).unwrap_or(top.len());
        let fullest = || {
            (0..above)
                .rev()
                .max_by_key(|&index| top[index].filled)
                .filter(|&index| top[index].filled >= usual_filled.min(2))
        };
        let named = match top[..above].iter().position(is_full) {
            Some(index)
                if index + 1 < above
                    && top[index].filled < usual_filled.min(top[index + 1].filled)
                    && !top[index].cells[0].is_empty() =>
            {
                Some(index + 1)
            }
            Some(index) => Some(index),
            None => fullest(),
        };
        named.or_else(|| top.iter().position(is_full).filter(|_| self.options.header == Some(true)))
    }
}

/// `,0,1,2`: what pandas writes above unnamed columns and their index.
fn is_pandas_header(cells: &[String]) -> bool {
    cells.len() > 3
        && cells[0].is_empty()
        && cells[1..].iter().zip(0..).all(|(cell, index)| whole_number(cell) == Some(index))
}
