//! The command `show`: one game, drawn with its stones numbered, and a list of its flagged moves.
//!
//! The game is picked by its id or its ordinal. Its plies are kept as its replay noted them.

use super::logs::fast_plan::LogPlan;
use super::logs::formatter::{FormattedMove, MoveFormatter};
use super::logs::judge::{GameJudge, JudgeScratch};
use super::logs::options::Moves;
use super::logs::own_rules::{AnyBoardJob, MixedBoards, SingleBoardJob};
use super::logs::remarks::LogWarnings;
use super::plies::{ReplayedGame, flag_of};
use super::results::GameResult;
use crate::engine::{CommittedChunk, RecordJob, Request, View};
use crate::error::{Result, stop};
use crate::game::position::MARKS;
use crate::game::read::log::LogOptions;
use crate::game::read::log::schema::LogSchema;
use crate::game::review::Ply;
use crate::game::solver::{Evaluation, Evaluator, SolveDetails, SolveRequest};
use crate::game::{Game, Rules};
use crate::input::{Record, SampleRecords};
use crate::output::{CallerWriter, Column, FilterResult, Listener, Problem, Query, Row, Sink, Totals};
use crate::text::{counted, decimal, draw_grid, excerpt, is_same_id, joined, printable};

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
        self.games.check_notations()?;
        let listener = request.listener;
        let (found, totals) = self.find_games(request)?;
        let Some(game) = found.first else {
            let name = excerpt(&self.name);
            stop!(Usage, "there is no game {name} with a move; name one as the column `game` of `moves` does");
        };
        if found.count > 1 {
            listener.notice(&format!("{} have that name, and this is the first", counted(found.count, "game")));
        }
        Ok((self.describe(&game), Totals { problems: totals.bad_inputs, ..totals }))
    }

    fn find_games(&self, request: Request) -> Result<(FoundGames, Totals)> {
        let writer = CallerWriter::new(|_: Row| Ok(()));
        let listener = WithoutProblems(request.listener);
        if !request.query.keep.is_empty() {
            listener.notice("--keep has no effect on a drawing");
        }
        // Only a filter knows the ordinals. It takes `007` for 7 as well, so the job still compares the ids.
        let is_number = decimal(&self.name).is_some();
        let query =
            Query { conditions: Vec::from_iter(is_number.then(|| format!("game={}", self.name))), ..Query::default() };
        let request = Request { query, view: View::Rows, writer: &writer, listener: &listener, ..request };
        let selection = request.select(&[Column::record_name("game")])?;
        let make_job = |options| {
            Ok(ShowJob {
                name: self.name.trim(),
                checker: GameJudge::for_results(&options, &listener)?,
                reviewer: GameJudge::for_plies(&options, true, &listener)?,
            })
        };
        let mut job = AnyBoardJob::new(&self.games, MixedBoards::Allowed, &make_job)?;
        let mut run = request.start(&selection);
        let found = run.read_inputs(&mut job)?;
        found.warnings.warn(&listener);
        Ok((found, run.finish()?))
    }

    /// The whole output: a title, the last position, and a line for each flagged ply.
    fn describe(&self, found: &FoundGame) -> String {
        let mut game = Game::new(found.rules);
        for cell in found.plies.iter().filter_map(|(ply, _)| ply.played_cell()) {
            game.play_cell(cell.into()).expect("the replay has allowed the move");
        }
        let mut evaluations = Vec::new();
        if self.games.solve {
            let request = SolveRequest { before_moves: Some(SolveDetails::default()), ..SolveRequest::default() };
            evaluations = Evaluator::new(found.rules).evaluate_game(game.played(), request);
        }

        let name = printable(&self.name);
        let noun = if game.plies() == 1 { "ply" } else { "plies" };
        let mut text = format!("Game {name}: {} after {} {noun}\n", found.result.name(), game.plies());
        text += &draw_numbered_stones(&game);
        let formatter = MoveFormatter::new(found.rules, self.games.write_as, self.games.log.skip_i);
        for (ply, player) in &found.plies {
            let flags = flags_of(ply, &evaluations);
            if !flags.is_empty() {
                text += &describe_ply(ply, player, &flags, &formatter);
            }
        }
        text
    }
}

/// A game that has the name.
struct FoundGame {
    /// Games on different boards are collected apart, so only this tells which came first.
    ordinal: u64,
    /// Whether its id is only the same number, as `007` is for `7`. Such a game is shown if no other has the name.
    is_loose_match: bool,
    /// They may be the game's own.
    rules: Rules,
    result: GameResult,
    /// Each ply, and the name of its player, which may be empty.
    plies: Vec<(Ply, String)>,
}

#[derive(Default)]
struct FoundGames {
    first: Option<FoundGame>,
    count: usize,
    warnings: LogWarnings,
}

