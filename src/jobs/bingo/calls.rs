//! `--calls`: a list on the command line, or a file.

use std::io::Read;
use std::path::Path;

use crate::bingo::Calls;
use crate::bingo::calls::read_balls;
use crate::error::{Error, Result, stop};
use crate::input::{Framing, Layout, RECORD_LIMIT, ReadOptions, Sample, Source, is_stdin};
use crate::output::Listener;
use crate::pipeline::{Inputs, Opener};
use crate::text::{excerpt, whole_number};

const COLUMN_NAMES: [&str; 7] = ["ball", "balls", "number", "numbers", "called", "calls", "call"];

pub fn read(file_or_list: &str, inputs: &Inputs, listener: &dyn Listener) -> Result<Calls> {
    let (path, mut balls) = (Path::new(file_or_list), Vec::new());
    if !is_stdin(path) && !path.exists() {
        return match read_balls(file_or_list, &mut balls) {
            Ok(()) => Ok(Calls::new(balls)),
            Err(why) => stop!(Usage, "--calls {} is not a file, and not a list of calls: {why}", excerpt(file_or_list)),
        };
    }
    if is_stdin(path) && inputs.sources.iter().filter_map(Source::path).any(is_stdin) {
        stop!(Usage, "the calls and the deck cannot both come from standard input");
    }
    let opener = Opener::new(&inputs.options, listener);
    let (input, mut bytes) = (opener.open(Source::Path(path.to_owned()))?, Vec::new());
    let name = input.name.clone();
    input
        .into_stream()
        .take(RECORD_LIMIT as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| Error::reading(&name, error))?;
    if bytes.len() > RECORD_LIMIT {
        stop!(Limit, "{name}: the calls are longer than the limit of 16 MiB");
    }
    let (text, options) = (String::from_utf8_lossy(&bytes), ReadOptions::default());
    let sample = Sample::new(&text, true, &options);
    let (layout, column) = find_calls(&sample).map_err(|error| error.at(&name))?;
    sample.take_guesses().iter().for_each(|guess| opener.tell(&name, guess));
    let mut failure = None;
    sample.read_first(usize::MAX, &layout, |record| {
        if let Err(why) = read_balls(column.map_or(record.text, |column| record.field(column)), &mut balls) {
            failure
                .get_or_insert_with(|| format!("{name}:{}: {why}", sample.line_number(layout.start + record.offset)));
        }
    });
    failure.map_or(Ok(Calls::new(balls)), |failure| Err(Error::unrecognised(failure)))
}

/// The layout, and the column of balls if it is a table.
fn find_calls(sample: &Sample) -> Result<(Layout, Option<usize>)> {
    let is_ball = |cell: &str| !cell.is_empty() && read_balls(cell, &mut Vec::new()).is_ok();
    let Some(table) = sample.objects_or_table(&[], is_ball) else {
        return Ok((sample.lines(&COLUMN_NAMES), None));
    };
    if table.has_names() {
        return match table.find_usual(&COLUMN_NAMES) {
            Some(column) => Ok((table, Some(column))),
            None => stop!(Unrecognised, "cannot find the calls: {}; name their column ball", table.describe_columns()),
        };
    }
    let (mut place, mut is_numbered) = (0, table.columns.len() == 2);
    let rows = sample.read(&table, |row| {
        place += 1;
        is_numbered &= whole_number(row.field(0)) == Some(place);
    });
    if is_numbered && rows > 2 {
        sample.tell("the first column counts the calls, so only the second is read as balls");
        return Ok((table, Some(1)));
    }
    Ok((Layout::new(Framing::Lines, table.start), None))
}
