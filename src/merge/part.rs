//! One stored table. These files are our own output, so they are read exactly: no comments, no
//! trimming, no guessing.

use std::io::Read;

use super::reader::Reader;
use crate::error::{Error, Result, stop};
use crate::input::{Input, json_members};
use crate::output::unguarded;
use crate::text::{excerpt, whole_number};

/// The most bytes in a header, with one for each delimiter. It also bounds the cells that a row can cost.
const HEADER_LIMIT: usize = 64 << 10;

pub struct Cell {
    pub text: String,
    /// Whether JSON wrote it as a number.
    pub is_number: bool,
}

impl Cell {
    pub fn whole_number(&self, column: &str) -> Result<u128> {
        let text = &self.text;
        let saved_again = || whole_number(text).filter(|_| !text.contains(['e', 'E'])).map(u128::from);
        text.parse().ok().or_else(saved_again).ok_or_else(|| {
            let text = excerpt(text);
            Error::unrecognised(format!(
                "the {column} {text} is not a whole number; merge the files as gridtally wrote them"
            ))
        })
    }
}

/// Each row's line and cells.
type Lines<'a> = Box<dyn Iterator<Item = Result<(u64, Vec<Cell>)>> + 'a>;

pub struct Part<'a> {
    pub name: String,
    pub header: Vec<String>,
    rows: Lines<'a>,
}

impl<'a> Part<'a> {
    /// With `raw`, the apostrophes of a CSV part are its own.
    pub fn read(input: Input<'a>, raw: bool) -> Result<Self> {
        let (name, sample) = (input.name.clone(), input.sample_text());
        let first_line = sample.lines().next().unwrap_or_default();
        let may_go_on = first_line.len() == sample.len();
        let is_json = json_members(first_line, |_, _, _| ()) || (may_go_on && first_line.starts_with('{'));
        let reader = Reader::new(name.clone(), input.into_stream());
        let (header, rows) = if is_json {
            json_table(reader)?
        } else {
            // A spreadsheet may have saved the table again with another delimiter.
            let delimiter = first_line
                .rsplit_once("share")
                .map(|(before, _)| before)
                .or(first_line.strip_suffix("tied"))
                .and_then(|rest| rest.bytes().last());
            csv_table(reader, delimiter.filter(|byte| b";\t".contains(byte)).unwrap_or(b','), raw)?
        };
        Ok(Self { name, header, rows })
    }

    pub fn for_each(self, mut add: impl FnMut(&[Cell]) -> Result<()>) -> Result<()> {
        let Self { name, header, rows } = self;
        for row in rows {
            let (line, row) = row?;
            let added = if row.len() == header.len() {
                add(&row)
            } else {
                Err(Error::unrecognised("the row does not have the header's columns; is the file cut short?"))
            };
            added.map_err(|error| error.at(&format!("{name}:{line}")))?;
        }
        Ok(())
    }
}

fn check_header_size(bytes: usize, reader: &Reader<impl Read>) -> Result<()> {
    if bytes > HEADER_LIMIT {
        let place = reader.place();
        stop!(
            Limit,
            "{place}: the column names are longer than the limit of 64 KiB; merge takes the output of --by or --summary"
        );
    }
    Ok(())
}

fn csv_table<'a>(mut reader: Reader<impl Read + 'a>, delimiter: u8, raw: bool) -> Result<(Vec<String>, Lines<'a>)> {
    let mut parser = csv_core::ReaderBuilder::new().delimiter(delimiter).build();
    let text = move |field: String| if raw { field } else { unguarded(&field).to_owned() };
    let names = reader.fields(&mut parser, HEADER_LIMIT + 1)?.unwrap_or_default();
    check_header_size(names.iter().map(|name| name.len() + 1).sum(), &reader)?;
    // One cell too many is enough to refuse a row.
    let most_cells = names.len() + 1;
    let rows = std::iter::from_fn(move || {
        let fields = reader.fields(&mut parser, most_cells).transpose()?;
        let cell = |field| Cell { text: text(field), is_number: false };
        Some(fields.map(|fields| (reader.line_number(), fields.into_iter().map(cell).collect())))
    });
    Ok((names.into_iter().map(text).collect(), Box::new(rows)))
}

fn json_table<'a>(mut reader: Reader<impl Read + 'a>) -> Result<(Vec<String>, Lines<'a>)> {
    let first = reader.line()?.unwrap_or_default();
    let (mut header, mut header_bytes) = (Vec::new(), 0_usize);
    let is_whole = json_members(&first, |key, _, _| {
        header_bytes = header_bytes.saturating_add(key.len() + 1);
        header.extend((header_bytes <= HEADER_LIMIT).then(|| key.to_owned()));
    });
    check_header_size(header_bytes, &reader)?;
    if !is_whole {
        stop!(Unrecognised, "{}: the line is not a JSON object; is the file cut short?", reader.place());
    }
    let (names, mut first) = (header.clone(), Some(first));
    let rows = std::iter::from_fn(move || {
        let line = first.take().map(Ok).or_else(|| reader.line().transpose())?;
        Some(line.map(|line| (reader.line_number(), json_cells(&line, &names))))
    });
    Ok((header, Box::new(rows)))
}

/// A malformed line has none.
fn json_cells(line: &str, header: &[String]) -> Vec<Cell> {
    let mut row = Vec::new();
    let is_whole = json_members(line, |key, text, is_bare| {
        if header.get(row.len()).is_some_and(|name| name == key) {
            row.push(Cell { text: text.to_owned(), is_number: is_bare && !text.is_empty() });
        }
    });
    if is_whole { row } else { Vec::new() }
}
