//! Decides which balls are in the drum of a simulation, and so can be called.
//!
//! The drum is sorted, so that the order of the cards does not change the games.

use std::collections::BTreeSet;

use crate::bingo::fast::MAX_BALLS;
use crate::error::{Result, stop};
use crate::output::{KeySet, Listener};
use crate::text::{counted, grouped};

pub fn check_ball_count(balls: usize) -> Result<()> {
    if balls > MAX_BALLS {
        stop!(Limit, "a deck that is played many times may have at most {} different balls", grouped(MAX_BALLS));
    }
    Ok(())
}

/// The balls from 1 to `ball_count`, or else the numbers on the cards and in the decks' own lines of calls.
pub fn drum_of_numbers(
    mut on_cards: BTreeSet<u32>,
    called: BTreeSet<u32>,
    ball_count: Option<u32>,
    listener: &dyn Listener,
) -> Result<Vec<u32>> {
    if let Some(count) = ball_count {
        if on_cards.iter().any(|number| !(1..=count).contains(number)) {
            stop!(
                Usage,
                "the deck has numbers outside 1 to {count}, which would never be called; see `gridtally bingo audit`, or set --balls"
            );
        }
        return Ok((1..=count).collect());
    }
    let and_calls = if called.is_empty() { "" } else { " and in the calls" };
    on_cards.extend(called);
    let balls = counted(on_cards.len(), "ball");
    listener.notice(&format!("the drum holds {balls}, the numbers on the cards{and_calls}; --balls N makes it 1 to N"));
    Ok(on_cards.into_iter().collect())
}

/// The number of each of the words on the cards, and then numbers that stand for no word, up to `ball_count`.
pub fn drum_of_words(words: &KeySet, ball_count: Option<u32>, listener: &dyn Listener) -> Result<Vec<u32>> {
    let word_count = words.len() as u32;
    let on_cards = counted(words.len(), "word");
    let mut drum: Vec<u32> = (0..word_count).collect();
    drum.sort_unstable_by_key(|&word| words.get(word as usize));
    match ball_count {
        Some(count) if count < word_count => stop!(Usage, "the cards have {on_cards}, more than --balls"),
        Some(count) => drum.extend(word_count..count),
        None => {
            listener.notice(&format!("the drum holds the {on_cards} on the cards; if more can be called, set --balls"))
        }
    }
    Ok(drum)
}
