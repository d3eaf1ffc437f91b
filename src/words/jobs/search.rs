//! Goes through a word list for the words that are wanted, and lists each once.

use std::ops::Range;

use fearless_simd::dispatch;

use super::wanted::{Wanted, WantedScratch, Wish};
use crate::engine::{ChunkResult, CommittedChunk, FastPath, RecordJob, Request, run_fast_path};
use crate::error::Result;
use crate::input::{Batch, Record, Records, SampleRecords, Tree};
use crate::output::{KeySet, Selection, Sink, Totals};
use crate::simd;
use crate::words::Bag;
use crate::words::fast::prefilter::{Marks, Sieve};
use crate::words::fast::word_list::{Counted, Kernel};
use crate::words::read::detect::WordInput;
use crate::words::read::options::WordOptions;
use crate::words::read::schema::WordSchema;
use crate::words::tiles::Play;

/// What other programs take for a blank.
const OTHER_BLANKS: [char; 3] = ['_', '*', '.'];

#[derive(Default)]
pub struct Match {
    pub word: String,
    pub length: usize,
    pub play: Play,
}

pub fn search(wish: Wish, options: WordOptions, selection: &Selection<Match>, request: Request) -> Result<Totals> {
    let nothing = if wish.rack.is_some() { "the rack spells none of the words" } else { "no word passes" };
    // With values, every tile of the rack must have one, so there is no doubt about its blanks.
    let (has_settled_blanks, wanted) = (wish.tile_values.is_some(), Wanted::new(&wish, &options)?);
    let mut searcher = Searcher { input: WordInput::list(options), wish, wanted, has_settled_blanks };
    let (listener, mut run) = (request.listener, request.start(selection));
    if run.read_inputs(&mut searcher)?.len() == 0 && run.collector.records() > 0 {
        listener.notice(nothing);
    }
    run.finish()
}

struct Searcher {
    input: WordInput,
    wish: Wish,
    wanted: Wanted,
    /// The first input settles which signs are blanks, so that all are searched with one rack.
    has_settled_blanks: bool,
}

/// A match in one chunk. Only the chunk's turn shows whether it is new.
struct Found {
    /// Its place in `Finds::words`.
    word: Range<usize>,
    length: usize,
    play: Play,
    /// Where its record is in the chunk.
    offset: usize,
}

#[derive(Default)]
struct Finds {
    words: String,
    found: Vec<Found>,
}

impl Finds {
    #[inline]
    fn add(&mut self, word: &str, length: usize, play: Play, offset: usize) {
        self.found.push(Found { word: self.words.len()..self.words.len() + word.len(), length, play, offset });
        self.words.push_str(word);
    }
}

#[derive(Default)]
struct Worker {
    tree: Tree,
    /// The words of a batch that a first look has not ruled out, their rows, and the blanks of each that may pass.
    counted: Counted,
    rows: Vec<usize>,
    blanks: Vec<Option<u8>>,
    marks: Marks,
    finds: Finds,
    room: WantedScratch,
}

impl RecordJob for Searcher {
    type Kind = WordInput;
    type Row = Match;
    type Plan = (WordSchema, Option<(Kernel, Sieve)>);
    type Worker = (Worker, Option<Batch>);
    /// The words listed so far.
    type Total = KeySet;

    fn record_kind(&self) -> &WordInput {
        &self.input
    }

    fn plan(&mut self, source: &WordSchema, sample_records: &SampleRecords) -> Result<Self::Plan> {
        let mut first_words = String::new();
        for record in sample_records.records().take(300).filter(|record| record.text.len() < 1000) {
            let _ = source.read(&record, false, &mut Tree::default(), |word| first_words.push_str(word));
        }
        self.check_case(&first_words, sample_records);
        if !std::mem::replace(&mut self.has_settled_blanks, true) {
            self.settle_blanks(&first_words, sample_records)?;
        }
        let with_sieve = |kernel: Kernel| {
            let sieve = self.wanted.sieve(&kernel.alphabet);
            (kernel, sieve)
        };
        Ok((source.clone(), Kernel::learn(source, &self.input.options, sample_records).map(with_sieve)))
    }

    fn process(
        &self,
        (source, _): &Self::Plan,
        (worker, _): &mut Self::Worker,
        record: &Record,
        sink: &mut Sink<Match>,
    ) {
        self.try_record(source, worker, record, sink);
    }

    fn process_chunk(
        &self,
        (source, kernel): &Self::Plan,
        (worker, batch): &mut Self::Worker,
        records: &mut Records,
        sink: &mut Sink<Match>,
    ) -> ChunkResult {
        let Some((kernel, sieve)) = kernel else {
            return records.each_before(usize::MAX, |record| self.try_record(source, worker, record, sink));
        };
        let (batch, text) = (batch.get_or_insert_with(|| kernel.new_batch(records.layout())), records.chunk().text);
        run_fast_path(&mut Run { job: self, source, kernel, sieve, text, worker, sink }, batch, records)
    }

