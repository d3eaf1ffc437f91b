//! A word as its letters in order. Shapes, tiles of several letters and counts by position need the order, which a bag
//! does not keep.

use super::letters::LetterRules;
use super::splitter::Splitter;

/// The letters of a word, folded and in order. A position counts letters from 0.
#[derive(Clone, Default)]
pub struct LetterSequence {
    text: String,
    letters: Vec<LetterEntry>,
}

#[derive(Clone, Copy)]
struct LetterEntry {
    /// Where the letter ends in `text`. It starts where the one before it ends.
    end: usize,
    is_alphabetic: bool,
}

impl LetterSequence {
    pub fn of(word: &str, rules: LetterRules) -> Self {
        let mut sequence = Self::default();
        sequence.fill(word, &mut Splitter::new(rules));
        sequence
    }

    /// Makes this the sequence of `word`, and reuses its memory.
    pub fn fill(&mut self, word: &str, splitter: &mut Splitter) {
        self.text.clear();
        self.letters.clear();
        splitter.split(word, |letter| {
            letter.write(&mut self.text);
            self.letters.push(LetterEntry { end: self.text.len(), is_alphabetic: letter.is_alphabetic() });
        });
    }

    /// The number of letters.
    pub fn len(&self) -> usize {
        self.letters.len()
    }

    /// The word as its rules have folded it.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The `count` letters from `position` on, if there are so many.
    #[inline]
    pub fn slice(&self, position: usize, count: usize) -> Option<&str> {
        let end = self.letters.get(position + count - 1)?.end;
        let start = if position == 0 { 0 } else { self.letters[position - 1].end };
        Some(&self.text[start..end])
    }

    #[inline]
    pub fn letter(&self, position: usize) -> Option<&str> {
        self.slice(position, 1)
    }

    pub fn is_alphabetic(&self, position: usize) -> bool {
        self.letters[position].is_alphabetic
    }

    pub fn letters(&self) -> impl Iterator<Item = &str> {
        (0..self.len()).filter_map(|position| self.letter(position))
    }
}
