//! A bag is a multiset of letters.
//!
//! Its counts are an array indexed by code point, which makes a look-up cheap. It also lists the entries that are in
//! use, so that the work of clearing or comparing a bag is in proportion to the word and not to the alphabet.

use std::collections::BTreeMap;
use std::fmt;

use super::letters::{Letter, LetterRules};
use super::splitter::Splitter;

/// The letters of a word, without their order. It displays as those letters sorted by code point.
#[derive(Clone, Default)]
pub struct Bag {
    /// The count of each letter that is one code point, indexed by that code point.
    counts: Vec<usize>,
    /// The letters whose entry in `counts` is above 0.
    present: Vec<char>,
    /// The count of each letter that is several code points. Such letters are rare.
    clusters: BTreeMap<Box<str>, usize>,
    len: usize,
}

impl Bag {
    /// The letters of `word`.
    pub fn of(word: &str, rules: LetterRules) -> Self {
        let mut bag = Self::default();
        bag.fill(word, &mut Splitter::new(rules));
        bag
    }

    /// The number of letters, repeats included.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no letters.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Keeps each letter only as often as `other` has it too.
    pub fn intersect(&mut self, other: &Self) {
        let mut len = 0;
        // Lowers a count to that of `other`, and returns whether any of the letter is left.
        let mut lower = |count: &mut usize, letter: Letter| {
            *count = other.count(letter).min(*count);
            len += *count;
            *count > 0
        };
        self.present.retain(|&letter| lower(&mut self.counts[letter as usize], Letter::Single(letter)));
        if !self.clusters.is_empty() {
            self.clusters.retain(|cluster, count| lower(count, Letter::Cluster(cluster)));
        }
        self.len = len;
    }

    /// How many of these letters `tiles` lacks: the blanks that it would take to spell them.
    pub fn missing_from(&self, tiles: &Self) -> usize {
        self.entries().map(|(letter, count)| count.saturating_sub(tiles.count(letter))).sum()
    }

    /// Makes this the bag of `word`, and reuses its memory.
    #[inline]
    pub(crate) fn fill(&mut self, word: &str, splitter: &mut Splitter) {
        for letter in self.present.drain(..) {
            self.counts[letter as usize] = 0;
        }
        if !self.clusters.is_empty() {
            self.clusters.clear();
        }
        self.len = 0;
        splitter.split(word, |letter| self.add(letter));
    }

    #[inline]
    pub(crate) fn add(&mut self, letter: Letter) {
        self.len += 1;
        match letter {
            Letter::Single(letter) => {
                let index = letter as usize;
                if index >= self.counts.len() {
                    self.counts.resize(index + 1, 0);
                }
                // The letter is always pushed, and taken back if it is a repeat. That is quicker than a branch, which
                // repeated letters would mispredict.
                self.present.push(letter);
                self.present.truncate(self.present.len() - usize::from(self.counts[index] > 0));
                self.counts[index] += 1;
            }
            Letter::Cluster(cluster) => *self.clusters.entry(cluster.into()).or_default() += 1,
        }
    }

    /// How often the bag has `letter`.
    #[inline]
    pub(crate) fn count(&self, letter: Letter) -> usize {
        let count = match letter {
            Letter::Single(letter) => self.counts.get(letter as usize),
            Letter::Cluster(cluster) => self.clusters.get(cluster),
        };
        count.copied().unwrap_or(0)
    }

    /// Each different letter and its count, in no order.
    #[inline]
    pub(crate) fn entries(&self) -> impl Iterator<Item = (Letter<'_>, usize)> {
        let singles = self.present.iter().map(|&letter| (Letter::Single(letter), self.counts[letter as usize]));
        singles.chain(self.clusters.iter().map(|(cluster, &count)| (Letter::Cluster(cluster), count)))
    }

    /// Appends the letters, sorted by code point. `sorted` is scratch space.
    #[inline]
    pub(crate) fn write_sorted(&self, sorted: &mut Vec<char>, text: &mut String) {
        sorted.clone_from(&self.present);
        sorted.sort_unstable();
        let mut clusters = self.clusters.iter().peekable();
        for &letter in sorted.iter() {
            // The clusters are sorted already, so each is merged in by its first code point.
            while let Some((cluster, &count)) =
                clusters.next_if(|(cluster, _)| cluster.starts_with(|first| first < letter))
            {
                text.push_str(&cluster.repeat(count));
            }
            for _ in 0..self.counts[letter as usize] {
                text.push(letter);
            }
        }
        for (cluster, &count) in clusters {
            text.push_str(&cluster.repeat(count));
        }
    }

    /// Keeps each different letter once.
    pub(crate) fn drop_repeats(&mut self) {
        for &letter in &self.present {
            self.counts[letter as usize] = 1;
        }
        for count in self.clusters.values_mut() {
            *count = 1;
        }
        self.len = self.present.len() + self.clusters.len();
    }

    /// Appends the letters in the order in which `word` has them. `written` is scratch space.
    pub(crate) fn write_in_order_of(&self, word: &str, splitter: &mut Splitter, written: &mut Self, text: &mut String) {
        written.fill("", splitter);
        splitter.split(word, |letter| {
            if written.count(letter) < self.count(letter) {
                written.add(letter);
                letter.write(text);
            }
        });
    }
}

impl PartialEq for Bag {
    fn eq(&self, other: &Self) -> bool {
        self.len == other.len && self.missing_from(other) == 0
    }
}

impl Eq for Bag {}

impl fmt::Display for Bag {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut text = String::new();
        self.write_sorted(&mut Vec::new(), &mut text);
        formatter.pad(&text)
    }
}

impl fmt::Debug for Bag {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_tuple("Bag").field(&self.to_string()).finish()
    }
}
