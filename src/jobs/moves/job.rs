//! Puts `moves` together: its columns, its counts, and the paths that judge its games.

use super::general::{General, Plan, Remarks, Scratch};
use super::labels::Labels;
use super::options::{Moves, check_notation};
use super::source::Way;
use super::verdict::{self, Extras, LAPSES, Verdict};
use super::{fast, page, standings};
use crate::error::{Error, Result, stop};
use crate::game::Solver;
use crate::input::{Record, Records, Trial};
use crate::jobs::{Request, Runnable, View};
use crate::output::{Query, Sink, Totals};
use crate::pipeline::{Committed, Judge, Judged};
use crate::text::excerpt;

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
        let remarks = run.judge(&mut judge)?;
        remarks.unknown_labels.notice().inspect(|notice| listener.notice(notice));
        for column in remarks.varying.iter().map(|column| excerpt(column)) {
            listener.notice(&format!(
                "the column {column} changes within a game, and each game has the value of its first row"
            ));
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
    type Subject = Moves;
    type Row = Verdict;
    type Plan = (Plan, Option<fast::Kernel>);
    type Worker = (Scratch, Option<Box<fast::Worker>>);
    type Total = Remarks;

    fn subject(&self) -> &Moves {
        self.0.options
    }

    fn spans_chunks(&self) -> bool {
        true
    }

    fn plan(&mut self, way: &Way, trial: &Trial) -> Result<Self::Plan> {
        let (layout, options) = (&trial.layout, self.0.options);
        let expect = options.expect.as_ref().map(|name| layout.require(name, "--expect")).transpose()?;
        let has_label =
            |column: usize, label: &str| trial.records().any(|game| game.field(column).eq_ignore_ascii_case(label));
        // Where no W has won yet, black's wins still show in the moves, as mismatches.
        let expect = expect.map(|column| (column, has_label(column, "W") && !has_label(column, "A")));
        let column_names = (0..layout.columns.len()).map(|column| layout.column_name(column)).collect();
        Ok((Plan { way: way.clone(), expect, column_names }, fast::Kernel::learn(&self.0, trial, way)))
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
        if fast.is_none() {
            *fast = kernel.as_ref().and_then(|kernel| kernel.new_worker(&self.0, plan, records, sink));
        }
        match kernel.as_ref().zip(fast.as_mut()) {
            Some((kernel, fast)) => kernel.judge((&self.0, plan), scratch, fast, records, sink),
            None => records.each_before(usize::MAX, |record| self.0.judge(plan, scratch, record, sink)),
        }
    }

    fn collect(&self, (scratch, _): &mut Self::Worker, total: &mut Remarks, _: &mut Committed<Verdict>) -> Result<()> {
        total.unknown_labels.absorb(&mut scratch.remarks.unknown_labels);
        total.varying.append(&mut scratch.remarks.varying);
        Ok(())
    }
}
