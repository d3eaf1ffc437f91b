//! `bingo score`: when each card wins.

use std::num::NonZeroUsize;

use super::deck::{Deck, DeckOptions};
use super::detect::DeckInput;
use super::page;
use super::source::Source;
use super::summary::Winner;
use super::winners::{Race, Winners};
use crate::bingo::card::Marker;
use crate::bingo::kernel::{Batch, GridKernel, NOT_WON};
use crate::bingo::pattern::Ways;
use crate::bingo::reading::{Flaw, Written};
use crate::bingo::shape::Shape;
use crate::bingo::{Calls, Cell, Progress, Win};
use crate::error::{Result, stop};
use crate::input::{Record, Records, Trial};
use crate::jobs::setters::setters;
use crate::jobs::{Request, Runnable, View};
use crate::output::{Column, ColumnName, Fate, Query, Sink, Totals, Value};
use crate::pipeline::{Committed, Judge, Judged};

/// After a card that the kernel cannot read, the general path takes this many bytes before it tries again.
const DETOUR: usize = 2048;
const CENTRE_DIFFERS: &str = "this card has a number in the middle, where the first cards have 0 for a free centre; \
    pass --centre free or --centre number";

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

/// How one card fared.
#[derive(Clone, Copy, Default)]
pub struct Scored {
    pub win: Option<Win>,
    /// `None` if the card can never win, or if nothing asks.
    pub to_go: Option<u64>,
    problem: Option<&'static str>,
}

impl From<Progress> for Scored {
    #[inline]
    fn from(progress: Progress) -> Self {
        match progress {
            Progress::Won(win) => Self { win: Some(win), to_go: Some(0), problem: None },
            Progress::ToGo(balls) => Self { to_go: Some(balls as u64), ..Self::default() },
            Progress::Unwinnable => Self::default(),
        }
    }
}

impl Scored {
    #[inline]
    fn won(win: Win) -> Self {
        Progress::Won(win).into()
    }
}

fn columns() -> [Column<Scored>; 6] {
    [
        Column::name("card"),
        Column::integer("call", |card| Value::integer_or_empty(card.win.map(|win| win.call))),
        Column::integer("number", |card| Value::integer_or_empty(card.win.map(|win| win.number))),
        Column::integer("score", |card| Value::integer_or_empty(card.win.map(|win| win.score))),
        Column::label("problem", |card| Value::text_or_empty(card.problem)),
        Column::integer("to_go", |card| Value::integer_or_empty(card.to_go)),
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
        let mut selection = request.select(&columns())?;
        if request.report.is_some() {
            page::COUNTED_FOR_SCORE.iter().for_each(|column| selection.count_by(ColumnName::outputs(&[column])));
        }
        let mut scorer = Scorer {
            input: DeckInput { options: self.deck, needs_calls: true },
            earlier_calls: None,
            race: (self.top.is_some() || is_summary || request.report.is_some()).then(|| Race::new(self.top)),
            needs_rows: selection.needs_every_row(),
            filters: selection.filters(),
            needs_score: selection.uses("score"),
            needs_to_go: selection.uses("to_go"),
            tests_score: selection.tests("score"),
            tests_to_go: selection.tests("to_go"),
        };
        let mut run = request.start(&selection);
        let mut winners = run.judge(&mut scorer)?;
        for winner in scorer.race.as_ref().map_or(&[][..], |race| race.top(&mut winners)) {
            run.collector.list_picked(&winner.origin, &Scored::won(winner.win))?;
        }
        let mut ending = run.end()?;
        if is_summary {
            ending.write_table(&winners.extremes.table())?;
        }
        ending.write_report(|frame| page::score(frame, &winners.extremes))?;
        ending.finish()
    }
}

struct Scorer {
    input: DeckInput,
    earlier_calls: Option<Calls>,
    /// `None` if no output names the first, last or top winners.
    race: Option<Race>,
    /// Whether anything is made of each card's row, and whether some rows may not pass.
    needs_rows: bool,
    filters: bool,
    /// Whether the output, and whether a condition, depends on more of a card than its winning call.
    needs_score: bool,
    needs_to_go: bool,
    tests_score: bool,
    tests_to_go: bool,
}

