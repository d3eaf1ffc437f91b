//! `bingo score --prizes`: who wins each of several prizes on one order of calls.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use super::winning_call;
use crate::bingo::Pattern;
use crate::bingo::called::{Called, Won};
use crate::bingo::card::Marker;
use crate::bingo::fast::deck as fast;
use crate::bingo::fast::deck::Player;
use crate::bingo::fast::kernel::{CardKernel, Cards, NOT_WON};
use crate::bingo::read::deck::{Deck, DeckOptions};
use crate::bingo::read::detect::DeckInput;
use crate::bingo::read::written::Written;
use crate::bingo::winning_sets::WinningSets;
use crate::engine::{ChunkResult, CommittedChunk, RecordJob, Request, Runnable, View};
use crate::error::{Result, stop};
use crate::input::{Record, Records, SampleRecords};
use crate::output::{Column, Origin, Query, Sink, Totals, Value};
use crate::text::{excerpt, joined};

/// The name of each prize, and what wins it.
pub type PrizeList = Vec<(String, Pattern)>;

pub fn check_names(prizes: &PrizeList) -> Result<()> {
    match prizes.iter().enumerate().find(|(index, (name, _))| prizes[..*index].iter().any(|(other, _)| other == name)) {
        Some((_, (name, _))) => stop!(Usage, "--prizes names {} twice", excerpt(name)),
        None => Ok(()),
    }
}

/// Plays a deck for several prizes: a row for each winner of each. It is the command `bingo score --prizes`.
#[derive(Clone, Debug)]
pub struct Prizes {
    deck: DeckOptions,
    prizes: PrizeList,
}

impl Prizes {
    /// Each prize has a name and a pattern, and goes to the cards that complete that pattern first.
    pub fn new(deck: DeckOptions, prizes: impl IntoIterator<Item = (impl Into<String>, Pattern)>) -> Self {
        Self { deck, prizes: prizes.into_iter().map(|(name, pattern)| (name.into(), pattern)).collect() }
    }
}

struct Award {
    prize: String,
    won: Won,
}

fn columns(expects_words: bool) -> [Column<Award>; 4] {
    [
        Column::text("prize", |award| Value::Text(&award.prize)),
        Column::name("card"),
        Column::integer("call", |award| winning_call::call(Some(&award.won))),
        Column::new("number", winning_call::number_type(expects_words), |award| winning_call::number(Some(&award.won))),
    ]
}

impl Runnable for Prizes {
    fn view(&self, query: &Query) -> View {
        View::usual(query, "prize")
    }

    fn run(self, request: Request) -> Result<Totals> {
        if self.prizes.is_empty() {
            stop!(Usage, "there is no prize to play for");
        }
        check_names(&self.prizes)?;
        let selection = request.select(&columns(self.deck.expects_words()))?;
        let (listener, mut run) = (request.listener, request.start(&selection));
        let earliest = self.prizes.iter().map(|_| AtomicU32::new(u32::MAX)).collect();
        let mut caller =
            Caller { input: DeckInput::new(self.deck, true), prizes: self.prizes, earlier_calls: None, earliest };
        let (mut leaders, mut open) = (run.read_inputs(&mut caller)?.into_iter(), Vec::new());
        for (prize, _) in caller.prizes {
            let Leaders(cards) = leaders.next().unwrap_or_default();
            open.extend(cards.is_empty().then(|| prize.clone()));
            for (origin, won) in cards {
                run.collector.add_row(&origin, &Award { prize: prize.clone(), won }, 1)?;
            }
        }
        if !open.is_empty() {
            listener.notice(&format!("not yet won: {}", joined(open, ", ")));
        }
        run.finish()
    }
}

/// The cards that tie for a prize so far, in deck order.
#[derive(Default)]
struct Leaders(Vec<(Origin, Won)>);

impl Leaders {
    fn add(&mut self, origin: Origin, won: Won) {
        let lead = self.0.first().map_or(u32::MAX, |(_, leader)| leader.call());
        if won.call() < lead {
            self.0.clear();
        }
        self.0.extend((won.call() <= lead).then_some((origin, won)));
    }
}

struct Caller {
    input: DeckInput,
    prizes: PrizeList,
    earlier_calls: Option<Called>,
    /// For each prize, the earliest win that any thread has seen. No later one matters.
    earliest: Vec<AtomicU32>,
}

struct Plan {
    deck: Deck,
    calls: Called,
    winning_sets: Vec<WinningSets>,
    kernel: Option<fast::Kernel>,
}

#[derive(Default)]
struct Scratch {
    written: Written,
    marker: Marker,
    /// Of one chunk, for each prize.
    leaders: Vec<Leaders>,
}

