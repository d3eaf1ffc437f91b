//! `words rack`: the words that some tiles can spell.

use hashbrown::HashSet;

use super::detect::WordInput;
use super::options::{Counter, WordOptions};
use super::source::Source;
use crate::error::Result;
use crate::input::{Record, Tree, Trial};
use crate::jobs::{Request, Runnable, View};
use crate::output::{Column, Origin, Query, Sink, Totals, Value};
use crate::pipeline::{Committed, Judge};
use crate::words::Bag;

/// What other programs take for a blank.
const OTHER_BLANKS: [char; 3] = ['_', '*', '.'];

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
        let (listener, mut run) = (request.listener, request.start(&selection));
        let input = WordInput { options, is_group: false };
        let words = run.judge(&mut Speller { input, tiles_as_typed: self.tiles, tiles, blanks })?;
        if words.is_empty() && run.collector.records() > 0 {
            listener.notice("the rack spells none of the words");
        }
        run.finish()
    }
}

struct Speller {
    input: WordInput,
    tiles_as_typed: String,
    tiles: Bag,
    blanks: usize,
}

impl Judge for Speller {
    type Subject = WordInput;
    type Row = Match;
    type Plan = Source;
    type Worker = (Counter, Tree, Vec<Match>);
    /// The words listed so far.
    type Total = HashSet<Box<str>>;

    fn subject(&self) -> &WordInput {
        &self.input
    }

    fn plan(&mut self, source: &Source, trial: &Trial) -> Result<Source> {
        let (options, mut tree) = (&self.input.options, Tree::default());
        let folded = options.rules.ignore_case(true);
        let (mut counter, folded_tiles) = (Counter::default(), Bag::of(&self.tiles.to_string(), folded));
        // The letters of the sample that are on a tile, as they stand and in either case.
        let (mut as_written, mut in_any_case, mut signs) = (0, 0, String::new());
        for record in trial.records().take(300).filter(|record| record.text.len() < 1000) {
            let _ = source.read(&record, false, &mut tree, |word| {
                counter.count(word, options);
                as_written += counter.bag.len() - counter.bag.missing_from(&self.tiles);
                let bag = Bag::of(word, folded);
                in_any_case += bag.len() - bag.missing_from(&folded_tiles);
                signs.extend(word.matches(OTHER_BLANKS));
            });
        }
        if in_any_case > 0 && as_written * 3 < in_any_case {
            trial.tell("the rack is in the other case than the words; --ignore-case matches them");
        }
        // The first input settles it, so that all are searched with one rack.
        let typed = std::mem::take(&mut self.tiles_as_typed);
        let is_blank = |tile: char| tile == '?' || (OTHER_BLANKS.contains(&tile) && !signs.contains(tile));
        if let Some(sign) = typed.chars().find(|&tile| tile != '?' && is_blank(tile)) {
            (self.tiles, self.blanks) =
                (Bag::of(&typed.replace(is_blank, ""), options.rules), typed.matches(is_blank).count());
            trial.tell(format!("no word here has a '{sign}', so it is read as a blank; write ? to be sure of one"));
        }
        Ok(source.clone())
    }

    fn judge(
        &self,
        source: &Source,
        (counter, tree, matches): &mut Self::Worker,
        record: &Record,
        sink: &mut Sink<Self::Row>,
    ) {
        let (binding, most_letters) = (sink.binding(), self.tiles.len() + self.blanks);
        source.read_entry(record, tree, sink, |word| {
            // Most words of a dictionary are too long for a rack, which ASCII shows without counting.
            let is_too_long = word.len() > most_letters && word.bytes().all(|byte| byte.is_ascii_alphabetic());
            if is_too_long || !counter.count(word, &self.input.options) || counter.bag.len() > most_letters {
                return;
            }
            let (length, blanks) = (counter.bag.len(), counter.bag.missing_from(&self.tiles));
            if blanks <= self.blanks {
                let word = counter.parts(&self.input.options).0.compose(word).into();
                matches.push(Match { word, length, blanks, origin: binding.origin(record, None, 0) });
            }
        });
    }

    fn collect(
        &self,
        (.., matches): &mut Self::Worker,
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
