//! Encodes one CSV record at a time as text, which is what a `Generator` takes.

use std::cell::RefCell;
use std::io::{self, Write};

use csv::ByteRecord;

/// The fields of the next line. Its buffers are used again for each line.
pub struct CsvLine {
    fields: ByteRecord,
    writer: csv::Writer<EncodedLine>,
}

/// The writer lends out its target only by shared reference, so the bytes are in a cell.
#[derive(Default)]
struct EncodedLine(RefCell<Vec<u8>>);

impl Write for EncodedLine {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.get_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl CsvLine {
    pub fn new() -> Self {
        let writer = csv::WriterBuilder::new().flexible(true).from_writer(EncodedLine::default());
        Self { fields: ByteRecord::new(), writer }
    }

    pub fn push_text(&mut self, field: &str) {
        self.fields.push_field(field.as_bytes());
    }

    pub fn push_number(&mut self, number: impl itoa::Integer) {
        self.push_text(itoa::Buffer::new().format(number));
    }

    /// Appends the line to `text`, without a line end, and starts the next.
    pub fn append_to(&mut self, text: &mut String) {
        self.writer.write_byte_record(&self.fields).expect("a record of any length can be written to memory");
        self.writer.flush().expect("memory can be written to");
        self.fields.clear();
        let mut encoded = self.writer.get_ref().0.borrow_mut();
        text.push_str(str::from_utf8(&encoded).expect("the fields are text").trim_end_matches('\n'));
        encoded.clear();
    }
}
