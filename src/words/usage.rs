//! How often each letter occurs in some words.

use hashbrown::HashMap;

use super::Bag;
use super::fast::alphabet::{Alphabet, Lanes};
use super::letters::Letter;
use super::spelt::Spelt;

#[derive(Clone, Copy)]
pub struct Usage {
    /// This and the words that have it are sums of the words' weights.
    pub count: u128,
    pub words: u128,
    /// The words that have it, each counted once.
    entries: usize,
    /// The fewest and the most in one word.
    pub fewest: usize,
    pub most: usize,
}

impl Usage {
    pub const NONE: Self = Self { count: 0, words: 0, entries: 0, fewest: usize::MAX, most: 0 };

    #[inline]
    fn add(&mut self, other: Self) {
        *self = Self {
            count: self.count.saturating_add(other.count),
            words: self.words.saturating_add(other.words),
            entries: self.entries + other.entries,
            fewest: self.fewest.min(other.fewest),
            most: self.most.max(other.most),
        };
    }
}

#[derive(Default)]
pub struct LetterCounts {
    pub words: usize,
    singles: HashMap<char, Usage>,
    clusters: HashMap<String, Usage>,
}

impl LetterCounts {
    #[inline]
    pub fn add(&mut self, bag: &Bag, weight: u128) {
        self.words += 1;
        for (letter, count) in bag.entries() {
            let usage = match letter {
                Letter::Single(letter) => self.singles.entry(letter).or_insert(Usage::NONE),
                Letter::Cluster(cluster) => self.clusters.entry_ref(cluster).or_insert(Usage::NONE),
            };
            usage.add(Usage { count: count as u128 * weight, words: weight, entries: 1, fewest: count, most: count });
        }
    }

    /// Adds up to `Batch::CAPACITY` words, each with a count for every lane of `alphabet`.
    #[inline(always)]
    pub fn add_counted<'a>(&mut self, alphabet: &Alphabet, words: impl Iterator<Item = &'a [Lanes]> + Clone) {
        self.words += words.clone().count();
        for (vector, letters) in alphabet.letters.chunks(32).enumerate() {
            let (mut counts, mut having, mut fewest, mut most) = ([0_u16; 32], [0_u16; 32], [u8::MAX; 32], [0_u8; 32]);
            for word in words.clone() {
                for (lane, &count) in word[vector].0.iter().enumerate() {
                    counts[lane] += u16::from(count);
                    having[lane] += u16::from(count.min(1));
                    (fewest[lane], most[lane]) = (fewest[lane].min(count), most[lane].max(count));
                }
            }
            for (lane, &letter) in letters.iter().enumerate().filter(|&(lane, _)| counts[lane] > 0) {
                let (count, words, entries) = (counts[lane].into(), having[lane].into(), having[lane].into());
                let usage = Usage { count, words, entries, fewest: fewest[lane].into(), most: most[lane].into() };
                self.singles.entry(letter).or_insert(Usage::NONE).add(usage);
            }
        }
    }

    pub fn absorb(&mut self, other: &mut Self) {
        self.words += std::mem::take(&mut other.words);
        other.singles.drain().for_each(|(letter, usage)| self.singles.entry(letter).or_insert(Usage::NONE).add(usage));
        other
            .clusters
            .drain()
            .for_each(|(letter, usage)| self.clusters.entry(letter).or_insert(Usage::NONE).add(usage));
    }

    /// By code point.
    pub fn sorted(&self) -> Vec<(String, Usage)> {
        let singles = self.singles.iter().map(|(letter, usage)| (letter.to_string(), *usage));
        let mut letters: Vec<_> =
            singles.chain(self.clusters.iter().map(|(letter, usage)| (letter.clone(), *usage))).collect();
        letters.iter_mut().filter(|(_, usage)| usage.entries < self.words).for_each(|(_, usage)| usage.fewest = 0);
        letters.sort_unstable_by(|left, right| left.0.cmp(&right.0));
        letters
    }
}

/// For each place in a word, the weight of the words that have each letter there.
#[derive(Default)]
pub struct PositionCounts {
    pub words: usize,
    places: Vec<HashMap<String, u128>>,
}

impl PositionCounts {
    pub fn add(&mut self, word: &Spelt, weight: u128) {
        self.words += 1;
        self.places.resize_with(self.places.len().max(word.len()), HashMap::new);
        word.letters()
            .zip(&mut self.places)
            .for_each(|(letter, counts)| *counts.entry_ref(letter).or_default() += weight);
    }

    pub fn absorb(&mut self, other: &mut Self) {
        self.words += std::mem::take(&mut other.words);
        self.places.resize_with(self.places.len().max(other.places.len()), HashMap::new);
        for (own, others) in self.places.iter_mut().zip(other.places.drain(..)) {
            others.into_iter().for_each(|(letter, count)| *own.entry(letter).or_default() += count);
        }
    }

    /// Each position from 1, letter and count, by position and then by code point.
    pub fn sorted(self) -> Vec<(usize, String, u128)> {
        let with_position = |(counts, position): (HashMap<String, u128>, usize)| {
            counts.into_iter().map(move |(letter, count)| (position, letter, count))
        };
        let mut all: Vec<_> = self.places.into_iter().zip(1..).flat_map(with_position).collect();
        all.sort_unstable();
        all
    }
}
