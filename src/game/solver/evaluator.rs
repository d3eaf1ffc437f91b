//! Evaluates a position or a game on any board, for `--solve` and `--review`.
//!
//! Where there is a [`Solver`] the answer is complete. Elsewhere it is only what continuous fours prove. Either way
//! the evaluator does no more work than it is asked for.

use super::evaluation::{Evaluation, SolveDetails, SolveRequest};
use super::perfect::Solver;
use super::score::MoverResult;
use super::vcf::{Proof, VcfSearch};
use crate::game::board::{Board, Seat};
use crate::game::{Game, Outcome, Rules};

/// The shortest win by the player to move is one move.
const MIN_PLIES_FOR_MOVER: usize = 1;
/// The shortest win by the player who has just moved is a reply, and then one move.
const MIN_PLIES_FOR_LAST_MOVER: usize = 2;

/// Evaluates positions under one set of rules. Threads may share it.
pub struct Evaluator {
    rules: Rules,
    /// `None` if the board is too large to solve.
    solver: Option<Solver>,
}

/// A move whose result for its player is known already, and so needs no search.
#[derive(Clone, Copy)]
struct KnownMove {
    cell: u16,
    result: MoverResult,
}

impl Evaluator {
    pub fn new(rules: Rules) -> Self {
        Self { rules, solver: Solver::new(rules) }
    }

    /// Whether a position takes a search, and not just a look-up.
    pub fn needs_search(&self) -> bool {
        !Solver::is_instant(self.rules)
    }

    /// Evaluates a position in which the game is not over.
    pub fn evaluate_position(&self, board: &Board, mover: Seat, details: SolveDetails) -> Evaluation {
        self.evaluate(board, mover, details, None, &mut None)
    }

    /// Evaluates the game with the legal moves `cells`. It returns an evaluation for each position that `request`
    /// wants, in the order of play.
    pub fn evaluate_game(&self, cells: &[u16], request: SolveRequest) -> Vec<Evaluation> {
        self.evaluate_plies(cells, request, &|_| true, &|| {})
    }

    /// As [`Self::evaluate_game`], but only for the plies, from 0, that are wanted. A ply needs the position before it
    /// and the value after it. Other positions are left unknown. It calls `on_position_done` for each position.
    ///
    /// It works from the end backwards. Late positions are cheap, and the value after a move is a bound on the value
    /// before it: a move to a lost position proves the one before it won.
    pub fn evaluate_plies(
        &self,
        cells: &[u16],
        request: SolveRequest,
        wants_ply: &dyn Fn(usize) -> bool,
        on_position_done: &dyn Fn(),
    ) -> Vec<Evaluation> {
        let mut game = Game::new(self.rules);
        for &cell in cells {
            game.play_cell(cell.into()).expect("a replay has allowed the move");
        }
        let mut board = game.board().clone();
        let mut vcf = None;
        let mut evaluate_before = |ply: usize, board: &Board, details: SolveDetails, known: Option<KnownMove>| {
            if wants_ply(ply) {
                self.evaluate(board, ply % 2, details, known, &mut vcf)
            } else if ply > 0 && wants_ply(ply - 1) {
                self.evaluate(board, ply % 2, SolveDetails::default(), known, &mut vcf)
            } else {
                Evaluation::default()
            }
        };

        let at_end = match game.outcome() {
            Outcome::Pending => evaluate_before(cells.len(), &board, request.at_end, None),
            outcome => Evaluation::finished(outcome),
        };
        let mut value_after = at_end.value;
        let mut evaluations = vec![at_end];
        on_position_done();

        if let Some(details) = request.before_moves {
            for (ply, &cell) in cells.iter().enumerate().rev() {
                let mover = ply % 2;
                board.toggle(mover, cell.into());
                let result = value_after.and_then(|value| MoverResult::of(value, mover));
                let played = result.map(|result| KnownMove { cell, result });
                let evaluation = evaluate_before(ply, &board, details, played);
                value_after = evaluation.value;
                evaluations.push(evaluation);
                on_position_done();
            }
        }
        evaluations.reverse();
        evaluations
    }

