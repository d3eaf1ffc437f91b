//! A row of `plies`, its columns, and which of them a run needs worked out.

use crate::game::blunder::Blunder;
use crate::game::board::Seat;
use crate::game::jobs::logs::formatter::{FormattedMove, MoveFormatter};
use crate::game::jobs::logs::options::Moves;
use crate::game::jobs::logs::solving::GameSolver;
use crate::game::jobs::logs::verdict::SolvedPosition;
use crate::game::jobs::results::GameResult;
use crate::game::review::Ply;
use crate::game::solver::{Evaluation, SolveDetails, SolveRequest};
use crate::game::{Outcome, Solver};
use crate::output::{Column, ColumnType, Listener, Selection, Value};

// The values of the column `flag`. A move has the first that fits it.
pub const ILLEGAL: &str = "illegal";
const WIN: &str = "win";
pub const MISSED_WIN: &str = "missed-win";
pub const MISSED_BLOCK: &str = "missed-block";
const MISSED_FORCED_WIN: &str = "missed-forced-win";

/// The columns that take perfect play to fill in.
const SOLVED_COLUMNS: [&str; 8] =
    ["value_before", "value_after", "best_moves", "mistake", "mover_value", "plies_left", "move_values", DECISION];

/// A hidden column for `review`. It is 1 for a mistake, and 0 for another legal move by a player who had not lost
/// already. For any other row it is empty.
pub const DECISION: &str = "decision_is_mistake";
/// The values of the column `phase`, for each third of the board's cells.
pub const PHASES: [&str; 3] = ["opening", "middle", "end"];

/// The flag of a ply. `before` and `after` are the evaluations round it, which may be unknown.
#[inline]
pub fn flag_of(ply: &Ply, before: &Evaluation, after: Option<&Evaluation>) -> Option<&'static str> {
    if !ply.attempt.is_legal {
        Some(ILLEGAL)
    } else if ply.wins {
        Some(WIN)
    } else if ply.missed.win {
        Some(MISSED_WIN)
    } else if ply.missed.block {
        Some(MISSED_BLOCK)
    } else if after.is_some_and(|after| before.misses_forced_win(after, ply.mover())) {
        Some(MISSED_FORCED_WIN)
    } else {
        None
    }
}

/// One move, or one illegal attempt. The parts that no output needs keep their defaults.
#[derive(Clone, Default)]
pub struct PlyRow {
    /// From 1. An illegal attempt has the number that the move would have had.
    pub ply: usize,
    pub attempt: FormattedMove,
    /// The position before the move.
    pub position: String,
    pub flag: Option<&'static str>,
    /// The result of the whole game.
    pub result: GameResult,
    pub player: String,
    pub canonical: String,
    pub solved_before: SolvedPosition,
    pub value_after: Option<Outcome>,
    pub is_mistake: Option<bool>,
    pub phase: &'static str,
    pub move_values: String,
    /// For a report: how bad the move was.
    pub blunder: Option<Blunder>,
}

/// What an outcome is worth to the player in `seat`: 1, 0 or -1.
pub fn value_for(seat: Seat, outcome: Outcome) -> i8 {
    i8::from(outcome == Outcome::win_for(seat)) - i8::from(outcome == Outcome::win_for(1 - seat))
}

impl PlyRow {
    fn mover_value(&self) -> Option<i8> {
        Some(value_for((self.ply - 1) % 2, self.solved_before.value?))
    }

    /// `None` unless the move was a decision, which is one that could have been a mistake.
    fn decision_is_mistake(&self) -> Option<bool> {
        if self.mover_value()? < 0 { None } else { self.is_mistake }
    }

    /// Copies the name into the buffer that the row already has.
    #[inline]
    pub fn set_player(&mut self, player: &str) {
        player.clone_into(&mut self.player);
    }
}

