//! `words anagrams`: the classes of words that have the same letters.
//!
//! Each word is kept with a hash of its letters. The hash is a sum, so it does not depend on their order. Sorting by
//! the hash brings a class together, and only words that share a hash ever have their letters sorted and compared.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashSet};
use rayon::prelude::*;

use crate::engine::{CommittedChunk, RecordJob, Request, Runnable, View};
use crate::error::Result;
use crate::input::{Record, SampleRecords, Tree};
use crate::output::{Column, Query, RowOrigin, Sink, Totals, Value, push_to_json_list};
use crate::text::counted;
use crate::words::letters::Letter;
use crate::words::read::counter::LetterCounter;
use crate::words::read::detect::WordKind;
use crate::words::read::options::WordOptions;
use crate::words::read::schema::WordSchema;

/// Finds the classes of words with the same letters: a row for each. It is the command `words anagrams`.
#[derive(Clone, Debug)]
pub struct Anagrams(WordOptions);

impl Anagrams {
    /// The anagrams among the words that `options` takes.
    pub fn new(options: WordOptions) -> Self {
        Self(options)
    }
}

impl Runnable for Anagrams {
    fn view(&self, query: &Query) -> View {
        View::usual(query, "size")
    }

    fn run(self, request: Request) -> Result<Totals> {
        let selection = request.select(&columns())?;
        let mut job = AnagramsJob {
            kind: WordKind::word_list(self.0.for_list()?),
            cluster_hasher: DefaultHashBuilder::default(),
            needs_json_list: selection.uses("word_list"),
        };
        let listener = request.listener;
        let mut run = request.start_computed(&selection)?;
        let words = run.read_inputs(&mut job)?;

        let word_count = words.entries.len();
        let classes = job.all_classes(words);
        if classes.is_empty() && run.collector.records() > 0 {
            listener.notice(&format!("there are no anagrams among the {}", counted(word_count, "word")));
        }
        for class in classes {
            run.collector.add_row(&RowOrigin::default(), &class, 1)?;
        }
        run.finish()
    }
}

/// The different words that have the same letters. It is one row.
#[derive(Default)]
struct AnagramClass {
    /// The letters, sorted by code point.
    letters: String,
    size: usize,
    /// The words in input order, with spaces between them.
    words: String,
    /// The words as a JSON list, in which phrases stay apart. It is text, because a [`Value`] cannot be a list.
    json_list: String,
}

fn columns() -> [Column<AnagramClass>; 4] {
    [
        Column::text("letters", |class| Value::Text(&class.letters)),
        Column::integer("size", |class| Value::count(class.size)),
        Column::text("words", |class| Value::Text(&class.words)),
        Column::text("word_list", |class: &AnagramClass| Value::Text(&class.json_list)).optional(),
    ]
}

/// Words in one buffer, each with the hash of its letters.
#[derive(Default)]
struct HashedWords {
    text: String,
    entries: Vec<HashedWord>,
}

struct HashedWord {
    hash: u64,
    /// Where the word is in `HashedWords::text`.
    start: usize,
    end: usize,
}

/// The record job of `words anagrams`.
struct AnagramsJob {
    kind: WordKind,
    /// Hashes the rare letters that are several code points.
    cluster_hasher: DefaultHashBuilder,
    needs_json_list: bool,
}

#[derive(Default)]
struct AnagramsWorker {
    counter: LetterCounter,
    tree: Tree,
    /// The words of the current chunk.
    words: HashedWords,
}

impl RecordJob for AnagramsJob {
    type Kind = WordKind;
    type Row = AnagramClass;
    type Plan = WordSchema;
    type Worker = AnagramsWorker;
    type Total = HashedWords;

    fn record_kind(&self) -> &WordKind {
        &self.kind
    }

    fn plan(&mut self, schema: &WordSchema, _: &SampleRecords) -> Result<WordSchema> {
        Ok(schema.clone())
    }

