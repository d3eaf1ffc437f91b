//! Puts the report together. It leads with the players if it knows them, and has only the sections that the run has
//! data for.

use super::boards::{self, BY_OPENING};
use super::players::{self, PlayerTables};
use super::results::{self, BY_FIRST_MOVE, BY_LENGTH, ResultHistograms};
use super::review;
use crate::game::jobs::logs::examples::BlunderExample;
use crate::game::jobs::logs::misses::MissKind;
use crate::game::jobs::logs::options::Moves;
use crate::game::jobs::logs::verdict::MISTAKE_PLIES;
use crate::output::ColumnName;
use crate::output::html::Page;
use crate::output::html::report::ReportData;

/// Each list of columns that the page needs the games counted by.
pub fn tally_keys(miss_kinds: &[MissKind]) -> Vec<Vec<ColumnName>> {
    let mut counts = Vec::new();
    for column in miss_kinds.iter().flat_map(|kind| kind.columns).chain(["problem", MISTAKE_PLIES]) {
        counts.push(vec![ColumnName::own(column)]);
    }
    counts.push(BY_LENGTH.map(ColumnName::own).into());
    counts
}

/// The further lists, whose first column depends on a game's first moves. The page skips the games that leave it empty.
pub fn opening_tally_keys() -> [Vec<ColumnName>; 2] {
    [BY_FIRST_MOVE, BY_OPENING].map(|columns| columns.map(ColumnName::own).into())
}

/// The text of the page.
pub fn draw(
    data: &ReportData,
    options: &Moves,
    miss_kinds: &[MissKind],
    players: Option<PlayerTables>,
    blunders: &[BlunderExample],
    has_other_boards: bool,
) -> String {
    let rules = options.rules();
    let by_length = ResultHistograms::new(data, BY_LENGTH);
    let games = by_length.all.total();
    let mut subtitle = format!("{} · {rules}", data.inputs);
    if has_other_boards {
        subtitle += " · games on other boards are counted, but are not among the first moves, openings and blunders";
    }
    let mut page = Page::new("Game report", &subtitle, &results::headline(&by_length));
    if games == 0 {
        return data.finish(page);
    }
    let players = players.filter(|tables| tables.ranking.rows.len() > 0);
    if let Some(tables) = &players {
        players::add_players(&mut page, tables);
    } else {
        results::add_sections(&mut page, data, &by_length, rules);
        review::add_misses_by_seat(&mut page, data, miss_kinds);
    }
    review::add_mistakes_by_ply(&mut page, data, miss_kinds);
    boards::add_openings(&mut page, data, options, games);
    boards::add_blunders(&mut page, options, blunders);
    if players.is_some() {
        results::add_sections(&mut page, data, &by_length, rules);
    }
    data.add_problems(&mut page);
    data.finish(page)
}
