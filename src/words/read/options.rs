//! The options that every word job takes: which words count, and what their letters are.

use crate::error::{Result, stop};
use crate::setters::{list_setters, setters};
use crate::words::letters::LetterRules;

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

    /// Refuses lengths that no word can have.
    pub(crate) fn checked(self) -> Result<Self> {
        if self.max_length < self.min_length {
            stop!(Usage, "--max-length is below --min-length, so no word would count");
        }
        Ok(self)
    }

    /// The checked options for a word list. In a group an empty word counts, but a word of a list has at least one
    /// letter.
    pub(crate) fn for_list(self) -> Result<Self> {
        Self { min_length: self.min_length.max(1), ..self }.checked()
    }

    pub(crate) fn takes_every_length(&self) -> bool {
        self.min_length == 0 && self.max_length == usize::MAX
    }

    #[inline]
    pub(crate) fn takes_length(&self, letters: usize) -> bool {
        (self.min_length..=self.max_length).contains(&letters)
    }
}
