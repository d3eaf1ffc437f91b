//! Runs `boards`: checks its options, chooses its columns, and gives the engine a job for its records.

use super::judge::{BoardJudge, BoardJudgeScratch, BoardSolver};
use super::large_boards::{LargeBoardPlan, LargeBoardWorker};
use super::options::Boards;
use super::report::BoardReport;
use super::small_boards::{MAX_SMALL_CELLS, SmallBoardPlan, SmallBoardWorker};
use super::verdict::{BoardVerdict, basic_columns, solver_columns};
use crate::engine::{ChunkResult, RecordJob, Request, Runnable, View};
use crate::error::{Result, stop};
use crate::game::jobs::solver_pool::SolverPool;
use crate::game::read::boards::{BoardOptions, BoardSchema};
use crate::game::solver::SolveDetails;
use crate::input::{Record, Records, SampleRecords};
use crate::output::{Query, Sink, Totals};

impl Runnable for Boards {
    fn view(&self, query: &Query) -> View {
        View::usual(query, "result")
    }

    fn run(self, request: Request) -> Result<Totals> {
        check_marks(&self.input)?;
        let rules = self.input.rules;
        if rules.is_renju() {
            stop!(
                Usage,
                "a board does not show which move was forbidden; judge renju with moves, or pass --game gomoku"
            );
        }
        let mut columns = basic_columns();
        columns.extend(solver_columns().into_iter().map(|column| column.needing("--solve", self.solve)));
        let mut selection = request.select(&columns)?;
        let report = BoardReport { rules, shows_values: self.solve };
        if request.report.is_some() {
            for key in report.tally_keys() {
                selection.count_by(key);
            }
        }

        let details = SolveDetails {
            best_moves: selection.uses("best_moves"),
            plies_left: selection.uses("plies_left"),
            move_values: false,
        };
        let needs_solver = selection.uses("value") || details.best_moves || details.plies_left;
        let solver = needs_solver.then(|| BoardSolver { pool: SolverPool::new(rules, request.listener), details });
        let mut judge = BoardJudge { options: self.input, solver, uses_cells: selection.uses("cells") };

        let mut run = request.start(&selection);
        run.read_inputs(&mut judge)?;
        let ending = run.end()?;
        ending.write_report(|data| report.draw(data))?;
        ending.finish()
    }
}

fn check_marks(options: &BoardOptions) -> Result<()> {
    if let Some([x, o]) = &options.marks
        && (x.is_empty() || o.is_empty() || x.eq_ignore_ascii_case(o))
    {
        stop!(Usage, "--marks takes two different marks, as in 1,2");
    }
    Ok(())
}

/// How the boards of one input group are read.
pub struct BoardsPlan {
    schema: BoardSchema,
    /// `None` if there is no fast path for these inputs.
    fast: Option<BoardFastPlan>,
}

enum BoardFastPlan {
    Small(SmallBoardPlan),
    Large(LargeBoardPlan),
}

/// What one thread keeps from chunk to chunk.
#[derive(Default)]
pub struct BoardsWorker {
    scratch: BoardJudgeScratch,
    /// One of these is made for the first chunk that takes a fast path.
    small: Option<Box<SmallBoardWorker>>,
    large: Option<Box<LargeBoardWorker>>,
}

impl RecordJob for BoardJudge<'_> {
    type Kind = BoardOptions;
    type Row = BoardVerdict;
    type Plan = BoardsPlan;
    type Worker = BoardsWorker;
    type Total = ();

    fn record_kind(&self) -> &BoardOptions {
        &self.options
    }

    fn spans_chunks(&self) -> bool {
        true
    }

    fn plan(&mut self, schema: &BoardSchema, sample: &SampleRecords) -> Result<BoardsPlan> {
        let fast = if self.options.rules.cell_count() <= MAX_SMALL_CELLS {
            SmallBoardPlan::learn(schema, sample).map(BoardFastPlan::Small)
        } else {
            LargeBoardPlan::learn(self, schema, sample).map(BoardFastPlan::Large)
        };
        Ok(BoardsPlan { schema: schema.clone(), fast })
    }

    fn process(&self, plan: &BoardsPlan, worker: &mut BoardsWorker, record: &Record, sink: &mut Sink<BoardVerdict>) {
        self.judge_record(&plan.schema, &mut worker.scratch, record, sink);
    }

    fn process_chunk(
        &self,
        plan: &BoardsPlan,
        worker: &mut BoardsWorker,
        records: &mut Records,
        sink: &mut Sink<BoardVerdict>,
    ) -> ChunkResult {
        let schema = &plan.schema;
        let BoardsWorker { scratch, small, large } = worker;
        match &plan.fast {
            Some(BoardFastPlan::Small(plan)) => {
                let worker = small.get_or_insert_with(|| Box::new(plan.new_worker(schema, records, sink)));
                worker.process_chunk(self, schema, scratch, records, sink)
            }
            Some(BoardFastPlan::Large(plan)) => {
                let worker =
                    large.get_or_insert_with(|| Box::new(plan.new_worker(schema, records.layout(), sink.binding())));
                worker.process_chunk(self, schema, plan, scratch, records, sink)
            }
            None => {
                self.solve_ahead(schema, scratch, records, sink);
                records.for_each(|record| self.judge_record(schema, scratch, record, sink))
            }
        }
    }
}
