//! One stored table. These files are our own output, so they are read exactly: no comments, no
//! trimming, no guessing.

use std::io::BufRead;

use crate::error::{Error, ErrorKind, Result};
use crate::input::{Input, json_members};
use crate::output::unguarded;
use crate::text::{excerpt, whole_number};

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
        let mut header = Vec::new();
        let rows = if json_members(first_line, |key, _, _| header.push(key.to_owned())) {
            json_rows(input, header.clone())
        } else {
            // A spreadsheet may have saved the table again with another delimiter.
            let delimiter = first_line
                .strip_suffix("share")
                .or(first_line.strip_suffix("tied"))
                .and_then(|rest| rest.bytes().last());
            let mut rows = csv_rows(input, delimiter.filter(|byte| b";\t".contains(byte)).unwrap_or(b','), raw);
            header =
                rows.next().transpose()?.map_or(Vec::new(), |(_, row)| row.into_iter().map(|cell| cell.text).collect());
            rows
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

fn csv_rows(input: Input<'_>, delimiter: u8, raw: bool) -> Lines<'_> {
    let name = input.name.clone();
    let reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(input.into_stream());
    Box::new(reader.into_records().map(move |row| {
        let row = row.map_err(|error| Error::new(ErrorKind::Read, format!("cannot read {name}: {error}")))?;
        Ok((
            row.position().map_or(0, csv::Position::line),
            row.iter()
                .map(|cell| Cell { text: if raw { cell } else { unguarded(cell) }.to_owned(), is_number: false })
                .collect(),
        ))
    }))
}

fn json_rows(input: Input<'_>, header: Vec<String>) -> Lines<'_> {
    let name = input.name.clone();
    let lines = std::io::BufReader::new(input.into_stream())
        .lines()
        .zip(1..)
        .filter(|(line, _)| !line.as_ref().is_ok_and(|line| line.trim().is_empty()));
    Box::new(lines.map(move |(line, number)| {
        let (line, mut row) = (line.map_err(|error| Error::reading(&name, error))?, Vec::new());
        let is_whole = json_members(&line, |key, text, is_bare| {
            row.extend(
                header
                    .get(row.len())
                    .filter(|name| *name == key)
                    .map(|_| Cell { text: text.to_owned(), is_number: is_bare && !text.is_empty() }),
            )
        });
        Ok((number, if is_whole { row } else { Vec::new() }))
    }))
}
