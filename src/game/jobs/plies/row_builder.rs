//! Makes a row of each ply of a game that has been replayed.

use super::row::{PlyNeeds, PlyRow, flag_of};
use crate::game::Rules;
use crate::game::jobs::logs::judge::{JudgePlan, JudgeScratch};
use crate::game::position_text::PositionTexts;
use crate::game::review::Ply;
use crate::game::solver::Evaluation;
use crate::input::Record;
use crate::output::Sink;

/// A game that the judge has just replayed.
#[derive(Clone, Copy)]
pub struct ReplayedGame<'a> {
    pub plan: &'a JudgePlan,
    pub scratch: &'a JudgeScratch,
    pub record: &'a Record<'a>,
    /// Whether the general path read it. Only then does `scratch` know which row of the input has each move.
    pub has_input_rows: bool,
}

impl<'a> ReplayedGame<'a> {
    /// The row of the input that has this ply.
    #[inline]
    fn input_row(&self, ply: &Ply) -> Record<'a> {
        if self.has_input_rows { self.scratch.logged.row_of(self.record, ply.attempt.index) } else { *self.record }
    }

    /// Who made this ply, if the log names the players.
    #[inline]
    pub fn player(&self, ply: &Ply) -> Option<&'a str> {
        let column = self.plan.players?[ply.mover()];
        // A log with a row per move may name the players only in a game's first row.
        let name = self.input_row(ply).field(column);
        Some(if name.is_empty() { self.record.side_field(column) } else { name })
    }
}

/// One thread's row, which it reuses for each ply.
pub struct PlyRowBuilder {
    positions: PositionTexts,
    row: PlyRow,
}

impl PlyRowBuilder {
    pub fn new(rules: Rules) -> Self {
        Self { positions: PositionTexts::new(rules), row: PlyRow::default() }
    }

    /// Adds the rows of the game to the sink, and ends its record.
    pub fn add_rows(&mut self, game: ReplayedGame, needs: &PlyNeeds, sink: &mut Sink<PlyRow>) {
        self.visit_rows(game, needs, |input_row, row| {
            sink.add_row_from(game.record, input_row, row);
        });
        sink.end_records(1);
    }

    /// Calls `visit` with each row of the game, after the row of the input that it comes from.
    #[inline]
    pub fn visit_rows(&mut self, game: ReplayedGame, needs: &PlyNeeds, mut visit: impl FnMut(&Record, &PlyRow)) {
        let scratch = game.scratch;
        let evaluations =
            needs.solver.as_ref().map(|solver| solver.evaluations(&scratch.evaluations, scratch.played()));
        let shows_positions = needs.position || needs.canonical;
        if shows_positions {
            self.positions.restart(needs.canonical);
        }
        self.row.result = scratch.verdict.result();
        for ply in scratch.plies() {
            if needs.player {
                self.row.set_player(game.player(ply).unwrap_or_default());
            }
            self.describe(ply, needs);
            self.assess(ply, needs, evaluations.as_deref());
            visit(&game.input_row(ply), &self.row);
            if shows_positions && let Some(cell) = ply.played_cell() {
                self.positions.put(ply.mover(), cell);
            }
        }
    }

    /// Fills in what was played, and in which position.
    #[inline]
    fn describe(&mut self, ply: &Ply, needs: &PlyNeeds) {
        self.row.ply = usize::from(ply.moves_before) + 1;
        if needs.attempt {
            needs.formatter.format_target(ply.attempt.target, &mut self.row.attempt);
        }
        if needs.position {
            self.positions.as_played().clone_into(&mut self.row.position);
        }
        if needs.canonical {
            self.positions.canonical().clone_into(&mut self.row.canonical);
        }
    }

    /// Fills in how good the ply was. `evaluations` are by the number of moves played.
    #[inline]
    fn assess(&mut self, ply: &Ply, needs: &PlyNeeds, evaluations: Option<&[Evaluation]>) {
        let (before, after) = ply.evaluations_in(evaluations.unwrap_or_default());
        self.row.flag = flag_of(ply, before, after);
        if evaluations.is_some() {
            self.row.solved_before.set(before, &needs.formatter);
            self.row.value_after = after.and_then(|after| after.value);
            self.row.is_mistake = after.and_then(|after| before.is_mistake(after, ply.mover()));
        }
    }
}
