//! The page of `review --report`: a chart of the accuracy, the table, and the worst blunders.

use super::review_table::{MoveCounts, ReviewTable};
use crate::game::jobs::logs::examples::BlunderExample;
use crate::game::jobs::logs::options::Moves;
use crate::game::jobs::moves::report::{add_blunders, explain_misses};
use crate::output::html::report::{MAX_ROWS, ReportData, rows_note};
use crate::output::html::{self, AxisTitles, MAX_LINES, Meter, Page, ShareLine};
use crate::output::{ColumnType, Value};
use crate::text::{decimal, grouped, joined};

/// What the chart shows of each group.
struct Measure {
    title: &'static str,
    note: &'static str,
    share: fn(MoveCounts) -> Option<f64>,
}

const ACCURACY: Measure = Measure {
    title: "Accuracy",
    note: "The share of the moves that kept the result of perfect play. Moves in a lost position are left out.",
    share: MoveCounts::accuracy,
};
const MISSES: Measure = Measure {
    title: "Missed wins and blocks",
    note: "Their share of all moves. This board is too large for perfect play, so there is no accuracy.",
    share: |counts| {
        (counts.moves > 0).then(|| (counts.missed_wins + counts.missed_blocks) as f64 / counts.moves as f64)
    },
};

pub fn draw(data: &ReportData, table: &ReviewTable, options: &Moves, blunders: &[BlunderExample]) -> String {
    let total = table.total();
    let mut figures = vec![("Moves", grouped(total.moves))];
    figures.extend(total.accuracy().map(|accuracy| ("Accuracy", format!("{:.1}%", 100.0 * accuracy))));
    figures.extend(total.mistakes.map(|mistakes| ("Mistakes", grouped(mistakes))));
    figures.extend([("Missed wins", grouped(total.missed_wins)), ("Missed blocks", grouped(total.missed_blocks))]);
    let mut page = Page::new("Review", &format!("{} · {}", data.inputs, options.rules()), &figures);
    if table.groups.is_empty() {
        return page.finish();
    }

    let is_solved = total.decisions.is_some();
    add_chart(&mut page, table, if is_solved { &ACCURACY } else { &MISSES });
    let note = format!("{} {}", rows_note(table.groups.len(), "row"), explain_misses(is_solved));
    page.wide_section("Moves", &note, html::table(&table.first_rows(MAX_ROWS, ColumnType::Share)));
    add_blunders(&mut page, options, blunders);
    page.finish()
}

/// Lines over the last column that has only numbers, or else a bar for each group.
fn add_chart(page: &mut Page, table: &ReviewTable, measure: &Measure) {
    let shares: Vec<(&[Value], f64)> =
        table.groups.iter().filter_map(|(group, counts)| Some((&group[..], (measure.share)(*counts)?))).collect();
    let is_axis = |&column: &usize| {
        shares.iter().all(|(group, _)| number_in(group[column]).is_some())
            && shares.iter().any(|(group, _)| group[column] != shares[0].0[column])
    };
    let Some(axis) = (0..table.headings.len()).rev().find(is_axis) else {
        let meter = |&(group, share): &(&[Value], f64)| Meter { label: joined(group, ", "), share };
        let meters: Vec<Meter> = shares.iter().take(MAX_ROWS).map(meter).collect();
        return page.wide_section(measure.title, measure.note, html::meters(&meters));
    };

    let mut note = measure.note.to_owned();
    let mut lines: Vec<ShareLine> = Vec::new();
    let mut has_more_lines = false;
    for &(group, share) in &shares {
        let name = joined(group[..axis].iter().chain(&group[axis + 1..]), ", ");
        let point = (number_in(group[axis]).unwrap_or_default(), share);
        if let Some(line) = lines.iter_mut().find(|line| line.name == name) {
            line.points.push(point);
        } else if lines.len() < MAX_LINES {
            lines.push(ShareLine { name, points: vec![point] });
        } else {
            has_more_lines = true;
        }
    }
    if has_more_lines {
        note += &format!(" Only the first {MAX_LINES} lines are drawn.");
    }
    let titles = AxisTitles { x: &table.headings[axis].name, y: measure.title };
    page.wide_section(measure.title, &note, html::line_chart(&lines, titles));
}

fn number_in(value: Value) -> Option<f64> {
    decimal(&value.to_string()).filter(|number| number.is_finite())
}
