//! Boards as a record kind for detection: the schemas that an input may have, and how well it reads under each.

use super::columns::{BOARD_NAMES, CELL_NAMES, ColumnSearch, HEADER_STEMS};
use super::drawn::board_caption;
use super::options::{BoardOptions, Order};
use super::schema::{BoardSchema, BoardScratch, RecordOrigin};
use super::signs::BoardReader;
use crate::error::Result;
use crate::game::Rules;
use crate::game::board::{Board, Seat};
use crate::game::position::{self, First, Unreachable};
use crate::input::{Candidate, Grade, Grader, Layout, Record, RecordKind, SampleRecords, Vocabulary};

/// The usual names of a column that identifies a board.
const ID_NAMES: [&str; 6] = ["boardid", "id", "board", "gameid", "game", "uuid"];
/// What inputs often have for X and O. These are tried for a hint.
const USUAL_MARKS: [[&str; 2]; 9] =
    [["1", "2"], ["1", "-1"], ["2", "1"], ["-1", "1"], ["R", "Y"], ["Y", "R"], ["B", "W"], ["A", "B"], ["0", "1"]];

const ZERO_IS_O: &str = "0 is read as the mark O; --marks X,0 says so";
const CELLS_GO_UP: &str =
    "the cells are read up each column, since they float if read along the rows; --order columns-up says so";

/// The buffers in which the boards of a sample are graded.
#[derive(Default)]
pub struct BoardGradeScratch {
    read_scratch: BoardScratch,
    /// It is made on first use, since it needs the rules.
    board: Option<Box<Board>>,
}

impl RecordKind for BoardOptions {
    type Schema = BoardSchema;
    type Scratch = BoardGradeScratch;

    fn vocabulary(&self) -> Vocabulary<'_> {
        const COLUMNS: [&[&str]; 2] = [&BOARD_NAMES, CELL_NAMES.as_flattened()];
        Vocabulary {
            cells_may_be_any_word: false,
            noun: "board",
            fix: "write one like XOX/.O./X.., or draw it",
            columns: &COLUMNS,
            stems: &HEADER_STEMS,
            flagged: self.cell_columns.iter().map(String::as_str).collect(),
            ids: &ID_NAMES,
            lists: &["boards", "positions", "states"],
        }
    }

    fn is_data(&self, text: &str) -> bool {
        // `Board 7` is a caption, but `board` alone is the name of a column.
        if board_caption(text).is_some_and(|name| name.contains(|character: char| character.is_ascii_digit())) {
            return true;
        }
        let reader = self.reader();
        [1, self.rules.width(), self.rules.cell_count()].into_iter().any(|count| reader.holds_cells(text, count))
    }

    fn candidates(&self, sample: &SampleRecords) -> Result<Vec<Candidate<BoardSchema>>> {
        let mut searches = vec![ColumnSearch { options: self, sample, reader: self.reader() }.candidates()];
        if self.marks.is_none() && sample.text().contains('0') {
            searches.push(self.candidates_with_zero_for_o(sample));
        }
        let mut candidates = Vec::new();
        let mut first_error = None;
        for search in searches {
            match search {
                Ok(found) => candidates.extend(found),
                Err(error) => first_error = first_error.or(Some(error)),
            }
        }
        if self.detects_order() {
            candidates.extend(self.candidates_with_columns_up(&candidates));
        }
        match first_error {
            Some(error) if candidates.is_empty() => Err(error),
            _ => Ok(candidates),
        }
    }

    fn grade(&self, schema: &BoardSchema, record: &Record, scratch: &mut BoardGradeScratch, grader: &mut Grader) {
        let board = scratch.board.get_or_insert_with(|| Box::new(Board::new(self.rules)));
        schema.read(record, RecordOrigin::Sample, &mut scratch.read_scratch, |found| {
            let grade = found.cells.map_or(Grade::UNREADABLE, |cells| self.grade_position(board, cells));
            grader.add(grade, found.cells);
        });
    }

    fn columns(&self, schema: &BoardSchema) -> Option<Vec<usize>> {
        Some(schema.columns.clone())
    }

    fn flags(&self, schema: &BoardSchema, layout: &Layout) -> Vec<String> {
        let mut flags = Vec::from_iter(layout.column_flag("--cells", &schema.columns));
        if let Some([x, o]) = &schema.reader.marks {
            flags.push(format!("--marks {x},{o}"));
        }
        if self.rules.has_gravity() {
            let order = if schema.reader.columns_up { "columns-up" } else { "rows" };
            flags.push(format!("--order {order}"));
        }
        flags
    }

    fn hints(&self) -> Vec<(String, Self)> {
        let mut hints = Vec::new();
        if self.first == First::X {
            hints.push(("--first o".to_owned(), Self { first: First::O, ..self.clone() }));
            hints.push(("--first any".to_owned(), Self { first: First::Any, ..self.clone() }));
        }
        if self.detects_order() {
            hints.push(("--order columns-up".to_owned(), Self { order: Some(Order::ColumnsUp), ..self.clone() }));
        }
        hints.extend(self.hints_for_marks(""));
        // Tic-tac-toe is the default, so the user may have forgotten to name the game.
        if self.rules == Rules::TIC_TAC_TOE {
            for (name, rules) in [("connect-four", Rules::CONNECT_FOUR), ("gomoku", Rules::GOMOKU)] {
                let other_game = Self { rules, ..self.clone() };
                hints.push((format!("--game {name}"), other_game.clone()));
                hints.extend(other_game.hints_for_marks(&format!("--game {name} ")));
            }
        }
        hints
    }
}

impl BoardOptions {
    /// The candidates on the guess that the input writes the mark O as a zero.
    fn candidates_with_zero_for_o(&self, sample: &SampleRecords) -> Result<Vec<Candidate<BoardSchema>>> {
        let reader = BoardReader { marks: Some(["X", "0"].map(String::from)), ..self.reader() };
        let found = ColumnSearch { options: self, sample, reader }.candidates()?;
        Ok(found.into_iter().map(|candidate| candidate.rare(true).with_notices([ZERO_IS_O])).collect())
    }

    /// For each candidate that has a column for each cell, another in which those cells go up the board's columns.
    fn candidates_with_columns_up(&self, by_rows: &[Candidate<BoardSchema>]) -> Vec<Candidate<BoardSchema>> {
        let mut upward = Vec::new();
        for candidate in by_rows {
            if candidate.schema.columns.len() == self.rules.cell_count() {
                let mut schema = candidate.schema.clone();
                schema.reader.columns_up = true;
                upward.push(candidate.with_schema(schema).rare(true).with_notices([CELLS_GO_UP]));
            }
        }
        upward
    }

    /// How well a board that could be read speaks for its schema.
    fn grade_position(&self, board: &mut Board, cells: &[Option<Seat>]) -> Grade {
        match position::assess(board, cells, self.first).mover {
            Ok(_) if cells.iter().all(Option::is_none) => Grade::FAULTY.because("is empty boards"),
            Ok(_) => Grade::SOUND,
            Err(Unreachable::Floating) => {
                Grade::MISFIT.because("has floating stones, as boards do that are upside down")
            }
            Err(_) => Grade::FAULTY.because("cannot be reached by play"),
        }
    }

    /// A hint for each of the usual marks. Each starts with `other_flags`.
    fn hints_for_marks(&self, other_flags: &str) -> Vec<(String, Self)> {
        let hint = |[x, o]: [&str; 2]| {
            let marks = Some([x.to_owned(), o.to_owned()]);
            (format!("{other_flags}--marks {x},{o}"), Self { marks, ..self.clone() })
        };
        USUAL_MARKS.map(hint).into()
    }
}
