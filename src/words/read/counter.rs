//! Counts the letters of one word after another on the general path.

use super::options::WordOptions;
use crate::words::bag::Bag;
use crate::words::letters::LetterRules;
use crate::words::splitter::Splitter;

/// One thread's scratch space for counting letters. It must always be given the same rules.
#[derive(Default)]
pub struct LetterCounter {
    /// It is made at first use, because a worker starts as its default and does not know the rules.
    splitter: Option<Splitter>,
    /// The letters of the latest word.
    pub bag: Bag,
}

impl LetterCounter {
    /// Fills the bag with the letters of `word`, and returns whether the options take a word of its length.
    #[inline]
    pub fn count(&mut self, word: &str, options: &WordOptions) -> bool {
        let (splitter, bag) = self.splitter_and_bag(options.rules);
        bag.fill(word, splitter);
        options.takes_length(bag.len())
    }

    #[inline]
    pub fn splitter(&mut self, rules: LetterRules) -> &mut Splitter {
        self.splitter_and_bag(rules).0
    }

    #[inline]
    pub fn splitter_and_bag(&mut self, rules: LetterRules) -> (&mut Splitter, &mut Bag) {
        (self.splitter.get_or_insert_with(|| Splitter::new(rules)), &mut self.bag)
    }
}