    fn collect(
        &self,
        (worker, _): &mut Self::Worker,
        listed: &mut KeySet,
        chunk: &mut CommittedChunk<Match>,
    ) -> Result<()> {
        let (Finds { words, found }, mut row) = (&mut worker.finds, Match::default());
        for Found { word, length, play, offset } in found.drain(..) {
            if listed.insert(words[word.clone()].as_bytes()).1 {
                words[word].clone_into(&mut row.word);
                (row.length, row.play) = (length, play);
                let origin = chunk.origin(offset, None, 0);
                chunk.collector.add_row(&origin, &row, 1)?;
            }
        }
        words.clear();
        Ok(())
    }
}

impl Searcher {
    /// Tells if the letters that were typed are mostly found in the first words only in the other case.
    fn check_case(&self, first_words: &str, sample_records: &SampleRecords) {
        let times_found = |rules| {
            let (typed, sample) = (Bag::of(&self.wish.letters(), rules), Bag::of(first_words, rules));
            typed.entries().map(|(letter, _)| sample.count(letter)).sum::<usize>()
        };
        let rules = self.input.options.rules;
        if times_found(rules) * 3 < times_found(rules.ignore_case(true)) {
            let typed = if self.wish.rack.is_some() { "the rack is" } else { "the letters are" };
            sample_records.warn(format!("{typed} in the other case than the words; --ignore-case matches them"));
        }
    }

    fn settle_blanks(&mut self, first_words: &str, sample_records: &SampleRecords) -> Result<()> {
        let is_blank = |tile: char| OTHER_BLANKS.contains(&tile) && !first_words.contains(tile);
        if let Some(rack) = &mut self.wish.rack
            && let Some(sign) = rack.chars().find(|&tile| is_blank(tile))
        {
            *rack = rack.replace(is_blank, "?");
            self.wanted = Wanted::new(&self.wish, &self.input.options)?;
            sample_records
                .warn(format!("no word here has a '{sign}', so it is read as a blank; write ? to be sure of one"));
        }
        Ok(())
    }

    #[inline]
    fn try_word(&self, word: &str, offset: impl FnOnce() -> usize, finds: &mut Finds, room: &mut WantedScratch) {
        let Some((length, play)) = self.wanted.test(word, &self.input.options, room) else { return };
        finds.add(room.counter.parts(&self.input.options).0.compose(word), length, play, offset());
    }

    fn try_record(&self, source: &WordSchema, worker: &mut Worker, record: &Record, sink: &mut Sink<Match>) {
        let Worker { tree, finds, room, .. } = worker;
        source.read_entry(record, tree, sink, |word| self.try_word(word, || record.offset, finds, room));
    }
}

/// The work on one chunk.
struct Run<'a, 's> {
    job: &'a Searcher,
    source: &'a WordSchema,
    kernel: &'a Kernel,
    sieve: &'a Sieve,
    text: &'a str,
    worker: &'a mut Worker,
    sink: &'a mut Sink<'s, Match>,
}

impl FastPath for Run<'_, '_> {
    fn prepare(&mut self, batch: &Batch) {
        let Worker { counted, rows, blanks, marks, .. } = &mut *self.worker;
        self.kernel.find(batch, self.text, &mut counted.words);
        rows.resize(batch.count(), 0);
        let mut known = counted.words.iter().filter(|word| !word.is_empty());
        let stretch = known.next().map_or(0..0, |first| first.start..known.next_back().unwrap_or(first).end);
        let left = dispatch!(simd::level(), simd => {
            self.sieve.mark(simd, self.text.as_bytes(), stretch.clone(), marks);
            self.sieve.sift(marks, &mut counted.words, rows)
        });
        counted.words.truncate(left);
        rows.truncate(left);
        self.kernel.count(self.text, counted);
        blanks.resize(left, None);
        let words = counted.counts.chunks_exact(self.kernel.alphabet.vectors).zip(&counted.lengths);
        dispatch!(simd::level(), simd => {
            for (blanks, (counts, &length)) in blanks.iter_mut().zip(words) {
                *blanks = self.sieve.lets_through(simd, counts, length);
            }
        });
    }

    fn take(&mut self, batch: &Batch, first: usize) -> usize {
        let Worker { counted, rows, blanks, finds, room, .. } = &mut *self.worker;
        let known = counted.known_from(rows.partition_point(|&row| row < first));
        for (word, blanks) in known.clone().filter_map(|word| Some((word, usize::from(blanks[word]?)))) {
            let (text, offset) =
                (&self.text[counted.words[word].clone()], || batch.record(self.text, rows[word]).offset);
            if self.sieve.is_exact && (blanks == 0 || text.bytes().all(|byte| byte.is_ascii_alphabetic())) {
                finds.add(text, counted.lengths[word].into(), Play { blanks, score: 0 }, offset());
            } else {
                self.job.try_word(text, offset, finds, room);
            }
        }
        let taken = rows.get(known.end).map_or(batch.count(), |&row| row) - first;
        self.sink.end_records(taken);
        self.sink.credit_kernel(taken);
        taken
    }

    fn process(&mut self, record: &Record, _: &Batch, _: Option<usize>) {
        self.job.try_record(self.source, self.worker, record, self.sink);
    }
}
