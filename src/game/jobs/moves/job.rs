//! Puts `moves` together: its columns, its counts, and the paths that judge its games.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::general::{General, Plan, Remarks, Scratch};
use super::options::Moves;
use super::own_rules::{OwnRules, SingleBoardJob};
use super::verdict::{self, MISSES, Miss, REACHES, Verdict};
use super::verdict_builder::Extras;
use super::{fast_path as fast, report as page, review_summary};
use crate::engine::{ChunkResult, CommittedChunk, RecordJob, Request, Runnable, View};
use crate::error::{Result, stop};
use crate::game::jobs::standings::Standings;
use crate::game::read::log::schema::LogSchema;
use crate::input::{Record, Records, SampleRecords};
use crate::output::{Listener, Query, Selection, Sink, Tallies, Totals};

impl Runnable for Moves {
    fn view(&self, query: &Query) -> View {
        if self.standings.is_some() || (self.review && query.summary) {
            View::Table
        } else {
            View::usual(query, "result")
        }
    }

    fn run(mut self, mut request: Request) -> Result<Totals> {
        // A wrong column is refused before anything is read.
        self.select(&request)?;
        self.adopt_rules(&mut request.inputs);
        self.check(&request)?;

        let misses: Vec<Miss> =
            MISSES.into_iter().filter(|miss| self.review && (self.knows_mistakes() || !miss.needs_solver)).collect();
        // With a report, `--by` is a chart on its page.
        let by = if request.report.is_some() { Vec::new() } else { request.query.by.clone() };
        let (fits_seat, head_to_head) = (self.seat_advantage, self.head_to_head);
        let standings = self.standings.as_ref().map(|players| Standings {
            players,
            by: &by,
            misses: &misses,
            fits_seat,
            head_to_head,
        });
        let result = if self.score_by_recorded { "recorded_result" } else { "result" };
        let sums_review = standings.is_none() && self.review && request.query.summary;

        let mut selection = self.select(&request)?;
        let counts = (standings
            .iter()
            .flat_map(|standings| standings.by_misses().into_iter().chain([standings.by_result(result)])))
        .chain(review_summary::counts(&misses).filter(|_| sums_review))
        .chain(page::counts(&misses).filter(|_| request.report.is_some()));
        counts.for_each(|columns| selection.count_by(columns));
        let listener = request.listener;
        let mut job =
            OwnRules::new(&self, request.report.is_none(), |games| MovesJob::new(games, &selection, listener))?;
        let mut run = request.start(&selection);
        let remarks = run.read_inputs(&mut job)?;
        remarks.warn(listener);

        let mut ending = run.end()?;
        let table_of = |standings: &Standings, tallies: &Tallies| {
            let misses: Vec<_> = standings.by_misses().iter().map(|columns| tallies.by(columns)).collect();
            standings.table(tallies.by(&standings.by_result(result)), &misses)
        };
        if let Some(standings) = &standings {
            ending.write_table(&table_of(standings, &ending.tallies).told_to(listener))?;
        } else if sums_review {
            ending.write_table(&review_summary::table(&ending.tallies, &misses))?;
        }
        ending.write_report(|report_data| {
            let tables = standings.map(|asked| {
                [false, true].map(|head_to_head| table_of(&Standings { head_to_head, ..asked }, report_data.tallies))
            });
            page::draw(report_data, &self, &misses, tables, &remarks.examples.kept)
        })?;
        ending.finish()
    }
}

impl Moves {
    fn check(&self, request: &Request) -> Result<()> {
        if self.standings.is_some() && request.query.summary {
            stop!(Usage, "--standings and --summary are two tables; run them one at a time");
        }
        if self.standings.is_none() && (self.score_by_recorded || self.seat_advantage || self.head_to_head) {
            stop!(Usage, "--score-by, --seat-advantage and --head-to-head need --standings FIRST_COL,SECOND_COL");
        }
        if self.score_by_recorded && self.expect.is_none() {
            stop!(Usage, "--score-by recorded needs --expect to name the column of results");
        }
        if self.head_to_head && self.seat_advantage {
            stop!(Usage, "--head-to-head has no ratings for --seat-advantage to correct; run them one at a time");
        }
        self.check_reading()
    }

