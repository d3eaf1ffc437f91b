//! The `words` commands. All of them count letters with one [`Bag`].

mod anagrams;
mod common;
mod letters;
mod list;
mod rack;

use std::ops::RangeInclusive;

pub use anagrams::Anagrams;
pub use common::Common;
pub use letters::{LetterCounts, Letters};
pub use rack::Rack;

use crate::words::letters::Splitter;
use crate::words::{Bag, LetterRules};

#[derive(Clone)]
pub struct WordOptions {
    pub rules: LetterRules,
    pub columns: Vec<String>,
    /// The lengths, in letters, of the words that count.
    pub lengths: RangeInclusive<usize>,
}

/// One thread's room to count a word's letters in.
#[derive(Default)]
pub struct Counter {
    splitter: Option<Splitter>,
    bag: Bag,
}

impl Counter {
    #[inline]
    fn parts(&mut self, options: &WordOptions) -> (&mut Splitter, &mut Bag) {
        (self.splitter.get_or_insert_with(|| Splitter::new(options.rules)), &mut self.bag)
    }

    /// Fills the bag, and tells whether the word is of a wanted length.
    #[inline]
    fn count(&mut self, word: &str, options: &WordOptions) -> bool {
        let (splitter, bag) = self.parts(options);
        bag.fill(word, splitter);
        options.lengths.contains(&bag.len())
    }
}
