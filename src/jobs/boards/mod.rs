//! `boards`: judges positions.

mod detect;

use crate::error::Result;
use crate::game::board::{Board, Player};
use crate::game::drawing::{self, BoardReader, Cells, DrawnLine};
use crate::game::position::{self, Assessment, First, MARKS, Unreachable};
use crate::game::solver::Solver;
use crate::input::{Layout, Record, Sample};
use crate::output::{Column, Sink, Value};
use crate::pipeline::Job;
use crate::text::{caption, excerpt, push_number};

pub struct Boards {
    pub reader: BoardReader,
    pub first: First,
    pub solver: Option<Solver>,
    pub cell_columns: Vec<String>,
}

/// Where in a record its board is.
pub enum Source {
    Record,
    Column(usize),
    /// A column for each cell, or for each row.
    Columns(Vec<usize>),
    /// The record is a block of lines, with one or more boards.
    Drawn,
}

#[derive(Default)]
pub struct Worker {
    cells: Cells,
    board: Option<Box<Board>>,
    spelt: String,
    best_moves: String,
    playable: Vec<u16>,
}

pub fn columns(solve: bool) -> Vec<Column> {
    let solved = [Column::text("value"), Column::text("best_moves"), Column::number("plies_left")];
    let judged = [Column::name("board"), Column::text("cells"), Column::text("result"), Column::text("problem")];
    judged.into_iter().chain(solved.into_iter().filter(|_| solve)).collect()
}

impl Job for Boards {
    type Plan = Source;
    type Worker = Worker;
    type Total = ();

    fn plan(&mut self, sample: &Sample) -> Result<(Layout, Source)> {
        detect::detect(self, sample)
    }

    fn plan_as_flags(&self, layout: &Layout, source: &Source) -> String {
        layout.column_flag("--cells", source.columns())
    }

    fn judge(&self, source: &Source, worker: &mut Worker, record: &Record, sink: &mut Sink) {
        let mut cells = std::mem::take(&mut worker.cells);
        self.read(source, record, &mut cells, |record, id, cells| match cells {
            Some(cells) => self.judge_board(worker, record, id, cells, sink),
            None => {
                let rules = self.reader.rules;
                let why = || {
                    format!(
                        "{} is not a {}x{} board of X, O and empty cells; mend it, or see --board and --marks",
                        excerpt(record.text),
                        rules.width(),
                        rules.height()
                    )
                };
                sink.problem(record, "unreadable", || record.flaw.map_or_else(why, str::to_owned));
                sink.push_named(
                    record,
                    id,
                    &[
                        Value::Empty,
                        Value::Word("Invalid"),
                        Value::Word("unreadable"),
                        Value::Empty,
                        Value::Empty,
                        Value::Empty,
                    ],
                );
            }
        });
        worker.cells = cells;
    }
}

impl Source {
    fn columns(&self) -> &[usize] {
        match self {
            Self::Column(column) => std::slice::from_ref(column),
            Self::Columns(columns) => columns,
            Self::Record | Self::Drawn => &[],
        }
    }
}

/// A board's cells, or `None` if they cannot be read.
type Reading<'a> = Option<&'a [Option<Player>]>;

impl Boards {
    /// Calls `visit` for each board of a record, with its caption and, if they can be read, its cells.
    fn read(
        &self,
        source: &Source,
        record: &Record,
        cells: &mut Cells,
        mut visit: impl FnMut(&Record, Option<&str>, Reading),
    ) {
        let reader = &self.reader;
        cells.clear();
        let is_read = match source {
            _ if record.flaw.is_some() => false,
            Source::Record => reader.read_line(record.text, cells),
            Source::Column(column) => reader.read_line(record.untrimmed_field(*column), cells),
            Source::Columns(columns) if columns.len() == reader.rules.cells() => {
                let texts = || columns.iter().map(|&column| record.field(column));
                // A short row has lost cells, unless the table writes an empty cell as nothing.
                let is_whole = columns.iter().all(|&column| record.has(column))
                    || columns.iter().any(|&column| record.has(column) && record.field(column).is_empty());
                is_whole && reader.push_cells(texts(), cells) && !reader.is_numeric(cells, texts())
            }
            Source::Columns(rows) => reader
                .read_line(&crate::text::joined(rows.iter().map(|&column| record.untrimmed_field(column)), "/"), cells),
            Source::Drawn => return self.read_drawn(record, cells, visit),
        };
        visit(record, None, is_read.then_some(cells));
    }

