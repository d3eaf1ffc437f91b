//! The verdict on one board, and the columns that show it.

use hashbrown::HashMap;

use super::options::Boards;
use crate::game::board::{Board, Seat};
use crate::game::jobs::solver_pool::SolverPool;
use crate::game::position::{self, Assessment, First, MARKS, Unreachable};
use crate::game::read::boards::schema::{BoardSchema, BoardScratch};
use crate::game::solver::{Details, Finding};
use crate::game::{Outcome, Rules, drawing};
use crate::input::{Record, Records};
use crate::output::{Column, Sink, Value};
use crate::text::{excerpt, push_number};

#[derive(Clone, Default)]
pub struct Verdict {
    cells: String,
    result: &'static str,
    pub problem: Option<&'static str>,
    value: Option<&'static str>,
    best_moves: String,
    plies_left: Option<u64>,
}

/// The name of a hidden column.
pub const STONES: &str = "stones";

pub fn columns(solve: bool) -> Vec<Column<Verdict>> {
    let mut columns: Vec<Column<Verdict>> = vec![
        Column::name("board"),
        Column::label("cells", |board| Value::label(&board.cells)),
        Column::label("result", |board| Value::Text(board.result)),
        Column::label("problem", |board| Value::text_or_empty(board.problem)),
        Column::integer(STONES, |board: &Verdict| {
            Value::integer_or_empty((!board.cells.is_empty()).then(|| board.cells.matches(MARKS).count() as u64))
        })
        .hidden(),
    ];
    // Without `--solve`, these names are free to mean input columns.
    if solve {
        columns.push(Column::label("value", |board| Value::text_or_empty(board.value)));
        columns.push(Column::label("best_moves", |board| Value::label(&board.best_moves)));
        columns.push(Column::integer("plies_left", |board| Value::integer_or_empty(board.plies_left)));
    }
    columns
}

pub struct VerdictBuilder<'a> {
    pub options: Boards,
    pub solving: Option<(SolverPool<'a>, Details)>,
}

/// One thread's room to judge boards in.
#[derive(Default)]
pub struct Scratch {
    board: Option<Box<Board>>,
    pub verdict: Verdict,
    /// The findings on the boards of a chunk, where they take a search.
    answers: HashMap<Vec<Option<Seat>>, Finding>,
}

impl VerdictBuilder<'_> {
    /// Solves the boards that are left in `records`, unless that is as quick on the way.
    pub fn look_ahead(
        &self,
        schema: &BoardSchema,
        (room, scratch): &mut (BoardScratch, Scratch),
        records: &mut Records,
        sink: &Sink<Verdict>,
    ) {
        let Some((solver_pool, details)) =
            self.solving.as_ref().filter(|(solver_pool, _)| solver_pool.evaluator.searches())
        else {
            return;
        };
        let (start, mut boards) = (records.position(), Vec::new());
        // A record that is over a limit stops the second pass at the same place, which then reports it.
        let _ = records.each_before(usize::MAX, |record| {
            schema.read(record, false, room, |record, caption, cells| {
                boards.extend(cells.filter(|_| sink.record_may_pass(record, caption)).map(<[_]>::to_vec));
            });
        });
        records.seek(start);
        scratch.answers = solver_pool.solve_all(
            boards,
            |_| 1,
            |cells, count| {
                let mut board = Board::new(self.options.rules);
                let assessment = position::assess(&mut board, cells, self.options.first);
                let mover = assessment.mover.ok().filter(|_| !assessment.is_over());
                let finding = mover.map(|mover| solver_pool.evaluator.position(&board, mover, *details));
                count();
                finding.unwrap_or_default()
            },
        );
    }

    pub fn judge_record(
        &self,
        schema: &BoardSchema,
        (room, scratch): &mut (BoardScratch, Scratch),
        record: &Record,
        sink: &mut Sink<Verdict>,
    ) {
        schema.read(record, false, room, |record, caption, cells| {
            match cells {
                Some(cells) => self.judge_board(scratch, record, cells, sink),
                None => {
                    sink.problem(record, "unreadable", || explain_unreadable(record, self.options.rules));
                    scratch.verdict = Verdict { result: "Invalid", problem: Some("unreadable"), ..Verdict::default() };
                }
            }
            sink.push(record, caption, &scratch.verdict);
        });
    }

    /// Fills in the verdict in `scratch`.
    fn judge_board(&self, scratch: &mut Scratch, record: &Record, cells: &[Option<Seat>], sink: &mut Sink<Verdict>) {
        let (rules, verdict) = (self.options.rules, &mut scratch.verdict);
        let board = scratch.board.get_or_insert_with(|| Box::new(Board::new(rules)));
        let assessment = position::assess(board, cells, self.options.first);
        drawing::write_cells(cells.iter().copied(), rules.width(), &mut verdict.cells);
        (verdict.result, verdict.problem) = (assessment.result(), assessment.mover.err().map(Unreachable::code));
        if let Err(why) = assessment.mover {
            let other_first = || position::assess(&mut Board::new(rules), cells, First::Any).mover.is_ok();
            sink.problem(record, why.code(), || explain(why, &assessment, &verdict.cells, other_first()));
        }
        verdict.best_moves.clear();
        (verdict.value, verdict.plies_left) = match (&self.solving, assessment.mover) {
            (Some(_), Ok(_)) if assessment.is_over() => (Some(assessment.result()), Some(0)),
            (Some((solver_pool, details)), Ok(mover)) => {
                let on_the_way =
                    (!solver_pool.evaluator.searches()).then(|| solver_pool.evaluator.position(board, mover, *details));
                let finding = on_the_way.as_ref().or(scratch.answers.get(cells)).unwrap_or(Finding::UNKNOWN);
                for &cell in &finding.best_moves {
                    push_number(&mut verdict.best_moves, rules.choice_of(cell.into()) + 1);
                }
                (finding.value.map(Outcome::mark_name), finding.plies_left.map(|plies| plies as u64))
            }
            _ => (None, None),
        };
    }
}

fn explain_unreadable(record: &Record, rules: Rules) -> String {
    let (text, width, height) = (excerpt(record.text), rules.width(), rules.height());
    let why = || format!("{text} is not a {width}x{height} board of X, O and empty cells; mend it");
    record.flaw.map_or_else(why, str::to_owned)
}

fn explain(why: Unreachable, assessment: &Assessment, cells: &str, other_may_start: bool) -> String {
    let hint = if other_may_start { "; --first any allows it" } else { "" };
    let ([x, o], [crosses, noughts], cells) = (MARKS, assessment.stones, excerpt(cells));
    match why {
        Unreachable::TurnOrder => {
            format!("taking turns cannot lead to {cells}, with {crosses} {x} and {noughts} {o}{hint}")
        }
        Unreachable::Floating => format!("{cells} has a stone with nothing below it; the top row comes first"),
        Unreachable::AfterEnd => format!("{cells} cannot be reached, because the game would have ended earlier{hint}"),
    }
}
