//! A multiset of letters: an array of counts indexed by code point, and a list of the entries in use,
//! so that work is in proportion to the word and not to the alphabet.

use std::collections::BTreeMap;
use std::fmt;

use super::LetterRules;
use super::letters::{Letter, Splitter};

/// The letters of a word, without their order. It displays as those letters sorted by code point.
#[derive(Clone, Default)]
pub struct Bag {
    counts: Vec<usize>,
    present: Vec<char>,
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

    /// Makes this the bag of `word`, without allocating.
    #[inline]
    pub(crate) fn fill(&mut self, word: &str, splitter: &mut Splitter) {
        self.present.drain(..).for_each(|letter| self.counts[letter as usize] = 0);
        if !self.clusters.is_empty() {
            self.clusters.clear();
        }
        self.len = 0;
        splitter.split(word, |letter| self.add(letter));
    }

    #[inline]
    fn add(&mut self, letter: Letter) {
        self.len += 1;
        match letter {
            Letter::Single(letter) => {
                let index = letter as usize;
                if index >= self.counts.len() {
                    self.counts.resize(index + 1, 0);
                }
                // Pushing and taking back is quicker than a branch that repeated letters mispredict.
                self.present.push(letter);
                self.present.truncate(self.present.len() - usize::from(self.counts[index] > 0));
                self.counts[index] += 1;
            }
            Letter::Cluster(cluster) => *self.clusters.entry(cluster.into()).or_default() += 1,
        }
    }

    #[inline]
    pub(crate) fn count(&self, letter: Letter) -> usize {
        match letter {
            Letter::Single(letter) => self.counts.get(letter as usize),
            Letter::Cluster(cluster) => self.clusters.get(cluster),
        }
        .map_or(0, |count| *count)
    }

    /// Each different letter and its count, in no order.
    #[inline]
    pub(crate) fn entries(&self) -> impl Iterator<Item = (Letter<'_>, usize)> {
        let singles = self.present.iter().map(|&letter| (Letter::Single(letter), self.counts[letter as usize]));
        singles.chain(self.clusters.iter().map(|(cluster, &count)| (Letter::Cluster(cluster), count)))
    }

    /// Appends the letters, sorted by code point. `sorted` is room to sort them in.
    #[inline]
    pub(crate) fn write_sorted(&self, sorted: &mut Vec<char>, text: &mut String) {
        sorted.clone_from(&self.present);
        sorted.sort_unstable();
        let mut clusters = self.clusters.iter().peekable();
        for &letter in sorted.iter() {
            while let Some((cluster, &count)) =
                clusters.next_if(|(cluster, _)| cluster.starts_with(|first| first < letter))
            {
                text.push_str(&cluster.repeat(count));
            }
            (0..self.counts[letter as usize]).for_each(|_| text.push(letter));
        }
        clusters.for_each(|(cluster, &count)| text.push_str(&cluster.repeat(count)));
    }

    /// Appends the letters in the order in which `word` has them. `written` is room to count in.
    pub(crate) fn write_as_in(&self, word: &str, splitter: &mut Splitter, written: &mut Self, text: &mut String) {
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
