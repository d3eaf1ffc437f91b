//! Counts the games of a log by their players and by the result that scores them.

use crate::engine::{EndedRun, Request};
use crate::error::{Result, stop};
use crate::game::jobs::logs::judge_plan::PLAYER_COLUMNS;
use crate::game::jobs::logs::options::Moves;
use crate::game::jobs::logs::own_rules::{AnyBoardJob, MixedBoards};
use crate::game::jobs::logs::repeats::{DistinctGames, RepeatSearch};
use crate::game::jobs::logs::verdict::{IS_SCORED_BY_RECORD, REVERSED_PLAYERS, SCORED_RESULT};
use crate::game::jobs::moves::{MovesJob, select_games};
use crate::game::jobs::results::GameResult;
use crate::game::read::log::players::split_names;
use crate::output::{ColumnName, Counts, Listener, Tallies, Tally, Value};
use crate::text::counted;

/// Which result scores a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ScoreBy {
    /// Its moves if it ends on the board, and otherwise the result that the log records.
    #[default]
    MovesOrRecord,
    /// Always its moves.
    Moves,
    /// Always the result that the log records.
    Record,
}

impl ScoreBy {
    /// The column of games that has this result.
    pub(super) fn column(self) -> &'static str {
        match self {
            Self::MovesOrRecord => SCORED_RESULT,
            Self::Moves => "result",
            Self::Record => "recorded_result",
        }
    }
}

/// The columns of `by`, and then those of the players.
pub fn by_players(by: &[String]) -> Vec<ColumnName> {
    ColumnName::all_by(by).into_iter().chain(PLAYER_COLUMNS.map(ColumnName::found)).collect()
}

/// What is to be counted.
pub struct GameCounting {
    pub games: Moves,
    pub score_by: ScoreBy,
    pub repeats: RepeatSearch,
    /// The columns of each tally that is by players. They start with those of [`by_players`].
    pub keys_by_players: Vec<Vec<ColumnName>>,
    pub other_keys: Vec<Vec<ColumnName>>,
}

impl GameCounting {
    /// Reads the inputs, and calls `finish` with the counts and the distinct games.
    pub fn run<T>(self, mut request: Request, finish: impl FnOnce(EndedRun, &DistinctGames) -> Result<T>) -> Result<T> {
        let Self { games: mut options, score_by, repeats, keys_by_players, other_keys } = self;
        options.log.needs_players = true;
        options.log.finds_results = score_by != ScoreBy::Moves;
        options.log.needs_results = score_by == ScoreBy::Record;
        options.may_end_off_board = true;
        if score_by == ScoreBy::Moves && options.log.expect.is_none() && !options.labels.is_empty() {
            stop!(Usage, "--label is for recorded results, and --score-by moves uses none");
        }
        options.log.adopt_rules(&mut request.inputs);
        options.check_notations()?;

        let mut selection = select_games(&options, &request)?;
        let scoring_key = vec![ColumnName::own(score_by.column()), ColumnName::own(IS_SCORED_BY_RECORD)];
        for key in keys_by_players.iter().map(|key| with_reversal(key)).chain(other_keys).chain([scoring_key.clone()]) {
            selection.count_by(key);
        }
        let listener = request.listener;
        let make_job = |options| Ok(MovesJob::new(options, &selection, listener)?.finding(&repeats, &selection));
        let mut job = AnyBoardJob::new(&options, MixedBoards::Allowed, &make_job)?;
        let mut run = request.start(&selection);
        let remarks = run.read_inputs(&mut job)?;
        remarks.warnings.warn(listener);

        let mut ended = run.end()?;
        warn_of_scoring(ended.tallies.by(&scoring_key), score_by, listener);
        for key in keys_by_players {
            put_players_in_order(&mut ended.tallies, key);
        }
        finish(ended, &remarks.distinct_games)
    }
}

fn with_reversal(key: &[ColumnName]) -> Vec<ColumnName> {
    [key, &[ColumnName::own(REVERSED_PLAYERS)]].concat()
}

/// Says how many games went by their recorded result, and how many have no result at all.
fn warn_of_scoring(tally: &Tally, score_by: ScoreBy, listener: &dyn Listener) {
    let (mut by_record, mut unscored) = (0, 0);
    for ([result, is_by_record], games) in tally.groups() {
        if !GameResult::from_value(result).is_some_and(GameResult::is_finished) {
            unscored += games;
        } else if score_by == ScoreBy::MovesOrRecord && is_by_record == Value::Integer(1) {
            by_record += games;
        }
    }
    if by_record > 0 {
        listener.notice(&format!("the recorded result scores {} with no end on the board", counted(by_record, "game")));
    }
    if unscored > 0 {
        let lack = match score_by {
            ScoreBy::MovesOrRecord => "neither an end on the board nor a recorded result",
            ScoreBy::Moves => "no end on the board",
            ScoreBy::Record => "no recorded result",
        };
        listener.notice(&format!("the score leaves out {} of the log, with {lack}", counted(unscored, "game")));
    }
}

/// Makes the tally by `key`, which has the names of those who moved first and second.
///
/// The games were counted by the players' columns as they stand, since that is quick. Those may have one list of both
/// names, or be in the order of the sides. It takes only one step for each group to mend that here.
fn put_players_in_order(tallies: &mut Tallies, key: Vec<ColumnName>) {
    let counted_key = with_reversal(&key);
    let Some((names, tally)) = tallies.0.iter_mut().find(|(names, _)| *names == counted_key) else { return };
    let first = key.iter().position(|name| *name == ColumnName::found(PLAYER_COLUMNS[0])).expect("the key has players");
    let width = key.len();
    *names = key;

    let mut values = Vec::new();
    let is_in_order = tally.keys().all(|(group, _)| {
        values.clear();
        values.extend(group);
        values[width] == Value::Empty && names_in_list(&values[first..]).is_none()
    });
    if is_in_order {
        return;
    }
    let mut counts = Counts::default();
    for (group, count) in tally.keys() {
        let values: Vec<Value> = group.collect();
        let list = names_in_list(&values[first..]);
        let mut values = values;
        if let Some([one, other]) = &list {
            values[first..first + 2].copy_from_slice(&[Value::Text(one), Value::Text(other)]);
        }
        if values.pop() != Some(Value::Empty) {
            values.swap(first, first + 1);
        }
        counts.add(values, count);
    }
    *tally = Tally::new(tally.headings()[..width].to_vec(), counts);
}

/// The two names, if both of the players' `values` are one list of them.
fn names_in_list<'a>(values: &[Value<'a>]) -> Option<[std::borrow::Cow<'a, str>; 2]> {
    if values[0] == values[1] { split_names(values[0].as_text()?) } else { None }
}
