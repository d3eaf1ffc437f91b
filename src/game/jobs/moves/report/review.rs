//! The sections about the misses of A and B, whoever played them.

use crate::game::jobs::logs::misses::MissKind;
use crate::game::jobs::logs::verdict::MISTAKE_PLIES;
use crate::output::html::report::{Histogram, ReportData, StackedPart};
use crate::output::html::{self, AxisTitles, ChartColour, Page};
use crate::output::{Column, ColumnName, ColumnType, Rows, Value};

const SEAT_A: u128 = 0;
const SEAT_B: u128 = 1;

/// The note that says what the kinds of miss are.
pub fn explain_misses(has_mistakes: bool) -> String {
    let mistakes = if has_mistakes { " A mistake lowers the mover's result under perfect play." } else { "" };
    format!("A missed win or block is one move deep.{mistakes}")
}

fn has_mistakes(kinds: &[MissKind]) -> bool {
    kinds.iter().any(|kind| kind.needs_solver)
}

/// How often one kind of miss is made in a game.
struct MeanMisses {
    title: &'static str,
    by_seat: [f64; 2],
}

pub fn add_misses_by_seat(page: &mut Page, data: &ReportData, kinds: &[MissKind]) {
    if kinds.is_empty() {
        return;
    }
    let means: Vec<_> = kinds
        .iter()
        .map(|kind| MeanMisses { title: kind.title, by_seat: kind.columns.map(|column| data.histogram(column).mean()) })
        .collect();
    let columns: [Column<MeanMisses>; 3] = [
        Column::label("per game", |mean| Value::Text(mean.title)),
        Column::new("A", ColumnType::Decimal(3), |mean| Value::Decimal(mean.by_seat[0])),
        Column::new("B", ColumnType::Decimal(3), |mean| Value::Decimal(mean.by_seat[1])),
    ];
    page.section("Review", &explain_misses(has_mistakes(kinds)), html::table(&Rows::of(&columns, &means)));
}

pub fn add_mistakes_by_ply(page: &mut Page, data: &ReportData, kinds: &[MissKind]) {
    let all = mistakes_by_ply(data, &[SEAT_A, SEAT_B]);
    if !has_mistakes(kinds) || all.total() == 0 {
        return;
    }
    let by_a = mistakes_by_ply(data, &[SEAT_A]);
    let by_b = mistakes_by_ply(data, &[SEAT_B]);
    let parts = [
        StackedPart { name: "by A", colour: ChartColour::Blue, histogram: &by_a },
        StackedPart { name: "by B", colour: ChartColour::Orange, histogram: &by_b },
    ];
    let chart = all.stacked(&parts, AxisTitles { x: "Ply", y: "Mistakes" });
    page.section("Mistakes by ply", "When in a game its result was thrown away. A ply is one player's move.", chart);
}

/// The mistakes of the players in `seats`, by their ply from 1.
///
/// The tally groups the games by a mask, in which bit 0 is set if the first ply was a mistake, and so on.
fn mistakes_by_ply(data: &ReportData, seats: &[u128]) -> Histogram {
    let groups = data.tallies.by(&[ColumnName::own(MISTAKE_PLIES)]).groups();
    let mistakes = groups.flat_map(|([bits], games)| {
        let bits = bits.as_integer().unwrap_or(0);
        let plies = (0..u128::from(u64::BITS)).filter(move |ply| bits >> ply & 1 == 1 && seats.contains(&(ply % 2)));
        plies.map(move |ply| (ply + 1, games))
    });
    mistakes.collect()
}
