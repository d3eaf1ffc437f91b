//! One run of `moves`, from its options to its rows, its table and its report.

use super::job::{MovesJob, select_games};
use super::report::{self, PlayerTables};
use super::review_summary;
use crate::engine::{Request, Runnable, View};
use crate::error::{Result, stop};
use crate::game::jobs::logs::misses::{MISS_KINDS, MissKind, is_miss_column};
use crate::game::jobs::logs::options::Moves;
use crate::game::jobs::logs::own_rules::{AnyBoardJob, MixedBoards};
use crate::game::jobs::standings::{StandingsOptions, StandingsTable, miss_tally_keys, result_tally_key};
use crate::output::{ColumnName, Query, Tallies, Totals};
use crate::text::{joined, printable};

impl Runnable for Moves {
    fn view(&self, query: &Query) -> View {
        if self.log.standings.is_some() || (self.review && query.summary) {
            View::Table
        } else {
            View::usual(query, "result")
        }
    }

    fn run(mut self, mut request: Request) -> Result<Totals> {
        // A wrong column is refused before anything is read.
        select_games(&self, &request)?;
        self.log.adopt_rules(&mut request.inputs);
        check_standings(&self, &request.query)?;
        self.check_notations()?;
        let by = &request.query.by;
        let lists_misses = by.iter().any(|name| is_miss_column(name.trim()) || name.trim() == "first_mistake");
        if self.review && !by.is_empty() && !lists_misses && self.log.standings.is_none() && request.report.is_none() {
            let by = joined(by, ",");
            request.listener.notice(&format!(
                "--by only counts the games, and leaves out --review; for the mistakes of each group, use review --by {}",
                printable(&by)
            ));
        }

        let outputs = FinalOutputs::new(&self, &request);
        let mut selection = select_games(&self, &request)?;
        for columns in outputs.tally_keys() {
            selection.count_by(columns);
        }
        if outputs.has_report {
            for columns in report::opening_tally_keys() {
                selection.count_apart_by(columns);
            }
        }
        let listener = request.listener;
        let make_job = |options| MovesJob::new(options, &selection, listener);
        let mut job = AnyBoardJob::new(&self, MixedBoards::Allowed, &make_job)?;
        let mut run = request.start(&selection);
        let remarks = run.read_inputs(&mut job)?;
        remarks.warnings.warn(listener);

        let mut ending = run.end()?;
        let standings_table = outputs.standings().map(|standings| outputs.standings_table(standings, &ending.tallies));
        if let Some(table) = &standings_table {
            table.warn(listener);
            ending.write_table(&table.rows)?;
        } else if outputs.has_review_summary {
            ending.write_table(&review_summary::table(&ending.tallies, &outputs.miss_kinds))?;
        }
        ending.write_report(|data| {
            let players = standings_table.and_then(|written| outputs.player_tables(written, data.tallies));
            report::draw(data, &self, &outputs.miss_kinds, players, remarks.blunders.as_slice(), job.has_other_boards())
        })?;
        ending.finish()
    }
}

fn check_standings(options: &Moves, query: &Query) -> Result<()> {
    let has_standings = options.log.standings.is_some();
    if has_standings && query.summary {
        stop!(Usage, "--standings and --summary are two tables; run them one at a time");
    }
    if !has_standings && (options.score_by_recorded || options.seat_advantage || options.head_to_head) {
        stop!(Usage, "--score-by, --seat-advantage and --head-to-head need --standings FIRST_COL,SECOND_COL");
    }
    if options.score_by_recorded && options.log.expect.is_none() {
        stop!(Usage, "--score-by recorded needs --expect to name the column of results");
    }
    if options.head_to_head && options.seat_advantage {
        stop!(Usage, "--head-to-head has no ratings for --seat-advantage to correct; run them one at a time");
    }
    Ok(())
}

/// The outputs that are made from counts once all games have been read: standings, a review's summary, and a report.
struct FinalOutputs<'a> {
    options: &'a Moves,
    /// The kinds of miss that the review counts. There are none without `--review`.
    miss_kinds: Vec<MissKind>,
    /// The columns that split the standings into groups.
    standings_by: Vec<String>,
    has_review_summary: bool,
    has_report: bool,
}

impl<'a> FinalOutputs<'a> {
    fn new(options: &'a Moves, request: &Request) -> Self {
        let is_counted = |kind: &MissKind| options.review && (options.can_count_mistakes() || !kind.needs_solver);
        let has_report = request.report.is_some();
        Self {
            options,
            miss_kinds: MISS_KINDS.into_iter().filter(is_counted).collect(),
            // With a report, `--by` is a section of its page instead.
            standings_by: if has_report { Vec::new() } else { request.query.by.clone() },
            has_review_summary: options.review && request.query.summary,
            has_report,
        }
    }

    /// The standings that the user asked for.
    fn standings(&self) -> Option<StandingsOptions<'_>> {
        self.options.log.standings.is_some().then_some(StandingsOptions {
            group_columns: self.standings_by.len(),
            misses: &self.miss_kinds,
            fits_seat_advantage: self.options.seat_advantage,
            head_to_head: self.options.head_to_head,
            has_ranks: false,
        })
    }

    /// The columns of the standings' groups, and then those of the players.
    fn by_players(&self) -> Vec<ColumnName> {
        let players =
            self.options.log.standings.iter().flatten().map(|player| ColumnName::input(player, "--standings"));
        ColumnName::all_by(&self.standings_by).into_iter().chain(players).collect()
    }

    fn result_tally_key(&self) -> Vec<ColumnName> {
        let result_column = if self.options.score_by_recorded { "recorded_result" } else { "result" };
        result_tally_key(&self.by_players(), result_column, true)
    }

    /// Each list of columns that the games must be counted by.
    fn tally_keys(&self) -> Vec<Vec<ColumnName>> {
        let mut tally_keys = Vec::new();
        if self.standings().is_some() {
            tally_keys.extend(miss_tally_keys(&self.by_players(), &self.miss_kinds));
            tally_keys.push(self.result_tally_key());
        }
        if self.has_review_summary {
            tally_keys.extend(review_summary::tally_keys(&self.miss_kinds));
        }
        if self.has_report {
            tally_keys.extend(report::tally_keys(&self.miss_kinds));
        }
        tally_keys
    }

    fn standings_table(&self, standings: StandingsOptions, tallies: &Tallies) -> StandingsTable {
        let results = tallies.by(&self.result_tally_key());
        let misses: Vec<_> =
            miss_tally_keys(&self.by_players(), &self.miss_kinds).iter().map(|columns| tallies.by(columns)).collect();
        standings.table(results, &misses)
    }

    /// What a report shows of the players. It needs their ranking, which may be the table that has been `written`.
    fn player_tables<'t>(&self, written: StandingsTable, tallies: &'t Tallies) -> Option<PlayerTables<'t>> {
        let asked = self.standings()?;
        let ranking = if asked.head_to_head {
            self.standings_table(StandingsOptions { head_to_head: false, ..asked }, tallies)
        } else {
            written
        };
        Some(PlayerTables { ranking, games: tallies.by(&self.result_tally_key()) })
    }
}
