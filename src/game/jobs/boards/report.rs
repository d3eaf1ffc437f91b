//! The report of `boards`.

use std::cmp::Reverse;

use super::verdict::STONES;
use crate::game::Rules;
use crate::game::position::MARKS;
use crate::output::html::report::{Histogram, ReportData, percent};
use crate::output::html::{self, Figure, Page, Spot};
use crate::output::{ColumnName, Tally};
use crate::text::{counted, grouped};

/// Each with its colour.
const RESULTS: [(&str, usize); 6] = [("X", 0), ("O", 1), ("Draw", 2), ("Pending", 3), ("Both", 4), ("Invalid", 4)];
/// A larger board has too many positions to count each.
const MAX_COUNTED_CELLS: usize = 12;
const MAX_DRAWN: usize = 6;

fn named(columns: &[&str]) -> Vec<ColumnName> {
    columns.iter().map(|name| ColumnName::own(name)).collect()
}

/// What the page needs counted.
pub fn counts(rules: Rules, solve: bool) -> impl Iterator<Item = Vec<ColumnName>> {
    let optional = [
        solve.then(|| named(&["value", "result"])),
        (rules.cells() <= MAX_COUNTED_CELLS).then(|| named(&["cells", "result"])),
    ];
    [named(&["problem"]), named(&["result"]), named(&[STONES, "result"])]
        .into_iter()
        .chain(optional.into_iter().flatten())
}

/// A bar for each of `RESULTS` that is the first value of some of `groups`.
fn bars<'a>(groups: impl Iterator<Item = (Option<&'a str>, u128)>) -> Vec<(String, usize, u128, Option<f64>)> {
    let mut bars = Vec::from(RESULTS.map(|(result, colour)| (result.to_owned(), colour, 0, None)));
    for (result, count) in groups {
        bars.iter_mut().filter(|(name, ..)| Some(name.as_str()) == result).for_each(|(_, _, sum, _)| *sum += count);
    }
    bars.retain(|(_, _, count, _)| *count > 0);
    bars
}

pub fn draw(report_data: &ReportData, rules: Rules, solve: bool) -> String {
    let (by, boards) = (|columns: &[&str]| report_data.tallies.by(&named(columns)), report_data.records());
    let sound =
        by(&["problem"]).groups().filter(|([problem], _)| problem.as_text().is_none()).map(|(_, count)| count).sum();
    let stones = Histogram::of(by(&[STONES, "result"]), None);
    let figures = [
        ("Boards", grouped(boards)),
        ("With no problem", percent(sound, boards)),
        ("Mean stones", format!("{:.1}", stones.mean())),
    ];
    let mut page = Page::new(
        "Board report",
        &format!("{} · {rules}", report_data.inputs),
        &figures[..if boards == 0 { 1 } else { 3 }],
    );
    if boards == 0 {
        return report_data.finish(page);
    }
    let results = bars(by(&["result"]).groups().map(|([result], count)| (result.as_text(), count)));
    page.section(
        "Results",
        "Who has a line. A pending board has none, and room to play on.",
        html::bars(&results, boards, "Share of all boards"),
    );
    if solve {
        let pending =
            || by(&["value", "result"]).groups().filter(|([_, result], _)| result.as_text() == Some("Pending"));
        let values = bars(pending().map(|([value, _], count)| (value.as_text(), count)));
        if !values.is_empty() {
            let chart = html::bars(&values, pending().map(|(_, count)| count).sum(), "Share of the pending boards");
            page.section("Under perfect play", "How the pending boards would end, where that is known.", chart);
        }
    }
    let by_result =
        RESULTS.map(|(result, colour)| (result, colour, Histogram::of(by(&[STONES, "result"]), Some(result))));
    let parts: Vec<_> = by_result
        .iter()
        .filter(|(.., part)| part.total() > 0)
        .map(|(result, colour, part)| (*result, *colour, part))
        .collect();
    if !parts.is_empty() {
        page.section("Results by stones", "How far the games had come.", stones.stacked(&parts, ["Stones", "Boards"]));
    }
    report_data.add_problems(&mut page);
    if rules.cells() <= MAX_COUNTED_CELLS {
        add_commonest(&mut page, by(&["cells", "result"]), rules, boards);
    }
    report_data.finish(page)
}

fn add_commonest(page: &mut Page, tally: &Tally, rules: Rules, boards: u128) {
    let repeated = tally.groups().filter(|(_, count)| *count > 1);
    let mut commonest: Vec<_> =
        repeated.filter_map(|([cells, result], count)| Some((cells.as_text()?, result, count))).collect();
    commonest.sort_by_key(|&(.., count)| Reverse(count));
    let figure = |&(cells, result, count): &(&str, _, u128)| {
        let stone = |(cell, mark): (usize, char)| {
            Some((cell, Spot::Stone(MARKS.iter().position(|&own| own == mark)?, mark.into())))
        };
        Figure {
            spots: cells.chars().filter(|&mark| mark != '/').enumerate().filter_map(stone).collect(),
            title: cells.to_owned(),
            lines: vec![format!("{}, {}", counted(count, "time"), percent(count, boards)), format!("Result: {result}")],
        }
    };
    let figures: Vec<Figure> = commonest.iter().take(MAX_DRAWN).map(figure).collect();
    if !figures.is_empty() {
        page.wide_section(
            "Commonest boards",
            "Those that came more than once.",
            html::boards((rules.width(), rules.height()), &figures),
        );
    }
}
