//! The general path of `bingo score` plays the cards one by one, and gives each its row.

use super::summary::Winner;
use super::winners::{WinnerFilter, Winners};
use crate::bingo::called::Called;
use crate::bingo::jobs::game::{BingoGame, CardDetail, CardResult};
use crate::bingo::marker::Marker;
use crate::bingo::read::card::WrittenCard;
use crate::bingo::read::detect::DeckKind;
use crate::input::Record;
use crate::output::{ColumnFilter, FilterResult, Selection, Sink};

/// The record job of `bingo score`.
pub struct Scorer {
    pub kind: DeckKind,
    /// The calls of the previous deck, for a deck that has none of its own.
    pub earlier_calls: Option<Called>,
    /// `None` if no output names the first, last or top winners.
    pub winner_filter: Option<WinnerFilter>,
    pub needs: CardNeeds,
}

/// What the output needs to know of each card. The rest is not worked out.
pub struct CardNeeds {
    /// Whether the output depends on each card's row, and not just on the first, last or top winners.
    pub uses_rows: bool,
    /// Whether the column `score` is used at all.
    pub uses_score: bool,
    pub detail: CardDetail,
    /// Whether some rows may not pass.
    pub is_filtered: bool,
    /// Whether a condition tests the score.
    pub tests_score: bool,
    /// Whether a card that has not won may pass because of its detail.
    pub tests_detail: bool,
    /// The conditions on the score.
    pub score_filter: ColumnFilter,
}

impl CardNeeds {
    pub fn of(selection: &Selection<CardResult>) -> Self {
        let detail = if selection.uses("waiting_for") {
            CardDetail::WaitingFor
        } else if selection.uses("to_go") {
            CardDetail::ToGo
        } else {
            CardDetail::Nothing
        };
        Self {
            uses_rows: selection.needs_every_row(),
            uses_score: selection.uses("score"),
            detail,
            is_filtered: selection.has_filters(),
            tests_score: selection.tests("score"),
            tests_detail: selection.tests("to_go") || selection.uses("waiting_for"),
            score_filter: selection.filter_on("score"),
        }
    }
}

/// What one thread plays cards with, on either path.
#[derive(Default)]
pub struct ScoreScratch {
    pub written: WrittenCard,
    pub marker: Marker,
    /// The winners of the chunk so far.
    pub winners: Winners,
}

impl Scorer {
    /// Reads and plays each card of a record.
    pub fn add_record(
        &self,
        game: &BingoGame,
        scratch: &mut ScoreScratch,
        record: &Record,
        sink: &mut Sink<CardResult>,
    ) {
        game.schema.read_cards_to_play(&self.kind.options, record, &mut scratch.written, |record, caption, card| {
            let result = match card {
                Ok(card) => game.play(card, self.needs.detail, &mut scratch.marker),
                Err(flaw) => {
                    sink.problem(record, flaw.code, || flaw.message);
                    CardResult { problem: Some(flaw.code), ..CardResult::default() }
                }
            };
            self.add_card(record, caption, &result, &mut scratch.winners, sink);
        });
    }

    /// Gives a card its row, and adds it to the winners if it has won and that row passes.
    #[inline]
    pub fn add_card(
        &self,
        record: &Record,
        caption: Option<&str>,
        result: &CardResult,
        winners: &mut Winners,
        sink: &mut Sink<CardResult>,
    ) {
        if !sink.is_in_play(record, caption) {
            return sink.end_records(1);
        }
        let filter_result =
            if self.needs.uses_rows { sink.add_row(record, caption, result) } else { FilterResult::Kept };
        if let (Some(winner_filter), Some(win)) = (&self.winner_filter, &result.win) {
            let winner =
                || Winner { origin: sink.binding().origin(record, caption, sink.records()), win: win.clone(), tied: 1 };
            match filter_result {
                FilterResult::Kept if winner_filter.notable_calls(winners).contains(win.call()) => {
                    winner_filter.add(winner(), winners);
                }
                FilterResult::Waiting(_) => winners.waiting.push((filter_result, winner())),
                _ => {}
            }
        }
        sink.end_records(1);
    }
}
