//! What the subjects' `generate` commands share: a seeded source of randomness, and the loops that write records.
//!
//! A seed gives the same bytes on every machine and in every release. So a new option must leave the random draws of
//! the old ones as they are.

use csv::ByteRecord;

use crate::error::Result;
use crate::output::Destination;
use crate::random::Random;

/// Records are gathered up to this size for one write.
const WRITE_BYTES: usize = 64 << 10;
const IN_MEMORY: &str = "all records have the same length, and memory takes them";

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

    /// Writes a CSV table. `fill_record` is given the number of each record, from 1, and a record with no fields.
    pub fn write_csv(
        mut self,
        header: &ByteRecord,
        mut fill_record: impl FnMut(u64, &mut Random, &mut ByteRecord),
    ) -> Result<()> {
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
