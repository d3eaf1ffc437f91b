//! The verdict on one board, and the columns that show it.

use crate::engine::{VerdictCache, VerdictKey};
use crate::game::Outcome;
use crate::game::position::{Assessment, MARKS};
use crate::output::{Column, Sink, Value};

/// The name of a hidden column with the number of stones, by which the report counts boards.
pub const STONES: &str = "stones";

/// How a board stands, or how it would end under perfect play.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum BoardResult {
    XWins,
    OWins,
    /// The board is full and nobody has a line.
    Draw,
    /// Nobody has a line, and there are empty cells.
    Pending,
    /// Both players have a line, which play cannot lead to.
    BothHaveLines,
    /// The board could not be read.
    #[default]
    Invalid,
}

impl BoardResult {
    /// Every result, in the order in which a report shows them.
    pub const ALL: [Self; 6] =
        [Self::XWins, Self::OWins, Self::Draw, Self::Pending, Self::BothHaveLines, Self::Invalid];

    /// How a board stands now.
    pub fn of_position(assessment: &Assessment) -> Self {
        match assessment.has_line {
            [true, true] => Self::BothHaveLines,
            [true, false] => Self::XWins,
            [false, true] => Self::OWins,
            [false, false] if assessment.is_full => Self::Draw,
            [false, false] => Self::Pending,
        }
    }

    /// The result that the solver has found. Its player A is X, whoever started.
    pub fn of_outcome(outcome: Outcome) -> Self {
        match outcome {
            Outcome::AWins => Self::XWins,
            Outcome::BWins => Self::OWins,
            Outcome::Draw => Self::Draw,
            Outcome::Pending => Self::Pending,
        }
    }

    /// Its text in the columns `result` and `value`.
    pub fn name(self) -> &'static str {
        match self {
            Self::XWins => "X",
            Self::OWins => "O",
            Self::Draw => "Draw",
            Self::Pending => "Pending",
            Self::BothHaveLines => "Both",
            Self::Invalid => "Invalid",
        }
    }

    /// The result that a value of one of those columns shows.
    pub fn from_value(value: &Value) -> Option<Self> {
        let name = value.as_text()?;
        Self::ALL.into_iter().find(|result| result.name() == name)
    }
}

/// A row of the output.
#[derive(Clone, Default)]
pub struct BoardVerdict {
    /// The board, written like `XOX/.O./X..`. It is empty if the board could not be read.
    pub cells: String,
    pub result: BoardResult,
    /// The code of the board's problem.
    pub problem: Option<&'static str>,
    /// The result under perfect play, if it was asked for and is known.
    pub value: Option<BoardResult>,
    /// The moves that keep that value, from 1, with spaces between them.
    pub best_moves: String,
    /// How long the game would last from here under perfect play.
    pub plies_left: Option<u64>,
}

impl BoardVerdict {
    /// Caches it for the later boards with this key. The first with a key counts as read by a kernel.
    pub fn cache<const PARTS: usize>(
        &self,
        key: VerdictKey<PARTS>,
        cache: &mut VerdictCache<PARTS>,
        sink: &mut Sink<Self>,
    ) {
        if cache.insert(key, self.problem.is_some(), sink, || self.clone()).is_some() {
            sink.count_kernel_records(1);
        }
    }

    fn stones(&self) -> Option<u64> {
        if self.cells.is_empty() { None } else { Some(self.cells.matches(MARKS).count() as u64) }
    }
}

/// The columns that every run has.
pub fn basic_columns() -> Vec<Column<BoardVerdict>> {
    vec![
        Column::record_name("board"),
        Column::label("cells", |board| Value::label(&board.cells)),
        Column::label("result", |board| Value::Text(board.result.name())),
        Column::label("problem", |board| Value::text_or_empty(board.problem)),
        Column::integer(STONES, |board: &BoardVerdict| Value::integer_or_empty(board.stones())).hidden(),
    ]
}

/// The columns that `--solve` adds. Without that flag, their names are free to mean input columns.
pub fn solver_columns() -> Vec<Column<BoardVerdict>> {
    vec![
        Column::label("value", |board| Value::text_or_empty(board.value.map(BoardResult::name))),
        Column::label("best_moves", |board| Value::label(&board.best_moves)),
        Column::integer("plies_left", |board| Value::integer_or_empty(board.plies_left)),
    ]
}
