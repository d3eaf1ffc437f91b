//! How well a reading fits: points for each record.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};

use xxhash_rust::xxh3::xxh3_64_with_seed;

#[derive(Clone, Copy, Debug)]
pub struct Grade {
    pub(super) points: u8,
    /// Finishes the sentence "most of the sample …", unless a file full of such records is as expected.
    complaint: Option<&'static str>,
}

impl Grade {
    /// Read, and breaks no rule.
    pub const SOUND: Self = Self { points: 4, complaint: None };
    /// Read, and breaks a rule as real records do, such as a move on a cell that is taken.
    pub const FAULTY: Self = Self { points: 3, complaint: Some("breaks a rule") };
    /// Read with no problem to report, but unlikely, such as a word with a digit in it.
    pub const ODD: Self = Self { points: 2, complaint: Some("looks odd") };
    /// Read, and wrong as misread records are, such as a move off the board.
    pub const MISFIT: Self = Self { points: 1, complaint: Some("does not fit") };
    pub const UNREADABLE: Self = Self { points: 0, complaint: Some("cannot be read") };

    pub fn because(self, complaint: &'static str) -> Self {
        Self { complaint: Some(complaint), ..self }
    }

    pub fn or_worse(self, other: Self) -> Self {
        if other.points < self.points { other } else { self }
    }

    /// The same points for a record that would surprise nobody.
    pub fn expected(self) -> Self {
        Self { complaint: None, ..self }
    }
}

/// Adds up the grades of a reading.
#[derive(Clone, Default)]
pub struct Grader {
    pub(super) records: usize,
    pub(super) points: usize,
    pub(super) best: u8,
    pub(super) unreadable: usize,
    pub(super) odd: usize,
    pub(super) right: usize,
    complaints: BTreeMap<&'static str, usize>,
    /// Equal for two readings that find the same in the records that they can read.
    pub(super) answers: Answers,
}

impl Grader {
    /// `found` is what the record was read as.
    pub fn add(&mut self, grade: Grade, found: impl Hash) {
        self.records += 1;
        self.points += usize::from(grade.points);
        self.best = self.best.max(grade.points);
        self.odd += usize::from(grade.points == Grade::ODD.points);
        *grade.complaint.map_or(&mut self.right, |complaint| self.complaints.entry(complaint).or_default()) += 1;
        match grade.points {
            0 => self.unreadable += 1,
            _ => found.hash(&mut self.answers),
        }
    }

    pub(super) fn share_right(&self) -> f64 {
        self.right as f64 / self.records.max(1) as f64
    }

    pub(super) fn main_complaint(&self) -> Option<&'static str> {
        self.complaints.iter().max_by_key(|(_, count)| **count).map(|(complaint, _)| *complaint)
    }

    /// The points that it lacks.
    pub(super) fn shortfall(&self) -> usize {
        self.records * usize::from(Grade::SOUND.points) - self.points
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Answers(u64);

impl Hasher for Answers {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = xxh3_64_with_seed(bytes, self.0);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
