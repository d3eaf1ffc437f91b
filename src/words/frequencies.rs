//! How often each letter occurs in some words, overall or at each position.
//!
//! Each word has a weight, which is what it counts for. In a plain list every weight is 1.

use hashbrown::HashMap;

use super::bag::Bag;
use super::letters::Letter;
use super::sequence::LetterSequence;

/// How often one letter occurs.
#[derive(Clone, Copy)]
pub struct Frequency {
    /// Its occurrences, each with the weight of its word.
    pub count: u128,
    /// The sum of the weights of the words that have it.
    pub words: u128,
    /// The number of words that have it, whatever their weights.
    pub unweighted_words: usize,
    /// Its fewest occurrences in one word.
    pub min: usize,
    /// Its most occurrences in one word.
    pub max: usize,
}

impl Frequency {
    /// The frequency among no words. Adding it changes nothing.
    pub const NONE: Self = Self { count: 0, words: 0, unweighted_words: 0, min: usize::MAX, max: 0 };

    #[inline]
    pub fn add(&mut self, other: Self) {
        self.count = self.count.saturating_add(other.count);
        self.words = self.words.saturating_add(other.words);
        self.unweighted_words += other.unweighted_words;
        self.min = self.min.min(other.min);
        self.max = self.max.max(other.max);
    }
}

/// The frequency of every letter that has occurred.
#[derive(Default)]
pub struct LetterFrequencies {
    /// The number of words, whatever their weights.
    pub words: usize,
    singles: HashMap<char, Frequency>,
    clusters: HashMap<String, Frequency>,
}

impl LetterFrequencies {
    #[inline]
    pub fn add_word(&mut self, word: &Bag, weight: u128) {
        self.words += 1;
        for (letter, count) in word.entries() {
            let in_word =
                Frequency { count: count as u128 * weight, words: weight, unweighted_words: 1, min: count, max: count };
            self.frequency_mut(letter).add(in_word);
        }
    }

    /// Adds a letter's frequency among some words. The caller adds the number of those words to `words`.
    #[inline]
    pub fn add_letter(&mut self, letter: char, frequency: Frequency) {
        self.frequency_mut(Letter::Single(letter)).add(frequency);
    }

    /// Adds all that `other` has counted, and empties it.
    pub fn absorb(&mut self, other: &mut Self) {
        self.words += std::mem::take(&mut other.words);
        for (letter, frequency) in other.singles.drain() {
            self.add_letter(letter, frequency);
        }
        for (cluster, frequency) in other.clusters.drain() {
            self.frequency_mut(Letter::Cluster(&cluster)).add(frequency);
        }
    }

    /// Each letter with its frequency, by code point.
    pub fn sorted(&self) -> Vec<(String, Frequency)> {
        let singles = self.singles.iter().map(|(letter, frequency)| (letter.to_string(), *frequency));
        let clusters = self.clusters.iter().map(|(cluster, frequency)| (cluster.clone(), *frequency));
        let mut letters: Vec<_> = singles.chain(clusters).collect();
        for (_, frequency) in &mut letters {
            // A word that lacks a letter does not touch its entry, and so has not lowered its minimum.
            if frequency.unweighted_words < self.words {
                frequency.min = 0;
            }
        }
        letters.sort_unstable_by(|(left, _), (right, _)| left.cmp(right));
        letters
    }

    #[inline(always)]
    fn frequency_mut(&mut self, letter: Letter) -> &mut Frequency {
        match letter {
            Letter::Single(letter) => self.singles.entry(letter).or_insert(Frequency::NONE),
            Letter::Cluster(cluster) => self.clusters.entry_ref(cluster).or_insert(Frequency::NONE),
        }
    }
}

/// The frequency of every letter at every position of a word.
#[derive(Default)]
pub struct PositionFrequencies {
    /// The number of words, whatever their weights.
    pub words: usize,
    /// For each position, the sum of the weights of the words that have each letter there.
    positions: Vec<HashMap<String, u128>>,
}

/// How often one letter stands at one position. These sort by position, and then by code point.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct PositionCount {
    /// The first letter of a word is at 1.
    pub position: usize,
    pub letter: String,
    pub count: u128,
}

impl PositionFrequencies {
    pub fn add_word(&mut self, word: &LetterSequence, weight: u128) {
        self.words += 1;
        self.grow_to(word.len());
        for (letter, counts) in word.letters().zip(&mut self.positions) {
            *counts.entry_ref(letter).or_default() += weight;
        }
    }

    /// Adds the weights of some words that have `letter` at a position, which counts from 0. The caller adds the number
    /// of those words to `words`.
    pub fn add_letter(&mut self, position: usize, letter: char, weights: u128) {
        self.grow_to(position + 1);
        *self.positions[position].entry_ref(&*letter.encode_utf8(&mut [0; 4])).or_default() += weights;
    }

    /// Adds all that `other` has counted, and empties it.
    pub fn absorb(&mut self, other: &mut Self) {
        self.words += std::mem::take(&mut other.words);
        self.grow_to(other.positions.len());
        for (counts, other_counts) in self.positions.iter_mut().zip(other.positions.drain(..)) {
            for (letter, count) in other_counts {
                *counts.entry(letter).or_default() += count;
            }
        }
    }

    pub fn sorted(self) -> Vec<PositionCount> {
        let mut all = Vec::new();
        for (position, counts) in (1..).zip(self.positions) {
            all.extend(counts.into_iter().map(|(letter, count)| PositionCount { position, letter, count }));
        }
        all.sort_unstable();
        all
    }

    #[inline]
    fn grow_to(&mut self, length: usize) {
        if length > self.positions.len() {
            self.positions.resize_with(length, HashMap::new);
        }
    }
}
