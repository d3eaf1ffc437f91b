//! The general path of `plies`: it judges a game, plays it once more, and makes a row of each attempt.

use super::row::{ILLEGAL, MISSED_BLOCK, MISSED_FORCED_WIN, MISSED_WIN, PlyNeeds, PlyRow, WIN};
use crate::game::jobs::logs::judge::{GameJudge, JudgePlan, JudgeScratch};
use crate::game::jobs::logs::verdict::Verdict;
use crate::game::moves::Move;
use crate::game::review::Reviewer;
use crate::game::solver::Evaluation;
use crate::game::{Game, Rules, replay};
use crate::input::Record;
use crate::output::Sink;

/// What the rows of all games of an input group are made with.
#[derive(Clone, Copy)]
pub struct PlyContext<'a> {
    pub judge: &'a GameJudge<'a>,
    pub plan: &'a JudgePlan,
    pub needs: &'a PlyNeeds<'a>,
}

/// One thread's boards to replay games on, and the row that it reuses for each move.
pub struct PlyRowBuilder {
    game: Game,
    reviewer: Reviewer,
    row: PlyRow,
}

impl PlyRowBuilder {
    pub fn new(rules: Rules) -> Self {
        Self { game: Game::new(rules), reviewer: Reviewer::new(rules), row: PlyRow::default() }
    }

    /// Judges a game and adds its rows to the sink. `visit` is called with each row after it has been added.
    pub fn add_game(
        &mut self,
        context: PlyContext,
        scratch: &mut JudgeScratch,
        record: &Record,
        sink: &mut Sink<PlyRow>,
        mut visit: impl FnMut(&PlyRow, &mut Sink<PlyRow>),
    ) {
        let PlyContext { judge, plan, needs } = context;
        judge.judge(plan, scratch, record, sink);
        let evaluations =
            needs.solver.as_ref().map(|solver| solver.evaluations(&scratch.evaluations, scratch.played()));

        self.game.restart();
        self.reviewer.restart();
        self.row.result = scratch.verdict.result();
        let attempts = scratch.logged.list.moves.iter().enumerate().take(attempts_with_rows(&scratch.verdict));
        for (index, &attempt) in attempts {
            let input_row = scratch.logged.row_of(record, index);
            if needs.player
                && let Some(columns) = plan.players
            {
                // A log with a row per move may name the players only in a game's first row.
                let column = columns[self.game.seat_to_move()];
                let name = input_row.field(column);
                self.row.set_player(if name.is_empty() { record.field(column) } else { name });
            }
            self.describe_before(attempt, needs);
            self.play(attempt, needs, evaluations.as_deref());
            sink.add_row_from(record, &input_row, &self.row);
            visit(&self.row, sink);
        }
        sink.end_records(1);
    }

    /// Fills in the parts of the row that need the board as it is before the attempt.
    #[inline]
    fn describe_before(&mut self, attempt: Move, needs: &PlyNeeds) {
        let board = self.game.board();
        self.row.ply = self.game.plies() + 1;
        needs.formatter.format_attempt(attempt, board, &mut self.row.attempt);
        if needs.position {
            needs.formatter.format_position(board, &mut self.row.position);
        }
        if needs.canonical {
            needs.formatter.format_canonical(board, &mut self.row.canonical);
        }
    }

    /// Plays the attempt if it is legal, and fills in how good it was. `evaluations` are by the number of moves played.
    #[inline]
    fn play(&mut self, attempt: Move, needs: &PlyNeeds, evaluations: Option<&[Evaluation]>) {
        let Self { game, reviewer, row } = self;
        let evaluation = |plies: usize| evaluations.and_then(|evaluations| evaluations.get(plies));
        let mover = game.seat_to_move();
        let before = evaluation(game.plies()).unwrap_or(Evaluation::UNKNOWN);
        let is_legal = replay::play(game, attempt).is_ok();
        let after = if is_legal { evaluation(game.plies()) } else { None };
        if evaluations.is_some() {
            row.solved_before.set(before, &needs.formatter);
            row.value_after = after.and_then(|after| after.value);
            row.is_mistake = after.and_then(|after| before.is_mistake(after, mover));
        }
        if !needs.flag {
            return;
        }
        row.flag = if is_legal && let Some(&cell) = game.played().last() {
            let missed = reviewer.play(mover, cell.into());
            if game.winning_line().is_some() {
                Some(WIN)
            } else if missed.win {
                Some(MISSED_WIN)
            } else if missed.block {
                Some(MISSED_BLOCK)
            } else if after.is_some_and(|after| before.misses_forced_win(after, mover)) {
                Some(MISSED_FORCED_WIN)
            } else {
                None
            }
        } else {
            Some(ILLEGAL)
        };
    }
}

/// How many of a game's attempts get a row. The move that stopped the game has one only if it is the player's fault.
#[inline]
fn attempts_with_rows(verdict: &Verdict) -> usize {
    match verdict.fault {
        Some((fault, index)) if fault.is_players_fault() => index + 1,
        Some((_, index)) => index,
        None => usize::MAX,
    }
}
