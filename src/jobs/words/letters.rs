//! `words letters`: how often each letter occurs.

use super::detect::WordInput;
use super::options::{Counter, WordOptions};
use super::source::Source;
use super::usage::{LetterCounts, Usage};
use crate::error::Result;
use crate::input::{Record, Tree, Trial};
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
        let (listener, mut run) = (request.listener, request.start_computed(&selection)?);
        let rows = run.judge(&mut LetterCounter(WordInput { options: self.0.for_list()?, is_group: false }))?.sorted();
        if rows.is_empty() && run.collector.records() > 0 {
            listener.notice("no word has a letter that counts and a length that is wanted");
        }
        for row in rows {
            run.collector.add_row(&Origin::default(), &row, 1)?;
        }
        run.finish()
    }
}

struct LetterCounter(WordInput);

impl Judge for LetterCounter {
    type Subject = WordInput;
    type Row = (String, Usage);
    type Plan = Source;
    type Worker = (Counter, Tree, LetterCounts);
    type Total = LetterCounts;

    fn subject(&self) -> &WordInput {
        &self.0
    }

    fn plan(&mut self, source: &Source, _: &Trial) -> Result<Source> {
        Ok(source.clone())
    }

    fn judge(
        &self,
        source: &Source,
        (counter, tree, counts): &mut Self::Worker,
        record: &Record,
        sink: &mut Sink<Self::Row>,
    ) {
        source.read_entry(record, tree, sink, |word| {
            if counter.count(word, &self.0.options) {
                counts.add(&counter.bag);
            }
        });
    }

    fn collect(
        &self,
        (.., counts): &mut Self::Worker,
        total: &mut LetterCounts,
        _: &mut Committed<Self::Row>,
    ) -> Result<()> {
        total.absorb(counts);
        Ok(())
    }
}
