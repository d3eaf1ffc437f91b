//! `bingo score`: when each card wins.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::deck::{Deck, DeckOptions, Source, Written};
use super::detect::detect;
use super::summary::{Extremes, Winner};
use crate::bingo::card::{Marker, Shape};
use crate::bingo::kernel::{Batch, GridKernel, NOT_WON};
use crate::bingo::pattern::Ways;
use crate::bingo::{Calls, Cell, Progress, Win};
use crate::error::Result;
use crate::input::{Layout, Record, Records, Sample};
use crate::output::{Column, Output, Sink, Value};
use crate::pipeline::{Committed, Job, Judged};

/// After a card that the kernel cannot read, the general path takes this many bytes before it tries again.
const DETOUR: usize = 2048;

pub struct Score {
    options: DeckOptions,
    earlier_calls: Option<Calls>,
    top: Option<usize>,
    /// No card that wins later than this can be among the top.
    top_cutoff: AtomicU32,
    /// Whether rows or counts need anything of every card, and whether that is more than its call.
    reports_cards: bool,
    needs_scores: bool,
}

pub struct Plan {
    deck: Deck,
    calls: Calls,
    ways: Ways,
    kernel: Option<GridKernel>,
}

#[derive(Default)]
pub struct Worker {
    written: Written,
    marker: Marker,
    batch: Batch,
    classes: Vec<u16>,
    winners: Winners,
}

#[derive(Default)]
pub struct Winners {
    pub extremes: Extremes,
    top: Vec<Winner>,
    /// How many were left when `top` was last pruned.
    kept: usize,
}

fn values(progress: Progress) -> [Value<'static>; 5] {
    match progress {
        Progress::Won(win) => [
            Value::Number(win.call.into()),
            Value::Number(win.number.into()),
            Value::Number(win.score),
            Value::Empty,
            Value::count(0),
        ],
        Progress::ToGo(balls) => [Value::Empty, Value::Empty, Value::Empty, Value::Empty, Value::count(balls)],
        Progress::Unwinnable => [Value::Empty; 5],
    }
}

impl Score {
    pub fn columns() -> Vec<Column> {
        vec![
            Column::name("card"),
            Column::number("call"),
            Column::number("number"),
            Column::number("score"),
            Column::text("problem"),
            Column::number("to_go"),
        ]
    }

    pub fn new(options: DeckOptions, top: Option<usize>, output: &Output) -> Self {
        let reports_cards = output.lists_rows() || output.is_counting();
        let needs_scores = output.uses("score") || output.uses("to_go");
        Self {
            options,
            earlier_calls: None,
            top,
            top_cutoff: AtomicU32::new(if top.is_some() { u32::MAX } else { 0 }),
            reports_cards,
            needs_scores,
        }
    }

    /// Writes the earliest winners, if they were asked for.
    pub fn write_top(&self, winners: &mut Winners, output: &mut Output) -> Result<()> {
        self.prune(winners);
        winners.top.iter().try_for_each(|winner| output.list(&winner.origin, &values(Progress::Won(winner.win))))
    }

    fn prune(&self, winners: &mut Winners) {
        winners.top.sort_by_key(|winner| winner.win.call);
        if let Some(call) = self.top.and_then(|count| winners.top.get(count - 1)).map(|winner| winner.win.call) {
            winners.top.retain(|winner| winner.win.call <= call);
            self.top_cutoff.store(call, Relaxed);
        }
        winners.kept = winners.top.len();
    }

    /// Keeps a winner if it may be first, last or among the top. `place` counts from the chunk's first card.
    #[inline]
    fn consider(&self, win: Win, place: u64, record: &Record, id: Option<&str>, winners: &mut Winners, sink: &Sink) {
        let ((first, last), cutoff) = (winners.extremes.bounds(), self.top_cutoff.load(Relaxed));
        if win.call > first.max(cutoff) && win.call < last {
            return;
        }
        let (binding, mut room) = (sink.binding(), String::new());
        let winner =
            Winner { origin: binding.origin(record, id.or(binding.id(record, &mut room)), place), win, tied: 1 };
        winners.top.extend((win.call <= cutoff).then(|| winner.clone()));
        winners.extremes.add_first(winner.clone());
        winners.extremes.add_last(winner);
    }

    fn push(&self, record: &Record, id: Option<&str>, values: &[Value], sink: &mut Sink) {
        if self.reports_cards { sink.push_named(record, id, values) } else { sink.pass(1) }
    }

