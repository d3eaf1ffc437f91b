//! The general path of `boards`, which reads each board of a record and makes its verdict.
//!
//! A small board is solved by a look-up, as it is judged. Where solving takes a search, a chunk is read twice. The
//! first pass hands all its boards to the solver pool, and the second makes the rows from what that found.

use hashbrown::HashMap;

use super::verdict::{BoardResult, BoardVerdict};
use crate::game::board::{Board, Seat};
use crate::game::drawing;
use crate::game::jobs::solver_pool::SolverPool;
use crate::game::position::{self, Assessment, First, MARKS, Unreachable};
use crate::game::read::boards::{BoardOptions, BoardSchema, BoardScratch, FoundBoard, RecordOrigin, why_unreadable};
use crate::game::solver::{Evaluation, SolveDetails};
use crate::input::{Record, Records};
use crate::output::Sink;
use crate::text::{excerpt, push_number};

/// The code of the problem of a board that cannot be read.
const UNREADABLE: &str = "unreadable";

/// Judges the boards of one run.
pub struct BoardJudge<'a> {
    pub options: BoardOptions,
    /// `None` if no column in use needs the solver.
    pub solver: Option<BoardSolver<'a>>,
    /// Whether the output depends on the column `cells`.
    pub uses_cells: bool,
}

/// The solver of one run, and what it must find out besides a board's value.
pub struct BoardSolver<'a> {
    pub pool: SolverPool<'a>,
    pub details: SolveDetails,
}

/// The buffers in which one thread judges boards.
#[derive(Default)]
pub struct BoardJudgeScratch {
    read_scratch: BoardScratch,
    /// It is made on first use, since it needs the rules.
    board: Option<Box<Board>>,
    /// The verdict on the board that was judged last.
    pub verdict: BoardVerdict,
    /// What the first pass found out about the boards of this chunk.
    evaluations: BoardEvaluations,
}

/// The solver's evaluations, by the cells of their boards.
type BoardEvaluations = HashMap<Vec<Option<Seat>>, Evaluation>;

impl BoardJudge<'_> {
    /// If solving takes a search, makes the first pass over the boards that are left in `records`, and goes back.
    pub fn solve_ahead(
        &self,
        schema: &BoardSchema,
        scratch: &mut BoardJudgeScratch,
        records: &mut Records,
        sink: &Sink<BoardVerdict>,
    ) {
        let Some(solver) = &self.solver else { return };
        if !solver.pool.evaluator.needs_search() {
            return;
        }
        let mut boards = Vec::new();
        records.look_ahead(|record| {
            schema.read(record, RecordOrigin::WholeInput, &mut scratch.read_scratch, |found| {
                if let Some(cells) = found.cells
                    && sink.record_may_pass(found.record, found.caption)
                {
                    boards.push(cells.to_vec());
                }
            });
        });
        let positions_per_board = |_: &_| 1;
        scratch.evaluations = solver.pool.solve_all(boards, positions_per_board, |cells, on_solved| {
            let evaluation = self.search(solver, cells);
            on_solved();
            evaluation
        });
    }

    /// Solves one board. The evaluation is empty if the game is over, or if play cannot reach the board.
    fn search(&self, solver: &BoardSolver, cells: &[Option<Seat>]) -> Evaluation {
        let mut board = Board::new(self.options.rules);
        let assessment = position::assess(&mut board, cells, self.options.first);
        match assessment.mover {
            Ok(mover) if !assessment.is_over() => {
                solver.pool.evaluator.evaluate_position(&board, mover, solver.details)
            }
            _ => Evaluation::default(),
        }
    }

    /// Gives `sink` a row for each board of a record.
    pub fn judge_record(
        &self,
        schema: &BoardSchema,
        scratch: &mut BoardJudgeScratch,
        record: &Record,
        sink: &mut Sink<BoardVerdict>,
    ) {
        let BoardJudgeScratch { read_scratch, board, verdict, evaluations } = scratch;
        let rules = self.options.rules;
        schema.read(record, RecordOrigin::WholeInput, read_scratch, |FoundBoard { record, caption, cells }| {
            if let Some(cells) = cells {
                let board = board.get_or_insert_with(|| Box::new(Board::new(rules)));
                let assessment = self.judge_position(board, cells, verdict);
                if let Err(why) = assessment.mover {
                    sink.problem(record, why.code(), || {
                        self.explain_unreachable(why, &assessment, cells, &verdict.cells)
                    });
                }
                self.add_solution(board, cells, &assessment, evaluations, verdict);
            } else {
                sink.problem(record, UNREADABLE, || why_unreadable(record, rules));
                *verdict =
                    BoardVerdict { result: BoardResult::Invalid, problem: Some(UNREADABLE), ..BoardVerdict::default() };
            }
            sink.push(record, caption, verdict);
        });
    }

    /// Sets `board` to `cells`, and fills in the parts of `verdict` that need no solver.
    fn judge_position(&self, board: &mut Board, cells: &[Option<Seat>], verdict: &mut BoardVerdict) -> Assessment {
        let assessment = position::assess(board, cells, self.options.first);
        drawing::write_cells(cells.iter().copied(), self.options.rules.width(), &mut verdict.cells);
        verdict.result = BoardResult::of_position(&assessment);
        verdict.problem = assessment.mover.err().map(Unreachable::code);
        assessment
    }

    /// Fills in the solver's parts of `verdict`. They are empty without a solver, and for a board that play cannot
    /// reach.
    fn add_solution(
        &self,
        board: &Board,
        cells: &[Option<Seat>],
        assessment: &Assessment,
        evaluations: &BoardEvaluations,
        verdict: &mut BoardVerdict,
    ) {
        verdict.value = None;
        verdict.plies_left = None;
        verdict.best_moves.clear();
        let Some(solver) = &self.solver else { return };
        let Ok(mover) = assessment.mover else { return };
        if assessment.is_over() {
            verdict.value = Some(verdict.result);
            verdict.plies_left = Some(0);
            return;
        }
        let evaluator = &solver.pool.evaluator;
        let evaluation = if evaluator.needs_search() {
            evaluations.get(cells).unwrap_or(Evaluation::UNKNOWN)
        } else {
            &evaluator.evaluate_position(board, mover, solver.details)
        };
        verdict.value = evaluation.value.map(BoardResult::of_outcome);
        verdict.plies_left = evaluation.plies_left.map(|plies| plies as u64);
        for &cell in &evaluation.best_moves {
            push_number(&mut verdict.best_moves, self.options.rules.choice_of(cell.into()) + 1);
        }
    }

    /// The message for a board that play cannot reach. `written` is the board as its row shows it.
    fn explain_unreachable(
        &self,
        why: Unreachable,
        assessment: &Assessment,
        cells: &[Option<Seat>],
        written: &str,
    ) -> String {
        let if_either_starts = position::assess(&mut Board::new(self.options.rules), cells, First::Any);
        let hint = if if_either_starts.mover.is_ok() { "; --first any allows it" } else { "" };
        let board = excerpt(written);
        match why {
            Unreachable::TurnOrder => {
                let [x, o] = MARKS;
                let [crosses, noughts] = assessment.stones;
                format!("taking turns cannot lead to {board}, with {crosses} {x} and {noughts} {o}{hint}")
            }
            Unreachable::Floating => format!(
                "{board} has a stone with nothing below it; if its bottom row comes first, pass --order rows-up"
            ),
            Unreachable::AfterEnd => {
                format!("{board} cannot be reached, because the game would have ended earlier{hint}")
            }
        }
    }
}
