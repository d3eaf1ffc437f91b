//! Which parts of a verdict the output depends on, beyond the result.
//!
//! The general path skips the other parts, and the fast path need not tell games apart by them.

use super::formatter::MoveFormatter;
use super::misses::{MISS_KINDS, MissKind};
use super::options::Moves;
use super::repeats::RepeatSearch;
use super::solving::GameSolver;
use super::verdict::{NEXT_CELL, REACHES, REPORT_OPENING};
use crate::error::{Error, Result};
use crate::game::Solver;
use crate::game::jobs::solver_pool::too_large_to_solve;
use crate::game::opening::OpeningKeys;
use crate::game::solver::{SolveDetails, SolveRequest};
use crate::game::target_position::TargetPosition;
use crate::input::Layout;
use crate::output::Listener;

/// A flag for each part of a verdict that is needed, or else the tool that works it out.
pub struct VerdictNeeds<'a> {
    pub plies: bool,
    pub win_line: bool,
    /// Whether any kind of miss is counted.
    pub review: bool,
    pub mistakes: bool,
    /// What perfect play makes of the last position.
    pub solved_position: bool,
    /// `Some` if `mistakes` or `solved_position` is needed.
    pub solver: Option<GameSolver<'a>>,
    /// For the column `opening`.
    pub opening_keys: Option<OpeningKeys>,
    /// For the first moves and the openings that a report draws.
    pub report_opening_keys: Option<OpeningKeys>,
    /// Whether the fast path counts those apart from the rest of a verdict.
    pub counts_openings_apart: bool,
    /// Each player's worst move in a game, for a report.
    pub blunders: bool,
    /// `Some` if games that come again are counted.
    pub repeats: Option<&'a RepeatSearch>,
    /// Whether no game may take the cached verdict of another.
    pub judges_each_game: bool,
    /// A record of each move and attempt, for the rows of `plies`.
    pub each_ply: bool,
    pub first_move: bool,
    /// The position of `--reaches`.
    pub target: Option<TargetPosition>,
    /// The move that was played from that position.
    move_from_target: bool,
    pub played: bool,
    pub position: bool,
    pub canonical: bool,
    pub formatter: MoveFormatter,
}

impl<'a> VerdictNeeds<'a> {
    /// `uses` says whether the output depends on the column of some name.
    pub fn new(options: &Moves, uses: &dyn Fn(&str) -> bool, listener: &'a dyn Listener) -> Result<Self> {
        options.check_solving()?;
        let rules = options.rules();
        let is_counted = |kind: &MissKind| kind.columns.into_iter().any(uses);
        let mistakes = uses("first_mistake") || MISS_KINDS.iter().any(|kind| kind.needs_solver && is_counted(kind));
        if mistakes {
            check_mistakes_can_be_counted(options)?;
        }
        let position_to_reach = options.position_to_reach()?;
        let solved_position = uses("value") || uses("best_moves") || uses("plies_left");
        let solve_request = SolveRequest {
            before_moves: mistakes.then(SolveDetails::default),
            at_end: SolveDetails { best_moves: uses("best_moves"), plies_left: uses("plies_left"), move_values: false },
        };
        let is_for_report = uses(REPORT_OPENING) && !options.has_other_board;
        Ok(Self {
            plies: uses("plies"),
            win_line: uses("win_line"),
            review: mistakes || MISS_KINDS.iter().any(is_counted),
            mistakes,
            solved_position,
            solver: (mistakes || solved_position).then(|| GameSolver::new(options, solve_request, listener)),
            opening_keys: uses("opening").then(|| OpeningKeys::new(rules, options.opening_plies, options.symmetry)),
            report_opening_keys: is_for_report
                .then(|| OpeningKeys::new(rules, options.report_opening_plies(), options.symmetry)),
            counts_openings_apart: false,
            blunders: options.review && is_for_report,
            repeats: None,
            judges_each_game: false,
            each_ply: false,
            first_move: uses("first_move"),
            target: uses(REACHES).then(|| TargetPosition::new(&position_to_reach, options.symmetry)),
            move_from_target: uses(NEXT_CELL),
            played: uses("played"),
            position: uses("position"),
            canonical: uses("canonical"),
            formatter: options.formatter(),
        })
    }

    /// Drops the work for `played`, `position` or `canonical` if the input has a column of that name, since the name
    /// then means the input's column.
    pub fn give_way_to(&mut self, layout: &Layout) {
        self.played &= layout.find_column("played").is_none();
        self.position &= layout.find_column("position").is_none();
        self.canonical &= layout.find_column("canonical").is_none();
    }

    /// The solver, if perfect play is needed and takes a search.
    pub fn search(&self) -> Option<&GameSolver<'a>> {
        self.solver.as_ref().filter(|solver| solver.needs_search())
    }

    /// How many moves the openings of a report have, if they are counted apart.
    pub fn plies_counted_apart(&self) -> Option<usize> {
        if self.counts_openings_apart { self.report_opening_keys.as_ref().map(|keys| keys.plies) } else { None }
    }

    /// How many of a game's first moves a cached verdict depends on, or `usize::MAX` if it depends on all of them.
    pub fn leading_plies(&self) -> usize {
        if self.judges_each_game || self.played || self.position || self.canonical || self.solved_position {
            return usize::MAX;
        }
        let mut plies = if self.first_move { 1 } else { 0 };
        if let Some(target) = &self.target {
            plies = plies.max(if self.move_from_target { target.plies + 1 } else { target.plies });
        }
        if let Some(opening_keys) = &self.opening_keys {
            plies = plies.max(opening_keys.plies);
        }
        if let Some(opening_keys) = &self.report_opening_keys
            && !self.counts_openings_apart
        {
            plies = plies.max(opening_keys.plies);
        }
        plies
    }
}

fn check_mistakes_can_be_counted(options: &Moves) -> Result<()> {
    if options.can_count_mistakes() {
        Ok(())
    } else if Solver::supports(options.rules()) {
        Err(Error::usage("counting mistakes on this board takes a search; add --solve"))
    } else {
        Err(too_large_to_solve(options.rules(), "counting mistakes"))
    }
}
