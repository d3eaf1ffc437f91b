//! Finds the cards that complete each prize's pattern first. Each card is read once, and played for every prize.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use crate::bingo::called::{Called, Won};
use crate::bingo::fast::{CardConsumer, CardKernel, DeckFastPlan, DeckFastScratch, NOT_WON, PlayedCards};
use crate::bingo::jobs::prize_list::{self, Prize};
use crate::bingo::marker::Marker;
use crate::bingo::read::card::WrittenCard;
use crate::bingo::read::deck::{DeckOptions, DeckSchema};
use crate::bingo::read::detect::DeckKind;
use crate::bingo::winning_sets::WinningSets;
use crate::engine::{ChunkResult, CommittedChunk, RecordJob};
use crate::error::Result;
use crate::input::{Record, Records, SampleRecords};
use crate::output::{RowOrigin, Sink};

/// No column shows the score of a prize's winner, so its unmarked numbers are not added up.
const NO_SUM: u64 = 0;

/// The row for one winner of one prize.
pub struct Award {
    pub prize: String,
    pub win: Won,
}

/// The cards that tie for the lead in one prize so far, in deck order.
#[derive(Default)]
pub struct PrizeLeaders {
    pub cards: Vec<(RowOrigin, Won)>,
}

impl PrizeLeaders {
    fn add(&mut self, origin: RowOrigin, win: Won) {
        let leading_call = self.cards.first().map_or(u32::MAX, |(_, leader)| leader.call());
        if win.call() < leading_call {
            self.cards.clear();
        }
        if win.call() <= leading_call {
            self.cards.push((origin, win));
        }
    }
}

/// The record job of `bingo score --prizes`.
pub struct PrizeFinder<'a> {
    kind: DeckKind,
    prizes: &'a [Prize],
    /// The calls of the previous deck, for a deck that has none of its own.
    earlier_calls: Option<Called>,
    /// How many games have begun. A deck that has other calls than the one before it begins one.
    games: usize,
    /// For each prize, the earliest winning call that any thread has seen in this game. No later one matters.
    earliest_wins: Vec<AtomicU32>,
}

impl<'a> PrizeFinder<'a> {
    pub fn new(options: DeckOptions, prizes: &'a [Prize]) -> Self {
        let earliest_wins = prizes.iter().map(|_| AtomicU32::new(u32::MAX)).collect();
        Self { kind: DeckKind::with_calls(options), prizes, earlier_calls: None, games: 0, earliest_wins }
    }
}

/// How one deck is played.
pub struct PrizePlan {
    schema: DeckSchema,
    calls: Called,
    /// The winning sets of each prize.
    winning_sets: Vec<WinningSets>,
    fast_plan: Option<DeckFastPlan>,
}

#[derive(Default)]
pub struct PrizeWorker {
    scratch: PrizeScratch,
    fast_scratch: DeckFastScratch,
}

/// What one thread plays cards with, on either path.
#[derive(Default)]
struct PrizeScratch {
    written: WrittenCard,
    marker: Marker,
    /// The leaders of one chunk, for each prize.
    leaders: Vec<PrizeLeaders>,
    /// The cards of a batch that `--in-play` leaves out.
    out_of_play: Vec<usize>,
}

impl RecordJob for PrizeFinder<'_> {
    type Kind = DeckKind;
    type Row = Award;
    type Plan = PrizePlan;
    type Worker = PrizeWorker;
    /// For each game, the leaders for each prize. Those are empty until one of its chunks has been read.
    type Total = Vec<Vec<PrizeLeaders>>;

    fn record_kind(&self) -> &DeckKind {
        &self.kind
    }

    fn plan(&mut self, schema: &DeckSchema, sample_records: &SampleRecords) -> Result<PrizePlan> {
        let options = &self.kind.options;
        let earlier_calls = self.earlier_calls.clone();
        let calls = schema.choose_calls(options, &mut self.earlier_calls, sample_records)?;
        if earlier_calls.is_none_or(|earlier| !earlier.is_same_as(&calls)) {
            self.games += 1;
            self.earliest_wins.fill_with(|| AtomicU32::new(u32::MAX));
        }
        let winning_sets = prize_list::winning_sets(self.prizes, schema)?;
        let fast_plan = DeckFastPlan::new(schema, options, &calls, &winning_sets, sample_records);
        Ok(PrizePlan { schema: schema.clone(), calls, winning_sets, fast_plan })
    }

    fn process(&self, plan: &PrizePlan, worker: &mut PrizeWorker, record: &Record, sink: &mut Sink<Award>) {
        PrizeChunk::new(self, plan, &mut worker.scratch, sink).add_record(record);
    }

    fn process_chunk(
        &self,
        plan: &PrizePlan,
        worker: &mut PrizeWorker,
        records: &mut Records,
        sink: &mut Sink<Award>,
    ) -> ChunkResult {
        let binding = sink.binding();
        let mut chunk = PrizeChunk::new(self, plan, &mut worker.scratch, sink);
        match &plan.fast_plan {
            Some(fast_plan) => fast_plan.process_chunk(binding, &mut worker.fast_scratch, records, chunk),
            None => records.for_each(|record| chunk.add_record(record)),
        }
    }

    fn collect(
        &self,
        worker: &mut PrizeWorker,
        games: &mut Self::Total,
        chunk: &mut CommittedChunk<Award>,
    ) -> Result<()> {
        games.resize_with(self.games, Vec::new);
        let total = &mut games[self.games - 1];
        total.resize_with(self.prizes.len(), PrizeLeaders::default);
        for (leaders, in_chunk) in total.iter_mut().zip(&mut worker.scratch.leaders) {
            for (mut origin, win) in in_chunk.cards.drain(..) {
                origin.ordinal += chunk.first_ordinal;
                leaders.add(origin, win);
            }
        }
        Ok(())
    }
}

