//! `merge`: adds up the count tables or bingo summaries of the parts of a job.
//!
//! These files are our own output, so they are read exactly: no comments, no trimming, no guessing.

use std::io::BufRead;
use std::sync::Arc;

use super::bingo::summary::{self, Extremes};
use crate::error::{Error, Result, stop};
use crate::input::{Input, json_members};
use crate::output::{Column, Console, Kind, Origin, Output, OutputOptions, Request, Value, View};
use crate::pipeline::Inputs;
use crate::text::{excerpt, joined, whole_number};

/// A row's cells, and for each whether JSON wrote it as a number.
type Row = Vec<(String, bool)>;
type Rows = Box<dyn Iterator<Item = Result<(u64, Row)>>>;

struct Part {
    name: String,
    header: Vec<String>,
    rows: Rows,
}

impl Part {
    fn read(input: Input) -> Result<Self> {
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
            let mut rows = csv_rows(input, delimiter.filter(|byte| b";\t".contains(byte)).unwrap_or(b','));
            header =
                rows.next().transpose()?.map_or(Vec::new(), |(_, row)| row.into_iter().map(|(cell, _)| cell).collect());
            rows
        };
        Ok(Self { name, header, rows })
    }

    fn for_each(self, mut add: impl FnMut(&Row) -> Result<()>) -> Result<()> {
        let Self { name, header, rows } = self;
        for row in rows {
            let (line, row) = row?;
            let added = if row.len() == header.len() {
                add(&row)
            } else {
                Err(Error::new("the row does not have the header's columns; is the file cut short?"))
            };
            added.map_err(|error| error.at(&format!("{name}:{line}")))?;
        }
        Ok(())
    }
}

fn csv_rows(input: Input, delimiter: u8) -> Rows {
    let name = input.name.clone();
    let reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(input.into_stream());
    Box::new(reader.into_records().map(move |row| {
        let row = row.map_err(|error| Error::new(format!("cannot read {name}: {error}")))?;
        Ok((row.position().map_or(0, csv::Position::line), row.iter().map(|cell| (cell.to_owned(), false)).collect()))
    }))
}

fn json_rows(input: Input, header: Vec<String>) -> Rows {
    let name = input.name.clone();
    let lines = std::io::BufReader::new(input.into_stream())
        .lines()
        .zip(1..)
        .filter(|(line, _)| !line.as_ref().is_ok_and(|line| line.trim().is_empty()));
    Box::new(lines.map(move |(line, number)| {
        let (line, mut row) = (line.map_err(|error| Error::reading(&name, &error))?, Row::new());
        let is_whole = json_members(&line, |key, text, is_bare| {
            row.extend(header.get(row.len()).filter(|name| *name == key).map(|_| (text.to_owned(), is_bare)))
        });
        Ok((number, if is_whole { row } else { Row::new() }))
    }))
}

pub fn number_in(cell: &str, column: &str) -> Result<u128> {
    let number =
        cell.parse().ok().or_else(|| whole_number(cell).filter(|_| !cell.contains(['e', 'E'])).map(u128::from));
    number.ok_or_else(|| {
        Error::new(format!(
            "the {column} {} is not a whole number; merge the files as gridtally wrote them",
            excerpt(cell)
        ))
    })
}

pub fn merge(inputs: &Inputs, options: &OutputOptions, console: &Console) -> Result<()> {
    let parts = inputs.paths.iter().map(|path| inputs.open(path, &Arc::default(), console).and_then(Part::read));
    // JSON Lines has no header, so a part without groups is an empty file.
    let mut parts = parts.filter(|part| {
        !part.as_ref().is_ok_and(|part| part.header.is_empty() && options.format == Some(crate::output::Format::Jsonl))
    });
    let Some(first) = parts.next().transpose()? else {
        return Output::open(options, View::Computed, summary::columns(), Vec::new(), console)?.finish().map(drop);
    };
    let (first_name, header) = (first.name.clone(), first.header.clone());
    let mut parts = [Ok(first)].into_iter().chain(parts).map(|part| match part? {
        part if part.header.is_empty() => stop!("{} is empty; did its part of the job fail?", part.name),
        part if part.header != header => stop!(
            "{} has the columns {}, but {first_name} has {}; only tables of one shape can be merged",
            part.name,
            joined(&part.header, ","),
            joined(&header, ",")
        ),
        part => Ok(part),
    });

    if header.iter().eq(summary::columns().iter().map(|column| &column.name)) {
        let mut extremes = Extremes::default();
        parts.try_for_each(|part| part?.for_each(|row| extremes.add_row(row)))?;
        let mut output = Output::open(options, View::Computed, summary::columns(), Vec::new(), console)?;
        output.write_table(&extremes.table())?;
        return output.finish().map(drop);
    }
    let keys = match &header[..] {
        [keys @ .., count, share] if !keys.is_empty() && count == "count" && share == "share" => keys,
        [] => stop!("{first_name} is empty; did its part of the job fail?"),
        _ => stop!(
            "{first_name} has the columns {}; merge takes the output of --by or --summary",
            excerpt(&joined(&header, ","))
        ),
    };
    let columns = keys.iter().map(|name| Column::new(name.clone(), Kind::Text)).collect();
    let mut output = Output::open(
        options,
        View::Counts,
        columns,
        vec![keys.iter().map(|name| Request::by(name)).collect()],
        console,
    )?;
    parts.try_for_each(|part| {
        part?.for_each(|row| {
            (0..keys.len()).filter(|&key| row[key].1 && !row[key].0.is_empty()).for_each(|key| output.set_numeric(key));
            let values: Vec<Value> = row[..keys.len()].iter().map(|(cell, _)| Value::Text(cell)).collect();
            output.count(&Origin::default(), &values, number_in(&row[keys.len()].0, "count")?)
        })
    })?;
    output.finish().map(drop)
}
