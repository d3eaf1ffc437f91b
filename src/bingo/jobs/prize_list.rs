//! The prizes of `--prizes`, which `bingo score`, `bingo replay` and `bingo simulate` take.

use crate::bingo::pattern::Pattern;
use crate::bingo::read::deck::DeckSchema;
use crate::bingo::winning_sets::WinningSets;
use crate::error::{Result, stop};
use crate::text::excerpt;

/// A prize goes to the cards that complete its pattern first.
#[derive(Clone, Debug)]
pub struct Prize {
    pub name: String,
    pub pattern: Pattern,
}

pub fn from_pairs(prizes: impl IntoIterator<Item = (impl Into<String>, Pattern)>) -> Vec<Prize> {
    prizes.into_iter().map(|(name, pattern)| Prize { name: name.into(), pattern }).collect()
}

pub fn check_names_differ(prizes: &[Prize]) -> Result<()> {
    for (index, prize) in prizes.iter().enumerate() {
        if prizes[..index].iter().any(|earlier| earlier.name == prize.name) {
            stop!(Usage, "--prizes names {} twice", excerpt(&prize.name));
        }
    }
    Ok(())
}

/// The winning sets of each prize, on the cards of one deck.
pub fn winning_sets(prizes: &[Prize], schema: &DeckSchema) -> Result<Vec<WinningSets>> {
    prizes.iter().map(|prize| schema.winning_sets_of(&prize.pattern)).collect()
}