impl FoundGames {
    fn add(&mut self, game: FoundGame) {
        match &self.first {
            Some(first) if game.is_loose_match && !first.is_loose_match => return,
            Some(first) if game.is_loose_match == first.is_loose_match => self.count += 1,
            _ => self.count = 1,
        }
        let rank = |game: &FoundGame| (game.is_loose_match, game.ordinal);
        if self.first.as_ref().is_none_or(|first| rank(&game) < rank(first)) {
            self.first = Some(game);
        }
    }
}

/// Finds the games on one board that have the name.
struct ShowJob<'a> {
    name: &'a str,
    /// Judges every game, since a log with many bad ones may have been misread, and the user is then warned.
    checker: GameJudge<'a>,
    /// Judges the games that may have the name once more, and notes their plies.
    reviewer: GameJudge<'a>,
}

#[derive(Default)]
struct ShowWorker {
    scratch: JudgeScratch,
    /// An ordinal is known only in the chunk's turn, so these may yet be filtered out.
    candidates: Vec<(FilterResult, FoundGame)>,
}

impl SingleBoardJob for ShowJob<'_> {}

impl RecordJob for ShowJob<'_> {
    type Kind = LogOptions;
    type Row = ();
    type Plan = LogPlan;
    type Worker = ShowWorker;
    type Total = FoundGames;

    fn record_kind(&self) -> &LogOptions {
        &self.checker.options.log
    }

    fn plan(&mut self, schema: &LogSchema, sample: &SampleRecords) -> Result<LogPlan> {
        Ok(LogPlan { general: self.checker.plan(schema, sample)?, fast: None })
    }

    fn process(&self, plan: &LogPlan, worker: &mut ShowWorker, record: &Record, sink: &mut Sink<()>) {
        let ShowWorker { scratch, candidates } = worker;
        self.checker.judge(&plan.general, scratch, record, sink);
        let filter_result = sink.push(record, None, &());
        let mut joined_id = String::new();
        let id = sink.binding().id(record, &mut joined_id);
        let is_loose_match = id.is_some_and(|id| !is_same_id(id, self.name));
        let may_have_name = decimal(self.name).is_some() || (id.is_some() && !is_loose_match);
        if filter_result == FilterResult::Dropped || !may_have_name {
            return;
        }
        self.reviewer.preview(&plan.general, scratch, record);
        let game = ReplayedGame { plan: &plan.general, scratch, record, has_input_rows: true };
        let options = &self.reviewer.options;
        let with_player = |ply: &Ply| {
            let player = if options.log.players.is_some() { game.player(ply) } else { None };
            (*ply, player.unwrap_or_default().to_owned())
        };
        let plies: Vec<_> = scratch.plies().iter().map(with_player).collect();
        if !plies.is_empty() {
            let found = FoundGame {
                ordinal: sink.records() - 1,
                is_loose_match,
                rules: options.rules(),
                result: scratch.verdict.result(),
                plies,
            };
            candidates.push((filter_result, found));
        }
    }

    fn collect(&self, worker: &mut ShowWorker, found: &mut FoundGames, chunk: &mut CommittedChunk<()>) -> Result<()> {
        found.warnings.absorb(&mut worker.scratch.warnings);
        for (filter_result, mut game) in worker.candidates.drain(..) {
            game.ordinal += chunk.first_ordinal;
            if chunk.was_kept(filter_result) {
                found.add(game);
            }
        }
        Ok(())
    }
}

/// The flag that `plies` gives the ply, and whether it is a mistake. `evaluations` are empty unless the game is solved.
fn flags_of(ply: &Ply, evaluations: &[Evaluation]) -> Vec<String> {
    let (before, after) = ply.evaluations_in(evaluations);
    let mut flags = Vec::from_iter(flag_of(ply, before, after).map(str::to_owned));
    if let Some(after) = after
        && before.is_mistake(after, ply.mover()) == Some(true)
        && let Some((from, to)) = before.value.zip(after.value)
    {
        flags.push(format!("mistake ({} to {})", from.name(), to.name()));
    }
    flags
}

/// A line such as `ply 4: O (mcts) plays 7: missed-block`.
fn describe_ply(ply: &Ply, player: &str, flags: &[String], formatter: &MoveFormatter) -> String {
    let mut formatted = FormattedMove::default();
    formatter.format_target(ply.attempt.target, &mut formatted);
    let formatted = formatted.value().to_string();
    let tried = if formatted.is_empty() { "?" } else { &formatted };
    let player = if player.is_empty() { String::new() } else { format!(" ({})", printable(player)) };
    let mark = MARKS[ply.mover()];
    format!("ply {}: {mark}{player} plays {tried}: {}\n", ply.moves_before + 1, joined(flags, ", "))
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

    fn explanation(&self, lines: &[String]) {
        self.0.explanation(lines);
    }
}
