//! Words as cells and calls.
//!
//! A card numbers its own different words, and those numbers stand in its cells as balls do. So the rules need
//! not know of words, and nothing is shared between the cards.

use std::sync::Arc;

use hashbrown::HashMap;
use unicode_normalization::UnicodeNormalization;

use super::calls::NEVER;
use crate::input::Separator;

/// A word without the apostrophe that keeps a spreadsheet from taking it for a formula.
fn unguarded(word: &str) -> &str {
    word.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@'])).unwrap_or(word)
}

/// What is the same for two spellings of a word, whatever their case, spacing or kind of apostrophe.
pub fn key(word: &str) -> String {
    let spaced = unguarded(word.trim()).split_whitespace().collect::<Vec<_>>().join(" ");
    if spaced.is_ascii() {
        return spaced.to_ascii_lowercase();
    }
    // By way of capitals, so that `Straße` meets `STRASSE`.
    spaced.to_lowercase().to_uppercase().to_lowercase().replace('’', "'").nfc().collect()
}

/// The different words of one card. The first is its ball 1.
#[derive(Clone, Default)]
pub struct CardWords {
    /// Each as it is first spelt, and its key.
    words: Vec<(String, String)>,
    balls: HashMap<String, u32>,
}

impl CardWords {
    pub fn clear(&mut self) {
        self.words.clear();
        self.balls.clear();
    }

    pub fn ball_of(&mut self, word: &str) -> u32 {
        *self.balls.entry(key(word)).or_insert_with_key(|key| {
            self.words.push((unguarded(word).to_owned(), key.clone()));
            self.words.len() as u32
        })
    }

    pub fn spelling(&self, ball: u32) -> &str {
        &self.words[ball as usize - 1].0
    }

    pub fn key(&self, ball: u32) -> &str {
        &self.words[ball as usize - 1].1
    }

    pub fn keys(&self) -> impl ExactSizeIterator<Item = &str> {
        self.words.iter().map(|(_, key)| key.as_str())
    }
}

/// The words that have been called, in order.
#[derive(Clone)]
pub struct WordCalls {
    pub words: Vec<Arc<str>>,
    first_calls: HashMap<String, u32>,
}

impl WordCalls {
    /// A line of `lines` may be one phrase or several. Which keys are on the cards tells them apart.
    pub fn new(lines: &[String], is_on_a_card: impl Fn(&str) -> bool) -> Self {
        let is_known = |word: &String| is_on_a_card(&key(word));
        let calls_in = |line: &String| {
            let parts = |separator: Separator| {
                let parts: Vec<String> = separator.split(line).into_iter().filter(|part| !part.is_empty()).collect();
                let known = parts.iter().filter(|part| is_known(part)).count();
                let least_known = match separator {
                    Separator::Space if lines.len() == 1 => parts.len() / 2 + 1,
                    Separator::Space => parts.len(),
                    Separator::Gap => 1,
                    _ => usize::from(lines.len() > 1),
                };
                (separator.find(line).is_some() && known >= least_known).then_some(parts)
            };
            Separator::ALL.into_iter().filter(|_| !is_known(line)).find_map(parts).unwrap_or_else(|| vec![line.clone()])
        };
        let words: Vec<Arc<str>> = lines.iter().flat_map(calls_in).map(|word| unguarded(word.trim()).into()).collect();
        let mut first_calls = HashMap::new();
        words.iter().zip(1..NEVER).for_each(|(word, call)| _ = first_calls.entry(key(word)).or_insert(call));
        Self { words, first_calls }
    }

    /// The place, from 1, of the first call of the word with this key, or `NEVER`.
    pub fn call_of(&self, key: &str) -> u32 {
        self.first_calls.get(key).map_or(NEVER, |call| *call)
    }

    pub fn repeats(&self) -> impl Iterator<Item = &str> {
        self.words.iter().zip(1..).filter(|&(word, call)| self.call_of(&key(word)) != call).map(|(word, _)| &**word)
    }
}
