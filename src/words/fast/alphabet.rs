//! The letters of one input, each with a byte lane of its own, as learnt from the sample.

use hashbrown::HashMap;

use crate::words::LetterRules;
use crate::words::letters::Role;

const BRACKETS: [(char, char); 3] = [('[', ']'), ('(', ')'), ('{', '}')];
const SEPARATORS: &[u8] = b" \t\r\n,;";
/// Codes below this are ASCII characters. This one counts as nothing.
pub const NOTHING: u8 = 0x80;
/// A character that has no lane. The last lane counts these.
pub const FOREIGN: u8 = 0xFF;
/// The lanes of four vectors, less one for `FOREIGN` and one that would have its code.
const MAX_LETTERS: usize = 126;

#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Lanes(pub [u8; 32]);

/// How a file of quoted lists is punctuated.
#[derive(Clone, Copy)]
pub struct Quoting {
    pub open: u8,
    pub close: u8,
    pub quote: u8,
}

pub struct Alphabet {
    /// The letter of each lane, in rising order.
    pub letters: Vec<char>,
    /// The vectors that hold the lanes: 1, 2 or 4.
    pub vectors: usize,
    /// For each code, vectors with a 1 in its letter's lane.
    pub one_hot: Vec<Lanes>,
    /// The code of each character outside ASCII.
    pub codes: Vec<u8>,
    pub quoting: Option<Quoting>,
}

impl Alphabet {
    /// `None` for text, such as Chinese, in which too many characters would be foreign.
    pub fn learn(sample: &str, first_line: &str, rules: LetterRules) -> Option<Self> {
        let is_punctuation = |character: char| {
            character.is_whitespace() || character.is_control() || ",;\"\\\u{FEFF}".contains(character)
        };
        let quoting = BRACKETS.into_iter().find_map(|(open, close)| {
            let quote = first_line.strip_prefix(open)?.bytes().next().filter(|quote| b"\"'".contains(quote))?;
            Some(Quoting { open: open as u8, close: close as u8, quote })
        });
        let role = |character: char| {
            let is_quoting = quoting.is_some_and(|quoting| {
                [quoting.open, quoting.close, quoting.quote].map(char::from).contains(&character)
            });
            if is_punctuation(character) || is_quoting || character > '\u{FFFF}' {
                Role::Complex
            } else {
                rules.role(character)
            }
        };
        let mut seen = HashMap::<char, usize>::new();
        sample.chars().take(16_000).for_each(|character| *seen.entry(character).or_default() += 1);
        let mut frequency = HashMap::<char, usize>::new();
        for (&character, count) in &seen {
            if let Role::Letter(letter) = role(character) {
                *frequency.entry(letter).or_default() += count;
            }
        }
        let mut ranked: Vec<(usize, char)> = frequency.into_iter().map(|(letter, count)| (count, letter)).collect();
        ranked.sort_unstable_by(|left, right| right.cmp(left));
        let left_out = |kept: usize| ranked.iter().skip(kept).map(|(count, _)| count).sum::<usize>();
        let vectors = [1, 2].into_iter().find(|vectors| left_out(32 * vectors - 1) * 1000 <= left_out(0)).unwrap_or(4);
        if left_out(MAX_LETTERS) * 20 > left_out(0) {
            return None;
        }
        // Spare lanes go to the letters most likely to come later: a sorted list starts with a few.
        let mut letters = Vec::new();
        for letter in ranked.iter().map(|&(_, letter)| letter).chain(('a'..='z').chain('A'..='Z').chain(['\'', '-'])) {
            if letters.len() < (32 * vectors - 1).min(MAX_LETTERS)
                && !letters.contains(&letter)
                && role(letter) == Role::Letter(letter)
            {
                letters.push(letter);
            }
        }
        letters.sort_unstable();

        let code = |character: char| match role(character) {
            Role::Letter(letter) => letters.binary_search(&letter).map_or(FOREIGN, |lane| NOTHING + 1 + lane as u8),
            Role::Dropped => NOTHING,
            Role::Complex => FOREIGN,
        };
        let mut codes = vec![FOREIGN; 1 << 16];
        let variants = letters.iter().flat_map(|letter| letter.to_uppercase());
        for character in seen.keys().copied().chain(variants).filter(|&character| character <= '\u{FFFF}') {
            codes[character as usize] = code(character);
        }
        let mut one_hot = vec![Lanes([0; 32]); 256 * vectors];
        for byte in (0..=255_u8).filter(|byte| !SEPARATORS.contains(byte)) {
            let lane = match if byte.is_ascii() { code(byte.into()) } else { byte } {
                NOTHING => continue,
                code => usize::from(code - NOTHING - 1).min(32 * vectors - 1),
            };
            let lane = if lane >= letters.len() { 32 * vectors - 1 } else { lane };
            one_hot[usize::from(byte) * vectors + lane / 32].0[lane % 32] = 1;
        }
        Some(Self { letters, vectors, one_hot, codes, quoting })
    }

    /// Makes what parts the words of a group foreign, since in a single word it may be a letter. So is a
    /// bracket, which may open a list.
    pub fn for_single_words(mut self) -> Self {
        for &byte in SEPARATORS.iter().chain(b"[") {
            let lanes = &mut self.one_hot[usize::from(byte) * self.vectors..][..self.vectors];
            lanes.fill(Lanes([0; 32]));
            lanes[self.vectors - 1].0[31] = 1;
        }
        self
    }

    /// A count for each lane, up to 255.
    pub fn lanes(&self, count: impl Fn(char) -> usize) -> Vec<Lanes> {
        let of_lane = |lane: usize| self.letters.get(lane).map_or(0, |&letter| count(letter).min(255) as u8);
        (0..self.vectors).map(|vector| Lanes(std::array::from_fn(|lane| of_lane(32 * vector + lane)))).collect()
    }
}
