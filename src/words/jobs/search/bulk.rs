//! One search for each rack or set of a file.
//!
//! The words that meet the other criteria are held in an index, and the racks stream through the workers.

use super::criteria::Criteria;
use super::job::{blank_notice, case_notice};
use super::matcher::WordFit;
use super::matches::{FoundWords, MatchRow, RowBuilder, WantedSpellings};
use crate::engine::RecordJob;
use crate::error::Result;
use crate::input::{Record, SampleRecords, Tree};
use crate::output::{RowOrigin, Search, Sink};
use crate::text::excerpt;
use crate::words::index::{LetterId, LetterIndex, LetterSupply, LetterUse};
use crate::words::letters::{Letter, LetterRules};
use crate::words::read::rack::{other_blanks, split_off_blanks, without_separators};
use crate::words::read::schema::UNREADABLE;
use crate::words::read::searches::{SearchKind, SearchLetters, SearchSchema};
use crate::words::read::tile_set::TileSet;
use crate::words::sequence::LetterSequence;
use crate::words::splitter::Splitter;
use crate::words::tiles::{Play, TileRack};

/// A rack of a few bytes may give thousands of rows, which a worker holds until its chunk is done.
const CHUNK_BYTES: usize = 1024;
/// The case of the racks is compared with that of about this many words, from all over the list.
const WORDS_CHECKED_FOR_CASE: usize = 300;

/// The record job of `words rack --racks` and `words find --sets`.
pub struct BulkSearchJob {
    kind: SearchKind,
    rules: LetterRules,
    words: FoundWords,
    index: LetterIndex,
    tile_set: Option<TileSet>,
    /// The other programs' signs for a blank that are read as one.
    other_blanks: Vec<char>,
    spellings: WantedSpellings,
}

#[derive(Default)]
pub struct BulkWorker {
    tree: Tree,
    rows: RowBuilder,
    search: Search,
    supply: LetterSupply,
    /// The letters that a word must have, sorted.
    required: Vec<LetterId>,
    found: Vec<(u32, Play)>,
    sequence: LetterSequence,
}

/// What is left to test of a word that the index finds.
enum FurtherTest {
    None,
    /// The index knows letters and not tiles, so the word must be laid with these.
    LongTiles(TileRack),
    /// The search requires a letter that no word has.
    Impossible,
}

impl BulkSearchJob {
    /// `first_words` are those at the top of the list, whether or not they are among `words`.
    pub fn new(
        letter_use: LetterUse,
        words: FoundWords,
        first_words: &str,
        criteria: &Criteria,
        rules: LetterRules,
        spellings: WantedSpellings,
    ) -> Self {
        let index = LetterIndex::new(words.iter(), &mut Splitter::new(rules), letter_use);
        let tile_set = criteria.tile_values.as_ref().map(|values| TileSet::new(values, rules));
        let other_blanks =
            if letter_use == LetterUse::Once { other_blanks(first_words, tile_set.is_some()) } else { Vec::new() };
        Self { kind: SearchKind { letter_use }, rules, words, index, tile_set, other_blanks, spellings }
    }

    /// Fills the worker's supply and its required letters, or says why the search cannot be made.
    fn prepare(&self, search: &SearchLetters, worker: &mut BulkWorker) -> std::result::Result<FurtherTest, String> {
        let BulkWorker { supply, required, rows, .. } = worker;
        let splitter = rows.counter.splitter(self.rules);
        supply.clear(&self.index);
        let further_test = if self.kind.letter_use == LetterUse::AnyNumber {
            self.add_letters(&without_separators(&search.letters), 0, splitter, supply)?;
            FurtherTest::None
        } else {
            self.add_rack(&search.letters.replace(&self.other_blanks[..], "?"), splitter, supply)?
        };

        required.clear();
        let mut is_possible = true;
        splitter.split(&without_separators(&search.required), |letter| match self.index.id_of(letter) {
            Some(id) => required.push(id),
            None => is_possible = false,
        });
        required.sort_unstable();
        Ok(if is_possible { further_test } else { FurtherTest::Impossible })
    }

    fn add_rack(
        &self,
        typed: &str,
        splitter: &mut Splitter,
        supply: &mut LetterSupply,
    ) -> std::result::Result<FurtherTest, String> {
        let (tiles, blanks) = split_off_blanks(typed, self.tile_set.as_ref()).map_err(|error| error.to_string())?;
        supply.blanks = blanks;
        let Some(tile_set) = &self.tile_set else {
            self.add_letters(&tiles, 0, splitter, supply)?;
            return Ok(FurtherTest::None);
        };
        let rack = tile_set.rack(&tiles, blanks).map_err(|error| error.to_string())?;
        for tile in &rack.tiles {
            for _ in 0..tile.held {
                self.add_letters(tile.letters.text(), tile.value, splitter, supply)?;
            }
        }
        if rack.longest_tile() == 1 {
            return Ok(FurtherTest::None);
        }
        supply.blanks *= rack.longest_tile();
        supply.blanks_cover_joiners = true;
        Ok(FurtherTest::LongTiles(rack))
    }

