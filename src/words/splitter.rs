//! Splits words into letters.
//!
//! The [`Role`] of each character is worked out once and remembered. Most words then cost one look-up for each
//! character, and only a word with a complex character pays for normalisation and segmentation.

use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

use super::letters::{Letter, LetterRules, Role};

/// Splits words under some rules.
#[derive(Default)]
pub struct Splitter {
    rules: LetterRules,
    /// The role of each character that has been met, indexed by its code point.
    roles: Vec<Option<Role>>,
    /// The letters of the current word. They are held back until it is certain that none of its characters is complex.
    singles: Vec<char>,
    /// Scratch space for a word with a complex character.
    normalised: String,
}

impl Splitter {
    pub fn new(rules: LetterRules) -> Self {
        Self { rules, ..Self::default() }
    }

    /// Calls `visit` with each letter of `word` that counts, folded and in order.
    #[inline]
    pub fn split(&mut self, word: &str, mut visit: impl FnMut(Letter)) {
        self.singles.clear();
        for character in word.chars() {
            match self.role(character) {
                Role::Letter(letter) => self.singles.push(letter),
                Role::Dropped => {}
                Role::Complex => return self.split_complex(word, &mut visit),
            }
        }
        for &letter in &self.singles {
            visit(Letter::Single(letter));
        }
    }

    /// The word in NFC, with nothing folded or dropped.
    #[inline]
    pub fn compose<'a>(&'a mut self, word: &'a str) -> &'a str {
        if word.is_ascii() || word.chars().all(|character| self.role(character) != Role::Complex) {
            return word;
        }
        self.normalised.clear();
        self.normalised.extend(word.nfc());
        &self.normalised
    }

    fn split_complex(&mut self, word: &str, visit: &mut dyn FnMut(Letter)) {
        let rules = self.rules;
        let folded = word.nfc().filter(|&character| !rules.strips(character)).map(|character| rules.fold(character));
        self.normalised.clear();
        // The word is composed a second time, because folding can give a pair that composes: there is a `ǰ`, but no
        // capital of it.
        self.normalised.extend(folded.nfc());

        if rules.counts_code_points() {
            for character in self.normalised.chars() {
                if rules.keeps(character) {
                    visit(Letter::Single(character));
                }
            }
        } else {
            for cluster in self.normalised.graphemes(true) {
                if cluster.starts_with(|first| rules.keeps(first)) {
                    visit(Letter::of_cluster(cluster));
                }
            }
        }
    }

    #[inline]
    fn role(&mut self, character: char) -> Role {
        match self.roles.get(character as usize) {
            Some(&Some(role)) => role,
            _ => self.learn_role(character),
        }
    }

    #[cold]
    fn learn_role(&mut self, character: char) -> Role {
        let index = character as usize;
        if index >= self.roles.len() {
            self.roles.resize(index + 1, None);
        }
        let role = self.rules.role(character);
        self.roles[index] = Some(role);
        role
    }
}
