//! Everything that a game's moves say about it, and the columns that show it.

use super::options::Moves;
use crate::error::Result;
use crate::game::moves::MoveList;
use crate::game::opening::Openings;
use crate::game::referee::{self, Fault};
use crate::game::review::{Review, Reviewer};
use crate::game::{Game, Outcome, Rules, Solver};
use crate::jobs::solver_for;
use crate::output::{Column, Selection, Value};
use crate::text::push_number;

/// One kind of bad move that a review counts.
#[derive(Clone, Copy)]
pub struct Lapse {
    pub name: &'static str,
    pub title: &'static str,
    /// Its count for A and for B.
    pub columns: [&'static str; 2],
    pub needs_solver: bool,
}

pub const LAPSES: [Lapse; 3] = [
    Lapse {
        name: "missed_wins",
        title: "Missed wins",
        columns: ["missed_wins_a", "missed_wins_b"],
        needs_solver: false,
    },
    Lapse {
        name: "missed_blocks",
        title: "Missed blocks",
        columns: ["missed_blocks_a", "missed_blocks_b"],
        needs_solver: false,
    },
    Lapse { name: "mistakes", title: "Mistakes", columns: ["mistakes_a", "mistakes_b"], needs_solver: true },
];

pub fn columns(options: &Moves, is_solved: bool) -> Vec<Column<Verdict>> {
    type Game = Column<Verdict>;
    let (review, mistakes) = (options.review, options.review && is_solved);
    vec![
        Game::name("game"),
        Game::label("result", |game| Value::Text(game.result())),
        Game::integer("plies", |game| Value::count(game.plies)),
        Game::label("win_line", |game| Value::label(&game.win_line)),
        Game::label("problem", |game| Value::text_or_empty(game.problem())),
        Game::integer("skipped", |game| Value::count(game.skipped)).listed_if(options.skip_illegal),
        Game::integer("missed_wins_a", |game| Value::integer(game.review.missed_wins[0])).listed_if(review),
        Game::integer("missed_wins_b", |game| Value::integer(game.review.missed_wins[1])).listed_if(review),
        Game::integer("missed_blocks_a", |game| Value::integer(game.review.missed_blocks[0])).listed_if(review),
        Game::integer("missed_blocks_b", |game| Value::integer(game.review.missed_blocks[1])).listed_if(review),
        Game::integer("mistakes_a", |game| Value::integer(game.review.mistakes[0])).listed_if(mistakes),
        Game::integer("mistakes_b", |game| Value::integer(game.review.mistakes[1])).listed_if(mistakes),
        Game::integer("first_mistake", |game| Value::integer_or_empty(game.review.first_mistake)).listed_if(mistakes),
        Game::label("recorded_result", |game| Value::text_or_empty(game.recorded.map(Outcome::name)))
            .listed_if(options.expect.is_some()),
        Game::label("opening", |game| Value::label(&game.opening)).optional(),
        Game::integer("first_move", |game| Value::integer_or_empty(game.first_move)).optional(),
    ]
}

#[derive(Clone, Default)]
pub struct Verdict {
    /// `None` for an invalid game.
    pub outcome: Option<Outcome>,
    /// The fault that stopped the game, and the index of the move that has it.
    pub fault: Option<(Fault, usize)>,
    /// The result that the log gives.
    pub recorded: Option<Outcome>,
    plies: usize,
    win_line: String,
    pub skipped: usize,
    review: Review,
    opening: String,
    first_move: Option<u16>,
}

impl Verdict {
    pub fn result(&self) -> &'static str {
        self.outcome.map_or("Invalid", Outcome::name)
    }

    /// The recorded result, if the moves give another.
    pub fn mismatch(&self) -> Option<Outcome> {
        self.recorded.filter(|&recorded| Some(recorded) != self.outcome)
    }

    fn problem(&self) -> Option<&'static str> {
        self.fault.map(|(fault, _)| fault.code()).or(self.mismatch().map(|_| "mismatch"))
    }
}

/// The work beyond the result. Each part is done only if some output depends on it.
pub struct Extras {
    pub plies: bool,
    pub win_line: bool,
    pub review: bool,
    solver: Option<Solver>,
    openings: Option<Openings>,
    first_move: bool,
}

impl Extras {
    pub fn new(options: &Moves, selection: &Selection<Verdict>) -> Result<Self> {
        let uses = |lapse: &Lapse| lapse.columns.iter().any(|column| selection.uses(column));
        let solves = selection.uses("first_mistake") || LAPSES.iter().any(|lapse| lapse.needs_solver && uses(lapse));
        Ok(Self {
            plies: selection.uses("plies"),
            win_line: selection.uses("win_line"),
            review: solves || LAPSES.iter().any(uses),
            solver: solves.then(|| solver_for(options.rules, "counting mistakes")).transpose()?,
            openings: selection
                .uses("opening")
                .then(|| Openings::new(options.rules, options.opening_plies, options.symmetry)),
            first_move: selection.uses("first_move"),
        })
    }

    pub fn solves(&self) -> bool {
        self.solver.is_some()
    }

    /// How many of a game's first moves show in the output.
    pub fn opening_plies(&self) -> usize {
        self.openings.as_ref().map_or(0, |openings| openings.plies).max(self.first_move.into())
    }
}

/// The boards on which one thread judges games.
pub struct Arbiter {
    game: Game,
    reviewer: Reviewer,
}

impl Arbiter {
    pub fn new(rules: Rules) -> Self {
        Self { game: Game::new(rules), reviewer: Reviewer::new(rules) }
    }

    #[inline]
    pub fn rule(&mut self, list: &MoveList, skip_illegal: bool, extras: &Extras, verdict: &mut Verdict) {
        let ruling = referee::judge(&mut self.game, &list.moves, list.movers(), skip_illegal);
        let cells = self.game.played();
        verdict.outcome = ruling.outcome(&self.game);
        (verdict.fault, verdict.skipped, verdict.plies) = (ruling.fault, ruling.skipped, cells.len());
        verdict.recorded = None;
        verdict.win_line.clear();
        if let Some(line) = self.game.line().filter(|_| extras.win_line && verdict.outcome.is_some()) {
            line.cells().for_each(|cell| push_number(&mut verdict.win_line, cell + 1));
        }
        if extras.review {
            verdict.review = self.reviewer.review(cells, extras.solver.as_ref());
        }
        if let Some(openings) = &extras.openings {
            openings.write(cells, &mut verdict.opening);
        }
        if extras.first_move {
            verdict.first_move = cells.first().map(|&cell| self.game.rules().choice_of(cell.into()) as u16 + 1);
        }
    }
}
