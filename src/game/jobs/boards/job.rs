//! Puts `boards` together.

use super::options::Boards;
use super::verdict::{Arbiter, Scratch, Verdict, columns};
use super::{fast_path as fast, report as page};
use crate::engine::{Judge, Judged, Request, Runnable, View};
use crate::error::{Result, stop};
use crate::game::jobs::solver_pool::Analyst;
use crate::game::read::boards::schema::{Room, Way};
use crate::game::solver::Details;
use crate::input::{Record, Records, Trial};
use crate::output::{Query, Sink, Totals};

impl Runnable for Boards {
    fn view(&self, query: &Query) -> View {
        View::usual(query, "result")
    }

    fn run(self, request: Request) -> Result<Totals> {
        if self.marks.as_ref().is_some_and(|[x, o]| x.is_empty() || o.is_empty() || x.eq_ignore_ascii_case(o)) {
            stop!(Usage, "--marks takes two different marks, as in 1,2");
        }
        let (mut selection, rules, solve) = (request.select(&columns(self.solve))?, self.rules, self.solve);
        page::counts(rules, solve).filter(|_| request.report.is_some()).for_each(|columns| selection.count_by(columns));
        let details = Details { best_moves: selection.uses("best_moves"), plies_left: selection.uses("plies_left") };
        let solves = selection.uses("value") || details.best_moves || details.plies_left;
        let solving = solves.then(|| (Analyst::new(self.rules, request.listener), details));
        let mut judge = Arbiter { options: self, solving };
        let mut run = request.start(&selection);
        run.judge(&mut judge)?;
        let ending = run.end()?;
        ending.write_report(|frame| page::draw(frame, rules, solve))?;
        ending.finish()
    }
}

impl Judge for Arbiter<'_> {
    type Subject = Boards;
    type Row = Verdict;
    type Plan = (Way, Option<fast::Kernel>);
    type Worker = ((Room, Scratch), Option<Box<fast::Worker>>);
    type Total = ();

    fn subject(&self) -> &Boards {
        &self.options
    }

    fn spans_chunks(&self) -> bool {
        true
    }

    fn plan(&mut self, way: &Way, trial: &Trial) -> Result<Self::Plan> {
        Ok((way.clone(), fast::Kernel::learn(way, trial)))
    }

    fn judge(&self, (way, _): &Self::Plan, (scratch, _): &mut Self::Worker, record: &Record, sink: &mut Sink<Verdict>) {
        self.judge_record(way, scratch, record, sink);
    }

    fn judge_chunk(
        &self,
        (way, kernel): &Self::Plan,
        (scratch, fast): &mut Self::Worker,
        records: &mut Records,
        sink: &mut Sink<Verdict>,
    ) -> Judged {
        let Some(kernel) = kernel else {
            self.look_ahead(way, scratch, records, sink);
            return records.each_before(usize::MAX, |record| self.judge_record(way, scratch, record, sink));
        };
        let fast = fast.get_or_insert_with(|| Box::new(kernel.new_worker(way, records, sink)));
        fast.judge(self, way, scratch, records, sink)
    }
}
