//! The command `show`: one game, drawn with its stones numbered, and a list of its flagged moves.
//!
//! It runs `plies` with a filter on the game's name, and draws the game from the rows that come back.

use super::logs::formatter::{FormattedMove, MoveFormatter};
use super::logs::options::Moves;
use super::plies::{ILLEGAL, MISSED_FORCED_WIN, Plies};
use crate::engine::{Request, Runnable, View};
use crate::error::{Result, stop};
use crate::game::moves::Move;
use crate::game::position::MARKS;
use crate::game::solver::{Evaluator, SolveDetails, SolveRequest};
use crate::game::{Game, Notation, Rules};
use crate::output::{CallerWriter, Listener, Problem, Query, Row, Totals, Value};
use crate::text::{counted, draw_grid, excerpt, joined, printable};

/// Draws one game of a log.
pub struct Show {
    pub games: Moves,
    /// The game's id, or its ordinal if it has none.
    pub name: String,
}

impl Show {
    /// The drawing of the first game with that name. Of the problems, the totals count only the inputs that could not
    /// be read.
    pub fn draw(mut self, mut request: Request) -> Result<(String, Totals)> {
        self.games.log.adopt_rules(&mut request.inputs);
        let listener = request.listener;
        let (mut attempts, totals) = self.read_attempts(request)?;

        // Several games may have the name. A new one starts wherever the ply is not the one that should come next.
        let mut games = attempts.chunk_by_mut(|before, next| next.ply == before.next_ply());
        let Some(first_game) = games.next() else {
            let name = excerpt(&self.name);
            stop!(Usage, "there is no game {name} with a move; name one as the column `game` of `moves` does");
        };
        let other_games = games.count();
        if other_games > 0 {
            listener.notice(&format!("{} have that name, and this is the first", counted(other_games + 1, "game")));
        }
        self.games.log.rules = first_game[0].rules(self.games.rules());
        if self.games.solve {
            add_solver_flags(first_game, self.games.rules());
        }
        Ok((self.describe(first_game), Totals { problems: totals.bad_inputs, ..totals }))
    }

    /// The attempts of all games that have the name.
    fn read_attempts(&self, request: Request) -> Result<(Vec<Attempt>, Totals)> {
        let mut attempts = Vec::new();
        let writer = CallerWriter::new(|row: Row| {
            attempts.push(Attempt::from_row(row));
            Ok(())
        });
        let listener = WithoutProblems(request.listener);
        let query = Query { conditions: vec![format!("game={}", self.name)], ..Query::default() };
        // Only the one game is solved, once it has been found.
        let plies = Plies::new(self.games.clone().write_as(Notation::Cells).solve(false));
        let totals = plies.run(Request { query, view: View::Rows, writer: &writer, listener: &listener, ..request })?;
        Ok((attempts, totals))
    }

    /// The whole output: a title, the last position, and a line for each flagged attempt.
    fn describe(&self, attempts: &[Attempt]) -> String {
        let formatter = self.games.formatter();
        let mut game = Game::new(self.games.rules());
        let mut flagged = String::new();
        for attempt in attempts {
            if !attempt.flags.is_empty() {
                flagged += &attempt.describe(&game, &formatter);
            }
            if let Some(choice) = attempt.legal_choice() {
                // It fails only if this game's own rules need another number in a row than the log's first game.
                let _ = game.play(choice);
            }
        }
        let name = printable(&self.name);
        let result = &attempts[0].result;
        let noun = if game.plies() == 1 { "ply" } else { "plies" };
        format!("Game {name}: {result} after {} {noun}\n{}{flagged}", game.plies(), draw_numbered_stones(&game))
    }
}

/// What the drawing needs of a row of `plies`.
struct Attempt {
    /// From 1.
    ply: usize,
    /// The cell or column, from 0. `None` if the row has no number for the move.
    choice: Option<usize>,
    flags: Vec<String>,
    player: Option<String>,
    /// The result of the whole game.
    result: String,
    /// The size of the board, which may be the game's own.
    width: usize,
    height: usize,
}

