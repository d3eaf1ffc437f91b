//! The points that a record earns under a candidate, and their sum over a sample.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};

use xxhash_rust::xxh3::xxh3_64_with_seed;

/// How believable one record is, when it is read with some schema.
#[derive(Clone, Copy, Debug)]
pub struct Grade {
    pub(super) points: u8,
    /// Finishes the sentence "most of the sample …". It is `None` if a file full of such records is no surprise.
    complaint: Option<&'static str>,
    confidence: Confidence,
}

/// How sure it is that this record is no other data that happens to be readable. The numbers are weights: a guess is
/// believed if its records have a weight of 1 on average.
#[derive(Clone, Copy, Debug)]
pub enum Confidence {
    /// It could be anything, as the number 12 is a legal game.
    None = 0,
    /// It shows something only if every record does, since half of all numbers of three digits are legal games.
    Low = 1,
    /// A third of the records are enough, since only a sixth of all numbers of five digits are legal games.
    High = 3,
}

impl Confidence {
    pub fn high_if(condition: bool) -> Self {
        if condition { Self::High } else { Self::None }
    }
}

impl Grade {
    /// The record is read, and breaks no rule.
    pub const SOUND: Self = Self::new(4, None);
    /// The record breaks a rule as real records do, such as by a move on a cell that is taken.
    pub const FAULTY: Self = Self::new(3, Some("breaks a rule"));
    /// The record has no problem to report, but is unlikely, such as a word with a digit in it.
    pub const ODD: Self = Self::new(2, Some("looks odd"));
    /// The record is wrong as misread records are, such as by a move off the board.
    pub const MISFIT: Self = Self::new(1, Some("does not fit"));
    pub const UNREADABLE: Self = Self::new(0, Some("cannot be read"));

    const fn new(points: u8, complaint: Option<&'static str>) -> Self {
        Self { points, complaint, confidence: Confidence::None }
    }

    pub fn with_confidence(self, confidence: Confidence) -> Self {
        Self { confidence, ..self }
    }

    /// This grade with a more exact complaint, which finishes the sentence "most of the sample …".
    pub fn because(self, complaint: &'static str) -> Self {
        Self { complaint: Some(complaint), ..self }
    }

    /// This grade with no complaint, for a record that loses points but would surprise nobody.
    pub fn without_complaint(self) -> Self {
        Self { complaint: None, ..self }
    }

    /// The grade with fewer points, or this one if they are equal.
    pub fn or_worse(self, other: Self) -> Self {
        if other.points < self.points { other } else { self }
    }
}

/// Adds up the grades of the records under one candidate.
#[derive(Clone, Default)]
pub struct Grader {
    pub(super) records: usize,
    pub(super) points: usize,
    /// The points of the best record.
    pub(super) best_points: u8,
    pub(super) unreadable_records: usize,
    pub(super) odd_records: usize,
    /// The records with no complaint.
    pub(super) good_records: usize,
    /// The sum of the records' confidence.
    confidence: usize,
    /// How many records have each complaint.
    complaints: BTreeMap<&'static str, usize>,
    pub(super) answers: AnswersHash,
}

impl Grader {
    /// Counts a record. `answer` is what it was read as, such as the moves of a game.
    pub fn add(&mut self, grade: Grade, answer: impl Hash) {
        self.count(grade);
        if grade.points > Grade::UNREADABLE.points {
            answer.hash(&mut self.answers);
        }
    }

    fn count(&mut self, grade: Grade) {
        self.records += 1;
        self.points += usize::from(grade.points);
        self.best_points = self.best_points.max(grade.points);
        self.confidence += grade.confidence as usize;
        if grade.points == Grade::ODD.points {
            self.odd_records += 1;
        }
        if grade.points == Grade::UNREADABLE.points {
            self.unreadable_records += 1;
        }
        match grade.complaint {
            Some(complaint) => *self.complaints.entry(complaint).or_default() += 1,
            None => self.good_records += 1,
        }
    }

    /// Whether any record could be read at all.
    pub(super) fn has_readable_record(&self) -> bool {
        self.best_points > Grade::UNREADABLE.points
    }

    /// The share of the records that have no complaint, or 0 if there are none.
    pub(super) fn good_share(&self) -> f64 {
        self.good_records as f64 / self.records.max(1) as f64
    }

    /// Whether at least half of the records have no complaint.
    pub(super) fn reads_well(&self) -> bool {
        self.good_share() >= 0.5
    }

    /// Whether the records give enough confidence for a guess to be believed.
    pub(super) fn explains_sample(&self) -> bool {
        self.confidence >= self.records
    }

    pub(super) fn commonest_complaint(&self) -> Option<&'static str> {
        self.complaints.iter().max_by_key(|(_, count)| **count).map(|(complaint, _)| *complaint)
    }

    /// The points that the records would have if all were sound.
    pub(super) fn full_points(&self) -> usize {
        self.records * usize::from(Grade::SOUND.points)
    }

    pub(super) fn lost_points(&self) -> usize {
        self.full_points() - self.points
    }
}

/// A hash of what the readable records were read as. Two candidates with the same hash give the same answers.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct AnswersHash(u64);

impl Hasher for AnswersHash {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = xxh3_64_with_seed(bytes, self.0);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