    fn process(&self, schema: &WordSchema, worker: &mut AnagramsWorker, record: &Record, sink: &mut Sink<Self::Row>) {
        let AnagramsWorker { counter, tree, words } = worker;
        let options = &self.kind.options;
        schema.read_list_entry(record, tree, sink, |word| {
            let splitter = counter.splitter(options.rules);
            let mut hash = 0_u64;
            let mut length = 0;
            splitter.split(word, |letter| {
                length += 1;
                hash = hash.wrapping_add(match letter {
                    Letter::Single(letter) => scramble(letter),
                    Letter::Cluster(cluster) => self.cluster_hasher.hash_one(cluster),
                });
            });
            if options.takes_length(length) {
                let start = words.text.len();
                words.text.push_str(splitter.compose(word));
                words.entries.push(HashedWord { hash, start, end: words.text.len() });
            }
        });
    }

    fn collect(
        &self,
        worker: &mut AnagramsWorker,
        total: &mut HashedWords,
        _: &mut CommittedChunk<Self::Row>,
    ) -> Result<()> {
        let HashedWords { text, entries } = &mut worker.words;
        let shift = total.text.len();
        let shifted = |word: HashedWord| HashedWord { start: word.start + shift, end: word.end + shift, ..word };
        total.entries.extend(entries.drain(..).map(shifted));
        total.text.push_str(text);
        text.clear();
        Ok(())
    }
}

impl AnagramsJob {
    /// The classes of two or more words: the largest first, and then by their letters.
    fn all_classes(&self, words: HashedWords) -> Vec<AnagramClass> {
        let HashedWords { text, mut entries } = words;
        // The key sorts by the hash and then in input order, with a single comparison.
        entries.par_sort_unstable_by_key(|word| u128::from(word.hash) << u64::BITS | word.start as u128);
        let mut classes: Vec<AnagramClass> = entries
            .par_chunk_by(|left, right| left.hash == right.hash)
            .filter(|same_hash| same_hash.len() > 1)
            .map_init(LetterCounter::default, |counter, same_hash| self.classes_among(same_hash, &text, counter))
            .flatten_iter()
            .collect();
        classes.par_sort_unstable_by(|left, right| {
            right.size.cmp(&left.size).then_with(|| left.letters.cmp(&right.letters))
        });
        classes
    }

    /// The classes of two or more among words that share a hash. There is nearly always just one.
    fn classes_among(&self, same_hash: &[HashedWord], text: &str, counter: &mut LetterCounter) -> Vec<AnagramClass> {
        let mut classes = Vec::<AnagramClass>::new();
        let mut seen_words = HashSet::new();
        let mut sort_scratch = Vec::new();
        let mut letters = String::new();
        for entry in same_hash {
            let word = &text[entry.start..entry.end];
            if !seen_words.insert(word) {
                continue;
            }
            counter.count(word, &self.kind.options);
            letters.clear();
            counter.bag.write_sorted(&mut sort_scratch, &mut letters);
            if let Some(class) = classes.iter_mut().find(|class| class.letters == letters) {
                self.add_to_class(class, word);
            } else {
                let mut class = AnagramClass { letters: letters.clone(), ..AnagramClass::default() };
                self.add_to_class(&mut class, word);
                classes.push(class);
            }
        }
        classes.retain(|class| class.size > 1);
        classes
    }

    fn add_to_class(&self, class: &mut AnagramClass, word: &str) {
        if class.size > 0 {
            class.words.push(' ');
        }
        class.words.push_str(word);
        class.size += 1;
        if self.needs_json_list {
            // The list is escaped like all our JSON. `serde_json` would write a tab differently, and would leave DEL
            // and the controls of text direction for a terminal to obey.
            push_to_json_list(&mut class.json_list, word);
        }
    }
}

/// Spreads a code point over 64 bits, so that the sums for different letters seldom meet. The two multipliers are those
/// of SplitMix64.
#[inline]
fn scramble(letter: char) -> u64 {
    let spread = (u64::from(letter) + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (spread ^ spread >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9) ^ spread.rotate_left(23)
}
