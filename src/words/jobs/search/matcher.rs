//! Tests one word against the criteria of a search, and gives the prefilter its limits.

use std::ops::RangeInclusive;

use super::criteria::Criteria;
use crate::error::Result;
use crate::words::bag::Bag;
use crate::words::fast::alphabet::Alphabet;
use crate::words::fast::prefilter::{LetterLimits, Prefilter};
use crate::words::letters::{Letter, LetterRules, is_ascii_letters};
use crate::words::read::counter::LetterCounter;
use crate::words::read::options::WordOptions;
use crate::words::read::rack::{RackLetters, without_separators};
use crate::words::read::tile_set::TileSet;
use crate::words::sequence::LetterSequence;
use crate::words::shape::WordShape;
use crate::words::tiles::Play;

/// The criteria of a search, with their letters folded by the same rules as the words.
pub struct Matcher {
    pub rules: LetterRules,
    shape: Option<WordShape>,
    /// The letters that the shape places. `excluded` rules them out only elsewhere.
    placed: Bag,
    required: Bag,
    excluded: Bag,
    only: Option<Bag>,
    rack: Option<RackLetters>,
    /// The lengths that the options, the shape and the rack all allow.
    lengths: RangeInclusive<usize>,
}

/// What is known of a word that matches.
#[derive(Clone, Copy, Default)]
pub struct WordFit {
    /// Its length in letters.
    pub length: usize,
    /// How the rack lays it. Without a rack this is all zeros.
    pub play: Play,
}

/// One thread's scratch space for testing words.
#[derive(Default)]
pub struct MatcherScratch {
    pub counter: LetterCounter,
    sequence: LetterSequence,
}

impl Matcher {
    pub fn new(criteria: &Criteria, options: &WordOptions) -> Result<Self> {
        let rules = options.rules;
        let bag_of_list = |letters: &str| Bag::of(&without_separators(letters), rules);
        let shape = criteria.shape.as_ref().map(|shape| WordShape::new(shape, rules));
        let tile_set = criteria.tile_values.as_ref().map(|values| TileSet::new(values, rules));
        let rack = criteria.rack.as_ref().map(|typed| RackLetters::new(typed, tile_set.as_ref(), rules)).transpose()?;

        let mut min_length = options.min_length;
        let mut max_length = options.max_length;
        if let Some(shape) = &shape {
            min_length = min_length.max(*shape.lengths().start());
            max_length = max_length.min(*shape.lengths().end());
        }
        if let Some(rack) = &rack {
            max_length = max_length.min(rack.letters.len() + rack.max_blank_letters);
        }
        Ok(Self {
            rules,
            placed: Bag::of(&shape.as_ref().map(WordShape::literal_letters).unwrap_or_default(), rules),
            shape,
            required: bag_of_list(&criteria.required),
            excluded: bag_of_list(&criteria.excluded),
            only: criteria.only.as_deref().map(bag_of_list),
            rack,
            lengths: min_length..=max_length,
        })
    }

    /// `None` if the word does not match. The cheapest tests come first.
    #[inline]
    pub fn test(&self, word: &str, scratch: &mut MatcherScratch) -> Option<WordFit> {
        // Most words of a dictionary are too long for a rack, and an ASCII word shows that without being counted.
        if word.len() > *self.lengths.end() && is_ascii_letters(word) {
            return None;
        }
        let MatcherScratch { counter, sequence } = scratch;
        let (splitter, bag) = counter.splitter_and_bag(self.rules);
        if let Some(shape) = &self.shape {
            if shape.rules_out(word) {
                return None;
            }
            sequence.fill(word, splitter);
            if !shape.fits(sequence) {
                return None;
            }
        }
        bag.fill(word, splitter);
        if !self.lengths.contains(&bag.len())
            || self.required.missing_from(bag) > 0
            || bag.entries().any(|(letter, count)| count > self.max_count(letter))
        {
            return None;
        }
        let play = match &self.rack {
            Some(rack) => rack.lay(word, bag, splitter, sequence)?,
            None => Play::default(),
        };
        Some(WordFit { length: bag.len(), play })
    }

    /// A prefilter that passes every word that matches, and few others.
    pub fn prefilter(&self, alphabet: &Alphabet) -> Prefilter {
        let limits = |letter: char| {
            let letter = Letter::Single(letter);
            let on_rack = self.rack.as_ref().map_or(usize::MAX, |rack| rack.letters.count(letter));
            LetterLimits {
                min: self.required.count(letter).max(self.placed.count(letter)),
                max: self.max_count(letter).min(on_rack),
            }
        };
        let max_excess = self.rack.as_ref().map_or(0, |rack| rack.max_blank_letters);
        Prefilter::new(alphabet, &limits, max_excess, self.lengths.clone())
    }

    /// Whether the prefilter's limits are the whole of the criteria. A word that it passes then needs no other test,
    /// unless it may take a blank for a sign such as an apostrophe.
    pub fn prefilter_is_exact(&self, alphabet: &Alphabet) -> bool {
        if self.shape.is_some() {
            return false;
        }
        // The prefilter gives no score, and it would let a blank stand for a letter that is barred.
        if let Some(rack) = &self.rack
            && (rack.valued_tiles.is_some() || !self.excluded.is_empty() || self.only.is_some())
        {
            return false;
        }
        // It cannot require a letter that has no lane.
        self.required.entries().all(|(letter, _)| match letter {
            Letter::Single(letter) => alphabet.letters.contains(&letter),
            Letter::Cluster(_) => false,
        })
    }

    /// How often a word may have the letter, even by way of a blank.
    fn max_count(&self, letter: Letter) -> usize {
        if self.only.as_ref().is_some_and(|only| only.count(letter) == 0) {
            0
        } else if self.excluded.count(letter) > 0 {
            self.placed.count(letter)
        } else {
            usize::MAX
        }
    }
}
