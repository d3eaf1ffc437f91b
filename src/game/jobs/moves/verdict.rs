//! Everything that a game's moves say about it, and the columns that show it.

use std::sync::LazyLock;

use super::formatter::{MoveFormatter, SpeltMove};
use super::options::Moves;
use crate::game::Outcome;
use crate::game::blunder::Blunder;
use crate::game::opening::PackedCells;
use crate::game::replay::Fault;
use crate::game::review::Review;
use crate::game::solver::Finding;
use crate::output::{Column, Value};

/// One kind of bad move that a review counts.
#[derive(Clone, Copy)]
pub struct Miss {
    pub title: &'static str,
    /// Its count for A and for B.
    pub columns: [&'static str; 2],
    pub needs_solver: bool,
}

pub const MISSES: [Miss; 3] = [
    Miss { title: "Missed wins", columns: ["missed_wins_a", "missed_wins_b"], needs_solver: false },
    Miss { title: "Missed blocks", columns: ["missed_blocks_a", "missed_blocks_b"], needs_solver: false },
    Miss { title: "Mistakes", columns: ["mistakes_a", "mistakes_b"], needs_solver: true },
];

pub fn is_miss_column(column: &str) -> bool {
    MISSES.iter().any(|miss| miss.columns.contains(&column))
}

/// The names of the hidden columns.
pub const REACHES: &str = "reaches";
pub const NEXT_CELL: &str = "next_cell";
pub const FIRST_CHOICE: &str = "first_choice";
pub const MISTAKE_PLIES: &str = "mistake_plies";
pub const DRAWN_OPENING: &str = "drawn_opening";

pub fn columns(options: &Moves) -> Vec<Column<Verdict>> {
    type Game = Column<Verdict>;
    let (review, mistakes, formatter) =
        (options.review, options.review && options.knows_mistakes(), options.formatter());
    let mut columns = vec![
        Game::name("game"),
        Game::label("result", |game| Value::Text(game.result())),
        Game::integer("plies", |game| Value::count(game.plies)),
        Game::new("win_line", formatter.list_type(), |game| Value::label(&game.win_line)),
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
        Game::new("opening", formatter.list_type(), |game| Value::label(&game.texts().opening)).optional(),
        Game::new("first_move", formatter.move_type(), |game| game.texts().first_move.value()).optional(),
        Game::new("played", formatter.list_type(), |game| Value::label(&game.texts().played)).unless_in_input(),
        Game::label("position", |game| Value::label(&game.texts().position)).unless_in_input(),
        Game::label("canonical", |game| Value::label(&game.texts().canonical)).unless_in_input(),
        Game::integer("illegal_a", |game| Value::count(game.illegal[0])).unless_in_input(),
        Game::integer("illegal_b", |game| Value::count(game.illegal[1])).unless_in_input(),
        Game::integer(REACHES, |game| Value::integer(game.onward.is_some())).hidden(),
        Game::integer(NEXT_CELL, |game| Value::integer_or_empty(game.onward.flatten())).hidden(),
        Game::integer(FIRST_CHOICE, |game| Value::integer_or_empty(game.first_choice)).hidden(),
        Game::integer(MISTAKE_PLIES, |game| Value::integer(game.review.mistake_plies)).hidden(),
        Game::integer(DRAWN_OPENING, |game| Value::integer_or_empty(game.texts().drawn_opening.map(|cells| cells.0)))
            .hidden(),
    ];
    let solved = [
        Game::label("value", |game| Value::text_or_empty(game.texts().solved.value.map(Outcome::name))),
        Game::new("best_moves", formatter.list_type(), |game| Value::label(&game.texts().solved.best_moves)),
        Game::integer("plies_left", |game| game.texts().solved.plies_left.map_or(Value::Empty, Value::count)),
    ];
    // Without `--solve`, these names are free to mean input columns.
    columns.extend(solved.into_iter().filter(|_| options.solve));
    columns
}

#[derive(Clone, Default)]
pub struct Verdict {
    /// `None` for an invalid game.
    pub outcome: Option<Outcome>,
    /// The fault that stopped the game, and the index of the move that has it.
    pub fault: Option<(Fault, usize)>,
    /// The result that the log gives.
    pub recorded: Option<Outcome>,
    pub plies: usize,
    pub win_line: String,
    pub skipped: usize,
    pub review: Review,
    pub first_choice: Option<u16>,
    pub illegal: [usize; 2],
    /// As from `Reach::next_move`.
    pub onward: Option<Option<u16>>,
    /// Apart, since a worker may keep tens of thousands of verdicts that have none.
    pub texts: Option<Box<Texts>>,
}

/// What is spelt out only on request.
#[derive(Clone, Default)]
pub struct Texts {
    pub opening: String,
    pub first_move: SpeltMove,
    pub played: String,
    pub position: String,
    pub canonical: String,
    pub solved: Solved,
    /// For a report. `None` if the game is shorter.
    pub drawn_opening: Option<PackedCells>,
    /// For a report: the worst move, and its ply from 0.
    pub blunder: Option<(Blunder, usize)>,
}

/// What perfect play makes of a position.
#[derive(Clone, Default)]
pub struct Solved {
    pub value: Option<Outcome>,
    pub best_moves: String,
    plies_left: Option<usize>,
}

impl Solved {
    pub fn spell(&mut self, finding: &Finding, formatter: &MoveFormatter) {
        formatter.moves(&finding.best_moves, &mut self.best_moves);
        (self.value, self.plies_left) = (finding.value, finding.plies_left);
    }
}

impl Verdict {
    pub fn texts(&self) -> &Texts {
        static NONE: LazyLock<Texts> = LazyLock::new(Texts::default);
        self.texts.as_deref().unwrap_or_else(|| &NONE)
    }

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
