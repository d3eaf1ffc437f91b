//! The letters of one input, each with a byte lane of its own, as learnt from the sample.
//!
//! The commonest letters get the lanes of one, two or four vectors. The very last lane counts *foreign* characters:
//! those that have no lane, and those that only the general path understands.
//!
//! A kernel sees text as one-byte *codes*. An ASCII character is its own code. Any other character is looked up, and
//! becomes the code of its letter's lane, or [`NOTHING`], or [`FOREIGN`]. Each code has a *one-hot* vector, with a 1 in
//! the lane that it counts in. With the letters `a`, `b` and `é`, and case ignored:
//!
//! ```text
//! character  code       a  b  é  ...  foreign
//!     a      0x61       1  0  0          0
//!     A      0x41       1  0  0          0
//!     é      0x83       0  0  1          0
//!     ж      FOREIGN    0  0  0          1
//!   space    0x20       0  0  0          0
//! ```

use hashbrown::HashMap;

use crate::words::letters::{LetterRules, Role};

/// The byte lanes of one vector.
pub const LANES: usize = 32;
/// The number of different codes.
pub const CODES: usize = 256;
/// The code that counts in no lane. The codes below it are the ASCII characters.
pub const NOTHING: u8 = 0x80;
/// The code of the letter in lane 0. The other lanes follow it.
const FIRST_LANE_CODE: u8 = NOTHING + 1;
/// The code of a foreign character.
pub const FOREIGN: u8 = 0xFF;
/// Only the characters of the Basic Multilingual Plane have codes, which keeps their table small.
pub const CODED_CHARACTERS: usize = 1 << 16;

/// Four vectors have 127 lanes for letters, but the code of the last of those would be `FOREIGN`.
const MAX_LETTERS: usize = 126;
/// How much of the sample is counted to rank the letters.
const MAX_SAMPLE_CHARACTERS: usize = 16_000;
/// Fewer vectors are quicker, and are chosen if at most one letter in this many would be foreign.
const LETTERS_PER_FOREIGN_FOR_FEWER_VECTORS: usize = 1000;
/// The kernels are not used if, even with four vectors, more than one letter in this many would be foreign.
const MIN_LETTERS_PER_FOREIGN: usize = 20;

/// What stands between the words of a group, and between lines.
const SEPARATORS: &[u8] = b" \t\r\n,;";
/// Besides white space, the characters that may have a meaning to the general parser. The last is the byte-order mark.
const PUNCTUATION: &str = ",;\"\\\u{FEFF}";
const BRACKETS: [(u8, u8); 3] = [(b'[', b']'), (b'(', b')'), (b'{', b'}')];

/// One vector's worth of counts, in memory.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Lanes(pub [u8; LANES]);

impl Lanes {
    pub const ZERO: Self = Self([0; LANES]);
}

/// The number of foreign characters among the counts of a word.
#[inline(always)]
pub fn foreign_count<const VECTORS: usize>(counts: &[Lanes; VECTORS]) -> u8 {
    counts[VECTORS - 1].0[LANES - 1]
}

/// The punctuation of a file whose lines are lists such as `["ab", "cd"]`.
#[derive(Clone, Copy)]
pub struct Quoting {
    pub open: u8,
    pub close: u8,
    pub quote: u8,
}

impl Quoting {
    /// The punctuation of a line that opens with a bracket and a quote.
    fn of(line: &str) -> Option<Self> {
        let &[first, quote @ (b'"' | b'\''), ..] = line.as_bytes() else { return None };
        let (open, close) = BRACKETS.into_iter().find(|&(open, _)| open == first)?;
        Some(Self { open, close, quote })
    }

    fn uses(self, character: char) -> bool {
        [self.open, self.close, self.quote].map(char::from).contains(&character)
    }
}

