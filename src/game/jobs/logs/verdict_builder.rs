//! Replays a game's moves, and fills in those parts of its verdict that are needed.

use super::needs::VerdictNeeds;
use super::options::Moves;
use super::solving::ChunkEvaluations;
use super::verdict::Verdict;
use crate::game::blunder::Blunder;
use crate::game::opening::PackedCells;
use crate::game::read::moves::MoveList;
use crate::game::review::Reviewer;
use crate::game::solver::Evaluation;
use crate::game::{Game, Outcome, Rules, replay};

/// The boards on which one thread judges games.
pub struct VerdictBuilder {
    game: Game,
    reviewer: Reviewer,
}

impl VerdictBuilder {
    pub fn new(rules: Rules) -> Self {
        Self { game: Game::new(rules), reviewer: Reviewer::new(rules) }
    }

    /// The cells of the legal moves of the last game.
    pub fn played(&self) -> &[u16] {
        self.game.played()
    }

    /// Overwrites `verdict`, whose buffers are reused, with the verdict on the moves in `list`.
    #[inline]
    pub fn build(
        &mut self,
        list: &MoveList,
        options: &Moves,
        needs: &VerdictNeeds,
        chunk_evaluations: &ChunkEvaluations,
        verdict: &mut Verdict,
    ) {
        self.replay(list, options, verdict);
        let solver = needs.solver.as_ref();
        let evaluations =
            solver.map(|solver| solver.evaluations(chunk_evaluations, self.game.played())).unwrap_or_default();
        self.review(needs, &evaluations, verdict);
        self.describe_opening(needs, verdict);
        self.describe_end(needs, &evaluations, verdict);
    }

    #[inline]
    fn replay(&mut self, list: &MoveList, options: &Moves, verdict: &mut Verdict) {
        let replay = replay::replay(&mut self.game, &list.moves, list.movers(), options.log.skip_illegal);
        let plies = self.game.played().len();
        verdict.outcome = replay.outcome(&self.game);
        let is_forfeit = options.illegal_loses && replay.fault.is_some_and(|(fault, _)| fault.is_players_fault());
        if is_forfeit && verdict.outcome.is_none() {
            // The game ends as if the last legal move had won it.
            verdict.outcome = Some(Outcome::after(plies, true, self.game.rules()));
        }
        verdict.fault = replay.fault;
        verdict.skipped = replay.skipped;
        verdict.illegal = replay.illegal;
        verdict.plies = plies;
        verdict.recorded = None;
    }

    #[inline]
    fn review(&mut self, needs: &VerdictNeeds, evaluations: &[Evaluation], verdict: &mut Verdict) {
        let cells = self.game.played();
        if needs.review {
            verdict.review = self.reviewer.review(cells, evaluations);
        }
        if needs.blunders {
            let evaluations = needs.mistakes.then_some(evaluations);
            verdict.details_mut().blunder = Blunder::worst_of(cells, verdict.outcome, evaluations, &mut self.reviewer);
        }
    }

    /// Fills in the parts that depend on the first moves.
    #[inline]
    fn describe_opening(&self, needs: &VerdictNeeds, verdict: &mut Verdict) {
        let cells = self.game.played();
        if let Some(opening_keys) = &needs.report_opening_keys {
            let is_long_enough = cells.len() >= opening_keys.plies;
            verdict.details_mut().report_opening =
                is_long_enough.then(|| PackedCells::new(&opening_keys.key_of(cells)));
        }
        if let Some(opening_keys) = &needs.opening_keys {
            needs.formatter.format_moves(&opening_keys.key_of(cells), &mut verdict.details_mut().opening);
        }
        if needs.first_move {
            let first = cells.first().copied();
            needs.formatter.format_move(first, &mut verdict.details_mut().first_move);
            verdict.first_choice = first.map(|cell| self.game.rules().choice_of(cell.into()) as u16 + 1);
        }
        verdict.move_from_target = needs.target.as_ref().and_then(|target| target.next_move(cells));
    }

    /// Fills in the parts that depend on the whole game, or on its last position.
    #[inline]
    fn describe_end(&self, needs: &VerdictNeeds, evaluations: &[Evaluation], verdict: &mut Verdict) {
        let game = &self.game;
        let formatter = &needs.formatter;
        if needs.win_line {
            match game.winning_line() {
                Some(line) if verdict.outcome.is_some() => formatter.format_cells(line.cells(), &mut verdict.win_line),
                _ => verdict.win_line.clear(),
            }
        }
        if needs.played {
            formatter.format_moves(game.played(), &mut verdict.details_mut().played);
        }
        if needs.position {
            formatter.format_position(game.board(), &mut verdict.details_mut().position);
        }
        if needs.canonical {
            formatter.format_canonical(game.board(), &mut verdict.details_mut().canonical);
        }
        if needs.solved_position {
            verdict.details_mut().solved.set(evaluations.last().unwrap_or(Evaluation::UNKNOWN), formatter);
        }
    }
}
