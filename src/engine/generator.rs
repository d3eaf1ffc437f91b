//! What the subjects' `generate` commands share: a seeded source of randomness, and a loop that writes records.
//!
//! A seed gives the same bytes on every machine and in every release. So a new option must leave the random draws of
//! the old ones as they are.

use crate::error::Result;
use crate::output::Destination;
use crate::random::Random;

/// Records are gathered up to this size for one write.
const WRITE_BYTES: usize = 64 << 10;

pub struct Generator {
    pub random: Random,
    count: u64,
    /// What is not written yet. A header goes here.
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
}
