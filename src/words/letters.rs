//! Splits words into letters.
//!
//! Nearly every character of nearly every alphabet is a letter by itself whatever stands next to it.
//! That is worked out once for each character, and only a word with some other kind pays for
//! normalisation and segmentation.

use unicode_normalization::char::{canonical_combining_class, decompose_canonical, is_combining_mark};
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};
use unicode_segmentation::UnicodeSegmentation;

/// What counts as a letter, and which letters are the same. By default everything counts, and case matters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LetterRules {
    ignore_case: bool,
    letters_only: bool,
    code_points: bool,
    fold_accents: bool,
}

impl LetterRules {
    /// Folds each letter to one lower-case letter, so a word keeps its length: `ß` stays, `İ` is `i`, and `ς` is `σ`.
    #[must_use]
    pub const fn ignore_case(self, ignore_case: bool) -> Self {
        Self { ignore_case, ..self }
    }

    /// Drops apostrophes, hyphens, digits, spaces and whatever else is not alphabetic.
    #[must_use]
    pub const fn letters_only(self, letters_only: bool) -> Self {
        Self { letters_only, ..self }
    }

    /// Counts code points after NFC instead of grapheme clusters.
    #[must_use]
    pub const fn code_points(self, code_points: bool) -> Self {
        Self { code_points, ..self }
    }

    /// Takes the accents off Latin, Greek and Cyrillic letters: `é` is `e`, and `ł` is `l`. `ß` and `æ` stay.
    #[must_use]
    pub const fn fold_accents(self, fold_accents: bool) -> Self {
        Self { fold_accents, ..self }
    }

    fn fold(self, character: char) -> char {
        let character = if self.fold_accents { without_accents(character) } else { character };
        match character {
            _ if !self.ignore_case => character,
            'İ' => 'i',
            // Its capital is I, but it is not an i.
            'ı' => 'ı',
            // By way of the capital, so that variants such as final sigma meet.
            _ => only(only(character.to_uppercase()).unwrap_or(character).to_lowercase()).unwrap_or(character),
        }
    }

    fn keeps(self, first: char) -> bool {
        !self.letters_only || is_alphabetic(first) || (self.code_points && is_combining_mark(first))
    }

    pub(crate) fn role(self, character: char) -> Role {
        let folded = self.fold(character);
        match stands_alone(character) && stands_alone(folded) {
            true if self.keeps(folded) => Role::Letter(folded),
            true => Role::Dropped,
            false => Role::Complex,
        }
    }
}

/// Unicode counts the apostrophe of some languages as a letter.
fn is_alphabetic(character: char) -> bool {
    character.is_alphabetic() && character != 'ʼ'
}

/// The marks of other scripts, such as the vowel signs of Hindi, are no accents.
fn is_accent(mark: char) -> bool {
    ('\u{300}'..='\u{36F}').contains(&mark)
}

fn without_accents(character: char) -> char {
    // A stroke is part of its letter to Unicode.
    const STROKED: [(char, char); 8] =
        [('ø', 'o'), ('Ø', 'O'), ('ł', 'l'), ('Ł', 'L'), ('đ', 'd'), ('Đ', 'D'), ('ħ', 'h'), ('Ħ', 'H')];
    let mut parts = Vec::new();
    decompose_canonical(character, |part| parts.push(part));
    let has_only_accents = parts[0].is_alphabetic() && parts[1..].iter().all(|&mark| is_accent(mark));
    let base = if has_only_accents { parts[0] } else { character };
    STROKED.iter().find(|(stroked, _)| *stroked == base).map_or(base, |(_, plain)| *plain)
}

fn only(mut characters: impl Iterator<Item = char>) -> Option<char> {
    characters.next().filter(|_| characters.next().is_none())
}

/// Whether any run of such characters is in NFC, with each a cluster of its own.
fn stands_alone(character: char) -> bool {
    if character.is_ascii() {
        return character != '\r';
    }
    let in_company: String = ['a', character, character, 'a'].into_iter().collect();
    is_nfc_quick([character].into_iter()) == IsNormalized::Yes
        && canonical_combining_class(character) == 0
        && in_company.graphemes(true).count() == 4
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Letter(char),
    Dropped,
    /// It may join its neighbours.
    Complex,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Letter<'a> {
    Single(char),
    /// Several code points.
    Cluster(&'a str),
}

/// Whether a text starts with a sign that joins or shortens words. No blank tile stands for one.
pub fn is_joiner(text: &str) -> bool {
    text.starts_with(|first: char| first.is_whitespace() || "'’ʼ‘`´-‐‑–.".contains(first))
}

impl Letter<'_> {
    pub fn is_joiner(self) -> bool {
        match self {
            Self::Single(character) => is_joiner(character.encode_utf8(&mut [0; 4])),
            Self::Cluster(cluster) => is_joiner(cluster),
        }
    }
    /// Whether it is a letter of some script, as an apostrophe, a digit or a space is not.
    pub fn is_alphabetic(self) -> bool {
        let is_of_a_letter = |character: char| is_alphabetic(character) || is_combining_mark(character);
        match self {
            Self::Single(character) => is_of_a_letter(character),
            Self::Cluster(cluster) => cluster.starts_with(is_of_a_letter),
        }
    }
    #[inline]
    pub fn write(self, text: &mut String) {
        match self {
            Self::Single(character) => text.push(character),
            Self::Cluster(cluster) => text.push_str(cluster),
        }
    }
}

/// Splits words under some rules, and remembers the role of each character it has met.
#[derive(Default)]
pub struct Splitter {
    rules: LetterRules,
    roles: Vec<Option<Role>>,
    singles: Vec<char>,
    normalised: String,
}

impl Splitter {
    pub fn new(rules: LetterRules) -> Self {
        Self { rules, ..Self::default() }
    }

    #[inline]
    fn role(&mut self, character: char) -> Role {
        match self.roles.get(character as usize) {
            Some(&Some(role)) => role,
            _ => self.learn(character),
        }
    }

    #[cold]
    fn learn(&mut self, character: char) -> Role {
        let index = character as usize;
        self.roles.resize(self.roles.len().max(index + 1), None);
        *self.roles[index].insert(self.rules.role(character))
    }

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
        self.singles.iter().for_each(|&letter| visit(Letter::Single(letter)));
    }

    fn split_complex(&mut self, word: &str, visit: &mut dyn FnMut(Letter)) {
        let rules = self.rules;
        self.normalised.clear();
        // Folding can give a pair that composes: there is a `ǰ`, but no capital of it.
        let kept = word.nfc().filter(|&character| !(rules.fold_accents && is_accent(character)));
        self.normalised.extend(kept.map(|character| rules.fold(character)).nfc());
        if rules.code_points {
            return self
                .normalised
                .chars()
                .filter(|&character| rules.keeps(character))
                .for_each(|character| visit(Letter::Single(character)));
        }
        for cluster in self.normalised.graphemes(true).filter(|cluster| cluster.starts_with(|first| rules.keeps(first)))
        {
            visit(only(cluster.chars()).map_or(Letter::Cluster(cluster), Letter::Single));
        }
    }

    /// The word in NFC.
    #[inline]
    pub fn compose<'a>(&'a mut self, word: &'a str) -> &'a str {
        if word.is_ascii() || word.chars().all(|character| self.role(character) != Role::Complex) {
            return word;
        }
        self.normalised.clear();
        self.normalised.extend(word.nfc());
        &self.normalised
    }
}
