//! Boards as a record kind for detection: the schemas that an input may have, and how well it reads under each.

use super::columns::{BOARD_NAMES, CELL_NAMES, ColumnSearch, HEADER_STEMS};
use super::drawn::board_caption;
use super::options::BoardOptions;
use super::order::Order;
use super::schema::{BoardSchema, BoardScratch, RecordOrigin, why_unreadable};
use super::signs::BoardReader;
use crate::error::Result;
use crate::game::board::{Board, Seat};
use crate::game::position::{self, First, Unreachable};
use crate::game::{Rules, drawing};
use crate::input::{
    Candidate, Confidence, Description, Grade, Grader, Layout, Record, RecordKind, SampleRecords, Vocabulary,
};
use crate::text::shell_word;

/// The usual names of a column that identifies a board.
const ID_NAMES: [&str; 6] = ["boardid", "id", "board", "gameid", "game", "uuid"];
/// What inputs often have for X and O. These are tried for a hint.
const USUAL_MARKS: [[&str; 2]; 9] =
    [["1", "2"], ["1", "-1"], ["2", "1"], ["-1", "1"], ["R", "Y"], ["Y", "R"], ["B", "W"], ["A", "B"], ["0", "1"]];

const ZERO_IS_O: &str = "0 is read as the mark O; --marks X,0 says so";
const ZERO_IS_NO_MARK: &str = "no board can be read; if its marks are not X and O, name them with --marks";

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
            candidates.extend(self.candidates_in_other_orders(&candidates, sample));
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
            flags.push(format!("--marks {}", shell_word(&format!("{x},{o}"))));
        }
        if self.rules.has_gravity() || schema.reader.order != Order::Rows {
            flags.push(format!("--order {}", schema.reader.order.name()));
        }
        flags
    }

    fn pinning_flags(&self, schema: &BoardSchema, layout: &Layout) -> Vec<String> {
        [self.flags(schema, layout), self.rules.flags()].concat()
    }

    fn describe(&self, schema: &BoardSchema, record: &Record) -> Vec<Description> {
        let mut descriptions = Vec::new();
        schema.read(record, RecordOrigin::WholeInput, &mut BoardScratch::default(), |found| {
            let Some(cells) = found.cells else {
                return descriptions.push(Err(why_unreadable(found.record, self.rules)));
            };
            let mut text = String::new();
            drawing::write_cells(cells.iter().copied(), self.rules.width(), &mut text);
            descriptions.push(Ok(text));
        });
        descriptions
    }

    fn hints(&self) -> Vec<(String, Self)> {
        let mut hints = Vec::new();
        if self.first == First::X {
            hints.push(("--first o".to_owned(), Self { first: First::O, ..self.clone() }));
            hints.push(("--first any".to_owned(), Self { first: First::Any, ..self.clone() }));
        }
        if self.detects_order() {
            for order in [Order::ColumnsUp, Order::RowsUp] {
                hints.push((format!("--order {}", order.name()), Self { order: Some(order), ..self.clone() }));
            }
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
        Ok(found
            .into_iter()
            .map(|candidate| candidate.guessed(ZERO_IS_NO_MARK).rare(true).with_notices([ZERO_IS_O]))
            .collect())
    }

    /// The candidates whose cells go up the board's columns, where each has a column of the table, and those whose
    /// bottom row comes first.
    fn candidates_in_other_orders(
        &self,
        from_top: &[Candidate<BoardSchema>],
        sample: &SampleRecords,
    ) -> Vec<Candidate<BoardSchema>> {
        let mut others = Vec::new();
        for candidate in from_top {
            if candidate.schema.columns.len() == self.rules.cell_count() {
                others.push(in_order(candidate, Order::ColumnsUp, "up each column"));
            }
            let upside_down = in_order(candidate, Order::RowsUp, "from the bottom row up");
            if self.all_stones_rest(&upside_down.schema, sample) {
                others.push(upside_down);
            }
        }
        others
    }

    /// Whether there are several boards, and none has a stone that floats. One board that is upside down is a fault to
    /// be reported, and so are several among others that are not.
    fn all_stones_rest(&self, schema: &BoardSchema, sample: &SampleRecords) -> bool {
        let mut scratch = BoardScratch::default();
        let mut board = Board::new(self.rules);
        let mut board_count = 0;
        let mut has_floating_stone = false;
        for record in sample.records() {
            schema.read(&record, RecordOrigin::Sample, &mut scratch, |found| {
                if let Some(cells) = found.cells {
                    board_count += 1;
                    has_floating_stone |=
                        position::assess(&mut board, cells, self.first).mover == Err(Unreachable::Floating);
                }
            });
            if has_floating_stone {
                return false;
            }
        }
        board_count > 1
    }

    /// How well a board that could be read speaks for its schema.
    fn grade_position(&self, board: &mut Board, cells: &[Option<Seat>]) -> Grade {
        let assessment = position::assess(board, cells, self.first);
        let grade = match assessment.mover {
            Ok(_) if cells.iter().all(Option::is_none) => Grade::FAULTY.because("is empty boards"),
            Ok(_) => Grade::SOUND,
            Err(Unreachable::Floating) => {
                Grade::MISFIT.because("has floating stones, as boards do that are upside down")
            }
            Err(_) => Grade::FAULTY.because("cannot be reached by play"),
        };
        let [crosses, noughts] = assessment.stones;
        let has_stones_in_turn = crosses + noughts > 0 && assessment.mover.is_ok();
        grade.with_confidence(Confidence::high_if((crosses > 0 && noughts > 0) || has_stones_in_turn))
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

/// A copy of `candidate` with its cells in another order. `how` says that order in words.
fn in_order(candidate: &Candidate<BoardSchema>, order: Order, how: &str) -> Candidate<BoardSchema> {
    let mut schema = candidate.schema.clone();
    schema.reader.order = order;
    let notice =
        format!("the cells are read {how}, since they float if read from the top; --order {} says so", order.name());
    candidate.with_schema(schema).rare(true).with_notices([notice])
}