/// The columns of `plies`, in the order of its output.
pub fn columns(options: &Moves) -> Vec<Column<PlyRow>> {
    type PliesColumn = Column<PlyRow>;
    let formatter = options.formatter();
    let mut columns = vec![
        PliesColumn::record_name("game"),
        PliesColumn::integer("ply", |row| Value::count(row.ply)),
        PliesColumn::label("mover", |row| Value::Text(if row.ply % 2 == 1 { "A" } else { "B" })),
        PliesColumn::new("move", formatter.move_type(), |row| row.attempt.value()),
        PliesColumn::label("position", |row| Value::Text(&row.position)),
        PliesColumn::label("flag", |row| Value::text_or_empty(row.flag)),
        PliesColumn::label("result", |row| Value::Text(row.result.name())),
        PliesColumn::label("canonical", |row| Value::Text(&row.canonical)).unless_in_input(),
    ];
    let player = PliesColumn::text("player", |row| Value::label(&row.player));
    columns.push(player.needing("--players", options.log.players.is_some() || options.log.finds_players));
    let solved = [
        PliesColumn::label("value_before", |row| Value::text_or_empty(row.solved_before.value.map(Outcome::name))),
        PliesColumn::label("value_after", |row| Value::text_or_empty(row.value_after.map(Outcome::name))),
        PliesColumn::new("best_moves", formatter.list_type(), |row| Value::label(&row.solved_before.best_moves)),
        PliesColumn::integer("mistake", |row| Value::integer_or_empty(row.is_mistake)),
    ];
    columns.extend(solved.map(|column| column.needing("--solve", options.solve)));
    columns.push(PliesColumn::label("phase", |row| Value::Text(row.phase)).unless_in_input());
    let for_training = [
        // An integer cannot be negative.
        PliesColumn::new("mover_value", ColumnType::Decimal(0), |row| {
            Value::decimal_or_empty(row.mover_value().map(f64::from))
        }),
        PliesColumn::integer("plies_left", |row| row.solved_before.plies_left.map_or(Value::Empty, Value::count)),
        PliesColumn::label("move_values", |row| Value::label(&row.move_values)),
    ];
    columns.extend(for_training.map(|column| column.unless_in_input().needing("--solve", options.solve)));
    columns.push(PliesColumn::integer(DECISION, |row| Value::integer_or_empty(row.decision_is_mistake())).hidden());
    columns
}

/// Which parts of a row the output depends on.
pub struct PlyNeeds<'a> {
    pub formatter: MoveFormatter,
    pub attempt: bool,
    pub position: bool,
    pub canonical: bool,
    pub flag: bool,
    pub player: bool,
    pub phase: bool,
    pub move_values: bool,
    /// Whether a report shows the worst blunders.
    pub blunders: bool,
    /// `Some` if the output depends on perfect play.
    pub solver: Option<GameSolver<'a>>,
    /// The columns that depend on it.
    pub solved_columns: Vec<&'static str>,
}

impl<'a> PlyNeeds<'a> {
    pub fn new(options: &Moves, selection: &Selection<PlyRow>, blunders: bool, listener: &'a dyn Listener) -> Self {
        let mut solved_columns = SOLVED_COLUMNS.to_vec();
        // Forced wins are flagged only on the boards that are too large for perfect play.
        if !Solver::supports(options.rules()) {
            solved_columns.push("flag");
        }
        let needs_solver = options.solve && solved_columns.iter().any(|name| selection.uses(name));
        let details = SolveDetails {
            best_moves: selection.uses("best_moves"),
            plies_left: selection.uses("plies_left"),
            move_values: selection.uses("move_values"),
        };
        let solve_request = SolveRequest { before_moves: Some(details), ..SolveRequest::default() };
        Self {
            formatter: options.formatter(),
            attempt: selection.uses("move"),
            position: selection.uses("position"),
            canonical: selection.uses("canonical"),
            flag: selection.uses("flag"),
            player: selection.uses("player"),
            phase: selection.uses("phase"),
            move_values: details.move_values,
            blunders,
            solver: needs_solver.then(|| GameSolver::new(options, solve_request, listener)),
            solved_columns,
        }
    }
}
