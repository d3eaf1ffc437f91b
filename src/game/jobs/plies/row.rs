//! A row of `plies`, its columns, and which of them a run needs worked out.

use crate::game::jobs::logs::formatter::{FormattedMove, MoveFormatter};
use crate::game::jobs::logs::options::Moves;
use crate::game::jobs::logs::solving::GameSolver;
use crate::game::jobs::logs::verdict::SolvedPosition;
use crate::game::jobs::results::GameResult;
use crate::game::review::Ply;
use crate::game::solver::{Evaluation, SolveDetails, SolveRequest};
use crate::game::{Outcome, Solver};
use crate::output::{Column, Listener, Selection, Value};

// The values of the column `flag`. A move has the first that fits it.
const ILLEGAL: &str = "illegal";
const WIN: &str = "win";
const MISSED_WIN: &str = "missed-win";
const MISSED_BLOCK: &str = "missed-block";
const MISSED_FORCED_WIN: &str = "missed-forced-win";

/// The columns that take perfect play to fill in.
const SOLVED_COLUMNS: [&str; 4] = ["value_before", "value_after", "best_moves", "mistake"];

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
}

impl PlyRow {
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
    columns.push(player.needing("--players", options.log.players.is_some()));
    let solved = [
        PliesColumn::label("value_before", |row| Value::text_or_empty(row.solved_before.value.map(Outcome::name))),
        PliesColumn::label("value_after", |row| Value::text_or_empty(row.value_after.map(Outcome::name))),
        PliesColumn::new("best_moves", formatter.list_type(), |row| Value::label(&row.solved_before.best_moves)),
        PliesColumn::integer("mistake", |row| Value::integer_or_empty(row.is_mistake)),
    ];
    columns.extend(solved.map(|column| column.needing("--solve", options.solve)));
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
    /// `Some` if the output depends on perfect play.
    pub solver: Option<GameSolver<'a>>,
    /// The columns that depend on it.
    pub solved_columns: Vec<&'static str>,
}

impl<'a> PlyNeeds<'a> {
    pub fn new(options: &Moves, selection: &Selection<PlyRow>, listener: &'a dyn Listener) -> Self {
        let mut solved_columns = SOLVED_COLUMNS.to_vec();
        // Forced wins are flagged only on the boards that are too large for perfect play.
        if !Solver::supports(options.rules()) {
            solved_columns.push("flag");
        }
        let needs_solver = options.solve && solved_columns.iter().any(|name| selection.uses(name));
        let details = SolveDetails { best_moves: selection.uses("best_moves"), plies_left: false };
        let solve_request = SolveRequest { before_moves: Some(details), ..SolveRequest::default() };
        Self {
            formatter: options.formatter(),
            attempt: selection.uses("move"),
            position: selection.uses("position"),
            canonical: selection.uses("canonical"),
            flag: selection.uses("flag"),
            player: selection.uses("player"),
            solver: needs_solver.then(|| GameSolver::new(options, solve_request, listener)),
            solved_columns,
        }
    }
}
