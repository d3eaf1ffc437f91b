//! `words rack`: the words that some tiles can spell.

use hashbrown::HashSet;

use super::list::{self, Source};
use super::{Counter, WordOptions};
use crate::error::Result;
use crate::input::{Layout, Record, Sample};
use crate::output::{Column, Origin, Sink, Value};
use crate::pipeline::{Committed, Job};
use crate::words::Bag;

pub struct Rack {
    options: WordOptions,
    tiles: Bag,
    blanks: usize,
}

pub struct Match {
    word: Box<str>,
    length: usize,
    blanks: usize,
    origin: Origin,
}

impl Rack {
    pub fn new(letters: &str, options: WordOptions) -> Self {
        Self { tiles: Bag::of(&letters.replace('?', ""), options.rules), blanks: letters.matches('?').count(), options }
    }

    pub fn columns() -> Vec<Column> {
        vec![Column::text("word"), Column::number("length"), Column::number("blanks")]
    }
}

impl Job for Rack {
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

    fn judge(&self, source: &Source, (counter, matches): &mut Self::Worker, record: &Record, sink: &mut Sink) {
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

    fn collect(&self, (_, matches): &mut Self::Worker, listed: &mut Self::Total, chunk: &mut Committed) -> Result<()> {
        for Match { word, length, blanks, origin } in matches.drain(..) {
            if !listed.contains(&word) {
                chunk.output.emit(&origin, &[Value::Text(&word), Value::count(length), Value::count(blanks)])?;
                listed.insert(word);
            }
        }
        Ok(())
    }
}