/// The lane of each letter, and the tables that take a character to its lane.
pub struct Alphabet {
    /// The letter of each lane, in rising order.
    pub letters: Vec<char>,
    /// The number of vectors that hold the lanes: 1, 2 or 4.
    pub vectors: usize,
    /// The one-hot vectors, `vectors` of them for each code.
    pub one_hot: Vec<Lanes>,
    /// The code of each character outside ASCII, indexed by its code point.
    pub codes: Vec<u8>,
    pub quoting: Option<Quoting>,
}

impl Alphabet {
    /// Learns from lines that are each a group of words. Separators count as nothing.
    ///
    /// It is `None` for text, such as Chinese, in which too many characters would be foreign.
    pub fn for_groups(sample: &str, first_line: &str, rules: LetterRules) -> Option<Self> {
        Self::learn(sample, KernelRules { rules, quoting: Quoting::of(first_line) })
    }

    /// Learns from the words of a list. Separators are foreign, since in a single word they may be letters. So is `[`,
    /// which may open a list.
    pub fn for_single_words(sample: &str, rules: LetterRules) -> Option<Self> {
        let mut alphabet = Self::learn(sample, KernelRules { rules, quoting: None })?;
        for &byte in SEPARATORS.iter().chain(b"[") {
            alphabet.count_in_lane(byte, alphabet.foreign_lane());
        }
        Some(alphabet)
    }

    /// Vectors that hold `count(letter)` in each letter's lane, or 255 if it is more.
    pub fn lanes(&self, count: impl Fn(char) -> usize) -> Vec<Lanes> {
        let mut vectors = vec![Lanes::ZERO; self.vectors];
        for (lane, &letter) in self.letters.iter().enumerate() {
            vectors[lane / LANES].0[lane % LANES] = u8::try_from(count(letter)).unwrap_or(u8::MAX);
        }
        vectors
    }

    /// The letter that a code counts as, if any.
    pub fn letter_of(&self, code: u8) -> Option<char> {
        self.lane_of(code).map(|lane| self.letters[lane])
    }

    /// The lane of the letter that a code counts as, if any.
    pub fn lane_of(&self, code: u8) -> Option<usize> {
        let one_hot = &self.one_hot[usize::from(code) * self.vectors..][..self.vectors];
        one_hot.iter().flat_map(|lanes| lanes.0).take(self.letters.len()).position(|count| count == 1)
    }

    fn learn(sample: &str, rules: KernelRules) -> Option<Self> {
        let mut characters = HashMap::<char, usize>::new();
        for character in sample.chars().take(MAX_SAMPLE_CHARACTERS) {
            *characters.entry(character).or_default() += 1;
        }
        let ranked = rank_letters(&characters, rules);
        let vectors = vectors_needed(&ranked)?;
        let mut alphabet = Self {
            letters: choose_letters(&ranked, vectors, rules),
            vectors,
            one_hot: vec![Lanes::ZERO; CODES * vectors],
            codes: vec![FOREIGN; CODED_CHARACTERS],
            quoting: rules.quoting,
        };
        alphabet.fill_codes(characters.into_keys().collect(), rules);
        alphabet.fill_one_hot(rules);
        Some(alphabet)
    }

    /// Gives codes to the characters of the sample, and to the capitals of the letters. All others stay foreign.
    fn fill_codes(&mut self, mut characters: Vec<char>, rules: KernelRules) {
        characters.extend(self.letters.iter().flat_map(|letter| letter.to_uppercase()));
        for character in characters {
            if (character as usize) < CODED_CHARACTERS {
                self.codes[character as usize] = self.lane_code(character, rules);
            }
        }
    }

    fn fill_one_hot(&mut self, rules: KernelRules) {
        for code in 0..=u8::MAX {
            let lane_code = if code.is_ascii() { self.lane_code(code.into(), rules) } else { code };
            if lane_code == NOTHING || SEPARATORS.contains(&code) {
                continue;
            }
            let lane = usize::from(lane_code - FIRST_LANE_CODE);
            self.count_in_lane(code, if lane < self.letters.len() { lane } else { self.foreign_lane() });
        }
    }

