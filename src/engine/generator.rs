//! What the subjects' `generate` commands share: a seeded source of randomness, and the loops that write records.
//!
//! A seed gives the same bytes on every machine and in every release. So a new option must leave the random draws of
//! the old ones as they are.

use csv::ByteRecord;

use crate::error::Result;
use crate::output::{ColumnType, Destination, Heading, Listing, OutputFormat, Rows, Value};
use crate::random::Random;

/// Records are gathered up to this size for one write.
const WRITE_BYTES: usize = 64 << 10;
/// For other formats than CSV, so many records are gathered for one write.
const BATCH_RECORDS: usize = 4096;

const IN_MEMORY: &str = "all records have the same length, and memory takes them";

/// Makes the record with some number.
pub type FillRecord<'a> = &'a mut dyn FnMut(u64, &mut Random, &mut ByteRecord);

pub struct Generator {
    pub random: Random,
    count: u64,
    /// What is not written yet. What stands above the records goes here.
    pub text: String,
    destination: Destination,
}

impl Generator {
    pub fn new(seed: u64, count: u64, destination: Destination) -> Self {
        Self { random: Random::new(seed), count, text: String::new(), destination }
    }

    /// Writes what is in `text`, and then the records. `append_record` is given the number of each, from 1.
    pub fn write(mut self, mut append_record: impl FnMut(u64, &mut Random, &mut String)) -> Result<()> {
        for number in 1..=self.count {
            append_record(number, &mut self.random, &mut self.text);
            self.text.push('\n');
            if self.text.len() >= WRITE_BYTES {
                self.destination.write(self.text.as_bytes())?;
                self.text.clear();
            }
        }
        self.destination.write(self.text.as_bytes())?;
        self.destination.finish()
    }

    /// Writes a table. `fill_record` is given the number of each record, from 1, and a record with no fields.
    pub fn write_table(mut self, format: OutputFormat, headings: Vec<Heading>, fill_record: FillRecord) -> Result<()> {
        if format == OutputFormat::Csv {
            return self.write_csv(&headings.iter().map(|heading| &heading.name).collect(), fill_record);
        }
        let writer = format.writer(&self.destination, false);
        let mut listing = Listing::new(&*writer);
        let mut batch = Rows::new(headings.clone());
        let mut record = ByteRecord::new();
        for number in 1..=self.count {
            record.clear();
            fill_record(number, &mut self.random, &mut record);
            batch.push(record.iter().zip(&headings).map(|(field, heading)| typed(field, heading.kind)));
            if batch.len() == BATCH_RECORDS {
                listing.write(&batch)?;
                batch.clear();
            }
        }
        listing.write(&batch)?;
        listing.finish()?;
        drop(writer);
        self.destination.finish()
    }

    fn write_csv(mut self, header: &ByteRecord, fill_record: FillRecord) -> Result<()> {
        // The crate writes to memory, because its error would hide a closed pipe from the destination.
        let mut batch = csv::Writer::from_writer(Vec::new());
        batch.write_byte_record(header).expect(IN_MEMORY);
        let mut record = ByteRecord::new();
        for number in 1..=self.count {
            record.clear();
            fill_record(number, &mut self.random, &mut record);
            batch.write_byte_record(&record).expect(IN_MEMORY);
            if batch.get_ref().len() >= WRITE_BYTES {
                self.destination.write(&batch.into_inner().expect(IN_MEMORY))?;
                batch = csv::Writer::from_writer(Vec::new());
            }
        }
        self.destination.write(&batch.into_inner().expect(IN_MEMORY))?;
        self.destination.finish()
    }
}

/// A field as a value of its column.
fn typed(field: &[u8], kind: ColumnType) -> Value<'_> {
    let text = std::str::from_utf8(field).expect("records are made of text");
    if kind == ColumnType::Integer { text.parse().map_or(Value::Empty, Value::Integer) } else { Value::Text(text) }
}
