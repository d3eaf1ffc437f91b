//! The calls of a game of numbers or of words, and the call on which a card wins it.

use std::sync::Arc;

use super::calls::{Calls, NEVER};
use super::card::Win;
use super::card_view::CardView;
use super::marker::Marker;
use super::words::WordCalls;

/// The calls of a game in their order, whether they are balls or words.
#[derive(Clone)]
pub enum Called {
    Balls(Calls),
    Words(WordCalls),
}

/// A card's win, whether it is on a ball or on a word.
#[derive(Clone)]
pub enum Won {
    OnBall(Win),
    /// Words have no sum, and so no score.
    OnWord {
        call: u32,
        word: Arc<str>,
    },
}

impl Won {
    /// The place of the winning call, from 1.
    #[inline]
    pub fn call(&self) -> u32 {
        match self {
            Self::OnBall(Win { call, .. }) | Self::OnWord { call, .. } => *call,
        }
    }
}

impl Called {
    /// Whether both are the same calls in the same order.
    pub fn is_same_as(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Balls(own), Self::Balls(other)) => own.balls() == other.balls(),
            (Self::Words(own), Self::Words(other)) => own.words == other.words,
            _ => false,
        }
    }

    /// The number of calls, repeats included.
    pub fn count(&self) -> usize {
        match self {
            Self::Balls(calls) => calls.balls().len(),
            Self::Words(calls) => calls.words.len(),
        }
    }

    /// Marks a card with these calls.
    #[inline]
    pub fn mark(&self, card: CardView, marker: &mut Marker) {
        match self {
            Self::Balls(calls) => marker.mark(card.cells, |ball| calls.call_of(ball)),
            Self::Words(calls) => {
                marker.mark(card.cells, |ball| card.words.map_or(NEVER, |words| calls.call_of(words.key(ball))))
            }
        }
    }

    /// A win on `call`, by a card whose unmarked numbers have this sum.
    #[inline]
    pub fn win(&self, call: u32, unmarked_sum: u64) -> Won {
        match self {
            Self::Balls(calls) => Won::OnBall(Win::new(call, calls, unmarked_sum)),
            Self::Words(calls) => Won::OnWord { call, word: Arc::clone(&calls.words[call as usize - 1]) },
        }
    }
}