impl Attempt {
    fn from_row(row: Row) -> Self {
        let number = |column: &str| row.get(column).and_then(Value::as_integer).map(|number| number as usize);
        let text = |column: &str| row.get(column).and_then(Value::as_text).map(|text| printable(text).into_owned());
        // A position is written row by row, as in `X../.O./...`.
        let position = text("position").unwrap_or_default();
        Self {
            ply: number("ply").unwrap_or(0),
            choice: number("move").map(|from_one| from_one - 1),
            flags: Vec::from_iter(text("flag")),
            player: text("player"),
            result: text("result").unwrap_or_default(),
            width: position.find('/').unwrap_or(position.len()),
            height: position.split('/').count(),
        }
    }

    fn is_illegal(&self) -> bool {
        self.flags.iter().any(|flag| flag == ILLEGAL)
    }

    fn legal_choice(&self) -> Option<usize> {
        if self.is_illegal() { None } else { self.choice }
    }

    /// The ply of the game's next attempt.
    fn next_ply(&self) -> usize {
        if self.is_illegal() { self.ply } else { self.ply + 1 }
    }

    /// The `usual` rules on the board of this attempt.
    fn rules(&self, usual: Rules) -> Rules {
        match Rules::new(self.width, self.height, usual.connect()) {
            Ok(own) => own.with_gravity(usual.has_gravity()).with_exact(usual.is_exact()),
            Err(_) => usual,
        }
    }

    /// A line such as `ply 4: O (mcts) plays 7: missed-block`. `game` is as it was before the attempt.
    fn describe(&self, game: &Game, formatter: &MoveFormatter) -> String {
        let attempt = self.choice.map_or(Move::Garbled, |choice| Move::Choice(choice as u16));
        let mut formatted = FormattedMove::default();
        formatter.format_attempt(attempt, game.board(), &mut formatted);
        let formatted = formatted.value().to_string();
        let tried = if formatted.is_empty() { "?" } else { &formatted };

        let mark = MARKS[game.seat_to_move()];
        let player = self.player.as_ref().map(|name| format!(" ({name})")).unwrap_or_default();
        format!("ply {}: {mark}{player} plays {tried}: {}\n", self.ply, joined(&self.flags, ", "))
    }
}

/// Solves the game, and flags its mistakes and missed forced wins.
fn add_solver_flags(attempts: &mut [Attempt], rules: Rules) {
    let mut game = Game::new(rules);
    let mut legal = Vec::new();
    for attempt in attempts {
        if let Some(choice) = attempt.legal_choice()
            && game.play(choice).is_ok()
        {
            legal.push(attempt);
        }
    }
    let solve_request = SolveRequest { before_moves: Some(SolveDetails::default()), ..SolveRequest::default() };
    let evaluations = Evaluator::new(rules).evaluate_game(game.played(), solve_request, || {});
    for (attempt, pair) in legal.into_iter().zip(evaluations.windows(2)) {
        let before = &pair[0];
        let after = &pair[1];
        let mover = (attempt.ply - 1) % 2;
        if attempt.flags.is_empty() && before.misses_forced_win(after, mover) {
            attempt.flags.push(MISSED_FORCED_WIN.to_owned());
        }
        if before.is_mistake(after, mover) == Some(true)
            && let Some((from, to)) = before.value.zip(after.value)
        {
            attempt.flags.push(format!("mistake ({} to {})", from.name(), to.name()));
        }
    }
}

/// The board, with each stone's mark and ply, such as `X3`. Those of the winning line are in brackets.
fn draw_numbered_stones(game: &Game) -> String {
    let winning_cells = game.winning_cells();
    let width = game.plies().to_string().len() + "[X]".len();
    let mut labels = vec![" ".repeat(width); game.rules().cell_count()];
    for (ply, &cell) in game.played().iter().enumerate() {
        let cell = usize::from(cell);
        let stone = format!("{}{}", MARKS[ply % 2], ply + 1);
        let label = if winning_cells.contains(&cell) { format!("[{stone}]") } else { stone };
        labels[cell] = format!("{label:^width$}");
    }
    draw_grid(&labels, game.rules().width(), width)
}

/// Passes on notices and details, but no problems. Those of other games are not this command's business, and the
/// game's own are in its list.
struct WithoutProblems<'a>(&'a dyn Listener);

impl Listener for WithoutProblems<'_> {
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
