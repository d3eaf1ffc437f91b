//! The one place where results leave the program, in input order.

use std::path::PathBuf;

use super::counts::Counts;
use super::encode::Encoder;
use super::problems::{Problem, ProblemLog};
use super::sheet::{Name, ORDINAL_MARK, Sheet};
use super::table::Aligner;
use super::{
    Binding, Column, Console, Destination, Format, Kind, Origin, Request, Sink, Style, Table, Tally, Value, View,
};
use crate::error::Result;
use crate::input::Layout;

/// A worker hands its groups over when it has this many, so that they are not held twice.
const WORKER_GROUPS: usize = 1 << 14;
const WRITE_BYTES: usize = 64 << 10;

#[derive(Clone, Default)]
pub struct OutputOptions {
    pub path: Option<PathBuf>,
    pub format: Option<Format>,
    pub raw: bool,
    pub keep: Vec<String>,
    pub rejects: Option<PathBuf>,
    pub strict: bool,
}

pub struct Output<'a> {
    console: &'a Console,
    sheet: Sheet,
    destination: Destination,
    aligner: Option<Aligner>,
    has_header: bool,
    is_bound: bool,
    unwritten: Vec<u8>,
    tallies: Vec<Counts>,
    problems: ProblemLog,
    records: u64,
    numbered_before: u64,
}

impl<'a> Output<'a> {
    /// `tallies` are the keys to count records under, besides or instead of listing them.
    pub fn open(
        options: &OutputOptions,
        view: View,
        columns: Vec<Column>,
        tallies: Vec<Vec<Request>>,
        console: &'a Console,
    ) -> Result<Self> {
        let destination = Destination::open(options.path.as_deref())?;
        let rejects = options.rejects.as_deref().map(|path| Destination::open(Some(path))).transpose()?;
        let for_people = destination.is_terminal() && !view.has_rows();
        let format = options.format.unwrap_or(if for_people { Format::Table } else { Format::Csv });
        let encoder = Encoder::new(format, options.raw, destination.is_terminal());
        Ok(Self {
            console,
            tallies: tallies.iter().map(|_| Counts::default()).collect(),
            sheet: Sheet::new(encoder, view, columns, &options.keep, tallies),
            destination,
            aligner: None,
            has_header: false,
            is_bound: false,
            unwritten: Vec::new(),
            problems: ProblemLog::new(rejects, options.strict, options.raw)?,
            records: 0,
            numbered_before: 0,
        })
    }

