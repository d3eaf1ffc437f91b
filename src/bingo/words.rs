//! Bingo can be played with words or phrases in place of numbers.
//!
//! A card numbers its own different words, and those numbers stand in its cells as balls do. So the rules need
//! not know of words, and nothing is shared between the cards.

use std::sync::Arc;

use hashbrown::HashMap;
use unicode_normalization::UnicodeNormalization;

use super::calls::NEVER;
use crate::text::unguarded_word;

/// The key by which words are compared. It ignores case, spacing and the kind of apostrophe.
pub fn word_key(word: &str) -> String {
    let spaced = unguarded_word(word.trim()).split_whitespace().collect::<Vec<_>>().join(" ");
    if spaced.is_ascii() {
        return spaced.to_ascii_lowercase();
    }
    // Going through capitals gives `Straße` and `STRASSE` the same key.
    spaced.to_lowercase().to_uppercase().to_lowercase().replace('’', "'").nfc().collect()
}

/// The different words of one card. The first is its ball 1.
#[derive(Clone, Default)]
pub struct CardWords {
    words: Vec<CardWord>,
    /// The ball that stands for each key.
    balls: HashMap<String, u32>,
}

#[derive(Clone)]
struct CardWord {
    /// The word as the card first has it.
    spelling: String,
    key: String,
}

impl CardWords {
    pub fn clear(&mut self) {
        self.words.clear();
        self.balls.clear();
    }

    /// The ball that stands for a word. A word that is new to the card gets the next one.
    pub fn ball_of(&mut self, word: &str) -> u32 {
        *self.balls.entry(word_key(word)).or_insert_with_key(|key| {
            self.words.push(CardWord { spelling: unguarded_word(word).to_owned(), key: key.clone() });
            self.words.len() as u32
        })
    }

    pub fn spelling(&self, ball: u32) -> &str {
        &self.words[ball as usize - 1].spelling
    }

    pub fn key(&self, ball: u32) -> &str {
        &self.words[ball as usize - 1].key
    }

    pub fn keys(&self) -> impl ExactSizeIterator<Item = &str> {
        self.words.iter().map(|word| word.key.as_str())
    }
}

/// The words that have been called, in order.
#[derive(Clone)]
pub struct WordCalls {
    pub words: Vec<Arc<str>>,
    /// The place, from 1, of the first call of each key.
    first_calls: HashMap<String, u32>,
}

impl WordCalls {
    pub fn new(words: &[String]) -> Self {
        let words: Vec<Arc<str>> = words.iter().map(|word| unguarded_word(word.trim()).into()).collect();
        let mut first_calls = HashMap::new();
        for (word, call) in words.iter().zip(1..NEVER) {
            first_calls.entry(word_key(word)).or_insert(call);
        }
        Self { words, first_calls }
    }

    /// The place, from 1, of the first call of the word with this key, or `NEVER`.
    pub fn call_of(&self, key: &str) -> u32 {
        self.first_calls.get(key).copied().unwrap_or(NEVER)
    }

    /// Each call of a word that had been called before.
    pub fn repeats(&self) -> impl Iterator<Item = &str> {
        let numbered = self.words.iter().zip(1..);
        numbered.filter(|&(word, call)| self.call_of(&word_key(word)) != call).map(|(word, _)| &**word)
    }
}
