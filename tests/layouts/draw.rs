//! The random choices behind one input, and the notes on them that make up its name.

use std::ops::{Deref, DerefMut};

use serde_json::{Value, json};

use crate::reference::Dice;

/// So many records leave no doubt about their layout.
pub const LARGE: usize = 500;

pub fn setting(name: &str, default: usize) -> usize {
    std::env::var(name).map_or(default, |value| value.parse().unwrap_or_else(|_| panic!("{name} takes a number")))
}

pub struct Draw {
    dice: Dice,
    pub records: usize,
    pub per_file: usize,
    pub notes: Vec<String>,
    /// Whether a table or JSON may get fields that nothing reads.
    pub has_extras: bool,
    /// How many records are written for each that is drawn. The rows that are expected hold only for 1.
    pub copies: usize,
}

impl Draw {
    /// Each input has dice of its own, so it is the same whichever others are run.
    pub fn new(seed: u64, number: usize) -> Self {
        let mut dice = Dice(Dice(seed << 32 ^ number as u64).below(usize::MAX) as u64);
        let records = dice.pick(&[1, 2, 5, LARGE]);
        let per_file = match (records, dice.below(12)) {
            (LARGE, 0) | (2 | 5, 0..3) => 1,
            (LARGE, 1) | (5, 3) => 3,
            _ => records,
        };
        Self { dice, records, per_file, notes: vec![format!("#{number}")], has_extras: false, copies: 1 }
    }

    /// The choices for one large file. They are the same for any number of `copies`.
    #[allow(dead_code, reason = "only the benchmark calls it")]
    pub fn for_timing(seed: u64, number: usize, copies: usize) -> Self {
        Self { records: LARGE, per_file: LARGE * copies, has_extras: true, copies, ..Self::new(seed, number) }
    }

    pub fn one_in(&mut self, times: usize) -> bool {
        self.below(times) == 0
    }

    pub fn note(&mut self, note: impl Into<String>) {
        self.notes.push(note.into());
    }

    /// Chooses a trait of the layout once in so many times, and notes it.
    pub fn sometimes(&mut self, times: usize, note: &str) -> bool {
        let is_chosen = self.one_in(times);
        self.notes.extend(is_chosen.then(|| note.to_owned()));
        is_chosen
    }

    /// An id for each record: all numbers, or all text.
    pub fn ids(&mut self) -> Vec<Value> {
        if self.one_in(2) { self.numeric_ids() } else { self.text_ids() }
    }

    pub fn numeric_ids(&mut self) -> Vec<Value> {
        (self.pick(&[1, 1, 1001])..).take(self.records).map(|id| json!(id)).collect()
    }

    pub fn text_ids(&mut self) -> Vec<Value> {
        let prefix = self.pick(&["id", "run-", "K7_"]);
        (1..=self.records).map(|id| json!(format!("{prefix}{id:03}"))).collect()
    }
}

impl Deref for Draw {
    type Target = Dice;

    fn deref(&self) -> &Dice {
        &self.dice
    }
}

impl DerefMut for Draw {
    fn deref_mut(&mut self) -> &mut Dice {
        &mut self.dice
    }
}
