//! Cuts a stored table into lines or CSV records, and never holds more of one than the record limit.

use std::io::{BufRead, BufReader, Read};

use csv_core::ReadFieldResult;

use crate::error::{Error, Result, stop};
use crate::input::RECORD_LIMIT;

pub struct Reader<R> {
    name: String,
    stream: BufReader<R>,
    /// Where the latest record began.
    line_number: u64,
    lines_ended: u64,
}

impl<R: Read> Reader<R> {
    pub fn new(name: String, stream: R) -> Self {
        Self { name, stream: BufReader::new(stream), line_number: 1, lines_ended: 0 }
    }

    /// The line on which the latest record began.
    pub fn line_number(&self) -> u64 {
        self.line_number
    }

    pub fn place(&self) -> String {
        format!("{}:{}", self.name, self.line_number)
    }

    /// The next line that is not blank.
    pub fn line(&mut self) -> Result<Option<String>> {
        while self.find_record()? {
            let mut line = Vec::new();
            let mut limited = (&mut self.stream).take((RECORD_LIMIT + "\r\n".len()) as u64);
            limited.read_until(b'\n', &mut line).map_err(|error| Error::reading(&self.name, error))?;
            self.lines_ended += 1;
            let unended = line.strip_suffix(b"\n").unwrap_or(&line);
            self.check_length(unended.strip_suffix(b"\r").unwrap_or(unended).len())?;
            if !line.trim_ascii().is_empty() {
                return self.text(line).map(Some);
            }
        }
        Ok(None)
    }

    /// The first fields of the next CSV record, up to `most`.
    pub fn fields(&mut self, parser: &mut csv_core::Reader, most: usize) -> Result<Option<Vec<String>>> {
        if !self.find_record()? {
            return Ok(None);
        }
        let (mut fields, mut field, mut piece, mut length) = (Vec::new(), Vec::new(), [0; 256], 0);
        loop {
            let bytes = self.stream.fill_buf().map_err(|error| Error::reading(&self.name, error))?;
            let (state, read, written) = parser.read_field(bytes, &mut piece);
            self.lines_ended += bytes[..read].iter().filter(|&&byte| byte == b'\n').count() as u64;
            self.stream.consume(read);
            length += read;
            let is_last = matches!(state, ReadFieldResult::Field { record_end: true } | ReadFieldResult::End);
            // The line end is no part of the record.
            self.check_length(length - usize::from(is_last && read > 0))?;
            if fields.len() < most {
                field.extend_from_slice(&piece[..written]);
                if matches!(state, ReadFieldResult::Field { .. }) {
                    fields.push(self.text(std::mem::take(&mut field))?);
                }
            }
            if is_last {
                return Ok(Some(fields));
            }
        }
    }

    /// Passes over line ends. False at the end of the input.
    fn find_record(&mut self) -> Result<bool> {
        loop {
            match self.stream.fill_buf().map_err(|error| Error::reading(&self.name, error))?.first() {
                Some(b'\n') => self.lines_ended += 1,
                Some(b'\r') => {}
                next => {
                    self.line_number = self.lines_ended + 1;
                    return Ok(next.is_some());
                }
            }
            self.stream.consume(1);
        }
    }

    fn check_length(&self, length: usize) -> Result<()> {
        if length > RECORD_LIMIT {
            let place = self.place();
            stop!(Limit, "{place}: a record is longer than the limit of 16 MiB; check the line ends and the quotes");
        }
        Ok(())
    }

    fn text(&self, bytes: Vec<u8>) -> Result<String> {
        let Ok(text) = String::from_utf8(bytes) else {
            let place = self.place();
            stop!(Read, "{place}: the text is not valid in its encoding; merge the files as gridtally wrote them");
        };
        Ok(text)
    }
}