    fn read_drawn(&self, record: &Record, cells: &mut Cells, mut visit: impl FnMut(&Record, Option<&str>, Reading)) {
        let (width, height) = (self.reader.rules.width(), self.reader.rules.height());
        let lines: Vec<&str> = record.lines().collect();
        let caption_of = |line| caption(line, &["board", "game", "position"]);
        for drawing in lines.chunk_by(|_, next| caption_of(next).is_none()) {
            let id = caption_of(drawing[0]);
            let body = &drawing[usize::from(id.is_some())..];
            let read = |cells: &mut Cells, dashes_are_rules: bool| {
                cells.clear();
                let mut rows = Vec::new();
                for &line in body {
                    match self.reader.read_drawn_line(line, cells)? {
                        DrawnLine::RuleOrEmptyRow if dashes_are_rules => cells.truncate(cells.len() - width),
                        DrawnLine::Row | DrawnLine::RuleOrEmptyRow => rows.push(line),
                        DrawnLine::Rule => {}
                    }
                }
                Some(rows).filter(|rows| !rows.is_empty() && rows.len() % height == 0)
            };
            let one_board = read(cells, false).filter(|rows| rows.len() == height);
            match one_board
                .or_else(|| read(cells, true).filter(|rows| rows.len() == height))
                .or_else(|| read(cells, false))
                .or_else(|| read(cells, true))
            {
                Some(rows) => {
                    for (rows, cells) in rows.chunks(height).zip(cells.chunks(width * height)) {
                        let is_numeric = self.reader.is_numeric(cells, rows.iter().copied());
                        visit(
                            &record.part(record.between(rows[0], rows[height - 1])),
                            id.filter(|id| !id.is_empty()),
                            (!is_numeric).then_some(cells),
                        );
                    }
                }
                None => visit(
                    &record.part(record.between(drawing[0], drawing[drawing.len() - 1])),
                    id.filter(|id| !id.is_empty()),
                    None,
                ),
            }
        }
    }

    fn judge_board(
        &self,
        worker: &mut Worker,
        record: &Record,
        id: Option<&str>,
        cells: &[Option<Player>],
        sink: &mut Sink,
    ) {
        let rules = self.reader.rules;
        let board = worker.board.get_or_insert_with(|| Box::new(Board::new(rules)));
        let assessment = position::assess(board, cells, self.first);
        drawing::write_cells(cells.iter().copied(), rules.width(), &mut worker.spelt);
        if let Err(why) = assessment.mover {
            sink.problem(record, why.code(), || explain(why, &assessment, &worker.spelt));
        }
        worker.best_moves.clear();
        let (value, plies_left) = match (&self.solver, assessment.mover) {
            (Some(_), Ok(_)) if assessment.is_over() => (Value::Word(assessment.result()), Value::count(0)),
            (Some(solver), Ok(mover)) => {
                board.playable(&mut worker.playable);
                solver.keep_sound(board, mover, &mut worker.playable);
                worker
                    .playable
                    .iter()
                    .for_each(|&cell| push_number(&mut worker.best_moves, rules.choice_of(cell.into()) + 1));
                let score = solver.score(board, mover);
                let value =
                    if score.result() == 0 { "Draw" } else { ["X", "O"][mover ^ usize::from(score.result() < 0)] };
                (
                    Value::Word(value),
                    Value::count(
                        score.plies_to_win().unwrap_or(cells.len() - assessment.stones[0] - assessment.stones[1]),
                    ),
                )
            }
            _ => (Value::Empty, Value::Empty),
        };
        let problem = Value::word_or_empty(assessment.mover.err().map(Unreachable::code));
        sink.push_named(
            record,
            id,
            &[
                Value::Word(&worker.spelt),
                Value::Word(assessment.result()),
                problem,
                value,
                Value::Word(&worker.best_moves),
                plies_left,
            ],
        );
    }
}

fn explain(why: Unreachable, assessment: &Assessment, cells: &str) -> String {
    let ([x, o], [crosses, noughts], cells) = (MARKS, assessment.stones, excerpt(cells));
    match why {
        Unreachable::TurnOrder => format!(
            "taking turns cannot lead to {cells}, with {crosses} {x} and {noughts} {o}; check who starts with --first"
        ),
        Unreachable::Floating => format!("{cells} has a stone with nothing below it; the top row comes first"),
        Unreachable::AfterEnd => format!("{cells} cannot be reached, because the game would have ended earlier"),
    }
}
