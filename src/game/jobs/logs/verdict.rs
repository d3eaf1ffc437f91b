//! Everything that a game's moves say about it, and the columns that show it.

use std::sync::LazyLock;

use super::formatter::{FormattedMove, MoveFormatter};
use super::options::Moves;
use crate::game::Outcome;
use crate::game::blunder::{Blunder, WorstMoves};
use crate::game::jobs::results::GameResult;
use crate::game::opening::PackedCells;
use crate::game::replay::Fault;
use crate::game::review::Review;
use crate::game::solver::Evaluation;
use crate::output::{Column, Value};

// No flag can name the following columns. The jobs filter and count by them.

/// 1 if the game passes through the position of `--reaches`.
pub const REACHES: &str = "reaches";
/// The cell that was played from that position.
pub const NEXT_CELL: &str = "next_cell";
/// The first move as a cell or column from 1, whatever the notation of the output.
pub const FIRST_CHOICE: &str = "first_choice";
/// A bit for each ply that is a mistake.
pub const MISTAKE_PLIES: &str = "mistake_plies";
/// The opening that a report draws, as [`PackedCells`].
pub const REPORT_OPENING: &str = "drawn_opening";
/// The result of a game that ends on the board, and otherwise its recorded result, if it has one.
pub const SCORED_RESULT: &str = "scored_result";
/// 1 if that is the recorded result.
pub const IS_SCORED_BY_RECORD: &str = "is_scored_by_record";
/// 1 if the player in the second of the players' columns has moved first, and otherwise empty.
pub const REVERSED_PLAYERS: &str = "has_reversed_players";

/// The columns that take perfect play to fill in.
pub const SOLVED_COLUMNS: [&str; 7] =
    ["mistakes_a", "mistakes_b", "first_mistake", MISTAKE_PLIES, "value", "best_moves", "plies_left"];

/// The problem of a game whose moves give another result than the log records.
pub const MISMATCH: &str = "mismatch";

/// What is known of one game. The parts that no output needs keep their defaults.
#[derive(Clone, Default)]
pub struct Verdict {
    /// `None` for an invalid game.
    pub outcome: Option<Outcome>,
    /// The fault that stopped the game, and the index of the move that has it.
    pub fault: Option<(Fault, usize)>,
    /// The result that the log gives.
    pub recorded: Option<Outcome>,
    /// Whether the game is taken to have ended off the board, so that its moves cannot contradict that result.
    pub goes_by_record: bool,
    /// The legal moves.
    pub plies: usize,
    pub win_line: String,
    /// How a valid game has ended on the board.
    pub ending: Option<&'static str>,
    /// The illegal attempts that were skipped.
    pub skipped: usize,
    pub review: Review,
    /// For a report: the first move as a cell or column from 1.
    pub first_choice: Option<u16>,
    /// For a report. `None` if the game is shorter than its openings.
    pub report_opening: Option<PackedCells>,
    /// The illegal attempts of A and of B.
    pub illegal: [usize; 2],
    /// `Some` if the game reaches the position of `--reaches`, with the cell that was played from there, if any.
    pub move_from_target: Option<Option<u16>>,
    /// Whether the player in the second of the players' columns has moved first.
    pub has_reversed_players: bool,
    /// For a report.
    pub worst_moves: WorstMoves,
    /// For a report: in no game with these misses and this result has the player in each seat made a worse move.
    pub max_blunders: [Option<Blunder>; 2],
    /// In a box, since a worker may cache tens of thousands of verdicts that have none.
    pub details: Option<Box<VerdictDetails>>,
}

/// The larger parts of a verdict, which few runs ask for.
#[derive(Clone, Default)]
pub struct VerdictDetails {
    pub opening: String,
    pub first_move: FormattedMove,
    pub played: String,
    pub position: String,
    pub canonical: String,
    /// What perfect play makes of the last position.
    pub solved: SolvedPosition,
}

/// What perfect play makes of a position, formatted for the output.
#[derive(Clone, Default)]
pub struct SolvedPosition {
    pub value: Option<Outcome>,
    pub best_moves: String,
    pub plies_left: Option<usize>,
}

impl SolvedPosition {
    pub fn set(&mut self, evaluation: &Evaluation, formatter: &MoveFormatter) {
        formatter.format_moves(&evaluation.best_moves, &mut self.best_moves);
        self.value = evaluation.value;
        self.plies_left = evaluation.plies_left;
    }
}

impl Verdict {
    /// The details, which are empty if none were asked for.
    pub fn details(&self) -> &VerdictDetails {
        static EMPTY: LazyLock<VerdictDetails> = LazyLock::new(VerdictDetails::default);
        self.details.as_deref().unwrap_or_else(|| &EMPTY)
    }

    #[inline]
    pub fn details_mut(&mut self) -> &mut VerdictDetails {
        self.details.get_or_insert_default()
    }

    #[inline]
    pub fn result(&self) -> GameResult {
        self.outcome.map_or(GameResult::Invalid, GameResult::Valid)
    }

    /// The recorded result, if the game goes by that.
    fn result_by_record(&self) -> Option<GameResult> {
        if self.goes_by_record { self.recorded.map(GameResult::Valid) } else { None }
    }