impl RecordJob for Caller {
    type Kind = DeckInput;
    type Row = Award;
    type Plan = Plan;
    type Worker = (Scratch, fast::Worker);
    type Total = Vec<Leaders>;

    fn record_kind(&self) -> &DeckInput {
        &self.input
    }

    fn plan(&mut self, deck: &Deck, sample_records: &SampleRecords) -> Result<Plan> {
        let calls = deck.calls(&self.input.options, &mut self.earlier_calls, sample_records)?;
        let winning_sets: Vec<WinningSets> =
            self.prizes.iter().map(|(_, pattern)| deck.ways_of(pattern)).collect::<Result<_>>()?;
        let kernel =
            fast::Kernel::learn(deck, &self.input.options, &calls, &Vec::from_iter(&winning_sets), sample_records);
        Ok(Plan { deck: deck.clone(), calls, winning_sets, kernel })
    }

    fn process(&self, plan: &Plan, (scratch, _): &mut Self::Worker, record: &Record, sink: &mut Sink<Award>) {
        Run::new(self, plan, scratch, sink).process(record);
    }

    fn process_chunk(
        &self,
        plan: &Plan,
        (scratch, fast): &mut Self::Worker,
        records: &mut Records,
        sink: &mut Sink<Award>,
    ) -> ChunkResult {
        let (binding, mut run) = (sink.binding(), Run::new(self, plan, scratch, sink));
        match &plan.kernel {
            Some(kernel) => kernel.process(binding, fast, records, run),
            None => records.each_before(usize::MAX, |record| run.process(record)),
        }
    }

    fn collect(
        &self,
        (scratch, _): &mut Self::Worker,
        total: &mut Vec<Leaders>,
        chunk: &mut CommittedChunk<Award>,
    ) -> Result<()> {
        total.resize_with(self.prizes.len(), Leaders::default);
        for (total, Leaders(cards)) in total.iter_mut().zip(&mut scratch.leaders) {
            for (mut origin, won) in cards.drain(..) {
                origin.ordinal += chunk.first_ordinal;
                total.add(origin, won);
            }
        }
        Ok(())
    }
}

/// The work on one chunk.
struct Run<'a, 's> {
    job: &'a Caller,
    plan: &'a Plan,
    scratch: &'a mut Scratch,
    sink: &'a mut Sink<'s, Award>,
}

impl<'a, 's> Run<'a, 's> {
    fn new(job: &'a Caller, plan: &'a Plan, scratch: &'a mut Scratch, sink: &'a mut Sink<'s, Award>) -> Self {
        scratch.leaders.resize_with(job.prizes.len(), Leaders::default);
        Self { job, plan, scratch, sink }
    }
}

impl Player for Run<'_, '_> {
    fn process(&mut self, record: &Record) {
        let Self { job, plan, scratch: Scratch { written, marker, leaders }, sink } = self;
        plan.deck.read_to_play(&job.input.options, record, written, |record, caption, card| {
            match card {
                Err(flaw) => sink.problem(record, flaw.code, || flaw.message + "; it is left out of the game"),
                Ok(card) => {
                    plan.calls.mark(card, marker);
                    for ((winning_sets, earliest), leaders) in
                        plan.winning_sets.iter().zip(&job.earliest).zip(leaders.iter_mut())
                    {
                        let call = marker.winning_call(&winning_sets.on(|cell| card.cells[cell].number().is_some()));
                        if let Some(call) = call.filter(|&call| call <= earliest.load(Relaxed)) {
                            earliest.fetch_min(call, Relaxed);
                            leaders
                                .add(sink.binding().origin(record, caption, sink.records()), plan.calls.win(call, 0));
                        }
                    }
                }
            }
            sink.end_records(1);
        });
    }

    fn add_played<'r>(&mut self, kernels: &[CardKernel], played: &mut Cards, record_of: impl Fn(usize) -> Record<'r>) {
        let Self { job, plan, scratch, sink } = self;
        for (prize, (kernel, leaders)) in kernels.iter().zip(&mut scratch.leaders).enumerate() {
            if prize > 0 {
                kernel.replay(played);
            }
            let call = played.wins.iter().copied().fold(NOT_WON, u8::min);
            if call == NOT_WON || u32::from(call) > job.earliest[prize].load(Relaxed) {
                continue;
            }
            job.earliest[prize].fetch_min(call.into(), Relaxed);
            for card in memchr::memchr_iter(call, &played.wins) {
                let origin = sink.binding().origin(&record_of(card), None, sink.records() + card as u64);
                leaders.add(origin, plan.calls.win(call.into(), 0));
            }
        }
        sink.credit_kernel(played.wins.len());
        sink.end_records(played.wins.len());
    }
}
