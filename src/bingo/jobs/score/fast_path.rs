//! Gives the cards that the kernel has played their rows, and does no more work than the output needs.
//!
//! The kernel gives only a winning call for each card. Often that is all that the output asks for, and then the call
//! serves as the id of a cached verdict, so no row is made for any card. Otherwise a row is made for each card that may
//! pass the filters.

use super::scorer::{ScoreScratch, Scorer};
use super::summary::Winner;
use super::winners::WinnerFilter;
use crate::bingo::called::Won;
use crate::bingo::card_view::CardView;
use crate::bingo::fast::{CardConsumer, CardKernel, NOT_WON, PlayedCards};
use crate::bingo::jobs::game::{BingoGame, CardDetail, CardResult};
use crate::bingo::jobs::win_columns;
use crate::engine::cache_every_key;
use crate::input::Record;
use crate::output::Sink;

/// The work on one chunk.
pub struct ScoreChunk<'a, 's> {
    pub scorer: &'a Scorer,
    pub game: &'a BingoGame,
    pub scratch: &'a mut ScoreScratch,
    pub verdict_ids: &'a mut Vec<u16>,
    pub sink: &'a mut Sink<'s, CardResult>,
}

impl CardConsumer for ScoreChunk<'_, '_> {
    fn add_record(&mut self, record: &Record) {
        self.scorer.add_record(self.game, self.scratch, record, self.sink);
    }

    fn add_played<'r>(
        &mut self,
        kernels: &[CardKernel],
        played: &mut PlayedCards,
        record_of: impl Fn(usize) -> Record<'r>,
    ) {
        let scorer = self.scorer;
        let cards = played.winning_calls.len();
        self.sink.count_kernel_records(cards);
        self.cache_verdicts();
        if self.sink.tests_play() || (scorer.needs.uses_rows && !self.cached_verdicts_suffice()) {
            return self.add_each_row(&kernels[0], played, record_of);
        }
        if let Some(winner_filter) = &scorer.winner_filter {
            self.add_notable_winners(winner_filter, &kernels[0], played, record_of);
        }
        if scorer.needs.uses_rows {
            self.verdict_ids.clear();
            self.verdict_ids.extend(played.winning_calls.iter().map(|&call| u16::from(call)));
            self.sink.push_verdicts(self.verdict_ids);
        } else {
            self.sink.end_records(cards);
        }
    }
}

impl ScoreChunk<'_, '_> {
    /// Caches a verdict for each winning call and for `NOT_WON`, unless the sink has them. They say nothing of the
    /// score, nor of how far a card has to go.
    #[inline]
    fn cache_verdicts(&mut self) {
        let calls = &self.game.calls;
        cache_every_key(usize::from(NOT_WON) + 1, self.sink, |call| {
            let is_call = (1..=calls.count()).contains(&call) && call != usize::from(NOT_WON);
            if is_call { CardResult::won(calls.win(call as u32, 0)) } else { CardResult::default() }
        });
    }

    #[inline]
    fn cached_verdicts_suffice(&self) -> bool {
        let needs = &self.scorer.needs;
        // A winner counts only if its row passes, and the sink does not say which of a batch of verdicts did.
        let filters_winners = needs.is_filtered && self.scorer.winner_filter.is_some();
        self.sink.accepts_cached_verdicts()
            && !needs.uses_score
            && needs.detail == CardDetail::Nothing
            && !filters_winners
    }

    /// Makes a row for each card, but gives up on a card as soon as it is clear that the row would not pass.
    #[inline]
    fn add_each_row<'r>(&mut self, kernel: &CardKernel, played: &PlayedCards, record_of: impl Fn(usize) -> Record<'r>) {
        let Self { scorer, game, scratch: ScoreScratch { written, marker, winners }, sink, .. } = self;
        let needs = &scorer.needs;
        for (card, &call) in played.winning_calls.iter().enumerate() {
            let may_pass = if call == NOT_WON {
                needs.tests_detail || sink.verdict_may_pass(call.into())
            } else if needs.tests_score {
                needs.score_filter.passes(win_columns::score(Some(&win_of(game, kernel, played, card))))
            } else {
                sink.verdict_may_pass(call.into())
            };
            // Under `--in-play` every card is tested, so that its notices are true.
            if !may_pass && !sink.tests_play() {
                sink.end_records(1);
                continue;
            }
            let result = if call == NOT_WON {
                kernel.copy_cells(played, card, &mut written.cells);
                game.play(CardView { cells: &written.cells, words: None }, needs.detail, marker)
            } else {
                CardResult::won(win_of(game, kernel, played, card))
            };
            if needs.is_filtered && !sink.may_pass(&result) && sink.accepts_cached_verdicts() && !sink.tests_play() {
                sink.end_records(1);
                continue;
            }
            scorer.add_card(&record_of(card), None, &result, winners, sink);
        }
    }

    /// Adds the cards that could be the first, the last or among the top winners.
    #[inline]
    fn add_notable_winners<'r>(
        &mut self,
        winner_filter: &WinnerFilter,
        kernel: &CardKernel,
        played: &PlayedCards,
        record_of: impl Fn(usize) -> Record<'r>,
    ) {
        let notable = winner_filter.notable_calls(&self.scratch.winners);
        let up_to = notable.up_to.min(u32::from(NOT_WON) - 1) as u8;
        let from = notable.from.min(NOT_WON.into()) as u8;
        // Most batches have no such card. A test without branches finds that out with vector instructions.
        let is_notable = |call: u8| (call <= up_to) | ((call >= from) & (call != NOT_WON));
        if !played.winning_calls.iter().fold(false, |any, &call| any | is_notable(call)) {
            return;
        }
        for card in (0..played.winning_calls.len()).filter(|&card| is_notable(played.winning_calls[card])) {
            let origin = self.sink.binding().origin(&record_of(card), None, self.sink.records() + card as u64);
            let winner = Winner { origin, win: win_of(self.game, kernel, played, card), tied: 1 };
            winner_filter.add(winner, &mut self.scratch.winners);
        }
    }
}

/// The win, with its score, of a card that has won.
#[inline]
fn win_of(game: &BingoGame, kernel: &CardKernel, played: &PlayedCards, card: usize) -> Won {
    game.calls.win(played.winning_calls[card].into(), kernel.unmarked_sum(played, card))
}
