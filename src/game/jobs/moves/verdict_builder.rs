//! From a game's moves to its verdict, with only the work that some output depends on.

use super::formatter::MoveFormatter;
use super::options::Moves;
use super::solving::{Answers, Solving};
use super::verdict::{DRAWN_OPENING, FIRST_CHOICE, MISSES, Miss, NEXT_CELL, REACHES, Verdict};
use crate::error::{Error, Result};
use crate::game::blunder::Blunder;
use crate::game::jobs::solver_pool::too_large;
use crate::game::moves::MoveList;
use crate::game::opening::{Openings, PackedCells};
use crate::game::reach::Reach;
use crate::game::review::Reviewer;
use crate::game::solver::{Details, Finding, SolveRequest};
use crate::game::{Game, Outcome, Rules, Solver, replay};
use crate::input::Layout;
use crate::output::Listener;

/// The work beyond the result.
pub struct Extras<'a> {
    pub plies: bool,
    pub win_line: bool,
    pub review: bool,
    counts_mistakes: bool,
    solves_position: bool,
    pub solving: Option<Solving<'a>>,
    openings: Option<Openings>,
    /// These two are for a report.
    drawn_openings: Option<Openings>,
    pub finds_blunders: bool,
    first_move: bool,
    reach: Option<Reach>,
    next_move: bool,
    played: bool,
    position: bool,
    canonical: bool,
    formatter: MoveFormatter,
}

impl<'a> Extras<'a> {
    /// `uses` tells whether the output depends on a column.
    pub fn new(options: &Moves, uses: impl Fn(&str) -> bool, listener: &'a dyn Listener) -> Result<Self> {
        let counts = |miss: &Miss| miss.columns.iter().any(|column| uses(column));
        let counts_mistakes = uses("first_mistake") || MISSES.iter().any(|miss| miss.needs_solver && counts(miss));
        if counts_mistakes && !options.knows_mistakes() {
            return Err(match Solver::suits(options.rules) {
                true => Error::usage("counting mistakes on this board takes a search; add --solve"),
                false => too_large(options.rules, "counting mistakes"),
            });
        }
        let (solves_position, start) =
            (["value", "best_moves", "plies_left"].into_iter().any(&uses), options.start_of_reach()?);
        let at_end = Details { best_moves: uses("best_moves"), plies_left: uses("plies_left") };
        let solve_request = SolveRequest { before_moves: counts_mistakes.then(Details::default), at_end };
        Ok(Self {
            plies: uses("plies"),
            win_line: uses("win_line"),
            review: counts_mistakes || MISSES.iter().any(counts),
            counts_mistakes,
            solves_position,
            solving: (counts_mistakes || solves_position).then(|| Solving::new(options, solve_request, listener)),
            openings: uses("opening").then(|| Openings::new(options.rules, options.opening_plies, options.symmetry)),
            drawn_openings: uses(DRAWN_OPENING)
                .then(|| Openings::new(options.rules, options.drawn_plies(), options.symmetry)),
            finds_blunders: options.review && uses(DRAWN_OPENING),
            first_move: uses("first_move") || uses(FIRST_CHOICE),
            reach: uses(REACHES).then(|| Reach::new(&start, options.symmetry)),
            next_move: uses(NEXT_CELL),
            played: uses("played"),
            position: uses("position"),
            canonical: uses("canonical"),
            formatter: options.formatter(),
        })
    }

    /// Drops the work for the columns that give way to an input's own.
    pub fn yield_to(&mut self, layout: &Layout) {
        for (is_wanted, name) in
            [(&mut self.played, "played"), (&mut self.position, "position"), (&mut self.canonical, "canonical")]
        {
            *is_wanted &= layout.find(name).is_none();
        }
    }

    /// Whether a game passes through the position of `--reaches`, if there is one.
    pub fn is_reached_by(&self, cells: &[u16]) -> bool {
        self.reach.as_ref().is_none_or(|reach| reach.next_move(cells).is_some())
    }

    pub fn counts_mistakes(&self) -> bool {
        self.counts_mistakes
    }

    /// How many of a game's first moves show in the output.
    pub fn opening_plies(&self) -> usize {
        let to_reach = self.reach.as_ref().map_or(0, |reach| reach.plies + usize::from(self.next_move));
        match self.played || self.position || self.canonical || self.solves_position {
            true => usize::MAX,
            false => {
                let openings = [&self.openings, &self.drawn_openings].into_iter().flatten();
                openings.map(|openings| openings.plies).fold(to_reach.max(self.first_move.into()), usize::max)
            }
        }
    }
}

/// The boards on which one thread judges games.
pub struct VerdictBuilder {
    game: Game,
    reviewer: Reviewer,
}

impl VerdictBuilder {
    pub fn new(rules: Rules) -> Self {
        Self { game: Game::new(rules), reviewer: Reviewer::new(rules) }
    }

    /// The legal moves of the last game.
    pub fn played(&self) -> &[u16] {
        self.game.played()
    }

    #[inline]
    pub fn rule(
        &mut self,
        list: &MoveList,
        options: &Moves,
        extras: &Extras,
        answers: &Answers,
        verdict: &mut Verdict,
    ) {
        let replay = replay::replay(&mut self.game, &list.moves, list.movers(), options.skip_illegal);
        let (game, cells, formatter) = (&self.game, self.game.played(), &extras.formatter);
        let is_forfeit = options.illegal_loses && replay.fault.is_some_and(|(fault, _)| fault.is_players());
        verdict.outcome = replay.outcome(game).or(is_forfeit.then(|| Outcome::after(cells.len(), true, game.rules())));
        (verdict.fault, verdict.skipped, verdict.illegal) = (replay.fault, replay.skipped, replay.illegal);
        (verdict.plies, verdict.recorded) = (cells.len(), None);
        if extras.win_line {
            let line = game.line().filter(|_| verdict.outcome.is_some());
            formatter.cells(line.into_iter().flat_map(|line| line.cells()), &mut verdict.win_line);
        }
        let findings = extras.solving.as_ref().map(|solving| solving.of(answers, cells)).unwrap_or_default();
        if extras.review {
            verdict.review = self.reviewer.review(cells, &findings);
        }
        if extras.finds_blunders {
            let findings = extras.counts_mistakes.then_some(&*findings);
            verdict.texts.get_or_insert_default().blunder =
                Blunder::worst_of(cells, verdict.outcome, findings, &mut self.reviewer);
        }
        if let Some(openings) = &extras.drawn_openings {
            verdict.texts.get_or_insert_default().drawn_opening =
                (cells.len() >= openings.plies).then(|| PackedCells::new(&openings.of(cells)));
        }
        if let Some(openings) = &extras.openings {
            formatter.moves(&openings.of(cells), &mut verdict.texts.get_or_insert_default().opening);
        }
        if extras.first_move {
            formatter.one_move(cells.first().copied(), &mut verdict.texts.get_or_insert_default().first_move);
            verdict.first_choice = cells.first().map(|&cell| game.rules().choice_of(cell.into()) as u16 + 1);
        }
        verdict.onward = extras.reach.as_ref().and_then(|reach| reach.next_move(cells));
        if extras.played {
            formatter.moves(cells, &mut verdict.texts.get_or_insert_default().played);
        }
        if extras.position {
            formatter.position(game.board(), &mut verdict.texts.get_or_insert_default().position);
        }
        if extras.canonical {
            formatter.canonical(game.board(), &mut verdict.texts.get_or_insert_default().canonical);
        }
        if extras.solves_position {
            verdict.texts.get_or_insert_default().solved.spell(findings.last().unwrap_or(Finding::UNKNOWN), formatter);
        }
    }
}
