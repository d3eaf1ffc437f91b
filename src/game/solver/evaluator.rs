//! What `--solve` knows of a position or a game on any board: all of it where there is a [`Solver`], and
//! otherwise what wins by fours prove. It does no more work than it is asked for.

use super::fours::{Fours, Proof};
use super::perfect::Solver;
use crate::game::board::{Board, Seat};
use crate::game::{Game, Outcome, Rules};

/// What is asked about a position besides its value.
#[derive(Clone, Copy, Default)]
pub struct Details {
    pub best_moves: bool,
    pub plies_left: bool,
}

/// What is asked about a game. `None` leaves those positions out.
#[derive(Clone, Copy, Default)]
pub struct SolveRequest {
    pub before_moves: Option<Details>,
    pub at_end: Details,
}

#[derive(Clone, Debug, Default)]
pub struct Finding {
    /// Never `Pending`. Seat 0 is A.
    pub value: Option<Outcome>,
    pub best_moves: Vec<u16>,
    pub plies_left: Option<usize>,
    /// Whether it is proven that the player who moved last has no win by fours under way.
    has_no_attack: bool,
}

impl Finding {
    pub const UNKNOWN: &Self = &Self { value: None, best_moves: Vec::new(), plies_left: None, has_no_attack: false };

    pub fn finished(outcome: Outcome) -> Self {
        Self { value: Some(outcome), plies_left: Some(0), ..Self::default() }
    }

    /// Whether the move of `mover` that led to `after` lowered the result, if that is known.
    pub fn is_mistake(&self, after: &Self, mover: Seat) -> Option<bool> {
        let is_sound = after.value == Some(win_of(mover)) || self.value == Some(win_of(1 - mover));
        if is_sound { Some(false) } else { Some(self.value? != after.value?) }
    }

    /// Whether `mover` had a win by fours, and the move that led to `after` does not continue one.
    pub fn misses_forced_win(&self, after: &Self, mover: Seat) -> bool {
        self.value == Some(win_of(mover)) && after.has_no_attack
    }
}

fn win_of(player: Seat) -> Outcome {
    [Outcome::AWins, Outcome::BWins][player]
}

pub struct Evaluator {
    rules: Rules,
    solver: Option<Solver>,
}

impl Evaluator {
    pub fn new(rules: Rules) -> Self {
        Self { rules, solver: Solver::new(rules) }
    }

    /// Whether a position takes a search, and not just a look-up.
    pub fn searches(&self) -> bool {
        !Solver::is_instant(self.rules)
    }

    /// The game must not be over.
    pub fn position(&self, board: &Board, mover: Seat, details: Details) -> Finding {
        match &self.solver {
            Some(solver) => solve(solver, board, mover, details, None),
            None => find_fours(&mut Fours::new(self.rules), board, mover, details),
        }
    }

    /// A finding for each position that is asked about, in the order of play. `on_each` is called as each is done.
    pub fn game(&self, cells: &[u16], solve_request: SolveRequest, on_each: impl Fn()) -> Vec<Finding> {
        let mut game = Game::new(self.rules);
        cells.iter().for_each(|&cell| game.play_cell(cell.into()).expect("the referee has allowed it"));
        let (mut board, mut findings, mut fours) = (game.board().clone(), Vec::<Finding>::new(), None);
        // Backwards, since a move to a lost position proves the one before it won, and late positions are cheap.
        for ply in (if solve_request.before_moves.is_some() { 0 } else { cells.len() }..=cells.len()).rev() {
            let (mover, played) = (ply % 2, cells.get(ply).copied());
            played.inspect(|&cell| board.toggle(mover, cell.into()));
            let details = played.and(solve_request.before_moves).unwrap_or(solve_request.at_end);
            findings.push(match &self.solver {
                _ if played.is_none() && game.outcome() != Outcome::Pending => Finding::finished(game.outcome()),
                Some(solver) => {
                    solve(solver, &board, mover, details, played.zip(findings.last().and_then(|next| next.value)))
                }
                None => find_fours(fours.get_or_insert_with(|| Fours::new(self.rules)), &board, mover, details),
            });
            on_each();
        }
        findings.reverse();
        findings
    }
}

/// `played` is a move whose value is known already.
fn solve(solver: &Solver, board: &Board, mover: Seat, details: Details, played: Option<(u16, Outcome)>) -> Finding {
    let results = [(-1, win_of(1 - mover)), (0, Outcome::Draw), (1, win_of(mover))];
    let played = played.and_then(|(cell, value)| Some((cell, results.iter().find(|(_, other)| *other == value)?.0)));
    let score = details.plies_left.then(|| solver.score(board, mover));
    let least = played.map_or(-1, |(_, result)| result);
    let searched = || (least + 1..=1).rev().find(|&result| solver.reaches(board, mover, result)).unwrap_or(least);
    let (result, mut best_moves) = (score.map_or_else(searched, |score| score.result()), Vec::new());
    if details.best_moves {
        board.playable(&mut best_moves);
        best_moves.retain(|&cell| match played {
            Some((own, worth)) if own == cell => worth == result,
            _ => solver.move_reaches(board, mover, cell.into(), result),
        });
    }
    Finding {
        value: Some(results[(result + 1) as usize].1),
        best_moves,
        plies_left: score.map(|score| score.plies_to_win().unwrap_or_else(|| board.empties())),
        has_no_attack: false,
    }
}

fn find_fours(fours: &mut Fours, board: &Board, mover: Seat, details: Details) -> Finding {
    let most_plies = board.rules().cells();
    // The plies of the shortest win, unless the limit is reached on the way there.
    let shortest = |fours: &mut Fours, first: usize, prove: fn(&mut Fours, usize) -> Proof| {
        let proofs = (first..=most_plies).step_by(2).map(|plies| (plies, prove(fours, plies)));
        let found =
            proofs.take(if details.plies_left { most_plies } else { 0 }).find(|(_, proof)| *proof != Proof::NoWin);
        found.filter(|(_, proof)| *proof == Proof::Win).map(|(plies, _)| plies)
    };
    fours.start(board, 1 - mover);
    let defence = fours.defend(most_plies);
    if defence == Proof::Win {
        return Finding {
            value: Some(win_of(1 - mover)),
            plies_left: shortest(fours, 2, Fours::defend),
            ..Finding::default()
        };
    }
    let mut finding = Finding { has_no_attack: defence == Proof::NoWin, ..Finding::default() };
    fours.start(board, mover);
    if fours.attack(most_plies) == Proof::Win {
        finding.value = Some(win_of(mover));
        if details.best_moves {
            finding.best_moves = fours.winning_moves();
        }
        finding.plies_left = shortest(fours, 1, Fours::attack);
    }
    finding
}
