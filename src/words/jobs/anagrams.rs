//! `words anagrams`: the classes of words with the same letters.
//!
//! Each word is kept with a hash of its bag that does not depend on the letters' order. Sorting by
//! that hash brings a class together, and only words that share a hash ever have their letters sorted.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashSet};
use rayon::prelude::*;

use crate::engine::{CommittedChunk, RecordJob, Request, Runnable, View};
use crate::error::Result;
use crate::input::{Record, SampleRecords, Tree};
use crate::output::{Column, Origin, Query, Sink, Totals, Value, push_to_json_list};
use crate::text::counted;
use crate::words::letters::Letter;
use crate::words::read::detect::WordInput;
use crate::words::read::options::{Counter, WordOptions};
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

fn columns() -> [Column<Class>; 4] {
    [
        Column::text("letters", |class| Value::Text(&class.letters)),
        Column::integer("size", |class| Value::count(class.size)),
        Column::text("words", |class| Value::Text(&class.words)),
        Column::text("word_list", |class: &Class| Value::Text(&class.list)).optional(),
    ]
}

impl Runnable for Anagrams {
    fn view(&self, query: &Query) -> View {
        View::usual(query, "size")
    }

    fn run(self, request: Request) -> Result<Totals> {
        let selection = request.select(&columns())?;
        let mut finder = Finder {
            input: WordInput::list(self.0.for_list()?),
            hasher: DefaultHashBuilder::default(),
            needs_list: selection.uses("word_list"),
        };
        let (listener, mut run) = (request.listener, request.start_computed(&selection)?);
        let words = run.read_inputs(&mut finder)?;
        let (count, classes) = (words.entries.len(), finder.all_classes(words));
        if classes.is_empty() && run.collector.records() > 0 {
            listener.notice(&format!("there are no anagrams among the {}", counted(count, "word")));
        }
        for class in classes {
            run.collector.add_row(&Origin::default(), &class, 1)?;
        }
        run.finish()
    }
}

struct Finder {
    input: WordInput,
    hasher: DefaultHashBuilder,
    needs_list: bool,
}

/// Words in one buffer: the hash of each one's letters, and its start and end.
#[derive(Default)]
struct Words {
    text: String,
    entries: Vec<(u64, usize, usize)>,
}

struct Class {
    letters: String,
    size: usize,
    words: String,
    /// The words as a JSON list, in which phrases stay apart.
    list: String,
}

impl Finder {
    /// The largest first, and then by their letters.
    fn all_classes(&self, Words { text, mut entries }: Words) -> Vec<Class> {
        entries.par_sort_unstable_by_key(|&(hash, start, _)| u128::from(hash) << 64 | start as u128);
        let candidates = entries.par_chunk_by(|left, right| left.0 == right.0).filter(|entries| entries.len() > 1);
        let classes = candidates.map_init(Counter::default, |counter, entries| {
            self.classes(entries.iter().map(|&(_, start, end)| &text[start..end]), counter)
        });
        let mut classes: Vec<Class> = classes.flatten_iter().collect();
        classes.par_sort_unstable_by(|left, right| {
            right.size.cmp(&left.size).then_with(|| left.letters.cmp(&right.letters))
        });
        classes
    }

    /// The classes of two or more among words that share a hash. There is nearly always just one.
    fn classes<'a>(&self, words: impl Iterator<Item = &'a str>, counter: &mut Counter) -> Vec<Class> {
        let (mut seen, mut found) = (HashSet::new(), Vec::<Class>::new());
        let (mut sorted, mut letters) = (Vec::new(), String::new());
        for word in words.filter(|word| seen.insert(*word)) {
            counter.count(word, &self.input.options);
            letters.clear();
            counter.bag.write_sorted(&mut sorted, &mut letters);
            let place = found.iter().position(|class| class.letters == letters).unwrap_or_else(|| {
                found.push(Class { letters: letters.clone(), size: 0, words: String::new(), list: String::new() });
                found.len() - 1
            });
            let class = &mut found[place];
            class.words.extend([if class.size > 0 { " " } else { "" }, word]);
            class.size += 1;
            if self.needs_list {
                push_to_json_list(&mut class.list, word);
            }
        }
        found.retain(|class| class.size > 1);
        found
    }
}

impl RecordJob for Finder {
    type Kind = WordInput;
    type Row = Class;
    type Plan = WordSchema;
    type Worker = (Counter, Tree, Words);
    type Total = Words;

    fn record_kind(&self) -> &WordInput {
        &self.input
    }

    fn plan(&mut self, source: &WordSchema, _: &SampleRecords) -> Result<WordSchema> {
        Ok(source.clone())
    }

    fn process(
        &self,
        source: &WordSchema,
        (counter, tree, words): &mut Self::Worker,
        record: &Record,
        sink: &mut Sink<Self::Row>,
    ) {
        source.read_entry(record, tree, sink, |word| {
            let (splitter, mut hash, mut length) = (counter.parts(&self.input.options).0, 0_u64, 0);
            splitter.split(word, |letter| {
                length += 1;
                hash = hash.wrapping_add(match letter {
                    Letter::Single(letter) => scramble(letter.into()),
                    Letter::Cluster(cluster) => self.hasher.hash_one(cluster),
                });
            });
            if self.input.options.takes_length(length) {
                let start = words.text.len();
                words.text.push_str(splitter.compose(word));
                words.entries.push((hash, start, words.text.len()));
            }
        });
    }

    fn collect(
        &self,
        (.., words): &mut Self::Worker,
        total: &mut Words,
        _: &mut CommittedChunk<Self::Row>,
    ) -> Result<()> {
        let shift = total.text.len();
        total.entries.extend(words.entries.drain(..).map(|(hash, start, end)| (hash, start + shift, end + shift)));
        total.text.push_str(&words.text);
        words.text.clear();
        Ok(())
    }
}

/// Spreads a code point over 64 bits, so that sums for different letters seldom meet.
#[inline]
fn scramble(letter: u64) -> u64 {
    let spread = (letter + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (spread ^ spread >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9) ^ spread.rotate_left(23)
}
