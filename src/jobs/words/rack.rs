//! `words rack`: the words that some tiles can spell.

use hashbrown::HashSet;

use super::list::{self, Source};
use super::options::{Counter, WordOptions};
use crate::error::Result;
use crate::input::{Layout, Record, Sample};
use crate::jobs::{Request, Runnable, View};
use crate::output::{Column, Origin, Query, Sink, Totals, Value};
use crate::pipeline::{Committed, Judge};
use crate::words::Bag;

/// Finds the words that some tiles can spell: a row for each. It is the command `words rack`.
#[derive(Clone, Debug)]
pub struct Rack {
    tiles: String,
    options: WordOptions,
}

impl Rack {
    /// `tiles` has `?` for a blank.
    pub fn new(tiles: impl Into<String>, options: WordOptions) -> Self {
        Self { tiles: tiles.into(), options }
    }
}

struct Match {
    word: Box<str>,
    length: usize,
    blanks: usize,
    origin: Origin,
}

fn columns() -> [Column<Match>; 3] {
    [
        Column::text("word", |found| Value::Text(&found.word)),
        Column::integer("length", |found| Value::count(found.length)),
        Column::integer("blanks", |found| Value::count(found.blanks)),
    ]
}

impl Runnable for Rack {
    fn view(&self, query: &Query) -> View {
        View::usual(query, "length")
    }

    fn run(self, request: Request) -> Result<Totals> {
        let (selection, options) = (request.select(&columns())?, self.options.for_list()?);
        let (tiles, blanks) = (Bag::of(&self.tiles.replace('?', ""), options.rules), self.tiles.matches('?').count());
        let mut run = request.start(&selection);
        run.judge(&mut Speller { options, tiles, blanks })?;
        run.finish()
    }
}

struct Speller {
    options: WordOptions,
    tiles: Bag,
    blanks: usize,
}

impl Judge for Speller {
    type Row = Match;
    type Plan = Source;
    type Worker = (Counter, Vec<Match>);
    /// The words listed so far.
    type Total = HashSet<Box<str>>;

    fn plan(&mut self, sample: &Sample) -> Result<(Layout, Source)> {
        list::detect(sample, &self.options, false)
    }

    fn plan_as_flags(&self, layout: &Layout, source: &Source) -> String {
        layout.column_flag("--column", source.columns())
    }

    fn judge(
        &self,
        source: &Source,
        (counter, matches): &mut Self::Worker,
        record: &Record,
        sink: &mut Sink<Self::Row>,
    ) {
        let (binding, most_letters) = (sink.binding(), self.tiles.len() + self.blanks);
        source.read_entry(record, sink, |word| {
            // Most words of a dictionary are too long for a rack, which ASCII shows without counting.
            let is_too_long = word.len() > most_letters && word.bytes().all(|byte| byte.is_ascii_alphabetic());
            if is_too_long || !counter.count(word, &self.options) || counter.bag.len() > most_letters {
                return;
            }
            let (length, blanks) = (counter.bag.len(), counter.bag.missing_from(&self.tiles));
            if blanks <= self.blanks {
                let word = counter.parts(&self.options).0.compose(word).into();
                matches.push(Match { word, length, blanks, origin: binding.origin(record, None, 0) });
            }
        });
    }

    fn collect(
        &self,
        (_, matches): &mut Self::Worker,
        listed: &mut Self::Total,
        chunk: &mut Committed<Self::Row>,
    ) -> Result<()> {
        for found in matches.drain(..) {
            if !listed.contains(&found.word) {
                chunk.collector.add_row(&found.origin, &found, 1)?;
                listed.insert(found.word);
            }
        }
        Ok(())
    }
}
