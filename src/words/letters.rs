//! What a letter is, and which letters count as the same.
//!
//! A letter is a grapheme cluster after NFC normalisation. Nearly every character of nearly every alphabet is a letter
//! by itself, whatever stands next to it. [`Role`] says whether a character is of that simple kind.

use unicode_normalization::char::{canonical_combining_class, decompose_canonical, is_combining_mark};
use unicode_normalization::{IsNormalized, is_nfc_quick};
use unicode_segmentation::UnicodeSegmentation;

/// The signs that join or shorten words, apart from white space: apostrophes, hyphens and the full stop.
const JOINERS: &str = "'’ʼ‘`´-‐‑–.";

/// Unicode does not decompose a letter with a stroke, so these are listed with their plain letters.
const STROKED_LETTERS: [(char, char); 8] =
    [('ø', 'o'), ('Ø', 'O'), ('ł', 'l'), ('Ł', 'L'), ('đ', 'd'), ('Đ', 'D'), ('ħ', 'h'), ('Ħ', 'H')];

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

    /// Whether each code point is a letter, even inside a grapheme cluster.
    pub(super) fn counts_code_points(self) -> bool {
        self.code_points
    }

    /// Whether `character` is a combining accent that the rules take off its letter.
    pub(super) fn strips(self, character: char) -> bool {
        self.fold_accents && is_accent(character)
    }

    /// The character that stands for all those that the rules treat as the same as `character`.
    pub(super) fn fold(self, character: char) -> char {
        let character = if self.fold_accents { without_accents(character) } else { character };
        if self.ignore_case { fold_case(character) } else { character }
    }

    /// Whether a letter that starts with the character `first` counts.
    pub(super) fn keeps(self, first: char) -> bool {
        !self.letters_only || is_alphabetic(first) || (self.code_points && is_combining_mark(first))
    }

    pub(crate) fn role(self, character: char) -> Role {
        let folded = self.fold(character);
        if !stands_alone(character) || !stands_alone(folded) {
            Role::Complex
        } else if self.keeps(folded) {
            Role::Letter(folded)
        } else {
            Role::Dropped
        }
    }
}

/// What a character is in a word, under some rules.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// It is a letter by itself, and folds to this one.
    Letter(char),
    /// It does not count.
    Dropped,
    /// It may join its neighbours, so its word must be normalised and segmented as a whole.
    Complex,
}

/// One letter of a word, already folded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Letter<'a> {
    /// One code point.
    Single(char),
    /// Several code points.
    Cluster(&'a str),
}

impl<'a> Letter<'a> {
    /// The letter that a grapheme cluster is.
    pub fn of_cluster(cluster: &'a str) -> Self {
        match sole_character(cluster.chars()) {
            Some(character) => Self::Single(character),
            None => Self::Cluster(cluster),
        }
    }

    /// Whether it is a sign that joins or shortens words. No blank tile stands for one.
    pub fn is_joiner(self) -> bool {
        match self {
            Self::Single(character) => is_joiner(character),
            Self::Cluster(cluster) => cluster.starts_with(is_joiner),
        }
    }

    /// Whether it is a letter of some script. An apostrophe, a digit or a space is not.
    pub fn is_alphabetic(self) -> bool {
        let belongs_to_a_script = |character: char| is_alphabetic(character) || is_combining_mark(character);
        match self {
            Self::Single(character) => belongs_to_a_script(character),
            Self::Cluster(cluster) => cluster.starts_with(belongs_to_a_script),
        }
    }

    /// Appends the letter to `text`.
    #[inline]
    pub fn write(self, text: &mut String) {
        match self {
            Self::Single(character) => text.push(character),
            Self::Cluster(cluster) => text.push_str(cluster),
        }
    }
}

/// Whether a character is a sign that joins or shortens words.
pub fn is_joiner(character: char) -> bool {
    character.is_whitespace() || JOINERS.contains(character)
}

/// Whether a word has only the letters `a` to `z` and `A` to `Z`. Under any rules, each of its bytes is one letter.
#[inline]
pub fn is_ascii_letters(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_alphabetic())
}

/// A letter as a report labels it, in which a space can be seen.
pub fn visible(letter: &str) -> String {
    letter.replace(' ', "␣")
}

/// Unicode counts `ʼ`, the apostrophe of some languages, as alphabetic. Here it is an apostrophe like any other.
fn is_alphabetic(character: char) -> bool {
    character.is_alphabetic() && character != 'ʼ'
}

/// Whether a mark is in the block Combining Diacritical Marks. The marks of other scripts, such as the vowel signs of
/// Hindi, are not accents.
fn is_accent(mark: char) -> bool {
    ('\u{300}'..='\u{36F}').contains(&mark)
}

fn without_accents(character: char) -> char {
    let mut parts = Vec::new();
    decompose_canonical(character, |part| parts.push(part));
    let is_letter_with_accents = parts[0].is_alphabetic() && parts[1..].iter().all(|&mark| is_accent(mark));
    let base = if is_letter_with_accents { parts[0] } else { character };
    match STROKED_LETTERS.iter().find(|(stroked, _)| *stroked == base) {
        Some(&(_, plain)) => plain,
        None => base,
    }
}

/// The lower-case form of a character, which is always one character.
fn fold_case(character: char) -> char {
    match character {
        'İ' => 'i',
        // The capital of the dotless ı is I, but it is not an i.
        'ı' => 'ı',
        _ => {
            // Going by way of the capital makes variants such as the final sigma meet.
            let capital = sole_character(character.to_uppercase()).unwrap_or(character);
            sole_character(capital.to_lowercase()).unwrap_or(character)
        }
    }
}

/// The character, if there is exactly one.
fn sole_character(mut characters: impl Iterator<Item = char>) -> Option<char> {
    let first = characters.next()?;
    if characters.next().is_none() { Some(first) } else { None }
}

/// Whether a character never joins its neighbours. A word of such characters is in NFC already, and each of them is a
/// grapheme cluster of its own.
fn stands_alone(character: char) -> bool {
    if character.is_ascii() {
        // A carriage return and a line feed make one cluster.
        return character != '\r';
    }
    let with_neighbours = ['a', character, character, 'a'];
    is_nfc_quick([character].into_iter()) == IsNormalized::Yes
        && canonical_combining_class(character) == 0
        && String::from_iter(with_neighbours).graphemes(true).count() == with_neighbours.len()
}
