//! The bytes of a part, handed out one record at a time.
//!
//! The `csv` crate has no limit on the length of a record, so one unclosed quote would make it hold the rest of the
//! file. The line that it gives for a record is also too early after a blank line or a CRLF. So this stream stands
//! below the parser, keeps to the limit and counts the lines. No `read` goes past a line end, so the parser never holds
//! bytes of the next record, and the stream always knows where the parser is.

use std::io::{self, BufRead, BufReader, Read};

use crate::error::{Error, Result, stop};
use crate::input::RECORD_LIMIT;

pub struct PartStream<'a> {
    name: String,
    bytes: BufReader<Box<dyn Read + 'a>>,
    /// The line of the next byte.
    line: u64,
    /// The line on which the current record starts.
    record_line: u64,
    /// How many more bytes `read` may hand out for the current record.
    allowance: usize,
    is_cut_off: bool,
}

impl<'a> PartStream<'a> {
    pub fn new(name: String, bytes: Box<dyn Read + 'a>) -> Self {
        Self { name, bytes: BufReader::new(bytes), line: 1, record_line: 1, allowance: 0, is_cut_off: false }
    }

    /// Passes over line ends to the start of the next record. It is false at the end of the part.
    pub fn start_record(&mut self) -> Result<bool> {
        loop {
            let buffered = self.bytes.fill_buf().map_err(|error| Error::reading(&self.name, error))?;
            match buffered.first() {
                Some(b'\n') => self.line += 1,
                Some(b'\r') => {}
                next => {
                    self.record_line = self.line;
                    // The parser needs one byte of the line end too, to see that the record is over.
                    self.allowance = RECORD_LIMIT + 1;
                    return Ok(next.is_some());
                }
            }
            self.bytes.consume(1);
        }
    }

    /// The next line that is not blank, for a format in which a record is a line.
    pub fn next_line(&mut self) -> Result<Option<String>> {
        while self.start_record()? {
            let mut line = Vec::new();
            let mut limited = (&mut self.bytes).take((RECORD_LIMIT + "\r\n".len()) as u64);
            limited.read_until(b'\n', &mut line).map_err(|error| self.read_error(error))?;
            self.line += 1;
            if without_line_end(&line).len() > RECORD_LIMIT {
                return self.refuse_long_record();
            }
            if !line.trim_ascii().is_empty() {
                return self.text(line).map(Some);
            }
        }
        Ok(None)
    }

    /// Whether the current record was too long, so that `read` pretended that the part ends inside it.
    pub fn is_cut_off(&self) -> bool {
        self.is_cut_off
    }

    /// The line on which the current record starts.
    pub fn record_line(&self) -> u64 {
        self.record_line
    }

    /// The file and line of the current record, for a message.
    pub fn place(&self) -> String {
        format!("{}:{}", self.name, self.record_line)
    }

    /// Some bytes of the current record as text.
    pub fn text(&self, bytes: Vec<u8>) -> Result<String> {
        let Ok(text) = String::from_utf8(bytes) else {
            let place = self.place();
            stop!(Read, "{place}: the text is not valid in its encoding; merge the files as gridtally wrote them");
        };
        Ok(text)
    }

    pub fn read_error(&self, error: io::Error) -> Error {
        Error::reading(&self.name, error)
    }

    pub fn refuse_long_record<T>(&self) -> Result<T> {
        let place = self.place();
        stop!(Limit, "{place}: a record is longer than the limit of 16 MiB; check the line ends and the quotes")
    }
}

impl Read for PartStream<'_> {
    /// Reads up to the next line end and no further, within the current record's allowance.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.allowance == 0 {
            self.is_cut_off = true;
            return Ok(0);
        }
        let buffered = self.bytes.fill_buf()?;
        let mut length = buffered.len().min(buffer.len()).min(self.allowance);
        if let Some(line_end) = memchr::memchr2(b'\n', b'\r', &buffered[..length]) {
            length = line_end + 1;
            if buffered[line_end] == b'\n' {
                self.line += 1;
            }
        }
        buffer[..length].copy_from_slice(&buffered[..length]);
        self.bytes.consume(length);
        self.allowance -= length;
        Ok(length)
    }
}

fn without_line_end(line: &[u8]) -> &[u8] {
    let line = line.strip_suffix(b"\n").unwrap_or(line);
    line.strip_suffix(b"\r").unwrap_or(line)
}
