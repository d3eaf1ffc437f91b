//! The command `standings`: a ranking of the players, with ratings.

use super::counting::{GameCounting, ScoreBy, by_players};
use crate::engine::{Request, Runnable, View};
use crate::error::{Result, stop};
use crate::game::jobs::logs::misses::{MISS_KINDS, MissKind};
use crate::game::jobs::logs::options::Moves;
use crate::game::jobs::logs::repeats::RepeatSearch;
use crate::game::jobs::moves::report::{PlayerTables, add_players};
use crate::game::jobs::results::{GameResult, ResultCounts};
use crate::game::jobs::standings::{StandingsOptions, miss_tally_keys, result_tally_key};
use crate::output::html::Page;
use crate::output::html::report::{ReportData, percent};
use crate::output::{ColumnName, Projection, Query, Tallies, Totals};
use crate::setters::setters;
use crate::text::grouped;

const USUAL_COLUMNS: [&str; 10] =
    ["rank", "player", "elo", "elo_low", "elo_high", "games", "wins", "draws", "losses", "score"];
const SEAT_COLUMNS: [&str; 3] = ["seat_advantage", "seat_advantage_low", "seat_advantage_high"];
/// The columns that need the games counted by their moves too, which is slower.
const MOVE_COLUMNS: [&str; 3] = ["attempts", "illegal", "illegal_rate"];

/// Ranks the players of a log: a row for each. It is the command `standings`.
#[derive(Clone, Debug)]
pub struct Standings {
    games: Moves,
    score_by: ScoreBy,
}

impl Standings {
    /// The players of the games that `games` reads, with its [`Moves::seat_advantage`] and [`Moves::head_to_head`].
    /// Their columns and that of the results are found unaided, unless it names them.
    pub fn new(games: Moves) -> Self {
        Self { games, score_by: ScoreBy::default() }
    }

    setters! {
        /// Which result scores a game.
        score_by: ScoreBy,
    }
}

impl Runnable for Standings {
    fn view(&self, _: &Query) -> View {
        View::Table
    }

    fn run(self, mut request: Request) -> Result<Totals> {
        let Self { games, score_by } = self;
        if games.head_to_head && games.seat_advantage {
            stop!(Usage, "--head-to-head has no ratings for --seat-advantage to correct; run them one at a time");
        }
        let by = std::mem::take(&mut request.query.by);
        let selected = std::mem::take(&mut request.query.select);
        let selects = |column: &str| selected.iter().any(|name| name.trim() == column);
        let last_miss = MISS_KINDS.iter().rposition(|kind| selects(kind.total_column));
        let has_report = request.report.is_some();
        let asked = Ranking {
            by: &by,
            result_column: score_by.column(),
            counts_moves: has_report || MOVE_COLUMNS.into_iter().any(selects),
            misses: &MISS_KINDS[..last_miss.map_or(0, |last| last + 1)],
            fits_seat_advantage: games.seat_advantage,
            head_to_head: games.head_to_head,
        };
        // A report ranks all the games together.
        let for_report = Ranking { by: &[], head_to_head: false, ..asked };

        let every_column = Ranking { misses: &MISS_KINDS, ..asked }.options().column_names();
        let known: Vec<&str> = by.iter().chain(&every_column).map(|name| name.trim()).collect();
        let projection = Projection::new(selected.clone(), &known)?;

        let mut keys_by_players = asked.tally_keys();
        let mut other_keys = Vec::new();
        if has_report {
            if !by.is_empty() {
                keys_by_players.extend(for_report.tally_keys());
            }
            other_keys.extend([score_by.column(), "problem"].map(|column| vec![ColumnName::own(column)]));
        }
        let listener = request.listener;
        let repeats = RepeatSearch::AmongAll(0.into());
        GameCounting { games, score_by, repeats, keys_by_players, other_keys }.run(request, |mut ended, distinct| {
            let mut table = asked.count(&ended.tallies).ranking;
            table.notices.extend(distinct.notice());
            table.warn(listener);
            ended.write_table(&projection.apply(&table.rows, &asked.usual_columns(&table.rows.names()))?)?;
            ended.write_report(|data| {
                let mut tables = for_report.count(data.tallies);
                tables.ranking.notices.extend(distinct.notice());
                draw_page(data, &tables, score_by)
            })?;
            ended.finish()
        })
    }
}

/// One table of standings, and what it is counted by.
#[derive(Clone, Copy)]
struct Ranking<'a> {
    by: &'a [String],
    result_column: &'static str,
    counts_moves: bool,
    misses: &'a [MissKind],
    fits_seat_advantage: bool,
    head_to_head: bool,
}

impl Ranking<'_> {
    fn options(&self) -> StandingsOptions<'_> {
        let Self { by, misses, fits_seat_advantage, head_to_head, .. } = *self;
        StandingsOptions { group_columns: by.len(), misses, fits_seat_advantage, head_to_head, has_ranks: true }
    }

    /// The key of the results, and then those of the misses.
    fn tally_keys(&self) -> Vec<Vec<ColumnName>> {
        let players = by_players(self.by);
        let mut keys = vec![result_tally_key(&players, self.result_column, self.counts_moves)];
        keys.extend(miss_tally_keys(&players, self.misses));
        keys
    }

    fn count<'t>(&self, tallies: &'t Tallies) -> PlayerTables<'t> {
        let tallies: Vec<_> = self.tally_keys().iter().map(|key| tallies.by(key)).collect();
        PlayerTables { ranking: self.options().table(tallies[0], &tallies[1..]), games: tallies[0] }
    }

    /// Those of `all` the table's columns that are written without `--select`.
    fn usual_columns<'n>(&self, all: &[&'n str]) -> Vec<&'n str> {
        if self.head_to_head {
            return all.to_vec();
        }
        let seat_columns = if self.fits_seat_advantage { &SEAT_COLUMNS[..] } else { &[] };
        [&all[..self.by.len()], &USUAL_COLUMNS, seat_columns].concat()
    }
}

fn draw_page(data: &ReportData, tables: &PlayerTables, score_by: ScoreBy) -> String {
    let mut results = ResultCounts::default();
    for ([result], games) in data.tallies.by(&[ColumnName::own(score_by.column())]).groups() {
        results.add(ResultCounts::for_first_player(GameResult::from_value(result), games));
    }
    let players = tables.ranking.rows.len();
    let figures = [
        ("Games", grouped(results.games())),
        ("Players", grouped(players)),
        ("First player wins", percent(results.wins, results.games())),
        ("Second player wins", percent(results.losses, results.games())),
        ("Draws", percent(results.draws, results.games())),
    ];
    let mut page = Page::new("Standings", data.inputs, &figures);
    if players > 0 {
        add_players(&mut page, tables);
    }
    data.add_problems(&mut page);
    data.finish(page)
}
