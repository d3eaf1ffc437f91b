//! A word as its letters in order, for what a bag cannot tell.

use super::LetterRules;
use super::letters::Splitter;

#[derive(Clone, Default)]
pub struct Spelt {
    text: String,
    /// Where each letter ends in `text`, and whether it is alphabetic.
    letters: Vec<(usize, bool)>,
}

impl Spelt {
    pub fn of(word: &str, rules: LetterRules) -> Self {
        let mut spelt = Self::default();
        spelt.fill(word, &mut Splitter::new(rules));
        spelt
    }

    pub fn fill(&mut self, word: &str, splitter: &mut Splitter) {
        self.text.clear();
        self.letters.clear();
        splitter.split(word, |letter| {
            letter.write(&mut self.text);
            self.letters.push((self.text.len(), letter.is_alphabetic()));
        });
    }

    pub fn len(&self) -> usize {
        self.letters.len()
    }

    /// The word as its rules have folded it.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The `count` letters from `place`, if there are so many.
    #[inline]
    pub fn get(&self, place: usize, count: usize) -> Option<&str> {
        let end = self.letters.get(place + count - 1)?.0;
        Some(&self.text[place.checked_sub(1).map_or(0, |before| self.letters[before].0)..end])
    }

    pub fn is_alphabetic(&self, place: usize) -> bool {
        self.letters[place].1
    }

    pub fn letters(&self) -> impl Iterator<Item = &str> {
        (0..self.len()).filter_map(|place| self.get(place, 1))
    }
}