/// The work on one chunk.
struct PrizeChunk<'a, 's> {
    finder: &'a PrizeFinder<'a>,
    plan: &'a PrizePlan,
    scratch: &'a mut PrizeScratch,
    sink: &'a mut Sink<'s, Award>,
}

impl<'a, 's> PrizeChunk<'a, 's> {
    fn new(
        finder: &'a PrizeFinder,
        plan: &'a PrizePlan,
        scratch: &'a mut PrizeScratch,
        sink: &'a mut Sink<'s, Award>,
    ) -> Self {
        scratch.leaders.resize_with(finder.prizes.len(), PrizeLeaders::default);
        Self { finder, plan, scratch, sink }
    }
}

impl CardConsumer for PrizeChunk<'_, '_> {
    fn add_record(&mut self, record: &Record) {
        let Self { finder, plan, scratch: PrizeScratch { written, marker, leaders, .. }, sink } = self;
        plan.schema.read_cards_to_play(&finder.kind.options, record, written, |record, caption, card| {
            match card {
                Err(flaw) => sink.problem(record, flaw.code, || flaw.message + "; it is left out of the game"),
                Ok(_) if !sink.is_in_play(record, caption) => {}
                Ok(card) => {
                    plan.calls.mark(card, marker);
                    let prizes = plan.winning_sets.iter().zip(&finder.earliest_wins).zip(leaders.iter_mut());
                    for ((winning_sets, earliest_win), leaders) in prizes {
                        if let Some(call) = marker.winning_call(&winning_sets.on_card(card.cells))
                            && call <= earliest_win.load(Relaxed)
                        {
                            earliest_win.fetch_min(call, Relaxed);
                            let origin = sink.binding().origin(record, caption, sink.records());
                            leaders.add(origin, plan.calls.win(call, NO_SUM));
                        }
                    }
                }
            }
            sink.end_records(1);
        });
    }

    fn add_played<'r>(
        &mut self,
        kernels: &[CardKernel],
        played: &mut PlayedCards,
        record_of: impl Fn(usize) -> Record<'r>,
    ) {
        let Self { finder, plan, scratch, sink } = self;
        let cards = played.winning_calls.len();
        let first_index = sink.records();
        sink.count_kernel_records(cards);
        scratch.out_of_play.clear();
        if sink.tests_play() {
            for card in 0..cards {
                if !sink.is_in_play(&record_of(card), None) {
                    scratch.out_of_play.push(card);
                }
                sink.end_records(1);
            }
        } else {
            sink.end_records(cards);
        }
        for (prize, (kernel, leaders)) in kernels.iter().zip(&mut scratch.leaders).enumerate() {
            // The first kernel played the cards as it read them.
            if prize > 0 {
                kernel.play_again(played);
            }
            for &card in &scratch.out_of_play {
                played.winning_calls[card] = NOT_WON;
            }
            let call = played.winning_calls.iter().copied().fold(NOT_WON, u8::min);
            if call == NOT_WON || u32::from(call) > finder.earliest_wins[prize].load(Relaxed) {
                continue;
            }
            finder.earliest_wins[prize].fetch_min(call.into(), Relaxed);
            for card in memchr::memchr_iter(call, &played.winning_calls) {
                let origin = sink.binding().origin(&record_of(card), None, first_index + card as u64);
                leaders.add(origin, plan.calls.win(call.into(), NO_SUM));
            }
        }
    }
}
