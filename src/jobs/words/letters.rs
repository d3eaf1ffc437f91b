//! `words letters`: how often each letter occurs.

use hashbrown::HashMap;

use super::list::{self, Source};
use super::{Counter, WordOptions};
use crate::error::Result;
use crate::input::{Layout, Record, Sample};
use crate::output::{Column, Origin, Output, Sink, Value};
use crate::pipeline::{Committed, Job};
use crate::words::Bag;
use crate::words::letters::Letter;

pub struct Letters(pub WordOptions);

#[derive(Clone, Copy)]
pub struct Usage {
    pub count: usize,
    words: usize,
    fewest: usize,
    most: usize,
}

impl Usage {
    const NONE: Self = Self { count: 0, words: 0, fewest: usize::MAX, most: 0 };

    #[inline]
    fn add(&mut self, other: Self) {
        *self = Self {
            count: self.count + other.count,
            words: self.words + other.words,
            fewest: self.fewest.min(other.fewest),
            most: self.most.max(other.most),
        };
    }
}

#[derive(Default)]
pub struct LetterCounts {
    words: usize,
    singles: HashMap<char, Usage>,
    clusters: HashMap<String, Usage>,
}

impl LetterCounts {
    #[inline]
    pub fn add(&mut self, bag: &Bag) {
        self.words += 1;
        for (letter, count) in bag.entries() {
            let usage = match letter {
                Letter::Single(letter) => self.singles.entry(letter).or_insert(Usage::NONE),
                Letter::Cluster(cluster) => self.clusters.entry_ref(cluster).or_insert(Usage::NONE),
            };
            usage.add(Usage { count, words: 1, fewest: count, most: count });
        }
    }

    pub fn absorb(&mut self, other: &mut Self) {
        self.words += std::mem::take(&mut other.words);
        other.singles.drain().for_each(|(letter, usage)| self.singles.entry(letter).or_insert(Usage::NONE).add(usage));
        other
            .clusters
            .drain()
            .for_each(|(letter, usage)| self.clusters.entry(letter).or_insert(Usage::NONE).add(usage));
    }

    /// By code point.
    pub fn sorted(&self) -> Vec<(String, Usage)> {
        let singles = self.singles.iter().map(|(letter, usage)| (letter.to_string(), *usage));
        let mut letters: Vec<_> =
            singles.chain(self.clusters.iter().map(|(letter, usage)| (letter.clone(), *usage))).collect();
        letters.sort_unstable_by(|left, right| left.0.cmp(&right.0));
        letters
    }
}

impl Letters {
    pub fn columns() -> Vec<Column> {
        [Column::text("letter")].into_iter().chain(["count", "words", "min", "max"].map(Column::number)).collect()
    }

    pub fn write(counts: &LetterCounts, output: &mut Output) -> Result<()> {
        counts.sorted().into_iter().try_for_each(|(letter, usage)| {
            let fewest = if usage.words == counts.words { usage.fewest } else { 0 };
            let [count, words, fewest, most] = [usage.count, usage.words, fewest, usage.most].map(Value::count);
            output.emit(&Origin::default(), &[Value::Text(&letter), count, words, fewest, most])
        })
    }
}

impl Job for Letters {
    type Plan = Source;
    type Worker = (Counter, LetterCounts);
    type Total = LetterCounts;

    fn plan(&mut self, sample: &Sample) -> Result<(Layout, Source)> {
        list::detect(sample, &self.0, false)
    }

    fn plan_as_flags(&self, layout: &Layout, source: &Source) -> String {
        layout.column_flag("--column", source.columns())
    }

    fn judge(&self, source: &Source, (counter, counts): &mut Self::Worker, record: &Record, sink: &mut Sink) {
        source.read_entry(record, sink, |word| {
            if counter.count(word, &self.0) {
                counts.add(&counter.bag);
            }
        });
    }

    fn collect(&self, (_, counts): &mut Self::Worker, total: &mut LetterCounts, _: &mut Committed) -> Result<()> {
        total.absorb(counts);
        Ok(())
    }
}