    fn report_batch(&self, plan: &Plan, kernel: &GridKernel, worker: &mut Worker, sink: &mut Sink) {
        let Worker { written, marker, batch, classes, winners } = worker;
        let win_of = |card: usize| Win::new(batch.wins[card].into(), &plan.calls, kernel.unmarked_sum(batch, card));
        let (first, last) = winners.extremes.bounds();
        let (low, high) = (first.max(self.top_cutoff.load(Relaxed)).min(254) as u8, last.min(255) as u8);
        let is_notable = |call: u8| (call <= low) | ((call >= high) & (call != NOT_WON));
        if batch.wins.iter().fold(false, |any, &call| any | is_notable(call)) {
            for card in (0..batch.wins.len()).filter(|&card| is_notable(batch.wins[card])) {
                self.consider(win_of(card), sink.records() + card as u64, &Record::computed(), None, winners, sink);
            }
        }
        if !self.reports_cards {
            return sink.pass(batch.wins.len());
        }
        if sink.takes_classes() && !self.needs_scores {
            for call in sink.class_count() as u32..256 {
                let is_call = (1..=plan.calls.balls().len().min(254)).contains(&(call as usize));
                sink.define_class(&values(if is_call {
                    Progress::Won(Win::new(call, &plan.calls, 0))
                } else {
                    Progress::Unwinnable
                }));
            }
            classes.clear();
            classes.extend(batch.wins.iter().map(|&call| u16::from(call)));
            return sink.push_classes(classes);
        }
        for card in 0..batch.wins.len() {
            let progress = if batch.wins[card] == NOT_WON {
                kernel.cells(batch, card, &mut written.cells);
                marker.play(&written.cells, &plan.calls, &plan.ways)
            } else {
                Progress::Won(win_of(card))
            };
            sink.push(&Record::computed(), &values(progress));
        }
    }
}

impl Job for Score {
    type Plan = Plan;
    type Worker = Worker;
    type Total = Winners;

    fn plan(&mut self, sample: &Sample) -> Result<(Layout, Plan)> {
        let (layout, deck) = detect(sample, &self.options, self.earlier_calls.is_none())?;
        let (calls, ways) =
            (deck.calls(&self.options, &mut self.earlier_calls, sample)?, deck.ways(&self.options, sample)?);
        let reader = deck.reader;
        let is_plain = matches!((&deck.source, reader.shape), (Source::Grids, Shape::Grid { .. }))
            && !reader.free_centre
            && !reader.by_columns;
        let first_row = sample.first_line(layout.start).map_or("", |(_, line)| line);
        let delimiter = first_row.bytes().find(|byte| b",;\t".contains(byte)).unwrap_or(b' ');
        let kernel = GridKernel::new(reader.shape, &calls, &ways, delimiter).filter(|_| is_plain && !sample.complete);
        Ok((layout, Plan { deck, calls, ways, kernel }))
    }

    fn plan_as_flags(&self, layout: &Layout, plan: &Plan) -> String {
        plan.deck.as_flags(layout)
    }

    fn judge(&self, plan: &Plan, worker: &mut Worker, record: &Record, sink: &mut Sink) {
        plan.deck.read(record, &mut worker.written, |record, id, card| match card {
            Ok(cells) => {
                if plan.deck.reader.zero_is_gap && self.options.centre.is_none() && plan.deck.reader.shape.centre().is_some_and(|centre| cells[centre] != Cell::Free) {
                    sink.problem(record, "unreadable", || "this card has a number in the middle, where the first cards have 0 for a free centre; pass --centre free or --centre number".to_owned());
                    return self.push(record, id, &[Value::Empty, Value::Empty, Value::Empty, Value::Word("unreadable"), Value::Empty], sink);
                }
                let progress = match self.needs_scores {
true => worker.marker.play(cells, &plan.calls, &plan.ways),
false => worker.marker.win(cells, &plan.calls, &plan.ways).map_or(Progress::Unwinnable, Progress::Won),
};
                if let Progress::Won(win) = progress {
                    self.consider(win, sink.records(), record, id, &mut worker.winners, sink);
                }
                self.push(record, id, &values(progress), sink);
            }
            Err(flaw) => {
                sink.problem(record, flaw.code, || flaw.message);
                self.push(record, id, &[Value::Empty, Value::Empty, Value::Empty, Value::Word(flaw.code), Value::Empty], sink);
            }
        });
    }

    fn judge_chunk(&self, plan: &Plan, worker: &mut Worker, records: &mut Records, sink: &mut Sink) -> Judged {
        let bytes = records.chunk().text.as_bytes();
        let Some((kernel, line_end)) = plan.kernel.as_ref().zip(records.chunk().kernel_line_end()) else {
            return self.judge_before(usize::MAX, plan, worker, records, sink);
        };
        // The general path reads the first card, and leaves off just where the next one starts.
        let mut detour = 1;
        while records.position() < bytes.len() {
            let rest = &bytes[records.position()..];
            let next_card = records.position() + rest.len() - rest.trim_ascii_start().len();
            self.judge_before(next_card + detour, plan, worker, records, sink)?;
            loop {
                kernel.run(bytes, records.position(), line_end, &mut worker.batch);
                self.report_batch(plan, kernel, worker, sink);
                records.seek(worker.batch.end);
                if worker.batch.is_stuck {
                    break;
                }
            }
            detour = DETOUR;
        }
        Ok(())
    }

    fn collect(&self, worker: &mut Worker, total: &mut Winners, chunk: &mut Committed) -> Result<()> {
        let numbered = |mut winner: Winner| {
            winner.origin.ordinal += chunk.first_ordinal;
            winner
        };
        let Extremes { first, last } = std::mem::take(&mut worker.winners.extremes);
        first.into_iter().for_each(|winner| total.extremes.add_first(numbered(winner)));
        last.into_iter().for_each(|winner| total.extremes.add_last(numbered(winner)));
        total.top.extend(worker.winners.top.drain(..).map(numbered));
        if total.top.len() > 2 * total.kept {
            self.prune(total);
        }
        Ok(())
    }
}
