//! `bingo score`: when each card wins.

use std::num::NonZeroUsize;

use super::fast_scorer::FastScorer;
use super::report as page;
use super::scorer::{Detail, Plan, Scored, Scorer, Scratch, columns};
use super::winners::{Race, Winners};
use crate::bingo::fast::deck as fast;
use crate::bingo::read::deck::{Deck, DeckOptions};
use crate::bingo::read::detect::DeckInput;
use crate::engine::{ChunkResult, CommittedChunk, RecordJob, Request, Runnable, View};
use crate::error::{Result, stop};
use crate::input::{Record, Records, SampleRecords};
use crate::output::{ColumnName, Query, Sink, Totals};
use crate::setters::setters;

/// Plays a deck against its calls: a row for each card. It is the command `bingo score`.
#[derive(Clone, Debug)]
pub struct Score {
    pub(crate) deck: DeckOptions,
    pub(crate) top: Option<NonZeroUsize>,
}

impl Score {
    /// Every card of the deck.
    pub fn new(deck: DeckOptions) -> Self {
        Self { deck, top: None }
    }

    setters! {
        /// Only this many of the earliest winners, and all that tie with the last of them.
        top: NonZeroUsize,
    }
}

impl Runnable for Score {
    fn view(&self, query: &Query) -> View {
        match self.top {
            Some(_) => View::PickedRows,
            None if query.summary => View::Table,
            None => View::rows_or_counts(query),
        }
    }

    fn run(self, request: Request) -> Result<Totals> {
        let is_summary = request.query.summary;
        if self.top.is_some() && (is_summary || !request.query.by.is_empty()) {
            stop!(Usage, "--top lists rows, so it does not go with --summary or --by");
        }
        let mut selection = request.select(&columns(self.deck.expects_words()))?;
        if request.report.is_some() {
            page::COUNTED_FOR_SCORE.iter().for_each(|column| selection.count_by(vec![ColumnName::own(column)]));
        }
        let mut scorer = Scorer {
            input: DeckInput::new(self.deck, true),
            earlier_calls: None,
            race: (self.top.is_some() || is_summary || request.report.is_some()).then(|| Race::new(self.top)),
            needs_rows: selection.needs_every_row(),
            filters: selection.filters(),
            needs_score: selection.uses("score"),
            detail: match (selection.uses("waiting_for"), selection.uses("to_go")) {
                (true, _) => Detail::WaitingFor,
                (_, true) => Detail::ToGo,
                _ => Detail::Nothing,
            },
            tests_score: selection.tests("score"),
            tests_detail: selection.tests("to_go") || selection.uses("waiting_for"),
            score_filter: selection.filter_on("score"),
        };
        let mut run = request.start(&selection);
        let mut winners = run.read_inputs(&mut scorer)?;
        for winner in scorer.race.as_ref().map_or(&[][..], |race| race.top(&mut winners)) {
            run.collector.list_picked(&winner.origin, &Scored::won(winner.win.clone()))?;
        }
        let mut ending = run.end()?;
        if is_summary {
            ending.write_table(&winners.extremes.table())?;
        }
        ending.write_report(|report_data| page::score(report_data, &winners.extremes))?;
        ending.finish()
    }
}

impl RecordJob for Scorer {
    type Kind = DeckInput;
    type Row = Scored;
    type Plan = (Plan, Option<fast::Kernel>);
    type Worker = (Scratch, fast::Worker, Vec<u16>);
    type Total = Winners;

    fn record_kind(&self) -> &DeckInput {
        &self.input
    }

    /// The winners of `--top` are pruned only between chunks.
    fn spans_chunks(&self) -> bool {
        !self.race.as_ref().is_some_and(Race::has_top)
    }

    fn plan(&mut self, deck: &Deck, sample_records: &SampleRecords) -> Result<Self::Plan> {
        let calls = deck.calls(&self.input.options, &mut self.earlier_calls, sample_records)?;
        let plan =
            Plan { deck: deck.clone(), calls, winning_sets: deck.winning_sets(&self.input.options, sample_records)? };
        let kernel = fast::Kernel::learn(deck, &self.input.options, &plan.calls, &[&plan.winning_sets], sample_records);
        Ok((plan, kernel))
    }

    fn process(
        &self,
        (plan, _): &Self::Plan,
        (scratch, ..): &mut Self::Worker,
        record: &Record,
        sink: &mut Sink<Scored>,
    ) {
        self.add_record(plan, scratch, record, sink);
    }

    fn process_chunk(
        &self,
        (plan, kernel): &Self::Plan,
        (scratch, fast, classes): &mut Self::Worker,
        records: &mut Records,
        sink: &mut Sink<Scored>,
    ) -> ChunkResult {
        match kernel {
            Some(kernel) => {
                kernel.process(sink.binding(), fast, records, FastScorer { job: self, plan, scratch, classes, sink })
            }
            None => records.each_before(usize::MAX, |record| self.add_record(plan, scratch, record, sink)),
        }
    }

    fn collect(
        &self,
        (scratch, ..): &mut Self::Worker,
        total: &mut Winners,
        chunk: &mut CommittedChunk<Scored>,
    ) -> Result<()> {
        if let Some(race) = &self.race {
            let waiting = std::mem::take(&mut scratch.winners.waiting);
            for (_, winner) in waiting.into_iter().filter(|(filter_result, _)| chunk.was_kept(*filter_result)) {
                race.add(winner, &mut scratch.winners);
            }
            race.add_chunk(&mut scratch.winners, chunk.first_ordinal, total);
        }
        Ok(())
    }
}
