//! A row of `plies`, its columns, and which of them a run needs worked out.

use crate::game::jobs::logs::formatter::{FormattedMove, MoveFormatter};
use crate::game::jobs::logs::options::Moves;
use crate::game::jobs::logs::solving::GameSolver;
use crate::game::jobs::logs::verdict::SolvedPosition;
use crate::game::jobs::results::GameResult;
use crate::game::solver::{SolveDetails, SolveRequest};
use crate::game::{Outcome, Solver};
use crate::output::{Column, Listener, Selection, Value};

// The values of the column `flag`. A move has the first that fits it.
pub const ILLEGAL: &str = "illegal";
pub const WIN: &str = "win";
pub const MISSED_WIN: &str = "missed-win";
pub const MISSED_BLOCK: &str = "missed-block";
pub const MISSED_FORCED_WIN: &str = "missed-forced-win";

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
    if options.log.players.is_some() {
        columns.push(PliesColumn::text("player", |row| Value::label(&row.player)));
    }
    if options.solve {
        columns.extend([
            PliesColumn::label("value_before", |row| Value::text_or_empty(row.solved_before.value.map(Outcome::name))),
            PliesColumn::label("value_after", |row| Value::text_or_empty(row.value_after.map(Outcome::name))),
            PliesColumn::new("best_moves", formatter.list_type(), |row| Value::label(&row.solved_before.best_moves)),
            PliesColumn::integer("mistake", |row| Value::integer_or_empty(row.is_mistake)),
        ]);
    }
    columns
}

/// Which parts of a row the output depends on.
pub struct PlyNeeds<'a> {
    pub formatter: MoveFormatter,
    pub position: bool,
    pub canonical: bool,
    pub flag: bool,
    pub player: bool,
    /// `Some` if the output depends on perfect play.
    pub solver: Option<GameSolver<'a>>,
}

impl<'a> PlyNeeds<'a> {
    pub fn new(options: &Moves, selection: &Selection<PlyRow>, listener: &'a dyn Listener) -> Self {
        // Forced wins are flagged only on the boards that are too large for perfect play.
        let flags_forced_wins = selection.uses("flag") && !Solver::supports(options.rules());
        let shows_values =
            ["value_before", "value_after", "best_moves", "mistake"].iter().any(|name| selection.uses(name));
        let needs_solver = options.solve && (shows_values || flags_forced_wins);
        let details = SolveDetails { best_moves: selection.uses("best_moves"), plies_left: false };
        let solve_request = SolveRequest { before_moves: Some(details), ..SolveRequest::default() };
        Self {
            formatter: options.formatter(),
            position: selection.uses("position"),
            canonical: selection.uses("canonical"),
            flag: selection.uses("flag"),
            player: selection.uses("player"),
            solver: needs_solver.then(|| GameSolver::new(options, solve_request, listener)),
        }
    }
}