    /// `vcf` keeps the buffers of the search for continuous fours between calls, once one has needed them.
    fn evaluate(
        &self,
        board: &Board,
        mover: Seat,
        details: SolveDetails,
        known: Option<KnownMove>,
        vcf: &mut Option<VcfSearch>,
    ) -> Evaluation {
        match &self.solver {
            Some(solver) => evaluate_by_solver(solver, board, mover, details, known),
            None => evaluate_by_vcf(vcf.get_or_insert_with(|| VcfSearch::new(self.rules)), board, mover, details),
        }
    }
}

fn evaluate_by_solver(
    solver: &Solver,
    board: &Board,
    mover: Seat,
    details: SolveDetails,
    known: Option<KnownMove>,
) -> Evaluation {
    let mut evaluation = Evaluation::default();
    let result = if details.plies_left {
        let score = solver.score(board, mover);
        evaluation.plies_left = Some(score.plies_to_win().unwrap_or_else(|| board.empty_count()));
        score.result()
    } else {
        // The mover can do at least as well as the known move, so only better results are searched for.
        let at_least = known.map_or(MoverResult::Loss, |known| known.result);
        [MoverResult::Win, MoverResult::Draw]
            .into_iter()
            .find(|&result| result > at_least && solver.can_force(board, mover, result))
            .unwrap_or(at_least)
    };
    evaluation.value = Some(result.outcome(mover));

    if details.best_moves {
        board.list_playable(&mut evaluation.best_moves);
        evaluation.best_moves.retain(|&cell| match known {
            Some(known) if known.cell == cell => known.result == result,
            _ => solver.move_forces(board, mover, cell.into(), result),
        });
    }
    if details.move_values {
        let mut cells = Vec::new();
        board.list_playable(&mut cells);
        let value_after = |cell: u16| {
            // No move does better than the position's own result.
            let mut results = [MoverResult::Win, MoverResult::Draw].into_iter().filter(|&possible| possible <= result);
            let forced = results.find(|&possible| solver.move_forces(board, mover, cell.into(), possible));
            forced.unwrap_or(MoverResult::Loss).outcome(mover)
        };
        evaluation.move_values = cells.into_iter().map(|cell| (cell, value_after(cell))).collect();
    }
    evaluation
}

/// Asks first whether the player who has just moved is winning by continuous fours, and then whether the mover is.
fn evaluate_by_vcf(search: &mut VcfSearch, board: &Board, mover: Seat, details: SolveDetails) -> Evaluation {
    let max_plies = board.rules().cell_count();
    let last_mover = 1 - mover;
    let mut evaluation = Evaluation::default();

    search.start(board);
    search.set_attacker(last_mover);
    match search.prove_with_defender_to_move(max_plies) {
        Proof::Win => {
            evaluation.value = Some(Outcome::win_for(last_mover));
            if details.plies_left {
                let prove_within = |plies| search.prove_with_defender_to_move(plies);
                evaluation.plies_left = shortest_win(MIN_PLIES_FOR_LAST_MOVER, max_plies, prove_within);
            }
            return evaluation;
        }
        Proof::NoWin => evaluation.last_mover_has_no_vcf = true,
        Proof::Unknown => {}
    }

    search.set_attacker(mover);
    if search.prove_with_attacker_to_move(max_plies) == Proof::Win {
        evaluation.value = Some(Outcome::win_for(mover));
        if details.best_moves {
            evaluation.best_moves = search.winning_moves();
        }
        if details.plies_left {
            let prove_within = |plies| search.prove_with_attacker_to_move(plies);
            evaluation.plies_left = shortest_win(MIN_PLIES_FOR_MOVER, max_plies, prove_within);
        }
    }
    evaluation
}

/// The plies of the shortest win, by iterative deepening. `None` if a search gives up on the way there.
fn shortest_win(min_plies: usize, max_plies: usize, mut prove_within: impl FnMut(usize) -> Proof) -> Option<usize> {
    // The attacker makes only every second move.
    for plies in (min_plies..=max_plies).step_by(2) {
        match prove_within(plies) {
            Proof::Win => return Some(plies),
            Proof::Unknown => return None,
            Proof::NoWin => {}
        }
    }
    None
}