    /// The recorded result, if the moves give another.
    pub fn mismatch(&self) -> Option<Outcome> {
        self.recorded.filter(|&recorded| Some(recorded) != self.outcome && !self.goes_by_record)
    }

    pub fn problem(&self) -> Option<&'static str> {
        match self.fault {
            Some((fault, _)) => Some(fault.code()),
            None => self.mismatch().is_some().then_some(MISMATCH),
        }
    }
}

type GameColumn = Column<Verdict>;

/// The columns of `moves`, in the order of its output.
pub fn columns(options: &Moves) -> Vec<GameColumn> {
    let formatter = options.formatter();
    let mut columns = vec![
        GameColumn::record_name("game"),
        GameColumn::label("result", |game| Value::Text(game.result().name())),
        GameColumn::integer("plies", |game| Value::count(game.plies)),
        GameColumn::new("win_line", formatter.list_type(), |game| Value::label(&game.win_line)),
        GameColumn::label("problem", |game| Value::text_or_empty(game.problem())),
        GameColumn::integer("skipped", |game| Value::count(game.skipped)).listed_if(options.log.skip_illegal),
    ];
    columns.extend(review_columns(options));
    columns.push(
        GameColumn::label("recorded_result", |game| Value::text_or_empty(game.recorded.map(Outcome::name)))
            .listed_if(options.log.expect.is_some()),
    );
    columns.extend(optional_columns(&formatter));
    columns.extend(hidden_columns());
    columns.extend(solver_columns(&formatter).into_iter().map(|column| column.needing("--solve", options.solve)));
    columns.push(GameColumn::label("ending", |game| Value::text_or_empty(game.ending)).unless_in_input());
    columns
}

fn review_columns(options: &Moves) -> Vec<GameColumn> {
    let review = options.review;
    let mistakes = options.review && options.can_count_mistakes();
    vec![
        GameColumn::integer("missed_wins_a", |game| Value::integer(game.review.missed_wins[0])).listed_if(review),
        GameColumn::integer("missed_wins_b", |game| Value::integer(game.review.missed_wins[1])).listed_if(review),
        GameColumn::integer("missed_blocks_a", |game| Value::integer(game.review.missed_blocks[0])).listed_if(review),
        GameColumn::integer("missed_blocks_b", |game| Value::integer(game.review.missed_blocks[1])).listed_if(review),
        GameColumn::integer("mistakes_a", |game| Value::integer(game.review.mistakes[0])).listed_if(mistakes),
        GameColumn::integer("mistakes_b", |game| Value::integer(game.review.mistakes[1])).listed_if(mistakes),
        GameColumn::integer("first_mistake", |game| Value::integer_or_empty(game.review.first_mistake))
            .listed_if(mistakes),
    ]
}

/// The columns that are in the output only if a flag names them.
fn optional_columns(formatter: &MoveFormatter) -> Vec<GameColumn> {
    vec![
        GameColumn::new("opening", formatter.list_type(), |game| Value::label(&game.details().opening)).optional(),
        GameColumn::new("first_move", formatter.move_type(), |game| game.details().first_move.value()).optional(),
        GameColumn::new("played", formatter.list_type(), |game| Value::label(&game.details().played)).unless_in_input(),
        GameColumn::label("position", |game| Value::label(&game.details().position)).unless_in_input(),
        GameColumn::label("canonical", |game| Value::label(&game.details().canonical)).unless_in_input(),
        GameColumn::integer("illegal_a", |game| Value::count(game.illegal[0])).unless_in_input(),
        GameColumn::integer("illegal_b", |game| Value::count(game.illegal[1])).unless_in_input(),
    ]
}

fn hidden_columns() -> Vec<GameColumn> {
    vec![
        GameColumn::integer(REACHES, |game| Value::integer(game.move_from_target.is_some())).hidden(),
        GameColumn::integer(NEXT_CELL, |game| Value::integer_or_empty(game.move_from_target.flatten())).hidden(),
        GameColumn::integer(FIRST_CHOICE, |game| Value::integer_or_empty(game.first_choice)).hidden(),
        GameColumn::integer(MISTAKE_PLIES, |game| Value::integer(game.review.mistake_plies)).hidden(),
        GameColumn::integer(REPORT_OPENING, |game| Value::integer_or_empty(game.report_opening.map(|cells| cells.0)))
            .hidden(),
        GameColumn::label(SCORED_RESULT, |game| Value::Text(game.result_by_record().unwrap_or(game.result()).name()))
            .hidden(),
        GameColumn::integer(IS_SCORED_BY_RECORD, |game| Value::integer(game.result_by_record().is_some())).hidden(),
        GameColumn::integer(REVERSED_PLAYERS, |game| {
            Value::integer_or_empty(game.has_reversed_players.then_some(1_u8))
        })
        .hidden(),
    ]
}

fn solver_columns(formatter: &MoveFormatter) -> Vec<GameColumn> {
    vec![
        GameColumn::label("value", |game| Value::text_or_empty(game.details().solved.value.map(Outcome::name))),
        GameColumn::new("best_moves", formatter.list_type(), |game| Value::label(&game.details().solved.best_moves)),
        GameColumn::integer("plies_left", |game| game.details().solved.plies_left.map_or(Value::Empty, Value::count)),
    ]
}