    /// A letter that no word has is only of no use. A digit or another such sign shows that the line is no rack.
    fn add_letters(
        &self,
        text: &str,
        value: u32,
        splitter: &mut Splitter,
        supply: &mut LetterSupply,
    ) -> std::result::Result<(), String> {
        let mut stray_sign = String::new();
        splitter.split(text, |letter| match self.index.id_of(letter) {
            Some(id) => supply.add(id, value),
            None if letter.is_alphabetic() || letter.is_joiner() || letter == Letter::Single(',') => {}
            None if stray_sign.is_empty() => letter.write(&mut stray_sign),
            None => {}
        });
        if stray_sign.is_empty() {
            return Ok(());
        }
        Err(format!(
            "the {} has {}, which is no letter and is in no word; take it out",
            self.kind.noun(),
            excerpt(&stray_sign)
        ))
    }

    /// Adds a row for each word that the supply spells, in the order of the list.
    fn add_words(&self, further_test: &FurtherTest, worker: &mut BulkWorker, sink: &mut Sink<MatchRow>) {
        let BulkWorker { rows, search, supply, required, found, sequence, .. } = worker;
        let needs_only_count = Search::needs_only_count(sink) && matches!(further_test, FurtherTest::None);
        if needs_only_count && required.is_empty() {
            return self.index.search(supply, &mut |words, _| search.count(words.len()));
        }
        found.clear();
        self.index.search(supply, &mut |words, play| {
            found.extend(words.iter().filter(|&&word| self.index.has_all(word, required)).map(|&word| (word, play)));
        });
        if needs_only_count {
            return search.count(found.len());
        }
        found.sort_unstable_by_key(|&(word, _)| word);
        let no_origin = RowOrigin::default();
        for &(number, mut play) in &*found {
            let word = self.words.get(number as usize);
            if let FurtherTest::LongTiles(rack) = further_test {
                sequence.fill(word, rows.counter.splitter(self.rules));
                let Some(best) = rack.best_play(sequence) else { continue };
                play = best;
            }
            let fit = WordFit { length: self.index.letters_of(number).len(), play };
            let origin = self.words.origins.get(number as usize).unwrap_or(&no_origin);
            search.add_row(origin, rows.build(word, fit, self.spellings, self.rules), sink);
        }
    }
}

impl RecordJob for BulkSearchJob {
    type Kind = SearchKind;
    type Row = MatchRow;
    type Plan = SearchSchema;
    type Worker = BulkWorker;
    type Total = ();

    fn record_kind(&self) -> &SearchKind {
        &self.kind
    }

    fn plan(&mut self, schema: &SearchSchema, sample_records: &SampleRecords) -> Result<SearchSchema> {
        let mut tree = Tree::default();
        let searches = sample_records.records().filter_map(|record| self.kind.read(*schema, &record, &mut tree).ok());
        let letters: String = searches.map(|search| search.letters).collect();
        let some_words: String = self.words.iter().step_by(self.words.len() / WORDS_CHECKED_FOR_CASE + 1).collect();
        let subject = format!("the {}s are", self.kind.noun());
        if let Some(notice) = case_notice(&subject, &letters, &some_words, self.rules) {
            sample_records.warn(notice);
        }
        if let Some(&sign) = self.other_blanks.iter().find(|&&sign| letters.contains(sign)) {
            sample_records.warn(blank_notice(sign));
        }
        Ok(*schema)
    }

    fn process(&self, schema: &SearchSchema, worker: &mut BulkWorker, record: &Record, sink: &mut Sink<MatchRow>) {
        worker.rows.start_search("", "");
        let further_test = self.kind.read(*schema, record, &mut worker.tree).and_then(|search| {
            worker.rows.start_search(&search.letters, &search.required);
            self.prepare(&search, worker)
        });
        match further_test {
            Ok(FurtherTest::Impossible) => {}
            Ok(further_test) => self.add_words(&further_test, worker, sink),
            Err(why) => {
                sink.problem(record, UNREADABLE, || why);
                return Search::skip(&worker.rows.row, sink);
            }
        }
        worker.search.finish(&worker.rows.row, sink);
    }

    fn max_chunk_bytes(&self) -> usize {
        CHUNK_BYTES
    }
}
