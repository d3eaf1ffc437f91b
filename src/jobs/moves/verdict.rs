//! Everything that a game's moves say about it, and the columns that show it.

use super::{Moves, Plan, Source};
use crate::game::notation::Move;
use crate::game::referee::{self, Fault};
use crate::game::review::{Review, Reviewer};
use crate::game::{Game, IllegalMove, Outcome, Rules};
use crate::input::Record;
use crate::output::{Column, Value};
use crate::text::{excerpt, push_number};

/// Places in `Verdict::values` that the record has a say in.
pub const PROBLEM: usize = 3;
pub const EXPECTED: usize = 12;

/// The last three need a solver.
pub const REVIEW_COLUMNS: [&str; 7] = [
    "missed_wins_a",
    "missed_wins_b",
    "missed_blocks_a",
    "missed_blocks_b",
    "mistakes_a",
    "mistakes_b",
    "first_mistake",
];

pub fn columns(skip_illegal: bool, review: bool, solved: bool, expect: bool) -> Vec<Column> {
    let mut columns = vec![
        Column::name("game"),
        Column::text("result"),
        Column::number("plies"),
        Column::text("win_line"),
        Column::text("problem"),
        Column::number("skipped").listed_if(skip_illegal),
    ];
    columns.extend(REVIEW_COLUMNS[..4].iter().map(|name| Column::number(name).listed_if(review)));
    columns.extend(REVIEW_COLUMNS[4..].iter().map(|name| Column::number(name).listed_if(review && solved)));
    columns.extend([
        Column::text("recorded_result").listed_if(expect),
        Column::text("opening").listed_if(false),
        Column::number("first_move").listed_if(false),
    ]);
    columns
}

#[derive(Clone, Default)]
pub struct Verdict {
    /// `None` for an invalid game.
    pub outcome: Option<Outcome>,
    pub fault: Option<(Fault, usize)>,
    plies: usize,
    win_line: String,
    skipped: usize,
    review: Review,
    opening: String,
    first_move: Option<u16>,
}

impl Verdict {
    pub fn result(&self) -> &'static str {
        self.outcome.map_or("Invalid", Outcome::name)
    }

    #[inline]
    pub fn values(&self) -> [Value<'_>; 15] {
        let Review { missed_wins, missed_blocks, mistakes, first_mistake } = self.review;
        let count = |count: u16| Value::Number(count.into());
        [
            Value::Word(self.result()),
            Value::count(self.plies),
            Value::Word(&self.win_line),
            Value::word_or_empty(self.fault.map(|(fault, _)| fault.code())),
            Value::count(self.skipped),
            count(missed_wins[0]),
            count(missed_wins[1]),
            count(missed_blocks[0]),
            count(missed_blocks[1]),
            count(mistakes[0]),
            count(mistakes[1]),
            Value::number_or_empty(first_mistake),
            Value::Empty,
            Value::Word(&self.opening),
            Value::number_or_empty(self.first_move),
        ]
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
    pub fn rule(&mut self, job: &Moves, moves: &[Move], verdict: &mut Verdict) {
        let ruling = referee::judge(&mut self.game, moves, job.skip_illegal);
        let cells = self.game.cells();
        verdict.outcome = ruling.outcome(&self.game);
        (verdict.fault, verdict.skipped, verdict.plies) = (ruling.fault, ruling.skipped, cells.len());
        verdict.win_line.clear();
        if let Some(line) = self.game.line().filter(|_| verdict.outcome.is_some()) {
            line.cells().for_each(|cell| push_number(&mut verdict.win_line, cell + 1));
        }
        if job.review {
            verdict.review = self.reviewer.review(cells, job.solver.as_ref());
        }
        if let Some(openings) = &job.openings {
            openings.write(cells, &mut verdict.opening);
        }
        if job.first_move {
            verdict.first_move = cells.first().map(|&cell| job.rules.choice_of(cell.into()) as u16 + 1);
        }
    }
}

/// What is wrong with the move at `index`, and what might mend it.
pub fn explain(fault: Fault, index: usize, record: &Record, plan: &Plan) -> String {
    let (number, moves, reader) = (index + 1, excerpt(&plan.source.text(record)), plan.reader);
    match (fault, record.flaw, &plan.source) {
        (_, Some(flaw), _) => flaw.to_owned(),
        (_, _, Source::List(column)) if !record.has(*column) => {
            "the record has no moves field; add one, empty if no move was made".to_owned()
        }
        (Fault::Unreadable, ..) => format!(
            "move {number} of {moves} cannot be read as {}; mend it, or pass the right --notation",
            reader.notation.name()
        ),
        (Fault::Illegal(IllegalMove::OffBoard), ..) => {
            format!(
                "move {number} of {moves} is off the {}x{} board; check --base and --game",
                reader.rules.width(),
                reader.rules.height()
            )
        }
        (Fault::Illegal(IllegalMove::AfterEnd), ..) => {
            format!("move {number} of {moves} comes after the end of the game, and is not counted")
        }
        (Fault::Illegal(illegal), ..) => {
            format!("move {number} of {moves} is illegal: {illegal}; if the player tried again, pass --on-illegal skip")
        }
    }
}
