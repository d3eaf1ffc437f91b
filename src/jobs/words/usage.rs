//! How often each letter occurs in some words.

use hashbrown::HashMap;

use crate::words::Bag;
use crate::words::alphabet::{Alphabet, Lanes};
use crate::words::letters::Letter;

#[derive(Clone, Copy)]
pub struct Usage {
    pub count: usize,
    /// The words that have it.
    pub words: usize,
    /// The fewest and the most in one word.
    pub fewest: usize,
    pub most: usize,
}

impl Usage {
    const NONE: Self = Self { count: 0, words: 0, fewest: usize::MAX, most: 0 };

    #[inline]
    fn add(&mut self, other: Self) {
        *self = Self {
            count: self.count + other.count,
            words: self.words + other.words,
            fewest: self.fewest.min(other.fewest),
            most: self.most.max(other.most),
        };
    }
}

#[derive(Default)]
pub struct LetterCounts {
    words: usize,
    singles: HashMap<char, Usage>,
    clusters: HashMap<String, Usage>,
}

impl LetterCounts {
    #[inline]
    pub fn add(&mut self, bag: &Bag) {
        self.words += 1;
        for (letter, count) in bag.entries() {
            let usage = match letter {
                Letter::Single(letter) => self.singles.entry(letter).or_insert(Usage::NONE),
                Letter::Cluster(cluster) => self.clusters.entry_ref(cluster).or_insert(Usage::NONE),
            };
            usage.add(Usage { count, words: 1, fewest: count, most: count });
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
                let (count, words) = (counts[lane].into(), having[lane].into());
                let usage = Usage { count, words, fewest: fewest[lane].into(), most: most[lane].into() };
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
        letters.iter_mut().filter(|(_, usage)| usage.words < self.words).for_each(|(_, usage)| usage.fewest = 0);
        letters.sort_unstable_by(|left, right| left.0.cmp(&right.0));
        letters
    }
}
