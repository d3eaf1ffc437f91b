//! Gives the cards that the kernel has played their rows in `bingo score`, and does no more than the output needs.

use super::scorer::{Detail, Plan, Scored, Scorer, Scratch};
use super::summary::Winner;
use super::winning_call;
use crate::bingo::card_view::CardView;
use crate::bingo::fast::deck::Player;
use crate::bingo::fast::kernel::{CardKernel, Cards, NOT_WON};
use crate::input::Record;
use crate::output::Sink;

/// The work on one chunk.
pub struct FastScorer<'a, 's> {
    pub job: &'a Scorer,
    pub plan: &'a Plan,
    pub scratch: &'a mut Scratch,
    pub classes: &'a mut Vec<u16>,
    pub sink: &'a mut Sink<'s, Scored>,
}

impl Player for FastScorer<'_, '_> {
    fn process(&mut self, record: &Record) {
        self.job.add_record(self.plan, self.scratch, record, self.sink);
    }

    fn add_played<'r>(&mut self, kernels: &[CardKernel], played: &mut Cards, record_of: impl Fn(usize) -> Record<'r>) {
        let Self { job, plan, scratch: Scratch { written, marker, winners }, classes, sink } = self;
        let (kernel, played) = (&kernels[0], &*played);
        let win_of = |card: usize| plan.calls.win(played.wins[card].into(), kernel.unmarked_sum(played, card));
        sink.credit_kernel(played.wins.len());
        // A class is a winning call. It says nothing of the score, nor of how far a card has to go.
        for call in sink.cached_verdict_count()..=NOT_WON.into() {
            let is_call = (1..=plan.calls.count()).contains(&call) && call != usize::from(NOT_WON);
            sink.cache_verdict(if is_call { Scored::won(plan.calls.win(call as u32, 0)) } else { Scored::default() });
        }
        let classes_suffice = sink.accepts_cached_verdicts() && !job.needs_score && job.detail == Detail::Nothing;
        if job.needs_rows && (!classes_suffice || (job.filters && job.race.is_some())) {
            for (card, &call) in played.wins.iter().enumerate() {
                let may_pass = match call {
                    NOT_WON => job.tests_detail || sink.verdict_may_pass(call.into()),
                    _ if job.tests_score => job.score_filter.passes(winning_call::score(Some(&win_of(card)))),
                    _ => sink.verdict_may_pass(call.into()),
                };
                if !may_pass {
                    sink.end_records(1);
                    continue;
                }
                let scored = if call == NOT_WON {
                    kernel.cells(played, card, &mut written.cells);
                    plan.play(CardView { cells: &written.cells, words: None }, job.detail, marker)
                } else {
                    Scored::won(win_of(card))
                };
                if job.filters && !sink.may_pass(&scored) && sink.accepts_cached_verdicts() {
                    sink.end_records(1);
                    continue;
                }
                job.add_card(&record_of(card), None, &scored, winners, sink);
            }
            return;
        }
        if let Some(race) = &job.race {
            let (early, late) = race.calls_that_matter(winners);
            let (early, late) = (early.min(u32::from(NOT_WON) - 1) as u8, late.min(NOT_WON.into()) as u8);
            let matters = |call: u8| (call <= early) | ((call >= late) & (call != NOT_WON));
            if played.wins.iter().fold(false, |any, &call| any | matters(call)) {
                for card in (0..played.wins.len()).filter(|&card| matters(played.wins[card])) {
                    let origin = sink.binding().origin(&record_of(card), None, sink.records() + card as u64);
                    race.add(Winner { origin, win: win_of(card), tied: 1 }, winners);
                }
            }
        }
        if !job.needs_rows {
            return sink.end_records(played.wins.len());
        }
        classes.clear();
        classes.extend(played.wins.iter().map(|&call| u16::from(call)));
        sink.push_verdicts(classes);
    }
}
