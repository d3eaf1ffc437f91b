//! `words letters`: how often each letter occurs.

use super::list::{self, Source};
use super::options::{Counter, WordOptions};
use super::usage::{LetterCounts, Usage};
use crate::error::Result;
use crate::input::{Layout, Record, Sample};
use crate::jobs::{Request, Runnable, View};
use crate::output::{Column, Origin, Query, Sink, Totals, Value};
use crate::pipeline::{Committed, Judge};

/// Counts the letters of a word list: a row for each letter. It is the command `words letters`.
#[derive(Clone, Debug)]
pub struct Letters(WordOptions);

impl Letters {
    /// The letters of the words that `options` takes.
    pub fn new(options: WordOptions) -> Self {
        Self(options)
    }
}

fn columns() -> [Column<(String, Usage)>; 5] {
    [
        Column::text("letter", |(letter, _)| Value::Text(letter)),
        Column::integer("count", |(_, usage)| Value::count(usage.count)),
        Column::integer("words", |(_, usage)| Value::count(usage.words)),
        Column::integer("min", |(_, usage)| Value::count(usage.fewest)),
        Column::integer("max", |(_, usage)| Value::count(usage.most)),
    ]
}

impl Runnable for Letters {
    /// `--summary` prints the same rows.
    fn view(&self, query: &Query) -> View {
        View::rows_or_counts(query)
    }

    fn run(self, request: Request) -> Result<Totals> {
        let selection = request.select(&columns())?;
        let mut run = request.start_computed(&selection)?;
        for row in run.judge(&mut LetterCounter(self.0.for_list()?))?.sorted() {
            run.collector.add_row(&Origin::default(), &row, 1)?;
        }
        run.finish()
    }
}

struct LetterCounter(WordOptions);

impl Judge for LetterCounter {
    type Row = (String, Usage);
    type Plan = Source;
    type Worker = (Counter, LetterCounts);
    type Total = LetterCounts;

    fn plan(&mut self, sample: &Sample) -> Result<(Layout, Source)> {
        list::detect(sample, &self.0, false)
    }

    fn plan_as_flags(&self, layout: &Layout, source: &Source) -> String {
        layout.column_flag("--column", source.columns())
    }

    fn judge(
        &self,
        source: &Source,
        (counter, counts): &mut Self::Worker,
        record: &Record,
        sink: &mut Sink<Self::Row>,
    ) {
        source.read_entry(record, sink, |word| {
            if counter.count(word, &self.0) {
                counts.add(&counter.bag);
            }
        });
    }

    fn collect(
        &self,
        (_, counts): &mut Self::Worker,
        total: &mut LetterCounts,
        _: &mut Committed<Self::Row>,
    ) -> Result<()> {
        total.absorb(counts);
        Ok(())
    }
}