struct Plan {
    deck: Deck,
    calls: Calls,
    ways: Ways,
    kernel: Option<GridKernel>,
}

#[derive(Default)]
struct Worker {
    written: Written,
    marker: Marker,
    batch: Batch,
    classes: Vec<u16>,
    winners: Winners,
}

impl Scorer {
    /// Gives a card its row, and enters it in the race if that row passes.
    #[inline]
    fn add_card(
        &self,
        record: &Record,
        caption: Option<&str>,
        card: &Scored,
        winners: &mut Winners,
        sink: &mut Sink<Scored>,
    ) {
        let fate = if self.needs_rows { sink.add_row(record, caption, card) } else { Fate::Kept };
        if let (Some(race), Some(win)) = (&self.race, card.win) {
            let winner = || Winner { origin: sink.binding().origin(record, caption, sink.records()), win, tied: 1 };
            let (early, late) = race.calls_that_matter(winners);
            match fate {
                Fate::Kept if win.call <= early || win.call >= late => race.add(winner(), winners),
                Fate::Waiting(_) => winners.waiting.push((fate, winner())),
                _ => {}
            }
        }
        sink.end_records(1);
    }

    fn play(&self, plan: &Plan, marker: &mut Marker, cells: &[Cell]) -> Scored {
        match self.needs_to_go {
            true => marker.play(cells, &plan.calls, &plan.ways).into(),
            false => marker.win(cells, &plan.calls, &plan.ways).map(Scored::won).unwrap_or_default(),
        }
    }

    /// Adds the cards that the kernel has played.
    fn add_batch(&self, plan: &Plan, kernel: &GridKernel, worker: &mut Worker, sink: &mut Sink<Scored>) {
        let Worker { written, marker, batch, classes, winners } = worker;
        let win_of = |card: usize| Win::new(batch.wins[card].into(), &plan.calls, kernel.unmarked_sum(batch, card));
        sink.credit_kernel(batch.wins.len());
        // A class is a winning call. It says nothing of the score, nor of how far a card has to go.
        for call in sink.class_count()..=NOT_WON.into() {
            let is_call = (1..=plan.calls.balls().len()).contains(&call) && call != usize::from(NOT_WON);
            sink.define_class(if is_call {
                Scored::won(Win::new(call as u32, &plan.calls, 0))
            } else {
                Scored::default()
            });
        }
        let classes_suffice = sink.takes_classes() && !self.needs_score && !self.needs_to_go;
        if self.needs_rows && (!classes_suffice || (self.filters && self.race.is_some())) {
            for (card, &call) in batch.wins.iter().enumerate() {
                let class_tells = if call == NOT_WON { !self.tests_to_go } else { !self.tests_score };
                if class_tells && !sink.class_may_pass(call.into()) {
                    sink.end_records(1);
                    continue;
                }
                let scored = if call == NOT_WON {
                    kernel.cells(batch, card, &mut written.cells);
                    self.play(plan, marker, &written.cells)
                } else {
                    Scored::won(win_of(card))
                };
                if self.filters && !sink.may_pass(&scored) && sink.takes_classes() {
                    sink.end_records(1);
                    continue;
                }
                self.add_card(&Record::computed(), None, &scored, winners, sink);
            }
            return;
        }
        if let Some(race) = &self.race {
            let (early, late) = race.calls_that_matter(winners);
            let (early, late) = (early.min(u32::from(NOT_WON) - 1) as u8, late.min(NOT_WON.into()) as u8);
            let matters = |call: u8| (call <= early) | ((call >= late) & (call != NOT_WON));
            if batch.wins.iter().fold(false, |any, &call| any | matters(call)) {
                for card in (0..batch.wins.len()).filter(|&card| matters(batch.wins[card])) {
                    let origin = sink.binding().origin(&Record::computed(), None, sink.records() + card as u64);
                    race.add(Winner { origin, win: win_of(card), tied: 1 }, winners);
                }
            }
        }
        if !self.needs_rows {
            return sink.end_records(batch.wins.len());
        }
        classes.clear();
        classes.extend(batch.wins.iter().map(|&call| u16::from(call)));
        sink.push_classes(classes);
    }
}

