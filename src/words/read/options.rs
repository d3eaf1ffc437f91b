//! Which words count, and what their letters are.

use crate::error::{Result, stop};
use crate::setters::{list_setters, setters};
use crate::words::letters::Splitter;
use crate::words::{Bag, LetterRules};

/// What every word job takes. The default is every word, as it is written.
#[derive(Clone, Debug)]
pub struct WordOptions {
    pub(crate) rules: LetterRules,
    pub(crate) columns: Vec<String>,
    pub(crate) min_length: usize,
    pub(crate) max_length: usize,
}

impl Default for WordOptions {
    fn default() -> Self {
        Self { rules: LetterRules::default(), columns: Vec::new(), min_length: 0, max_length: usize::MAX }
    }
}

impl WordOptions {
    setters! {
        /// What counts as a letter.
        rules: LetterRules,
        /// Leaves out words with fewer letters.
        min_length: usize,
        /// Leaves out words with more letters.
        max_length: usize,
    }

    list_setters! {
        /// The columns of a table or JSON that hold the words.
        columns,
    }

    pub(crate) fn checked(self) -> Result<Self> {
        if self.max_length < self.min_length {
            stop!(Usage, "--max-length is below --min-length, so no word would count");
        }
        Ok(self)
    }

    /// In a group an empty word counts, but a word of a list has at least one letter.
    pub(crate) fn for_list(self) -> Result<Self> {
        Self { min_length: self.min_length.max(1), ..self }.checked()
    }

    #[inline]
    pub(crate) fn takes_length(&self, letters: usize) -> bool {
        (self.min_length..=self.max_length).contains(&letters)
    }
}

/// One thread's room to count a word's letters in.
#[derive(Default)]
pub struct Counter {
    splitter: Option<Splitter>,
    pub bag: Bag,
}

impl Counter {
    #[inline]
    pub fn parts(&mut self, options: &WordOptions) -> (&mut Splitter, &mut Bag) {
        (self.splitter.get_or_insert_with(|| Splitter::new(options.rules)), &mut self.bag)
    }

    /// Fills the bag, and tells whether the word is of a wanted length.
    #[inline]
    pub fn count(&mut self, word: &str, options: &WordOptions) -> bool {
        let (splitter, bag) = self.parts(options);
        bag.fill(word, splitter);
        options.takes_length(bag.len())
    }
}
