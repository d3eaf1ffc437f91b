//! A short file that a flag names, such as the calls of a game. It is opened like any input, and read whole.

use std::io::Read;
use std::path::Path;

use super::{Inputs, Opener};
use crate::error::{Error, Result, stop};
use crate::input::{
    Chunk, Cutter, Detector, Fields, RECORD_LIMIT, ReadOptions, Record, RecordKind, Records, Sample, Source, is_stdin,
};
use crate::output::Listener;

pub struct SideFile<'a> {
    pub name: String,
    pub sample: Sample,
    listener: &'a dyn Listener,
}

/// The file that a flag's value names, and its sheet if it is written `book.xlsx[sheet]`.
fn path_and_sheet(named: &Path) -> (&Path, Option<&str>) {
    let with_sheet = named.to_str().and_then(|named| named.strip_suffix(']')?.rsplit_once('['));
    match with_sheet.filter(|(book, _)| !named.exists() && Path::new(book).is_file()) {
        Some((book, sheet)) => (Path::new(book), Some(sheet)),
        None => (named, None),
    }
}

impl<'a> SideFile<'a> {
    pub fn exists(named: &Path) -> bool {
        is_stdin(named) || path_and_sheet(named).0.exists()
    }

    /// `inputs` are the run's own, whose encoding it shares. `flag` is the one that names it.
    pub fn open(named: &Path, flag: &str, inputs: &Inputs, listener: &'a dyn Listener) -> Result<Self> {
        let (path, sheet) = path_and_sheet(named);
        if is_stdin(path) && inputs.sources.iter().filter_map(Source::path).any(is_stdin) {
            stop!(Usage, "{flag} and the input cannot both come from standard input");
        }
        let options = ReadOptions {
            sheet: sheet.map(str::to_owned),
            encoding: inputs.options.encoding,
            subject_formats: inputs.options.subject_formats,
            ..ReadOptions::default()
        };
        let input = Opener::new(&options, listener).open(Source::Path(path.to_owned()))?;
        let (name, mut bytes) = (input.place.name.clone(), Vec::new());
        let mut stream = input.into_stream().take(RECORD_LIMIT as u64 + 1);
        stream.read_to_end(&mut bytes).map_err(|error| Error::reading(&name, error))?;
        if bytes.len() > RECORD_LIMIT {
            stop!(Limit, "{name}: the file of {flag} is longer than the limit of 16 MiB");
        }
        Ok(Self { name, sample: Sample::new(String::from_utf8_lossy(&bytes).into_owned(), true, None), listener })
    }

    pub fn warn(&self, notice: &str) {
        Opener::new(&ReadOptions::default(), self.listener).warn(&self.name, notice);
    }

    /// Detects the file as `record_kind`, hands `visit` each record, and returns the notices of the detection.
    pub fn each_record<S: RecordKind>(
        &self,
        record_kind: &S,
        options: &ReadOptions,
        mut visit: impl FnMut(&S::Schema, &Record) -> std::result::Result<(), String>,
    ) -> Result<Vec<String>> {
        let (sample, refuse) = (&self.sample, |why: &str| Error::unrecognised(why).at(&self.name));
        let Some(member) = Detector::new(options).sort(record_kind, &[sample]).pop().filter(|_| !sample.is_empty())
        else {
            return Ok(Vec::new());
        };
        let member = member.map_err(|error| error.at(&self.name))?;
        let (layout, mut fields) = (member.layout(), Fields::default());
        let text = layout.rewritten.as_deref().unwrap_or(&sample.text[layout.start..]);
        let cut = Cutter::new(layout).cut_whole(text.as_bytes());
        cut.failure.map_or(Ok(()), |why| Err(refuse(why)))?;
        let mut records = Records::new(Chunk::from_text(&text[cut.chunk]), layout, &mut fields);
        while let Some(record) = records.read().map_err(|over| refuse(over.message))? {
            let offset = layout.start + if layout.rewritten.is_some() { 0 } else { record.offset };
            let read =
                record.flaw.map_or_else(|| visit(&member.group.candidate.schema, &record), |flaw| Err(flaw.into()));
            read.map_err(|why| refuse(&format!("line {}: {why}", sample.line_number(offset))))?;
        }
        Ok(member.group.notices.clone())
    }
}