    /// The code of the lane that a character counts in, or `NOTHING`, or `FOREIGN`.
    fn lane_code(&self, character: char, rules: KernelRules) -> u8 {
        match rules.role(character) {
            Role::Letter(letter) => match self.letters.binary_search(&letter) {
                Ok(lane) => FIRST_LANE_CODE + lane as u8,
                Err(_) => FOREIGN,
            },
            Role::Dropped => NOTHING,
            Role::Complex => FOREIGN,
        }
    }

    /// Makes `code` count in `lane`, and in no other.
    fn count_in_lane(&mut self, code: u8, lane: usize) {
        let one_hot = &mut self.one_hot[usize::from(code) * self.vectors..][..self.vectors];
        one_hot.fill(Lanes::ZERO);
        one_hot[lane / LANES].0[lane % LANES] = 1;
    }

    fn foreign_lane(&self) -> usize {
        LANES * self.vectors - 1
    }
}

/// The rules for letters, narrowed to what a kernel may count by itself.
#[derive(Clone, Copy)]
struct KernelRules {
    rules: LetterRules,
    quoting: Option<Quoting>,
}

impl KernelRules {
    /// Punctuation, and any character that can have no code, is complex: a kernel never takes it for a letter.
    fn role(self, character: char) -> Role {
        let is_punctuation = character.is_whitespace()
            || character.is_control()
            || PUNCTUATION.contains(character)
            || self.quoting.is_some_and(|quoting| quoting.uses(character));
        if is_punctuation || character as usize >= CODED_CHARACTERS {
            Role::Complex
        } else {
            self.rules.role(character)
        }
    }
}

/// A letter and how often the sample has it. These sort by their counts.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct RankedLetter {
    count: usize,
    letter: char,
}

/// The letters that the sample's characters fold to, the commonest first.
fn rank_letters(characters: &HashMap<char, usize>, rules: KernelRules) -> Vec<RankedLetter> {
    let mut counts = HashMap::<char, usize>::new();
    for (&character, count) in characters {
        if let Role::Letter(letter) = rules.role(character) {
            *counts.entry(letter).or_default() += count;
        }
    }
    let mut ranked: Vec<_> = counts.into_iter().map(|(letter, count)| RankedLetter { count, letter }).collect();
    ranked.sort_unstable_by(|left, right| right.cmp(left));
    ranked
}

/// How many letters can have lanes. One lane is kept for foreign characters.
fn letter_capacity(vectors: usize) -> usize {
    (LANES * vectors - 1).min(MAX_LETTERS)
}

/// The fewest vectors that hold nearly all of the sample's letters. `None` if even four are too few.
fn vectors_needed(ranked: &[RankedLetter]) -> Option<usize> {
    let occurrences = |letters: &[RankedLetter]| letters.iter().map(|ranked| ranked.count).sum::<usize>();
    let total = occurrences(ranked);
    let foreign_letters = |vectors: usize| occurrences(ranked.get(letter_capacity(vectors)..).unwrap_or_default());
    if foreign_letters(4) * MIN_LETTERS_PER_FOREIGN > total {
        return None;
    }
    let narrow =
        [1, 2].into_iter().find(|&vectors| foreign_letters(vectors) * LETTERS_PER_FOREIGN_FOR_FEWER_VECTORS <= total);
    Some(narrow.unwrap_or(4))
}

/// The letters that get lanes, in rising order.
fn choose_letters(ranked: &[RankedLetter], vectors: usize, rules: KernelRules) -> Vec<char> {
    // The sample of a sorted list shows only some of its letters, so spare lanes go to those most likely to come later.
    let likely = ('a'..='z').chain('A'..='Z').chain(['\'', '-']);
    let mut letters = Vec::new();
    for letter in ranked.iter().map(|ranked| ranked.letter).chain(likely) {
        if letters.len() == letter_capacity(vectors) {
            break;
        }
        if !letters.contains(&letter) && rules.role(letter) == Role::Letter(letter) {
            letters.push(letter);
        }
    }
    letters.sort_unstable();
    letters
}
