//! Puts `moves` together: its columns, its counts, and the paths that judge its games.

use super::general::{General, Plan, Scratch};
use super::labels::{Labels, UnknownLabels};
use super::options::{Moves, check_notation};
use super::verdict::{self, Extras, LAPSES, Verdict};
use super::{detect, fast, page, standings};
use crate::error::{Error, Result, stop};
use crate::game::{Notation, Solver};
use crate::input::{Layout, Record, Records, Sample};
use crate::jobs::{Request, Runnable, View};
use crate::output::{Query, Sink, Totals};
use crate::pipeline::{Committed, Judge, Judged};

impl Runnable for Moves {
    fn view(&self, query: &Query) -> View {
        if self.standings.is_some() { View::Table } else { View::usual(query, "result") }
    }

    fn run(self, request: Request) -> Result<Totals> {
        self.check(&request)?;
        let is_solved = self.rules.cells() <= Solver::MOST_CELLS;
        let lapses: Vec<_> =
            LAPSES.into_iter().filter(|lapse| self.review && (is_solved || !lapse.needs_solver)).collect();
        let mut selection = request.select(&verdict::columns(&self, is_solved))?;
        if let Some(players) = &self.standings {
            standings::counts(players, &lapses).for_each(|columns| selection.count_by(columns));
        }
        if request.report.is_some() {
            page::counts(&lapses).for_each(|columns| selection.count_by(columns));
        }
        let labels = Labels::new(&self.labels).map_err(Error::usage)?;
        let mut judge = GameJudge(General { extras: Extras::new(&self, &selection)?, options: &self, labels });

        let (listener, mut run) = (request.listener, request.start(&selection));
        if let Some(notice) = run.judge(&mut judge)?.notice() {
            listener.notice(&notice);
        }
        let mut ending = run.end()?;
        let standings =
            self.standings.as_ref().map(|players| standings::table(&ending.tallies, players, &lapses, listener));
        standings.iter().try_for_each(|table| ending.write_table(table))?;
        ending.write_report(|frame| page::draw(frame, self.rules, &lapses, standings.as_ref()))?;
        ending.finish()
    }
}

impl Moves {
    fn check(&self, request: &Request) -> Result<()> {
        let is_counted = request.query.summary || !request.query.by.is_empty();
        if self.standings.is_some() && is_counted && request.report.is_none() {
            stop!(
                Usage,
                "--standings and --by are two tables; run them one at a time, or add --report to have both on its page"
            );
        }
        if self.base.is_some_and(|base| base > 1) {
            stop!(Usage, "--base is 0 or 1");
        }
        check_notation(self.notation, self.rules)
    }
}

struct GameJudge<'a>(General<'a>);

impl Judge for GameJudge<'_> {
    type Row = Verdict;
    type Plan = (Plan, Option<fast::Kernel>);
    type Worker = (Scratch, Option<Box<fast::Worker>>);
    type Total = UnknownLabels;

    fn plan(&mut self, sample: &Sample) -> Result<(Layout, Self::Plan)> {
        let (layout, source, reader) = detect::detect(self.0.options, sample)?;
        let expect = self.0.options.expect.as_ref().map(|name| layout.require(name, "--expect")).transpose()?;
        let kernel = fast::Kernel::learn(&self.0, sample, &layout, &source, &reader);
        Ok((layout, (Plan { reader, source, expect }, kernel)))
    }

    fn plan_as_flags(&self, layout: &Layout, (plan, _): &Self::Plan) -> String {
        let (notation, base) = (plan.reader.notation, plan.reader.base);
        let has_base = matches!(notation, Notation::Pairs | Notation::Cells);
        let base = if has_base { format!(" --base {base}") } else { String::new() };
        format!("{} --notation {}{base}", layout.column_flag("--moves", plan.source.columns()), notation.name())
    }

    fn judge(
        &self,
        (plan, _): &Self::Plan,
        (scratch, _): &mut Self::Worker,
        record: &Record,
        sink: &mut Sink<Verdict>,
    ) {
        self.0.judge(plan, scratch, record, sink);
    }

    fn judge_chunk(
        &self,
        (plan, kernel): &Self::Plan,
        (scratch, fast): &mut Self::Worker,
        records: &mut Records,
        sink: &mut Sink<Verdict>,
    ) -> Judged {
        if self.0.options.long {
            return self.0.judge_long(plan, scratch, records, sink);
        }
        if let Some(kernel) = kernel {
            let fast = fast.get_or_insert_with(|| fast::Worker::new(records.layout().columns.len(), plan.reader));
            kernel.judge(&self.0, plan, scratch, fast, records, sink)?;
        }
        records.each_before(usize::MAX, |record| self.0.judge(plan, scratch, record, sink))
    }

    fn collect(
        &self,
        (scratch, _): &mut Self::Worker,
        total: &mut UnknownLabels,
        _: &mut Committed<Verdict>,
    ) -> Result<()> {
        total.absorb(&mut scratch.unknown_labels);
        Ok(())
    }
}
