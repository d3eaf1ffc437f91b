//! The options and the columns of `bingo score`. Its run plans each deck, and gives each chunk to the fast path or
//! the general one.

use std::num::NonZeroUsize;

use super::fast_path::ScoreChunk;
use super::report;
use super::scorer::{CardNeeds, ScoreScratch, Scorer};
use super::winners::{WinnerFilter, Winners};
use crate::bingo::fast::{DeckFastPlan, DeckFastScratch};
use crate::bingo::jobs::game::{BingoGame, CardResult};
use crate::bingo::jobs::win_columns;
use crate::bingo::read::deck::{DeckOptions, DeckSchema};
use crate::bingo::read::detect::DeckKind;
use crate::engine::{ChunkResult, CommittedChunk, RecordJob, Request, Runnable, View};
use crate::error::{Result, stop};
use crate::input::{Record, Records, SampleRecords};
use crate::output::{Column, ColumnName, Query, Sink, Totals, Value};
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

fn columns(options: &DeckOptions) -> [Column<CardResult>; 7] {
    [
        Column::record_name("card"),
        Column::integer("call", |card| win_columns::call(card.win.as_ref())),
        Column::new("number", win_columns::number_type(options), |card| win_columns::number(card.win.as_ref())),
        Column::integer("score", |card| win_columns::score(card.win.as_ref())),
        Column::label("problem", |card| Value::text_or_empty(card.problem)),
        Column::integer("to_go", |card| Value::integer_or_empty(card.to_go)),
        Column::text("waiting_for", |card: &CardResult| Value::label(&card.waiting_for)).unless_in_input(),
    ]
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
        let mut selection = self.deck.select_cards(request.select(&columns(&self.deck))?)?;
        if request.report.is_some() {
            for column in report::COUNTED_COLUMNS {
                selection.count_by(vec![ColumnName::own(column)]);
            }
        }
        let names_winners = self.top.is_some() || is_summary || request.report.is_some();
        let mut scorer = Scorer {
            kind: DeckKind::with_calls(self.deck),
            earlier_calls: None,
            winner_filter: names_winners.then(|| WinnerFilter::new(self.top)),
            needs: CardNeeds::of(&selection),
        };
        let mut run = request.start(&selection);
        let mut winners = run.read_inputs(&mut scorer)?;
        if let Some(winner_filter) = &scorer.winner_filter {
            for winner in winner_filter.prune_top(&mut winners) {
                run.collector.list_picked(&winner.origin, &CardResult::won(winner.win.clone()))?;
            }
        }
        let mut ending = run.end()?;
        if is_summary {
            ending.write_table(&winners.first_and_last.table())?;
        }
        ending.write_report(|report_data| report::draw(report_data, &winners.first_and_last))?;
        ending.finish()
    }
}

/// How one deck is scored.
pub struct ScorePlan {
    game: BingoGame,
    fast_plan: Option<DeckFastPlan>,
}

/// One thread's buffers, and the winners of its chunk.
#[derive(Default)]
pub struct ScoreWorker {
    scratch: ScoreScratch,
    fast_scratch: DeckFastScratch,
    verdict_ids: Vec<u16>,
}

impl RecordJob for Scorer {
    type Kind = DeckKind;
    type Row = CardResult;
    type Plan = ScorePlan;
    type Worker = ScoreWorker;
    type Total = Winners;

    fn record_kind(&self) -> &DeckKind {
        &self.kind
    }

    /// The winners of `--top` are pruned only between chunks.
    fn spans_chunks(&self) -> bool {
        !self.winner_filter.as_ref().is_some_and(WinnerFilter::has_top)
    }

    fn plan(&mut self, schema: &DeckSchema, sample_records: &SampleRecords) -> Result<ScorePlan> {
        let options = &self.kind.options;
        let game = BingoGame::new(schema, options, &mut self.earlier_calls, sample_records)?;
        let patterns = std::slice::from_ref(&game.winning_sets);
        let fast_plan = DeckFastPlan::new(schema, options, &game.calls, patterns, sample_records);
        Ok(ScorePlan { game, fast_plan })
    }

    fn process(&self, plan: &ScorePlan, worker: &mut ScoreWorker, record: &Record, sink: &mut Sink<CardResult>) {
        self.add_record(&plan.game, &mut worker.scratch, record, sink);
    }

    fn process_chunk(
        &self,
        plan: &ScorePlan,
        worker: &mut ScoreWorker,
        records: &mut Records,
        sink: &mut Sink<CardResult>,
    ) -> ChunkResult {
        let Some(fast_plan) = &plan.fast_plan else {
            return records.for_each(|record| self.process(plan, worker, record, sink));
        };
        let binding = sink.binding();
        let ScoreWorker { scratch, verdict_ids, .. } = worker;
        let chunk = ScoreChunk { scorer: self, game: &plan.game, scratch, verdict_ids, sink };
        fast_plan.process_chunk(binding, &mut worker.fast_scratch, records, chunk)
    }

    fn collect(
        &self,
        worker: &mut ScoreWorker,
        total: &mut Winners,
        chunk: &mut CommittedChunk<CardResult>,
    ) -> Result<()> {
        let Some(winner_filter) = &self.winner_filter else { return Ok(()) };
        let winners = &mut worker.scratch.winners;
        for (filter_result, winner) in std::mem::take(&mut winners.waiting) {
            if chunk.was_kept(filter_result) {
                winner_filter.add(winner, winners);
            }
        }
        winner_filter.add_chunk(winners, chunk.first_ordinal, total);
        Ok(())
    }
}
