//! Makes a row of each ply of a game that has been replayed.

use std::borrow::Cow;

use super::row::{PHASES, PlyNeeds, PlyRow, flag_of, value_for};
use crate::game::Rules;
use crate::game::blunder::Blunder;
use crate::game::board::Seat;
use crate::game::jobs::logs::judge_plan::JudgePlan;
use crate::game::jobs::logs::scratch::JudgeScratch;
use crate::game::position_text::PositionTexts;
use crate::game::review::Ply;
use crate::game::solver::Evaluation;
use crate::input::Record;
use crate::output::{FilterResult, Sink};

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
    pub fn player(&self, ply: &Ply) -> Option<Cow<'a, str>> {
        let players = self.plan.players?;
        let name_in = |row: &Record<'a>| players.name(row, self.scratch.verdict.has_reversed_players, ply.mover());
        // A log with a row per move may name the players only in a game's first row.
        let name = name_in(&self.input_row(ply));
        Some(if name.is_empty() { name_in(self.record) } else { name })
    }
}

/// A [`ReplayedGame`] without the judge's scratch, for a caller that also writes to that.
pub struct GameSource<'a> {
    pub plan: &'a JudgePlan,
    pub record: &'a Record<'a>,
    pub has_input_rows: bool,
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

    /// Adds the rows of the game in `scratch` to the sink, and ends its record. `on_row` sees each row once it has been
    /// added.
    #[inline]
    pub fn add_rows(
        &mut self,
        source: GameSource,
        scratch: &mut JudgeScratch,
        needs: &PlyNeeds,
        sink: &mut Sink<PlyRow>,
        mut on_row: impl FnMut(&PlyRow, &mut Sink<PlyRow>),
    ) {
        let GameSource { plan, record, has_input_rows } = source;
        let game = ReplayedGame { plan, scratch, record, has_input_rows };
        // For each seat: its worst move among the rows that may pass, and what the filters have made of that row.
        let mut worst: [Option<(Blunder, usize, FilterResult)>; 2] = [None; 2];
        let mut index = 0;
        self.visit_rows(game, needs, |input_row, row| {
            let filter_result = sink.add_row_from(record, input_row, row);
            let so_far = &mut worst[(row.ply - 1) % 2];
            if filter_result != FilterResult::Dropped && row.blunder > so_far.map(|(blunder, ..)| blunder) {
                *so_far = row.blunder.map(|blunder| (blunder, index, filter_result));
            }
            index += 1;
            on_row(row, sink);
        });
        for (blunder, index, filter_result) in worst.into_iter().flatten() {
            let ply = scratch.plies()[index];
            let player =
                ReplayedGame { plan, scratch, record, has_input_rows }.player(&ply).unwrap_or_default().into_owned();
            scratch.offer_blunder((blunder, ply.moves_before), &player, record, filter_result, sink);
        }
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
                self.row.set_player(&game.player(ply).unwrap_or_default());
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
        if needs.phase {
            let third = PHASES.len() * usize::from(ply.moves_before) / needs.formatter.rules.cell_count();
            // An attempt after the board is full is part of the end.
            self.row.phase = PHASES[third.min(PHASES.len() - 1)];
        }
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
        if needs.move_values {
            format_move_values(before, ply.mover(), needs.formatter.rules, &mut self.row.move_values);
        }
        if needs.blunders {
            self.row.blunder = Blunder::of(ply, evaluations.unwrap_or_default(), self.row.result.outcome());
        }
    }
}

/// Replaces `text` with the mover's value after each choice, such as `0 . -1 1`, where `.` cannot be played.
fn format_move_values(position: &Evaluation, mover: Seat, rules: Rules, text: &mut String) {
    text.clear();
    if position.move_values.is_empty() {
        return;
    }
    let mut values = position.move_values.iter().peekable();
    for choice in 0..rules.choice_count() {
        match values.next_if(|(cell, _)| rules.choice_of(usize::from(*cell)) == choice) {
            Some(&(_, outcome)) => text.push_str(itoa::Buffer::new().format(value_for(mover, outcome))),
            None => text.push('.'),
        }
        text.push(' ');
    }
    text.pop();
}
