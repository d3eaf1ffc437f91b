//! The report of `moves`. It leads with the players, if it knows them, and has only the sections that the run has
//! data for.

mod boards;
mod players;
mod results;

use super::examples::Exhibit;
use super::options::Moves;
use super::verdict::{DRAWN_OPENING, Lapse, MISTAKE_PLIES};
use crate::game::jobs::standings::Table;
use crate::output::html::report::{Frame, Histogram};
use crate::output::html::{self, Page};
use crate::output::{Column, ColumnName, Rows, Type, Value};

/// What the page needs counted.
pub fn counts(lapses: &[Lapse]) -> impl Iterator<Item = Vec<ColumnName>> {
    let alone = lapses.iter().flat_map(|lapse| lapse.columns).chain(["problem", MISTAKE_PLIES]);
    let with_results = [results::BY_LENGTH, results::BY_FIRST_MOVE, [DRAWN_OPENING, "result"]];
    alone.map(|name| vec![ColumnName::own(name)]).chain(with_results.map(|columns| columns.map(ColumnName::own).into()))
}

/// `players` are the standings, and the same head to head.
pub fn draw(
    frame: &Frame,
    options: &Moves,
    lapses: &[Lapse],
    players: Option<[Table; 2]>,
    blunders: &[Exhibit],
) -> String {
    let games = results::Games::of(frame);
    let mut page = Page::new("Game report", &format!("{} · {}", frame.inputs, options.rules), &games.figures());
    if games.count() == 0 {
        return frame.finish(page);
    }
    let players = players.filter(|[standings, _]| standings.rows.len() > 0);
    if let Some([standings, duels]) = &players {
        players::add(&mut page, standings, &duels.rows);
    } else {
        games.add_charts(&mut page, frame, options.rules);
        add_lapses_by_seat(&mut page, frame, lapses);
    }
    add_mistakes_by_ply(&mut page, frame, lapses);
    boards::add_openings(&mut page, frame, options, games.count());
    boards::add_blunders(&mut page, options, blunders);
    if players.is_some() {
        games.add_charts(&mut page, frame, options.rules);
    }
    frame.add_problems(&mut page);
    frame.finish(page)
}

fn add_lapses_by_seat(page: &mut Page, frame: &Frame, lapses: &[Lapse]) {
    let means: Vec<_> =
        lapses.iter().map(|lapse| (lapse.title, lapse.columns.map(|column| frame.histogram(column).mean()))).collect();
    let columns: [Column<(&str, [f64; 2])>; 3] = [
        Column::label("per game", |(title, _)| Value::Text(title)),
        Column::new("A", Type::Decimal(3), |(_, [a, _])| Value::Decimal(*a)),
        Column::new("B", Type::Decimal(3), |(_, [_, b])| Value::Decimal(*b)),
    ];
    if !means.is_empty() {
        page.section(
            "Review",
            &players::explain_lapses(lapses.iter().any(|lapse| lapse.needs_solver)),
            html::table(&Rows::of(&columns, &means)),
        );
    }
}

fn add_mistakes_by_ply(page: &mut Page, frame: &Frame, lapses: &[Lapse]) {
    let games = frame.tallies.by(&[ColumnName::own(MISTAKE_PLIES)]);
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
    if lapses.iter().any(|lapse| lapse.needs_solver) && all.total() > 0 {
        let chart = all.stacked(&[("by A", 0, &of_seats(&[0])), ("by B", 1, &of_seats(&[1]))], ["Ply", "Mistakes"]);
        page.section(
            "Mistakes by ply",
            "When in a game its result was thrown away. A ply is one player's move.",
            chart,
        );
    }
}
