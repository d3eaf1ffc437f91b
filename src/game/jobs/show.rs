//! `show`: one game, drawn. It is made from the rows that `plies` gives for that game.

use super::moves::formatter::SpeltMove;
use super::moves::options::Moves;
use super::plies::{MISSED_FORCED_WIN, Plies};
use crate::engine::{Request, Runnable, View};
use crate::error::{Result, stop};
use crate::game::moves::Move;
use crate::game::position::MARKS;
use crate::game::solver::{Details, Evaluator, SolveRequest};
use crate::game::{Game, Notation, Rules};
use crate::output::{CallerWriter, Listener, Problem, Query, Row, Totals, Value};
use crate::text::{counted, draw_grid, excerpt, joined, printable};

pub struct Show {
    pub games: Moves,
    /// The game's id, or its ordinal if it has none.
    pub name: String,
}

/// What the drawing needs of a row.
struct Attempt {
    ply: usize,
    /// The cell or column, from 1.
    choice: Option<usize>,
    flags: Vec<String>,
    player: Option<String>,
    result: String,
    /// The width and height of the board, which may be the game's own.
    size: (usize, usize),
}

impl Attempt {
    fn of(row: Row) -> Self {
        let number = |column: &str| row.get(column).and_then(Value::as_integer).map(|number| number as usize);
        let text = |column: &str| row.get(column).and_then(Value::as_text).map(|text| printable(text).into_owned());

        let position = text("position").unwrap_or_default();
        Self {
            ply: number("ply").unwrap_or(0),
            choice: number("move"),
            flags: Vec::from_iter(text("flag")),
            player: text("player"),
            result: text("result").unwrap_or_default(),
            size: (position.find('/').unwrap_or(position.len()), position.split('/').count()),
        }
    }

    fn is_illegal(&self) -> bool {
        self.flags.iter().any(|flag| flag == "illegal")
    }
}

impl Show {
    /// The drawing of the first game with that name. Of the problems, the totals count only inputs that could not
    /// be read.
    pub fn draw(mut self, mut request: Request) -> Result<(String, Totals)> {
        self.games.adopt_rules(&mut request.inputs);
        let mut attempts = Vec::new();
        let writer = CallerWriter::new(|row: Row| {
            attempts.push(Attempt::of(row));
            Ok(())
        });
        let (listener, query) = (
            OnlyNotices(request.listener),
            Query { conditions: vec![format!("game={}", self.name)], ..Query::default() },
        );
        // Only the one game is solved, once it has been found.
        let plies = Plies::new(self.games.clone().write_as(Notation::Cells).solve(false));
        let totals = plies.run(Request { query, view: View::Rows, writer: &writer, listener: &listener, ..request })?;

        // After a legal move the ply goes up, and after an illegal one it stays.
        let mut games =
            attempts.chunk_by_mut(|before, next| next.ply == before.ply + usize::from(!before.is_illegal()));
        let Some(game) = games.next() else {
            stop!(
                Usage,
                "there is no game {} with a move; name one as the column `game` of `moves` does",
                excerpt(&self.name)
            );
        };
        if let others @ 1.. = games.count() {
            listener.notice(&format!("{} have that name, and this is the first", counted(others + 1, "game")));
        }
        let (usual, (width, height)) = (self.games.rules, game[0].size);
        let own = Rules::new(width, height, usual.connect());
        self.games.rules = own.map_or(usual, |own| own.with_gravity(usual.has_gravity()).with_exact(usual.is_exact()));
        if self.games.solve {
            self.add_findings(game);
        }
        Ok((self.describe(game), Totals { problems: totals.bad_inputs, ..totals }))
    }

    fn add_findings(&self, attempts: &mut [Attempt]) {
        let (mut game, mut legal) = (Game::new(self.games.rules), Vec::new());
        for attempt in attempts.iter_mut().filter(|attempt| !attempt.is_illegal()) {
            legal.extend(attempt.choice.and_then(|choice| game.play(choice - 1).ok()).map(|()| attempt));
        }
        let solve_request = SolveRequest { before_moves: Some(Details::default()), ..SolveRequest::default() };
        let findings = Evaluator::new(self.games.rules).game(game.played(), solve_request, || {});
        for (attempt, pair) in legal.into_iter().zip(findings.windows(2)) {
            let (before, after, mover) = (&pair[0], &pair[1], (attempt.ply - 1) % 2);
            if attempt.flags.is_empty() && before.misses_forced_win(after, mover) {
                attempt.flags.push(MISSED_FORCED_WIN.to_owned());
            }
            if let Some((from, to)) =
                before.value.zip(after.value).filter(|_| before.is_mistake(after, mover) == Some(true))
            {
                attempt.flags.push(format!("mistake ({} to {})", from.name(), to.name()));
            }
        }
    }

    fn describe(&self, attempts: &[Attempt]) -> String {
        let (rules, formatter) = (self.games.rules, self.games.formatter());
        let (mut game, mut flagged, mut spelt) = (Game::new(rules), String::new(), SpeltMove::default());
        for attempt in attempts {
            let choice = attempt.choice.map(|choice| choice - 1);
            formatter.attempt(
                choice.map_or(Move::Garbled, |choice| Move::Choice(choice as u16)),
                game.board(),
                &mut spelt,
            );
            if !attempt.flags.is_empty() {
                let player = attempt.player.as_ref().map_or(String::new(), |name| format!(" ({name})"));
                let (mark, flags) = (MARKS[game.seat_to_move()], joined(&attempt.flags, ", "));
                let tried = Some(spelt.value().to_string()).filter(|tried| !tried.is_empty());
                flagged += &format!(
                    "ply {}: {mark}{player} plays {}: {flags}\n",
                    attempt.ply,
                    tried.as_deref().unwrap_or("?")
                );
            }
            if let Some(choice) = choice.filter(|_| !attempt.is_illegal()) {
                // It fails only if the game's line has another length than the first game's.
                let _ = game.play(choice);
            }
        }
        let (line, width) = (game.winning_cells(), game.plies().to_string().len() + "[X]".len());
        let label = |cell: usize| match game.played().iter().position(|&played| usize::from(played) == cell) {
            Some(ply) if line.contains(&cell) => format!("{:^width$}", format!("[{}{}]", MARKS[ply % 2], ply + 1)),
            Some(ply) => format!("{:^width$}", format!("{}{}", MARKS[ply % 2], ply + 1)),
            None => " ".repeat(width),
        };
        let grid = draw_grid(&(0..rules.cells()).map(label).collect::<Vec<_>>(), rules.width(), width);
        let plies = if game.plies() == 1 { "ply" } else { "plies" };
        format!(
            "Game {}: {} after {} {plies}\n{grid}{flagged}",
            printable(&self.name),
            attempts[0].result,
            game.plies()
        )
    }
}

/// The problems of other games are not this command's business, and the game's own are in its list.
struct OnlyNotices<'a>(&'a dyn Listener);

impl Listener for OnlyNotices<'_> {
    fn problems_wanted(&self) -> usize {
        0
    }

    fn problem(&self, _: &Problem) {}

    fn notice(&self, message: &str) {
        self.0.notice(message);
    }

    fn detail(&self, message: &str) {
        self.0.detail(message);
    }
}
