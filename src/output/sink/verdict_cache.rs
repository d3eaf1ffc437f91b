//! A kernel describes each possible outcome once, as a class, and then adds only class numbers. A class
//! is tested once, and counting a record of it is one increment.

use super::{Sink, Waiting, lookup};
use crate::input::{Batch, Record};
use crate::output::accumulator::meets_conditions;
use crate::output::query::selection::{InputColumn, Source};
use crate::output::value::Value;

impl<R> Sink<'_, R> {
    pub const MAX_CACHED_VERDICTS: usize = 60_000;

    /// Whether `push_verdicts` may stand for records. It may not if the output needs their own text.
    pub fn accepts_cached_verdicts(&self) -> bool {
        self.accepts_cached_verdicts
    }

    pub fn cached_verdict_count(&self) -> usize {
        self.class_rows.len()
    }

    /// Describes the next class. Classes are numbered from 0, and last as long as the sink.
    pub fn cache_verdict(&mut self, row: R) {
        let record = Record::computed();
        let value = lookup(self.selection, self.binding, &record, None, &row);
        let is_known =
            |source: Source| !self.reads_columns || matches!(source.resolve(&self.binding.inputs), Source::Job(_));
        let of_job = |source| value(source).filter(|_| is_known(source));
        self.class_passes.push(meets_conditions(self.selection, of_job));
        match &mut self.waiting {
            Some(Waiting { sources, rows, .. }) => rows.cache_verdict(sources.iter().map(|&source| value(source))),
            None => self.accumulator.rows.cache_verdict(self.selection.listed.iter().map(|&source| value(source))),
        }
        if let Some(combinations) = &mut self.combinations {
            combinations.cache_verdict(self.selection.sources().filter_map(of_job));
        }
        self.class_counts.push(0);
        self.class_rows.push(row);
    }

    /// False if no record of this class can pass, whatever its own columns hold.
    #[inline]
    pub fn verdict_may_pass(&self, class: u16) -> bool {
        self.class_passes[usize::from(class)] && !(self.ordinals_fail && self.binding.id.is_empty())
    }

    /// Adds a record of each of these classes.
    #[inline]
    pub fn push_verdicts(&mut self, classes: &[u16]) {
        let (selection, first_place) = (self.selection, self.records);
        self.end_records(classes.len());
        if self.ordinals_fail {
            return;
        }
        if self.waiting.is_none() && !selection.tallies.is_empty() {
            let counts = &mut self.class_counts[..];
            for &class in classes {
                counts[usize::from(class)] += 1;
            }
        }
        let rows = match &mut self.waiting {
            Some(waiting) => &mut waiting.rows,
            None if selection.streams_rows => &mut self.accumulator.rows,
            None => return,
        };
        let tests_values = selection.conditions.iter().any(|(source, _)| *source != Source::Name);
        // A sink gets its chunks in input order, so only its first row of a class can be new to `--unique`.
        let first_only = selection.is_unique() && selection.tested_or_counted().all(|source| source != Source::Name);
        if !tests_values && !first_only {
            return rows.push_verdicts(first_place, classes);
        }
        let (passes, mut from) = (&mut self.class_passes[..], 0);
        while let Some(skipped) = classes[from..].iter().position(|&class| passes[usize::from(class)]) {
            let index = from + skipped;
            rows.push_verdicts(first_place + index as u64, &classes[index..=index]);
            passes[usize::from(classes[index])] = !first_only;
            from = index + 1;
        }
    }

    /// The same for the records of a batch from `first` on, whether or not the output needs their own text.
    #[inline]
    pub fn push_batch(&mut self, batch: &Batch, text: &str, first: usize, classes: &[u16]) {
        if self.accepts_cached_verdicts {
            return self.push_verdicts(classes);
        }
        let mut next = 0;
        while next < classes.len() {
            let counted =
                self.combinations.as_mut().map_or(0, |counts| counts.add(batch, text, first + next, &classes[next..]));
            self.end_records(counted);
            next += counted;
            if let Some(&class) = classes.get(next) {
                match self.verdict_may_pass(class) {
                    true => self.push_rows_of(&batch.record(text, first + next), &[class]),
                    false => self.end_records(1),
                }
                next += 1;
            }
        }

        if self.combinations.as_ref().is_some_and(|counts| counts.is_full()) {
            self.count_combinations();
        }
    }

    /// Adds a record with a row of each of these classes.
    #[inline(always)]
    pub fn push_rows_of(&mut self, record: &Record, classes: &[u16]) {
        if self.reads_columns || self.waiting.is_some() {
            let rows = std::mem::take(&mut self.class_rows);
            for &class in classes {
                if self.verdict_may_pass(class) {
                    self.add_row(record, None, &rows[usize::from(class)]);
                }
            }
            self.class_rows = rows;
        } else {
            if !self.selection.tallies.is_empty() {
                classes.iter().for_each(|&class| self.class_counts[usize::from(class)] += 1);
            }
            if self.selection.streams_rows {
                let (id, rows) = (self.binding.id(record, &mut self.joined_id), &mut self.accumulator.rows);
                match self.selection.conditions.is_empty() {
                    true => rows.push_named(self.records, id, classes.iter().copied()),
                    false => rows.push_named(
                        self.records,
                        id,
                        classes.iter().copied().filter(|&class| self.class_passes[usize::from(class)]),
                    ),
                }
            }
        }
        self.end_records(1);
    }

    fn count_combinations(&mut self) {
        let Self { combinations: Some(combinations), selection, binding, class_rows, accumulator, .. } = self else {
            return;
        };
        combinations.drain(|class, cells, count| {
            let value = |source: Source| match source.resolve(&binding.inputs) {
                Source::Job(index) => Some(selection.getters[index](&class_rows[class])),
                Source::Input(index) => {
                    let cell = cells.iter().find(|(column, _)| binding.inputs[index] == InputColumn::At(*column));
                    Some(Value::Text(cell.map_or(binding.input_name(), |(_, text)| text)))
                }
                Source::Name => None,
            };
            if meets_conditions(selection, value) {
                accumulator.count(selection, value, count.into());
            }
        });
    }

    /// Moves the counts of the classes into the tallies.
    pub(in crate::output) fn count_classes(&mut self) {
        self.count_combinations();
        let record = Record::computed();
        for ((row, &passes), count) in self.class_rows.iter().zip(&self.class_passes).zip(&mut self.class_counts) {
            if passes && *count > 0 {
                let value = lookup(self.selection, self.binding, &record, None, row);
                self.accumulator.count(self.selection, value, std::mem::take(count).into());
            }
        }
    }
}
