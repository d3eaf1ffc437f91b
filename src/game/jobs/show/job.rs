//! Finds the game that `show` draws, by its id or its ordinal. Its plies are kept as its replay noted them.

use super::text::ShownGame;
use crate::engine::{CommittedChunk, RecordJob, Request, View};
use crate::error::{Result, stop};
use crate::game::jobs::logs::fast_plan::LogPlan;
use crate::game::jobs::logs::judge::GameJudge;
use crate::game::jobs::logs::options::Moves;
use crate::game::jobs::logs::own_rules::{AnyBoardJob, MixedBoards, SingleBoardJob};
use crate::game::jobs::logs::remarks::LogWarnings;
use crate::game::jobs::logs::scratch::JudgeScratch;
use crate::game::jobs::plies::ReplayedGame;
use crate::game::jobs::results::GameResult;
use crate::game::read::log::LogOptions;
use crate::game::read::log::schema::LogSchema;
use crate::game::review::Ply;
use crate::game::{Notation, Rules};
use crate::input::{Record, SampleRecords};
use crate::output::{CallerWriter, Column, FilterResult, Listener, Problem, Query, Row, Sink, Totals};
use crate::text::{counted, decimal, excerpt, is_same_id};

/// On a board with more cells than this, nobody finds one by its number.
const MAX_NUMBERED_CELLS: usize = 9;

/// Draws one game of a log.
pub struct Show {
    pub games: Moves,
    /// The game's id, or its ordinal if it has none.
    pub name: String,
    /// Whether the board is drawn after every move.
    pub has_steps: bool,
    /// Whether the moves are written as `games` says. If not, those on a large board are algebraic.
    pub has_notation: bool,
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

    fn describe(&self, found: &FoundGame) -> String {
        let rules = found.rules;
        let mut options = self.games.clone();
        options.log.rules = rules;
        if !self.has_notation && !rules.has_gravity() && rules.cell_count() > MAX_NUMBERED_CELLS {
            options.write_as = Notation::Algebraic;
        }
        let shown = ShownGame {
            name: &self.name,
            result: found.result,
            plies: &found.plies,
            formatter: options.formatter(),
            solves: options.solve,
            has_steps: self.has_steps,
        };
        shown.text()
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
            (*ply, player.unwrap_or_default().into_owned())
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
