//! The quick path for `bingo score`: runs the kernel over grids or over the rows of a table, and leaves the
//! cards that it cannot read to the general path.

use super::scorer::{Plan, Scored, Scorer, Scratch};
use super::source::{Source, is_total};
use super::summary::Winner;
use crate::bingo::Win;
use crate::bingo::kernel::{CardKernel, Cards, NOT_WON};
use crate::bingo::reading::read_cell;
use crate::bingo::row_rules::RowRules;
use crate::bingo::shape::Shape;
use crate::input::{Batch, HIGHEST_NUMBER, Record, Records, Shortcut, Skeleton, Trial, Wanted, take_shortcut};
use crate::output::{Sink, Value};
use crate::pipeline::Judged;

/// After a grid that the kernel cannot read, the general path takes this many bytes before it tries again.
const DETOUR: usize = 2048;

pub struct Kernel {
    cards: CardKernel,
    /// `None` for grids.
    table: Option<(Skeleton, RowRules)>,
}

#[derive(Default)]
pub struct Worker {
    played: Cards,
    classes: Vec<u16>,
    table: Option<(Batch, RowRules)>,
}

impl Kernel {
    pub fn learn(job: &Scorer, Plan { deck, calls, ways }: &Plan, trial: &Trial) -> Option<Self> {
        let reader = &deck.reader;
        match (&deck.source, reader.shape) {
            (Source::Grids, Shape::Grid { .. }) if !reader.free_centre && !reader.by_columns && !trial.is_small() => {
                let first_row = trial.records().next().and_then(|card| card.lines().next()).unwrap_or_default();
                let delimiter = first_row.bytes().find(|byte| b",;\t".contains(byte)).unwrap_or(b' ');
                Some(Self { cards: CardKernel::for_grids(reader.shape, calls, ways, delimiter)?, table: None })
            }
            (Source::Columns(columns), _) if columns.len() > 1 => {
                let rules = RowRules::new(reader, columns.len(), job.guessed_centre(deck).is_some())?;
                let cards = CardKernel::for_rows(rules.places.clone(), calls, ways)?;
                Some(Self { cards, table: Some((Skeleton::learn(trial, None)?, rules)) })
            }
            _ => None,
        }
    }

    pub fn judge(
        &self,
        (job, plan): (&Scorer, &Plan),
        scratch: &mut Scratch,
        Worker { played, classes, table }: &mut Worker,
        records: &mut Records,
        sink: &mut Sink<Scored>,
    ) -> Judged {
        let Some((skeleton, rules)) = &self.table else {
            return Run { job, plan, kernel: &self.cards, scratch, played, classes, sink }.judge_grids(records);
        };
        let (batch, rules) = table.get_or_insert_with(|| {
            let as_text = sink.binding().columns().chain([0]).collect();
            let wanted = Wanted { as_text, as_codes: plan.deck.source.columns().into(), is_tidy: true };
            (Batch::new(skeleton, records.layout(), wanted), rules.clone())
        });
        let run = Run { job, plan, kernel: &self.cards, scratch, played, classes, sink };
        take_shortcut(&mut Rows { run, rules, text: records.chunk().text }, batch, records)
    }
}

/// The work on one chunk.
struct Run<'a, 's> {
    job: &'a Scorer,
    plan: &'a Plan,
    kernel: &'a CardKernel,
    scratch: &'a mut Scratch,
    played: &'a mut Cards,
    classes: &'a mut Vec<u16>,
    sink: &'a mut Sink<'s, Scored>,
}

/// The same on a chunk of a table.
struct Rows<'a, 's> {
    run: Run<'a, 's>,
    rules: &'a mut RowRules,
    text: &'a str,
}

impl Shortcut for Rows<'_, '_> {
    fn take(&mut self, batch: &Batch, first: usize) -> usize {
        let text = self.text;
        let is_odd = |&row: &usize| !batch.plain()[row] || is_total(&text[batch.field(row, 0)]);
        let rows = first..(first..batch.count()).find(is_odd).unwrap_or(batch.count());
        self.run.kernel.play_rows(&batch.row_codes()[rows], self.rules, self.run.played);
        self.run.add_played(|card| batch.record(text, first + card));
        self.run.played.wins.len()
    }

    fn judge(&mut self, record: &Record, batch: &Batch, place: Option<usize>) {
        self.run.judge(record);
        for &code in place.iter().flat_map(|&row| &batch.row_codes()[row]).filter(|&&code| code > HIGHEST_NUMBER) {
            batch.codes().text(code).and_then(|text| read_cell(&text)).inspect(|&cell| self.rules.learn(code, cell));
        }
    }
}

impl Run<'_, '_> {
    fn judge(&mut self, record: &Record) {
        self.job.add_record(self.plan, self.scratch, record, self.sink);
    }

    fn judge_grids(&mut self, records: &mut Records) -> Judged {
        let bytes = records.chunk().text.as_bytes();
        let Some(line_end) = records.chunk().kernel_line_end() else {
            return records.each_before(usize::MAX, |record| self.judge(record));
        };
        // The general path reads the first card, and leaves off just where the next one starts.
        let mut detour = 1;
        while records.position() < bytes.len() {
            let rest = &bytes[records.position()..];
            let next_card = records.position() + rest.len() - rest.trim_ascii_start().len();
            records.each_before(next_card + detour, |record| self.judge(record))?;
            loop {
                self.kernel.run(bytes, records.position(), line_end, self.played);
                self.add_played(|_| Record::computed());
                records.seek(self.played.end);
                if self.played.is_stuck {
                    break;
                }
            }
            detour = DETOUR;
        }
        Ok(())
    }

    /// Adds the cards that the kernel has played. `record_of` gives the record of each.
    fn add_played<'r>(&mut self, record_of: impl Fn(usize) -> Record<'r>) {
        let Self { job, plan, kernel, scratch: Scratch { written, marker, winners }, played, classes, sink } = self;
        let win_of = |card: usize| Win::new(played.wins[card].into(), &plan.calls, kernel.unmarked_sum(played, card));
        sink.credit_kernel(played.wins.len());
        // A class is a winning call. It says nothing of the score, nor of how far a card has to go.
        for call in sink.class_count()..=NOT_WON.into() {
            let is_call = (1..=plan.calls.balls().len()).contains(&call) && call != usize::from(NOT_WON);
            sink.define_class(if is_call {
                Scored::won(Win::new(call as u32, &plan.calls, 0))
            } else {
                Scored::default()
            });
        }
        let classes_suffice = sink.takes_classes() && !job.needs_score && !job.needs_to_go;
        if job.needs_rows && (!classes_suffice || (job.filters && job.race.is_some())) {
            for (card, &call) in played.wins.iter().enumerate() {
                let may_pass = match call {
                    NOT_WON => job.tests_to_go || sink.class_may_pass(call.into()),
                    _ if job.tests_score => job.score_filter.passes(Value::Integer(win_of(card).score)),
                    _ => sink.class_may_pass(call.into()),
                };
                if !may_pass {
                    sink.end_records(1);
                    continue;
                }
                let scored = if call == NOT_WON {
                    kernel.cells(played, card, &mut written.cells);
                    job.play(plan, marker, &written.cells)
                } else {
                    Scored::won(win_of(card))
                };
                if job.filters && !sink.may_pass(&scored) && sink.takes_classes() {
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
        sink.push_classes(classes);
    }
}
