//! The shape of a whole word, such as `?a??e`, `un*ing` or `[^r]a[nt]??`, as `--match` gives it.

use std::ops::RangeInclusive;

use super::letters::{LetterRules, is_ascii_letters};
use super::sequence::LetterSequence;

pub const WILDCARDS: [char; 2] = ['?', '*'];

#[derive(PartialEq, Eq)]
enum ShapePart {
    /// Exactly this letter.
    Literal(String),
    /// `?`: any one alphabetic letter.
    AnyLetter,
    /// `[abc]` or `[^abc]`.
    Class(LetterClass),
    /// `*`: anything or nothing.
    Star,
}

/// One of some letters, or any alphabetic letter but those.
#[derive(PartialEq, Eq)]
struct LetterClass {
    /// The first and the last letter of each range such as `a-e`. A single letter is both.
    ranges: Vec<(String, String)>,
    is_negated: bool,
}

impl LetterClass {
    /// `inside` is what stands between the brackets.
    fn new(inside: &str, rules: LetterRules) -> Self {
        let listed = inside.strip_prefix('^');
        let fold = |text: &str| LetterSequence::of(text, rules).letters().map(str::to_owned).collect::<Vec<_>>();
        // The hyphens are found first, since the rules may drop them. One at either end is a letter.
        let mut ranges: Vec<(String, String)> = Vec::new();
        for (index, piece) in listed.unwrap_or(inside).split('-').enumerate() {
            let mut letters = fold(piece);
            match ranges.last_mut() {
                Some((_, last)) if !letters.is_empty() && last != "-" => *last = letters.remove(0),
                _ if index > 0 => letters.extend(fold("-")),
                _ => {}
            }
            ranges.extend(letters.into_iter().map(|letter| (letter.clone(), letter)));
        }
        Self { ranges, is_negated: listed.is_some() }
    }

    fn takes(&self, letter: &str, is_alphabetic: bool) -> bool {
        let is_listed = self.ranges.iter().any(|(first, last)| (first.as_str()..=last.as_str()).contains(&letter));
        if self.is_negated { is_alphabetic && !is_listed } else { is_listed }
    }
}

/// A shape whose letters have been folded by the same rules as the words.
pub struct WordShape {
    parts: Vec<ShapePart>,
}

/// Where matching goes on after the latest `*`.
#[derive(Clone, Copy)]
struct AfterStar {
    /// The part that follows the `*`.
    part: usize,
    /// The first letter of the word that the `*` does not cover yet.
    position: usize,
}

impl WordShape {
    pub fn new(text: &str, rules: LetterRules) -> Self {
        let mut parts = Vec::new();
        let mut rest = text;
        // A bracket that is never closed is a letter like any other.
        while let Some((before, after_bracket)) = rest.split_once('[')
            && let Some((inside, after_class)) = after_bracket.split_once(']')
        {
            add_letters_and_wildcards(before, rules, &mut parts);
            parts.push(ShapePart::Class(LetterClass::new(inside, rules)));
            rest = after_class;
        }
        add_letters_and_wildcards(rest, rules, &mut parts);
        Self { parts }
    }

    /// The letters that every word which fits must have.
    pub fn literal_letters(&self) -> String {
        let mut letters = String::new();
        for part in &self.parts {
            if let ShapePart::Literal(letter) = part {
                letters.push_str(letter);
            }
        }
        letters
    }

    /// The lengths that a word which fits can have.
    pub fn lengths(&self) -> RangeInclusive<usize> {
        let min = self.parts.iter().filter(|part| **part != ShapePart::Star).count();
        let max = if self.parts.contains(&ShapePart::Star) { usize::MAX } else { min };
        min..=max
    }

    /// A cheap test that saves splitting most words into letters. It is true if `word` is plain ASCII letters, and
    /// differs from the parts before the first `*` or from those after the last.
    #[inline]
    pub fn rules_out(&self, word: &str) -> bool {
        let is_one_letter = |part: &&ShapePart| !matches!(part, ShapePart::Star);
        let from_start = self.parts.iter().take_while(is_one_letter).zip(word.bytes());
        let from_end = self.parts.iter().rev().take_while(is_one_letter).zip(word.bytes().rev());
        let differs = from_start.chain(from_end).any(|(part, byte)| match part {
            ShapePart::Literal(letter) => !letter.as_bytes().eq_ignore_ascii_case(&[byte]),
            ShapePart::AnyLetter | ShapePart::Class(_) | ShapePart::Star => false,
        });
        differs && is_ascii_letters(word)
    }

    /// Whether the whole word fits.
    ///
    /// A `*` first covers nothing. On a mismatch the latest `*` covers one more letter, and matching starts again
    /// after it. An earlier `*` is never given more, since it could gain nothing by that.
    pub fn fits(&self, word: &LetterSequence) -> bool {
        let mut part = 0;
        let mut position = 0;
        let mut after_star = None;
        while let Some(letter) = word.letter(position) {
            let is_match = match self.parts.get(part) {
                Some(ShapePart::Star) => {
                    part += 1;
                    after_star = Some(AfterStar { part, position });
                    continue;
                }
                Some(ShapePart::AnyLetter) => word.is_alphabetic(position),
                Some(ShapePart::Literal(literal)) => literal == letter,
                Some(ShapePart::Class(class)) => class.takes(letter, word.is_alphabetic(position)),
                None => false,
            };
            if is_match {
                part += 1;
                position += 1;
            } else if let Some(retry) = &mut after_star {
                retry.position += 1;
                part = retry.part;
                position = retry.position;
            } else {
                return false;
            }
        }
        self.parts[part..].iter().all(|part| *part == ShapePart::Star)
    }
}

fn add_letters_and_wildcards(text: &str, rules: LetterRules, parts: &mut Vec<ShapePart>) {
    for piece in text.split_inclusive(WILDCARDS) {
        let literal = LetterSequence::of(piece.trim_end_matches(WILDCARDS), rules);
        parts.extend(literal.letters().map(|letter| ShapePart::Literal(letter.to_owned())));
        if piece.ends_with('?') {
            parts.push(ShapePart::AnyLetter);
        } else if piece.ends_with('*') {
            parts.push(ShapePart::Star);
        }
    }
}
