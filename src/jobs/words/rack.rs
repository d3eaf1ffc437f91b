//! `words rack`: the words that some tiles can spell.

use std::ops::Range;

use fearless_simd::dispatch;

use super::detect::WordInput;
use super::fast::{Counted, Kernel};
use super::options::{Counter, WordOptions};
use super::source::Source;
use crate::error::Result;
use crate::input::{Batch, Record, Records, Shortcut, Tree, Trial, take_shortcut};
use crate::jobs::{Request, Runnable, View};
use crate::output::{Column, KeySet, Query, Sink, Totals, Value};
use crate::pipeline::{Committed, Judge, Judged};
use crate::simd;
use crate::words::Bag;
use crate::words::counting::Tiles;
use crate::words::letters::Letter;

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

#[derive(Default)]
struct Match {
    word: String,
    length: usize,
    blanks: usize,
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
        if words.len() == 0 && run.collector.records() > 0 {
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

/// The matches of one chunk. Only their turn shows which are new.
#[derive(Default)]
struct Finds {
    words: String,
    finds: Vec<Find>,
}

struct Find {
    word: Range<usize>,
    length: usize,
    blanks: usize,
    /// Where its record is in the chunk.
    offset: usize,
}

impl Finds {
    #[inline]
    fn add(&mut self, word: &str, length: usize, blanks: usize, offset: usize) {
        self.finds.push(Find { word: self.words.len()..self.words.len() + word.len(), length, blanks, offset });
        self.words.push_str(word);
    }
}

#[derive(Default)]
struct Worker {
    counter: Counter,
    tree: Tree,
    /// The words of a batch that a first look has not ruled out, their rows, and the blanks that each would take.
    counted: Counted,
    rows: Vec<usize>,
    missing: Vec<u8>,
    finds: Finds,
}

impl Judge for Speller {
    type Subject = WordInput;
    type Row = Match;

    type Plan = (Source, Option<(Kernel, Tiles)>);
    type Worker = (Worker, Option<Batch>);
    /// The words listed so far.
    type Total = KeySet;

    fn subject(&self) -> &WordInput {
        &self.input
    }

    fn plan(&mut self, source: &Source, trial: &Trial) -> Result<Self::Plan> {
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
        let with_tiles = |kernel: Kernel| {
            let tiles = Tiles::new(&kernel.alphabet, |letter| self.tiles.count(Letter::Single(letter)));
            (kernel, tiles)
        };
        Ok((source.clone(), Kernel::learn(source, options, trial).map(with_tiles)))
    }

    fn judge(&self, (source, _): &Self::Plan, (worker, _): &mut Self::Worker, record: &Record, sink: &mut Sink<Match>) {
        self.try_record(source, worker, record, sink);
    }

    fn judge_chunk(
        &self,
        (source, kernel): &Self::Plan,
        (worker, batch): &mut Self::Worker,
        records: &mut Records,
        sink: &mut Sink<Match>,
    ) -> Judged {
        let Some((kernel, tiles)) = kernel else {
            return records.each_before(usize::MAX, |record| self.try_record(source, worker, record, sink));
        };
        let batch = batch.get_or_insert_with(|| kernel.new_batch(records.layout()));
        take_shortcut(
            &mut Run { job: self, source, kernel, tiles, text: records.chunk().text, worker, sink },
            batch,
            records,
        )
    }

    fn collect(
        &self,
        (worker, _): &mut Self::Worker,
        listed: &mut Self::Total,
        chunk: &mut Committed<Match>,
    ) -> Result<()> {
        let (Finds { words, finds }, mut row) = (&mut worker.finds, Match::default());
        for Find { word, length, blanks, offset } in finds.drain(..) {
            if listed.insert(words[word.clone()].as_bytes()).1 {
                words[word].clone_into(&mut row.word);
                (row.length, row.blanks) = (length, blanks);
                let origin = chunk.origin(offset, None, 0);
                chunk.collector.add_row(&origin, &row, 1)?;
            }
        }
        words.clear();
        Ok(())
    }
}

impl Speller {
    fn try_record(&self, source: &Source, worker: &mut Worker, record: &Record, sink: &mut Sink<Match>) {
        let (Worker { counter, tree, finds, .. }, most_letters) = (worker, self.tiles.len() + self.blanks);
        source.read_entry(record, tree, sink, |word| {
            // Most words of a dictionary are too long for a rack, which ASCII shows without counting.
            let is_too_long = word.len() > most_letters && word.bytes().all(|byte| byte.is_ascii_alphabetic());
            if is_too_long || !counter.count(word, &self.input.options) || counter.bag.len() > most_letters {
                return;
            }
            let (length, blanks) = (counter.bag.len(), counter.bag.missing_from(&self.tiles));
            if blanks <= self.blanks {
                finds.add(counter.parts(&self.input.options).0.compose(word), length, blanks, record.offset);
            }
        });
    }
}

/// The work on one chunk.
struct Run<'a, 's> {
    job: &'a Speller,
    source: &'a Source,
    kernel: &'a Kernel,
    tiles: &'a Tiles,
    text: &'a str,
    worker: &'a mut Worker,
    sink: &'a mut Sink<'s, Match>,
}

impl Shortcut for Run<'_, '_> {
    fn prepare(&mut self, batch: &Batch) {
        let Worker { counted, rows, missing, .. } = &mut *self.worker;
        self.kernel.find(batch, self.text, &mut counted.words);
        rows.resize(batch.count(), 0);
        let (words, bytes, mut left) = (&mut counted.words[..], self.text.as_bytes(), 0);
        dispatch!(simd::level(), simd => {
            for row in 0..words.len() {
                let word = words[row].clone();
                (words[left], rows[left]) = (word.clone(), row);
                left += usize::from(!self.tiles.rule_out(simd, bytes, word, self.job.blanks));
            }
        });
        counted.words.truncate(left);
        rows.truncate(left);
        self.kernel.count(self.text, counted);
        missing.resize(left, 0);
        dispatch!(simd::level(), simd => {
            for (missing, word) in missing.iter_mut().zip(counted.counts.chunks_exact(self.kernel.alphabet.vectors)) {
                *missing = self.tiles.missing(simd, word);
            }
        });
    }

    fn take(&mut self, batch: &Batch, first: usize) -> usize {
        let Worker { counted, rows, missing, finds, .. } = &mut *self.worker;
        let known = counted.known_from(rows.partition_point(|&row| row < first));
        for word in known.clone() {
            let (length, blanks) = (counted.lengths[word].into(), missing[word].into());
            if blanks <= self.job.blanks && self.job.input.options.takes_length(length) {
                finds.add(
                    &self.text[counted.words[word].clone()],
                    length,
                    blanks,
                    batch.record(self.text, rows[word]).offset,
                );
            }
        }
        let taken = rows.get(known.end).map_or(batch.count(), |&row| row) - first;
        self.sink.end_records(taken);
        self.sink.credit_kernel(taken);
        taken
    }

    fn judge(&mut self, record: &Record, _: &Batch, _: Option<usize>) {
        self.job.try_record(self.source, self.worker, record, self.sink);
    }
}