impl Judge for Scorer {
    type Subject = DeckInput;
    type Row = Scored;
    type Plan = Plan;
    type Worker = Worker;
    type Total = Winners;

    fn subject(&self) -> &DeckInput {
        &self.input
    }

    fn plan(&mut self, deck: &Deck, trial: &Trial) -> Result<Plan> {
        let (calls, ways) =
            (deck.calls(&self.input.options, &mut self.earlier_calls, trial)?, deck.ways(&self.input.options, trial)?);
        let reader = deck.reader;
        let is_plain = matches!((&deck.source, reader.shape), (Source::Grids, Shape::Grid { .. }))
            && !reader.free_centre
            && !reader.by_columns;
        let first_row = trial.records().next().and_then(|card| card.lines().next()).unwrap_or_default();
        let delimiter = first_row.bytes().find(|byte| b",;\t".contains(byte)).unwrap_or(b' ');
        let kernel = GridKernel::new(reader.shape, &calls, &ways, delimiter).filter(|_| is_plain && !trial.is_small());
        Ok(Plan { deck: deck.clone(), calls, ways, kernel })
    }

    fn judge(&self, plan: &Plan, worker: &mut Worker, record: &Record, sink: &mut Sink<Scored>) {
        let reader = &plan.deck.reader;
        // A 75-ball game has no ball 0, so there a number in the middle is only that.
        let is_guess = self.input.options.free_centre.is_none() && plan.deck.balls.is_none();
        let guessed_centre = reader.shape.centre().filter(|_| reader.zero_is_gap && is_guess);
        plan.deck.read(record, &mut worker.written, |record, caption, card| {
            let card = card.and_then(|cells| match guessed_centre {
                Some(centre) if cells[centre] != Cell::Free => Err(Flaw::unreadable(CENTRE_DIFFERS)),
                _ => Ok(cells),
            });
            let scored = card.map(|cells| self.play(plan, &mut worker.marker, cells)).unwrap_or_else(|flaw| {
                sink.problem(record, flaw.code, || flaw.message);
                Scored { problem: Some(flaw.code), ..Scored::default() }
            });
            self.add_card(record, caption, &scored, &mut worker.winners, sink);
        });
    }

    fn judge_chunk(&self, plan: &Plan, worker: &mut Worker, records: &mut Records, sink: &mut Sink<Scored>) -> Judged {
        let bytes = records.chunk().text.as_bytes();
        let Some((kernel, line_end)) = plan.kernel.as_ref().zip(records.chunk().kernel_line_end()) else {
            return records.each_before(usize::MAX, |record| self.judge(plan, worker, record, sink));
        };
        // The general path reads the first card, and leaves off just where the next one starts.
        let mut detour = 1;
        while records.position() < bytes.len() {
            let rest = &bytes[records.position()..];
            let next_card = records.position() + rest.len() - rest.trim_ascii_start().len();
            records.each_before(next_card + detour, |record| self.judge(plan, worker, record, sink))?;
            loop {
                kernel.run(bytes, records.position(), line_end, &mut worker.batch);
                self.add_batch(plan, kernel, worker, sink);
                records.seek(worker.batch.end);
                if worker.batch.is_stuck {
                    break;
                }
            }
            detour = DETOUR;
        }
        Ok(())
    }

    fn collect(&self, worker: &mut Worker, total: &mut Winners, chunk: &mut Committed<Scored>) -> Result<()> {
        if let Some(race) = &self.race {
            let waiting = std::mem::take(&mut worker.winners.waiting);
            for (_, winner) in waiting.into_iter().filter(|(fate, _)| chunk.was_kept(*fate)) {
                race.add(winner, &mut worker.winners);
            }
            race.add_chunk(&mut worker.winners, chunk.first_ordinal, total);
        }
        Ok(())
    }
}
