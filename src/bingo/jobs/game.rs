//! Plays one card against the calls, for `bingo score` and `bingo check`.

use crate::bingo::called::{Called, Won};
use crate::bingo::card_view::CardView;
use crate::bingo::marker::Marker;
use crate::bingo::read::deck::{DeckOptions, DeckSchema};
use crate::bingo::winning_sets::WinningSets;
use crate::error::Result;
use crate::input::SampleRecords;

/// A deck, with the calls and the pattern that it is played with.
pub struct BingoGame {
    pub schema: DeckSchema,
    pub calls: Called,
    pub winning_sets: WinningSets,
}

/// How one card fared.
#[derive(Clone, Default)]
pub struct CardResult {
    pub win: Option<Won>,
    /// The fewest balls that it still needs. `None` if the card can never win, or if that was not asked for.
    pub to_go: Option<u64>,
    /// The balls of which any one would make it win.
    pub waiting_for: String,
    /// The code of the flaw that kept it from being played.
    pub problem: Option<&'static str>,
}

/// How much to work out about a card that has not won. Each includes the one before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum CardDetail {
    Nothing,
    ToGo,
    WaitingFor,
}

impl CardResult {
    #[inline]
    pub fn won(win: Won) -> Self {
        Self { win: Some(win), to_go: Some(0), ..Self::default() }
    }
}

impl BingoGame {
    /// `earlier_calls` are those of the deck before this one, and are replaced by this one's.
    pub fn new(
        schema: &DeckSchema,
        options: &DeckOptions,
        earlier_calls: &mut Option<Called>,
        sample_records: &SampleRecords,
    ) -> Result<Self> {
        let calls = schema.choose_calls(options, earlier_calls, sample_records)?;
        let winning_sets = schema.winning_sets(options, sample_records)?;
        Ok(Self { schema: schema.clone(), calls, winning_sets })
    }

    /// Plays a card, and leaves its marks in `marker`.
    #[inline]
    pub fn play(&self, card: CardView, detail: CardDetail, marker: &mut Marker) -> CardResult {
        let winning_sets = self.winning_sets.on_card(card.cells);
        self.calls.mark(card, marker);
        if let Some(call) = marker.winning_call(&winning_sets) {
            return CardResult::won(self.calls.win(call, marker.unmarked_sum(card.cells, call)));
        }
        let mut result = CardResult::default();
        if detail >= CardDetail::ToGo {
            result.to_go = marker.balls_to_go(card.cells, &winning_sets).map(|balls| balls as u64);
        }
        if detail == CardDetail::WaitingFor && result.to_go == Some(1) {
            result.waiting_for = card.sorted_list(&marker.winning_balls(card.cells, &winning_sets));
        }
        result
    }
}
