//! Replays a game's moves, and fills in those parts of its verdict that are needed.

use super::needs::VerdictNeeds;
use super::options::Moves;
use super::solving::ChunkEvaluations;
use super::verdict::Verdict;
use crate::game::blunder::Blunder;
use crate::game::opening::PackedCells;
use crate::game::position_text::PositionTexts;
use crate::game::read::moves::MoveList;
use crate::game::review::{Ply, Review, Reviewer};
use crate::game::solver::Evaluation;
use crate::game::{Game, Outcome, Rules, replay};

/// The boards on which one thread judges games.
pub struct VerdictBuilder {
    game: Game,
    reviewer: Reviewer,
    positions: PositionTexts,
}

impl VerdictBuilder {
    pub fn new(rules: Rules) -> Self {
        Self { game: Game::new(rules), reviewer: Reviewer::new(rules), positions: PositionTexts::new(rules) }
    }

    /// The cells of the legal moves of the last game.
    pub fn played(&self) -> &[u16] {
        self.game.played()
    }

    /// The moves and attempts of the last game, if each ply or a review is needed.
    pub fn plies(&self) -> &[Ply] {
        self.reviewer.plies()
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
        self.replay(list, options, needs, verdict);
        let solver = needs.solver.as_ref();
        let evaluations =
            solver.map(|solver| solver.evaluations(chunk_evaluations, self.game.played())).unwrap_or_default();
        self.review(needs, &evaluations, verdict);
        self.describe_opening(needs, verdict);
        self.describe_end(needs, &evaluations, verdict);
    }

    #[inline]
    fn replay(&mut self, list: &MoveList, options: &Moves, needs: &VerdictNeeds, verdict: &mut Verdict) {
        let Self { game, reviewer, .. } = self;
        let skip_illegal = options.log.skip_illegal;
        let replay = if needs.review || needs.each_ply {
            reviewer.restart();
            replay::replay_visiting(
                game,
                &list.moves,
                list.movers(),
                skip_illegal,
                #[inline(always)]
                |game, attempt| reviewer.visit(game, attempt, needs.review),
            )
        } else {
            replay::replay(game, &list.moves, list.movers(), skip_illegal)
        };
        let plies = self.game.played().len();
        verdict.outcome = replay.outcome(&self.game);
        verdict.ending = verdict.outcome.and(self.game.ending());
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
        verdict.has_reversed_players = false;
        verdict.goes_by_record = (options.score_by_recorded && list.moves.is_empty())
            || (options.may_end_off_board && !verdict.result().is_finished());
    }

    #[inline]
    fn review(&self, needs: &VerdictNeeds, evaluations: &[Evaluation], verdict: &mut Verdict) {
        if needs.review && !needs.each_ply {
            verdict.review = Review::of(self.plies(), evaluations);
        }
        if !needs.blunders {
            return;
        }
        let evaluations = if needs.mistakes { evaluations } else { &[] };
        verdict.worst_moves = Blunder::worst_of_each(self.plies(), evaluations, verdict.outcome);
        let Review { missed_blocks, mistakes, .. } = verdict.review;
        let [of_a, of_b] = verdict.worst_moves.map(|worst| worst.map(|(blunder, _)| blunder));
        for (seat, own) in [of_a, of_b].into_iter().enumerate() {
            verdict.max_blunders[seat] = if needs.mistakes && mistakes[seat] > 0 {
                // The key of a cached verdict has the worst blunder of a game, but not whose it is.
                of_a.max(of_b)
            } else if !needs.mistakes && missed_blocks[seat] > 0 {
                // A missed block is no blunder against two threats, but another game with this key may have faced one.
                own.max(Some(Blunder::MissedBlock))
            } else {
                own
            };
        }
    }

    /// Fills in the parts that depend on the first moves.
    #[inline]
    fn describe_opening(&self, needs: &VerdictNeeds, verdict: &mut Verdict) {
        let cells = self.game.played();
        if let Some(opening_keys) = &needs.report_opening_keys {
            let is_long_enough = cells.len() >= opening_keys.plies;
            verdict.report_opening = is_long_enough.then(|| PackedCells::new(&opening_keys.key_of(cells)));
            verdict.first_choice = cells.first().map(|&cell| self.game.rules().choice_of(cell.into()) as u16 + 1);
        }
        if let Some(opening_keys) = &needs.opening_keys {
            needs.formatter.format_moves(&opening_keys.key_of(cells), &mut verdict.details_mut().opening);
        }
        if needs.first_move {
            needs.formatter.format_move(cells.first().copied(), &mut verdict.details_mut().first_move);
        }
        verdict.move_from_target = needs.target.as_ref().and_then(|target| target.next_move(cells));
    }

    /// Fills in the parts that depend on the whole game, or on its last position.
    #[inline]
    fn describe_end(&mut self, needs: &VerdictNeeds, evaluations: &[Evaluation], verdict: &mut Verdict) {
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
        if needs.position || needs.canonical {
            self.positions.restart(needs.canonical);
            for (ply, &cell) in game.played().iter().enumerate() {
                self.positions.put(ply % 2, cell);
            }
        }
        if needs.position {
            self.positions.as_played().clone_into(&mut verdict.details_mut().position);
        }
        if needs.canonical {
            self.positions.canonical().clone_into(&mut verdict.details_mut().canonical);
        }
        if needs.solved_position {
            verdict.details_mut().solved.set(evaluations.last().unwrap_or(Evaluation::UNKNOWN), formatter);
        }
    }
}