    pub fn console(&self) -> &'a Console {
        self.console
    }

    /// Whether anything depends on the column `name`. If not, a job need not compute it.
    pub fn uses(&self, name: &str) -> bool {
        self.sheet.uses(name)
    }

    /// Makes a column one of numbers, for a table whose kinds are learnt as it is read.
    pub fn set_numeric(&mut self, column: usize) {
        self.sheet.columns[column].kind = Kind::Number;
    }

    pub fn is_counting(&self) -> bool {
        !self.tallies.is_empty()
    }

    /// Starts the ordinals again, for rows that are not the records that were read.
    pub fn restart_numbering(&mut self) {
        self.numbered_before = self.records;
    }

    pub fn lists_rows(&self) -> bool {
        self.sheet.view == View::Rows
    }

    /// Rows that scroll past are progress enough, and a bar would be drawn over them.
    pub fn lists_on_terminal(&self) -> bool {
        self.lists_rows() && self.destination.is_terminal()
    }

    /// The ordinal of the last record that was committed.
    pub fn records(&self) -> u64 {
        self.records - self.numbered_before
    }

    pub fn bind(&mut self, layout: &Layout, file: &str) -> Result<Binding> {
        self.sheet.bind(layout, file, !std::mem::replace(&mut self.is_bound, true))
    }

    /// The binding for records that come from no input. It refuses any column but the output's own.
    pub fn bind_computed(&self) -> Result<Binding> {
        self.sheet.bind_computed()
    }

    /// Takes the results of the next chunk, whose `text` starts at `line`, and readies the sink for another.
    pub fn commit(&mut self, sink: &mut Sink, text: &str, line: u64) -> Result<()> {
        if !sink.rows.rendered().is_empty() {
            self.start_listing()?;
            self.send(sink.rows.rendered())?;
        }
        self.problems.total += sink.problem_count;
        self.problems.report(&sink.problems, &sink.binding.file, text, line, self.console)?;
        for (tally, place, key) in &sink.pending_keys {
            let ordinal = (self.records() + place + 1).to_string();
            let parts: Vec<&[u8]> = key.split(|&byte| byte == ORDINAL_MARK).collect();
            self.tallies[*tally].add(&parts.join(ordinal.as_bytes()), 1);
        }
        self.records += sink.records;
        self.absorb(sink, WORKER_GROUPS)?;
        self.prepare(sink);
        Ok(())
    }

    /// Reports the problems of a chunk that only the in-order step could find.
    pub fn report(&mut self, problems: &[Problem], binding: &Binding, text: &str, line: u64) -> Result<()> {
        self.problems.total += problems.len() as u64;
        self.problems.report(problems, &binding.file, text, line, self.console)
    }

    pub fn prepare(&self, sink: &mut Sink) {
        sink.start_chunk(self.problems.detail());
    }

    /// Takes the counts of a worker that is done.
    pub fn retire(&mut self, sink: &mut Sink) -> Result<()> {
        sink.tally_classes();
        self.absorb(sink, 0)
    }

    fn absorb(&mut self, sink: &mut Sink, least: usize) -> Result<()> {
        for (total, part) in self.tallies.iter_mut().zip(&mut sink.tallies) {
            if part.len() >= least {
                total.absorb(part);
            }
            total.check_limits()?;
        }
        Ok(())
    }

    /// Adds a row that only the in-order step can make.
    pub fn emit(&mut self, origin: &Origin, values: &[Value]) -> Result<()> {
        self.list(origin, values)?;
        self.count(origin, values, 1)
    }

    /// Lists a row without counting it.
    pub fn list(&mut self, origin: &Origin, values: &[Value]) -> Result<()> {
        if self.sheet.view.has_rows() {
            self.start_listing()?;
            self.sheet.write_row(name_of(origin), values, |request| &origin.inputs[request], &mut self.unwritten);
            self.send_if_full()?;
        }
        Ok(())
    }

    /// Counts `count` records alike, without listing them.
    pub fn count(&mut self, origin: &Origin, values: &[Value], count: u128) -> Result<()> {
        for (tally, counts) in self.tallies.iter_mut().enumerate() {
            let mut key = Vec::new();
            self.sheet.write_key(tally, name_of(origin), values, |request| &origin.inputs[request], &mut key);
            counts.add(&key, count);
            counts.check_limits()?;
        }
        Ok(())
    }

    /// Ends the counting, and writes the first tally if that is the view.
    pub fn finish_tallies(&mut self) -> Result<Vec<Tally>> {
        let counts = std::mem::take(&mut self.tallies).into_iter().enumerate();
        let tallies: Vec<Tally> =
            counts.map(|(tally, counts)| Tally::new(self.sheet.key_columns(tally), counts)).collect();
        if let Some(tally) = tallies.first().filter(|_| self.sheet.view == View::Counts) {
            self.write_rows(&tally.columns(), tally.rows())?;
        }
        Ok(tallies)
    }

    /// Writes text for people that is not a table.
    pub fn write_picture(&mut self, draw: impl FnOnce(Style) -> String) -> Result<()> {
        self.destination.write(draw(Style::new(self.destination.is_terminal())).as_bytes())
    }

    pub fn write_table(&mut self, table: &Table) -> Result<()> {
        self.write_rows(&table.columns, table.rows.iter().cloned())
    }

    fn write_rows<'v>(&mut self, columns: &[Column], rows: impl Iterator<Item = Vec<Value<'v>>>) -> Result<()> {
        self.sheet.encoder.set_columns(columns);
        self.write_header(columns)?;
        for row in rows {
            self.sheet.encoder.row(row, &mut self.unwritten);
            self.send_if_full()?;
        }
        Ok(())
    }

    /// Puts the files in place, and tells whether every record was free of problems.
    pub fn finish(mut self) -> Result<bool> {
        self.finish_tallies()?;
        if self.sheet.view.has_rows() {
            self.start_listing()?;
        }
        self.send_unwritten()?;
        if let Some(aligner) = &mut self.aligner {
            self.destination.write(aligner.flush().as_bytes())?;
        }
        let is_clean = self.problems.total == 0;
        let read = if self.numbered_before > 0 { self.numbered_before } else { self.records };
        self.problems.finish(read, self.console)?;
        self.destination.finish()?;
        Ok(is_clean)
    }

    /// The header waits for the first row, so that a run which cannot start prints nothing.
    fn start_listing(&mut self) -> Result<()> {
        if self.has_header { Ok(()) } else { self.write_header(&self.sheet.listed_columns()) }
    }

    fn write_header(&mut self, columns: &[Column]) -> Result<()> {
        self.has_header = true;
        match self.sheet.encoder.format() {
            Format::Csv => {
                self.sheet.encoder.row(columns.iter().map(|column| Value::Text(&column.name)), &mut self.unwritten)
            }
            Format::Table => self.aligner = Some(Aligner::new(columns, Style::new(self.destination.is_terminal()))),
            Format::Jsonl => {}
        }
        self.send_unwritten()
    }

    fn send_if_full(&mut self) -> Result<()> {
        if self.unwritten.len() >= WRITE_BYTES { self.send_unwritten() } else { Ok(()) }
    }

    fn send_unwritten(&mut self) -> Result<()> {
        let rows = std::mem::take(&mut self.unwritten);
        self.send(&rows)
    }

    fn send(&mut self, rows: &[u8]) -> Result<()> {
        match &mut self.aligner {
            Some(aligner) => self.destination.write(aligner.push(rows).as_bytes()),
            None => self.destination.write(rows),
        }
    }
}

fn name_of(origin: &Origin) -> Name<'_> {
    origin.id.as_deref().map_or(Name::Ordinal(origin.ordinal), Name::Id)
}
