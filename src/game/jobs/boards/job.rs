//! Puts `boards` together.

use super::options::Boards;
use super::verdict::{Scratch, Verdict, VerdictBuilder, columns};
use super::{fast_path as fast, report as page};
use crate::engine::{ChunkResult, RecordJob, Request, Runnable, View};
use crate::error::{Result, stop};
use crate::game::jobs::solver_pool::SolverPool;
use crate::game::read::boards::schema::{BoardSchema, BoardScratch};
use crate::game::solver::Details;
use crate::input::{Record, Records, SampleRecords};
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
        let solving = solves.then(|| (SolverPool::new(self.rules, request.listener), details));
        let mut job = VerdictBuilder { options: self, solving };
        let mut run = request.start(&selection);
        run.read_inputs(&mut job)?;
        let ending = run.end()?;
        ending.write_report(|report_data| page::draw(report_data, rules, solve))?;
        ending.finish()
    }
}

impl RecordJob for VerdictBuilder<'_> {
    type Kind = Boards;
    type Row = Verdict;
    type Plan = (BoardSchema, Option<fast::Kernel>);
    type Worker = ((BoardScratch, Scratch), Option<Box<fast::Worker>>);
    type Total = ();

    fn record_kind(&self) -> &Boards {
        &self.options
    }

    fn spans_chunks(&self) -> bool {
        true
    }

    fn plan(&mut self, schema: &BoardSchema, sample_records: &SampleRecords) -> Result<Self::Plan> {
        Ok((schema.clone(), fast::Kernel::learn(schema, sample_records)))
    }

    fn process(
        &self,
        (schema, _): &Self::Plan,
        (scratch, _): &mut Self::Worker,
        record: &Record,
        sink: &mut Sink<Verdict>,
    ) {
        self.judge_record(schema, scratch, record, sink);
    }

    fn process_chunk(
        &self,
        (schema, kernel): &Self::Plan,
        (scratch, fast): &mut Self::Worker,
        records: &mut Records,
        sink: &mut Sink<Verdict>,
    ) -> ChunkResult {
        let Some(kernel) = kernel else {
            self.look_ahead(schema, scratch, records, sink);
            return records.each_before(usize::MAX, |record| self.judge_record(schema, scratch, record, sink));
        };
        let fast = fast.get_or_insert_with(|| Box::new(kernel.new_worker(schema, records, sink)));
        fast.process(self, schema, scratch, records, sink)
    }
}