    /// The rows of the games that the request and `reaches` leave.
    pub(crate) fn select(&self, request: &Request) -> Result<Selection<Verdict>> {
        let mut selection = request.select(&verdict::columns(self))?;
        self.reaches.iter().for_each(|_| selection.require(REACHES));
        Ok(selection)
    }
}

pub struct MovesJob<'a> {
    general: General<'a>,
    /// A kernel looks at only one game of each class, so it must wait until a report has its blunders.
    seeks_blunders: AtomicBool,
}

impl<'a> MovesJob<'a> {
    pub fn new(options: Moves, selection: &Selection<Verdict>, listener: &'a dyn Listener) -> Result<Self> {
        let extras = Extras::new(&options, |column| selection.uses(column), listener)?;
        Ok(Self { seeks_blunders: extras.finds_blunders.into(), general: General::new(options, extras)? })
    }
}

impl SingleBoardJob for MovesJob<'_> {
    fn without_kernel(plan: Plan) -> Self::Plan {
        (plan, None)
    }

    fn general((plan, _): &Self::Plan) -> &Plan {
        plan
    }

    fn look_ahead(
        &self,
        (plan, _): &Self::Plan,
        (scratch, _): &mut Self::Worker,
        records: &mut Records,
        sink: &Sink<Verdict>,
        is_own: &dyn Fn(&Record) -> bool,
    ) {
        if let Some(solving) = &self.general.extras.solving {
            let is_wanted = |cells: &[u16]| self.general.extras.is_reached_by(cells);
            scratch.answers =
                solving.look_ahead((&self.general.options, &plan.schema), records, sink, (is_own, is_wanted));
        }
    }
}

impl RecordJob for MovesJob<'_> {
    type Kind = Moves;
    type Row = Verdict;
    type Plan = (Plan, Option<fast::Kernel>);
    type Worker = (Scratch, Option<Box<fast::Worker>>);
    type Total = Remarks;

    fn record_kind(&self) -> &Moves {
        &self.general.options
    }

    fn spans_chunks(&self) -> bool {
        !self.general.extras.finds_blunders
    }

    fn plan(&mut self, schema: &LogSchema, sample_records: &SampleRecords) -> Result<Self::Plan> {
        self.general.extras.yield_to(&sample_records.layout);
        Ok((self.general.plan(schema, sample_records)?, fast::Kernel::learn(&self.general, sample_records, schema)))
    }

    fn process(
        &self,
        (plan, _): &Self::Plan,
        (scratch, _): &mut Self::Worker,
        record: &Record,
        sink: &mut Sink<Verdict>,
    ) {
        self.general.process(plan, scratch, record, sink);
    }

    fn process_chunk(
        &self,
        plans: &Self::Plan,
        worker: &mut Self::Worker,
        records: &mut Records,
        sink: &mut Sink<Verdict>,
    ) -> ChunkResult {
        let (plan, Some(kernel), false) = (&plans.0, &plans.1, self.seeks_blunders.load(Relaxed)) else {
            self.look_ahead(plans, worker, records, sink, &|_| true);
            return records.each_before(usize::MAX, |record| self.process(plans, worker, record, sink));
        };
        let (scratch, fast) = worker;
        let fast = fast.get_or_insert_with(|| Box::new(fast::Worker::new(kernel, &self.general, plan, records, sink)));
        fast.process((&self.general, plan), kernel, scratch, records, sink)
    }

    fn collect(
        &self,
        (scratch, _): &mut Self::Worker,
        total: &mut Remarks,
        chunk: &mut CommittedChunk<Verdict>,
    ) -> Result<()> {
        total.absorb(&mut scratch.remarks);
        for (_, mut example) in
            scratch.remarks.examples.waiting.drain(..).filter(|(filter_result, _)| chunk.was_kept(*filter_result))
        {
            example.game.ordinal += chunk.first_ordinal;
            total.examples.add(example);
        }
        if total.examples.are_final() {
            self.seeks_blunders.store(false, Relaxed);
        }
        Ok(())
    }
}
