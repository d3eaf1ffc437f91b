//! Plays a game that has been judged once more, and makes a row of each attempt.

use crate::game::jobs::moves::formatter::{MoveFormatter, SpeltMove};
use crate::game::jobs::moves::general::{General, Plan, Scratch};
use crate::game::jobs::moves::options::Moves;
use crate::game::jobs::moves::solving::Solving;
use crate::game::jobs::moves::verdict::Solved;
use crate::game::review::Reviewer;
use crate::game::solver::{Details, Finding, SolveRequest};
use crate::game::{Game, Outcome, Rules, Solver, replay};
use crate::input::Record;
use crate::output::{Column, Listener, Selection, Sink, Value};

pub const MISSED_FORCED_WIN: &str = "missed-forced-win";

#[derive(Clone, Default)]
pub struct Ply {
    ply: usize,
    spelt: SpeltMove,
    position: String,
    flag: Option<&'static str>,
    result: &'static str,
    player: String,
    canonical: String,
    before: Solved,
    after: Option<Outcome>,
    is_mistake: Option<bool>,
}

impl Ply {
    /// The same row with this player.
    #[inline]
    pub fn by(&mut self, player: &str) -> &Self {
        player.clone_into(&mut self.player);
        self
    }
}

pub fn columns(options: &Moves) -> Vec<Column<Ply>> {
    type Row = Column<Ply>;
    let formatter = options.formatter();
    let mut columns = vec![
        Row::name("game"),
        Row::integer("ply", |row| Value::count(row.ply)),
        Row::label("mover", |row| Value::Text(if row.ply % 2 == 1 { "A" } else { "B" })),
        Row::new("move", formatter.move_type(), |row| row.spelt.value()),
        Row::label("position", |row| Value::Text(&row.position)),
        Row::label("flag", |row| Value::text_or_empty(row.flag)),
        Row::label("result", |row| Value::Text(row.result)),
        Row::label("canonical", |row| Value::Text(&row.canonical)).unless_in_input(),
    ];
    columns.extend(options.players.is_some().then(|| Row::text("player", |row| Value::label(&row.player))));
    let solved = [
        Row::label("value_before", |row| Value::text_or_empty(row.before.value.map(Outcome::name))),
        Row::label("value_after", |row| Value::text_or_empty(row.after.map(Outcome::name))),
        Row::new("best_moves", formatter.list_type(), |row| Value::label(&row.before.best_moves)),
        Row::integer("mistake", |row| Value::integer_or_empty(row.is_mistake)),
    ];
    columns.extend(solved.into_iter().filter(|_| options.solve));
    columns
}

/// The work that some output depends on.
pub struct Asked<'a> {
    formatter: MoveFormatter,
    position: bool,
    pub canonical: bool,
    flag: bool,
    pub player: bool,
    pub solving: Option<Solving<'a>>,
}

impl<'a> Asked<'a> {
    pub fn new(options: &Moves, selection: &Selection<Ply>, listener: &'a dyn Listener) -> Self {
        let flags_forced_wins = selection.uses("flag") && !Solver::suits(options.rules);
        let shows_values =
            ["value_before", "value_after", "best_moves", "mistake"].iter().any(|name| selection.uses(name));
        let details = Details { best_moves: selection.uses("best_moves"), plies_left: false };
        let solve_request = SolveRequest { before_moves: Some(details), ..SolveRequest::default() };
        Self {
            formatter: options.formatter(),
            position: selection.uses("position"),
            canonical: selection.uses("canonical"),
            flag: selection.uses("flag"),
            player: selection.uses("player"),
            solving: (options.solve && (shows_values || flags_forced_wins))
                .then(|| Solving::new(options, solve_request, listener)),
        }
    }
}

/// One thread's room to replay games in.
pub struct PlyRows {
    game: Game,
    reviewer: Reviewer,
    row: Ply,
}

impl PlyRows {
    pub fn new(rules: Rules) -> Self {
        Self { game: Game::new(rules), reviewer: Reviewer::new(rules), row: Ply::default() }
    }

    /// Judges a game and adds its rows. `visit` sees each row too.
    pub fn add_game(
        &mut self,
        (games, plan, asked): (&General, &Plan, &Asked),
        scratch: &mut Scratch,
        record: &Record,
        sink: &mut Sink<Ply>,
        mut visit: impl FnMut(&Ply, &mut Sink<Ply>),
    ) {
        games.rule(plan, scratch, record);
        let Scratch { log, verdict, remarks, answers, verdict_builder } = scratch;
        let played = verdict_builder.as_ref().map_or(&[][..], |verdict_builder| verdict_builder.played());
        let findings = asked.solving.as_ref().map(|solving| solving.of(answers, played));
        let finding = |ply: usize| findings.as_ref().and_then(|findings| findings.get(ply));

        games.tell_problem(plan, verdict, remarks, record, Some(log), sink);
        let Self { game, reviewer, row } = self;
        game.restart();
        reviewer.restart();
        row.result = verdict.result();
        let attempts = verdict.fault.map_or(usize::MAX, |(fault, index)| index + usize::from(fault.is_players()));
        for (index, &attempt) in log.list.moves.iter().enumerate().take(attempts) {
            let (mover, own_row) = (game.seat_to_move(), log.row_of(record, index));
            row.ply = game.plies() + 1;
            asked.formatter.attempt(attempt, game.board(), &mut row.spelt);
            if asked.position {
                asked.formatter.position(game.board(), &mut row.position);
            }
            if asked.canonical {
                asked.formatter.canonical(game.board(), &mut row.canonical);
            }
            if let Some(columns) = plan.players.filter(|_| asked.player) {
                // A log with a row per move may name the players only in a game's first row.
                let name = Some(own_row.field(columns[mover])).filter(|name| !name.is_empty());
                row.by(name.unwrap_or(record.field(columns[mover])));
            }
            let before = finding(game.plies()).unwrap_or(Finding::UNKNOWN);
            let cell = replay::play(game, attempt).ok().and(game.played().last()).map(|&cell| usize::from(cell));
            let after = cell.and_then(|_| finding(game.plies()));
            if findings.is_some() {
                row.before.spell(before, &asked.formatter);
                row.after = after.and_then(|after| after.value);
                row.is_mistake = after.and_then(|after| before.is_mistake(after, mover));
            }
            row.flag = match cell.filter(|_| asked.flag).map(|cell| reviewer.play(mover, cell)) {
                None => Some("illegal"),
                Some(_) if game.line().is_some() => Some("win"),
                Some(missed) if missed.win => Some("missed-win"),
                Some(missed) if missed.block => Some("missed-block"),
                Some(_) => after.filter(|after| before.misses_forced_win(after, mover)).map(|_| MISSED_FORCED_WIN),
            };
            sink.add_row_from(record, &own_row, row);
            visit(row, sink);
        }
        sink.end_records(1);
    }
}
