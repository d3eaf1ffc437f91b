//! The shape of a word, such as `?a??e` or `un*ing`.

use std::ops::RangeInclusive;

use super::LetterRules;
use super::spelt::Spelt;

const WILDCARDS: [char; 2] = ['?', '*'];

#[derive(PartialEq, Eq)]
enum Part {
    This(String),
    OneLetter,
    Anything,
}

pub struct Mask(Vec<Part>);

impl Mask {
    pub fn new(text: &str, rules: LetterRules) -> Self {
        let mut parts = Vec::new();
        for piece in text.split_inclusive(WILDCARDS) {
            let letters = Spelt::of(piece.trim_end_matches(WILDCARDS), rules);
            parts.extend(letters.letters().map(|letter| Part::This(letter.to_owned())));
            parts.extend(piece.ends_with('?').then_some(Part::OneLetter));
            parts.extend(piece.ends_with('*').then_some(Part::Anything));
        }
        Self(parts)
    }

    /// The letters that every word which fits must have.
    pub fn letters(&self) -> String {
        self.0.iter().filter_map(|part| if let Part::This(letter) = part { Some(&**letter) } else { None }).collect()
    }

    pub fn lengths(&self) -> RangeInclusive<usize> {
        let least = self.0.iter().filter(|part| **part != Part::Anything).count();
        least..=if least < self.0.len() { usize::MAX } else { least }
    }

    /// Whether a word of plain ASCII letters differs from the parts before the first `*` or after the last.
    #[inline]
    pub fn rules_out(&self, word: &str) -> bool {
        let differs = |(part, byte): (&Part, u8)| matches!(part, Part::This(own) if !own.as_bytes().eq_ignore_ascii_case(&[byte]));
        let is_fixed = |part: &&Part| !matches!(part, Part::Anything);
        let at_start = self.0.iter().take_while(is_fixed).zip(word.bytes());
        let at_end = self.0.iter().rev().take_while(is_fixed).zip(word.bytes().rev());
        at_start.chain(at_end).any(differs) && word.bytes().all(|byte| byte.is_ascii_alphabetic())
    }

    /// Only the latest `*` is ever given more letters, since an earlier one could gain nothing by them.
    pub fn fits(&self, word: &Spelt) -> bool {
        let (mut part, mut place, mut after_star) = (0, 0, None);
        while let Some(letter) = word.get(place, 1) {
            match self.0.get(part) {
                Some(Part::Anything) => (part, after_star) = (part + 1, Some((part + 1, place))),
                Some(Part::OneLetter) if word.is_alphabetic(place) => (part, place) = (part + 1, place + 1),
                Some(Part::This(wanted)) if wanted == letter => (part, place) = (part + 1, place + 1),
                _ => {
                    let Some((next_part, tried)) = after_star else { return false };
                    (part, place, after_star) = (next_part, tried + 1, Some((next_part, tried + 1)));
                }
            }
        }
        self.0[part..].iter().all(|part| *part == Part::Anything)
    }
}
