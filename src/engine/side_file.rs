//! A short file that a flag names, such as the calls of a game. It is opened like any input, and read whole.

use std::io::Read;
use std::path::Path;

use super::inputs::Inputs;
use super::opener::Opener;
use crate::error::{Error, Result, stop};
use crate::input::{
    Chunk, Cutter, Detector, Doubt, Fields, InputSource, Layout, RECORD_LIMIT, ReadOptions, Record, RecordKind,
    Records, Sample, is_stdin, split_off_sheet,
};
use crate::output::Listener;

pub struct SideFile<'a> {
    pub name: String,
    /// All of its text.
    pub sample: Sample,
    listener: &'a dyn Listener,
}

impl<'a> SideFile<'a> {
    pub fn exists(argument: &Path) -> bool {
        is_stdin(argument) || split_off_sheet(argument).0.exists()
    }

    /// `inputs` are the run's own, whose encoding it shares. `flag` is the one that names it.
    pub fn open(path: &Path, flag: &str, inputs: &Inputs, listener: &'a dyn Listener) -> Result<Self> {
        let options = inputs.beside(path, flag)?.options;
        let input = Opener::new(&options, listener).open(InputSource::Path(path.to_owned()))?;
        let name = input.place.name.clone();
        // Its numbers would pass for what the flag asks for.
        if let Some(format) = input.subject_format_name() {
            stop!(Usage, "{name}: {flag} cannot read {format}; give it a list or a table");
        }
        let mut bytes = Vec::new();
        let mut stream = input.into_stream().take(RECORD_LIMIT as u64 + 1);
        stream.read_to_end(&mut bytes).map_err(|error| Error::reading(&name, error))?;
        if bytes.len() > RECORD_LIMIT {
            stop!(Limit, "{name}: the file of {flag} is longer than the limit of 16 MiB");
        }
        Ok(Self { name, sample: Sample::new(String::from_utf8_lossy(&bytes).into_owned(), true, None), listener })
    }

    pub fn warn(&self, notice: &str) {
        self.listener.notice(&format!("{}: {notice}", self.name));
    }

    /// Detects the file as `record_kind`, hands `visit` each record, and returns the notices of the detection.
    pub fn each_record<K: RecordKind>(
        &self,
        record_kind: &K,
        options: &ReadOptions,
        mut visit: impl FnMut(&K::Schema, &Record) -> std::result::Result<(), String>,
    ) -> Result<Vec<String>> {
        if self.sample.is_empty() {
            return Ok(Vec::new());
        }
        let Some(member) = Detector::new(options).assign_groups(record_kind, &[&self.sample]).pop() else {
            return Ok(Vec::new());
        };
        let member = member.map_err(|error| error.at(&self.name))?;
        let doubts =
            self.visit_records(member.layout(), &mut |record| visit(&member.group.candidate.schema, record))?;
        Ok([member.group.notices.clone(), doubts].concat())
    }

    /// A side file has no bad records to report: the first one fails the run. Returns the notices about lines that
    /// were passed over.
    fn visit_records(
        &self,
        layout: &Layout,
        visit: &mut dyn FnMut(&Record) -> std::result::Result<(), String>,
    ) -> Result<Vec<String>> {
        let refusal = |why: &str| Error::unrecognised(why).at(&self.name);
        let text = layout.rewritten.as_deref().unwrap_or(&self.sample.text[layout.start..]);
        let cut = Cutter::new(layout).cut_whole(text.as_bytes());
        if let Some(why) = cut.failure {
            return Err(refusal(why));
        }
        // An offset in a rewritten text says nothing about the file.
        let line_of =
            |offset| self.sample.line_number(layout.start + if layout.rewritten.is_some() { 0 } else { offset });
        let mut fields = Fields::default();
        let mut records = Records::new(Chunk::from_text(&text[cut.chunk]), layout, &mut fields);
        while let Some(record) = records.read().map_err(|over| refusal(over.message))? {
            let result = match record.flaw {
                Some(flaw) => Err(flaw.to_owned()),
                None => visit(&record),
            };
            result.map_err(|why| refusal(&format!("line {}: {why}", line_of(record.offset))))?;
        }
        let notice = |doubt: Doubt| format!("line {}: {}", line_of(doubt.offset.unwrap_or(0)), doubt.notice);
        Ok(records.into_doubts().into_iter().map(notice).collect())
    }
}
