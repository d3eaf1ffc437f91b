//! The report of `moves`. It leads with the players, if it knows them, and has only the sections that the run has
//! data for.

mod boards;
mod players;
mod results;

use super::examples::Example;
use super::options::Moves;
use super::verdict::{DRAWN_OPENING, MISTAKE_PLIES, Miss};
use crate::game::jobs::standings::Table;
use crate::output::html::report::{Histogram, ReportData};
use crate::output::html::{self, Page};
use crate::output::{Column, ColumnName, Rows, Type, Value};

/// What the page needs counted.
pub fn counts(misses: &[Miss]) -> impl Iterator<Item = Vec<ColumnName>> {
    let alone = misses.iter().flat_map(|miss| miss.columns).chain(["problem", MISTAKE_PLIES]);
    let with_results = [results::BY_LENGTH, results::BY_FIRST_MOVE, [DRAWN_OPENING, "result"]];
    alone.map(|name| vec![ColumnName::own(name)]).chain(with_results.map(|columns| columns.map(ColumnName::own).into()))
}

/// `players` are the standings, and the same head to head.
pub fn draw(
    report_data: &ReportData,
    options: &Moves,
    misses: &[Miss],
    players: Option<[Table; 2]>,
    blunders: &[Example],
) -> String {
    let games = results::Games::of(report_data);
    let mut page = Page::new("Game report", &format!("{} · {}", report_data.inputs, options.rules), &games.figures());
    if games.count() == 0 {
        return report_data.finish(page);
    }
    let players = players.filter(|[standings, _]| standings.rows.len() > 0);
    if let Some([standings, duels]) = &players {
        players::add(&mut page, standings, &duels.rows);
    } else {
        games.add_charts(&mut page, report_data, options.rules);
        add_misses_by_seat(&mut page, report_data, misses);
    }
    add_mistakes_by_ply(&mut page, report_data, misses);
    boards::add_openings(&mut page, report_data, options, games.count());
    boards::add_blunders(&mut page, options, blunders);
    if players.is_some() {
        games.add_charts(&mut page, report_data, options.rules);
    }
    report_data.add_problems(&mut page);
    report_data.finish(page)
}

fn add_misses_by_seat(page: &mut Page, report_data: &ReportData, misses: &[Miss]) {
    let means: Vec<_> = misses
        .iter()
        .map(|miss| (miss.title, miss.columns.map(|column| report_data.histogram(column).mean())))
        .collect();
    let columns: [Column<(&str, [f64; 2])>; 3] = [
        Column::label("per game", |(title, _)| Value::Text(title)),
        Column::new("A", Type::Decimal(3), |(_, [a, _])| Value::Decimal(*a)),
        Column::new("B", Type::Decimal(3), |(_, [_, b])| Value::Decimal(*b)),
    ];
    if !means.is_empty() {
        page.section(
            "Review",
            &players::explain_misses(misses.iter().any(|miss| miss.needs_solver)),
            html::table(&Rows::of(&columns, &means)),
        );
    }
}

fn add_mistakes_by_ply(page: &mut Page, report_data: &ReportData, misses: &[Miss]) {
    let games = report_data.tallies.by(&[ColumnName::own(MISTAKE_PLIES)]);
    let of_seats = |seats: &[u128]| -> Histogram {
        let each_mistake = games.groups().flat_map(|([plies], count)| {
            let plies = plies.as_integer().unwrap_or(0);
            (0..64)
                .filter(move |ply| plies >> ply & 1 == 1 && seats.contains(&(ply % 2)))
                .map(move |ply| (ply + 1, count))
        });
        each_mistake.collect()
    };
    let all = of_seats(&[0, 1]);
    if misses.iter().any(|miss| miss.needs_solver) && all.total() > 0 {
        let chart = all.stacked(&[("by A", 0, &of_seats(&[0])), ("by B", 1, &of_seats(&[1]))], ["Ply", "Mistakes"]);
        page.section(
            "Mistakes by ply",
            "When in a game its result was thrown away. A ply is one player's move.",
            chart,
        );
    }
}
