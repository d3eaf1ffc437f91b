//! The report of `boards`. All of it is drawn from tallies, which are counted in the same pass as the rows.

use std::cmp::Reverse;

use super::verdict::{BoardResult, STONES};
use crate::game::Rules;
use crate::game::position::MARKS;
use crate::output::html::report::{Histogram, ReportData, StackedPart, percent};
use crate::output::html::{self, AxisTitles, Bar, BoardFigure, ChartColour, GridSize, Html, Page, Spot};
use crate::output::{ColumnName, Tally};
use crate::text::{counted, grouped};

// The columns by which each tally counts.
const BY_PROBLEM: &[&str] = &["problem"];
const BY_RESULT: &[&str] = &["result"];
const BY_STONES_AND_RESULT: &[&str] = &[STONES, "result"];
const BY_VALUE_AND_RESULT: &[&str] = &["value", "result"];
const BY_CELLS_AND_RESULT: &[&str] = &["cells", "result"];

/// A larger board has too many positions to count each.
const MAX_COUNTED_CELLS: usize = 12;
/// How many of the commonest boards are drawn.
const MAX_DRAWN_BOARDS: usize = 6;

/// What decides the sections of the page.
pub struct BoardReport {
    pub rules: Rules,
    /// Whether the boards are solved.
    pub shows_values: bool,
}

impl BoardReport {
    /// The columns of each tally that the page needs.
    pub fn tally_keys(&self) -> Vec<Vec<ColumnName>> {
        let mut keys = vec![BY_PROBLEM, BY_RESULT, BY_STONES_AND_RESULT];
        if self.shows_values {
            keys.push(BY_VALUE_AND_RESULT);
        }
        if self.counts_each_board() {
            keys.push(BY_CELLS_AND_RESULT);
        }
        keys.into_iter().map(column_names).collect()
    }

    pub fn draw(&self, data: &ReportData) -> String {
        let subtitle = format!("{} · {}", data.inputs, self.rules);
        let mut page = Page::new("Board report", &subtitle, &headline_figures(data));
        if data.records() > 0 {
            add_results(&mut page, data);
            if self.shows_values {
                add_values(&mut page, data);
            }
            add_results_by_stones(&mut page, data);
            data.add_problems(&mut page);
            if self.counts_each_board() {
                add_commonest_boards(&mut page, data, self.rules);
            }
        }
        data.finish(page)
    }

    fn counts_each_board(&self) -> bool {
        self.rules.cell_count() <= MAX_COUNTED_CELLS
    }
}

fn column_names(columns: &[&str]) -> Vec<ColumnName> {
    columns.iter().map(|name| ColumnName::own(name)).collect()
}

fn tally<'a>(data: &'a ReportData, columns: &[&str]) -> &'a Tally {
    data.tallies.by(&column_names(columns))
}

/// The two results that no game can have share a colour.
fn colour(result: BoardResult) -> ChartColour {
    match result {
        BoardResult::XWins => ChartColour::Blue,
        BoardResult::OWins => ChartColour::Orange,
        BoardResult::Draw => ChartColour::Green,
        BoardResult::Pending => ChartColour::Grey,
        BoardResult::BothHaveLines | BoardResult::Invalid => ChartColour::Pink,
    }
}

fn headline_figures(data: &ReportData) -> Vec<(&'static str, String)> {
    let boards = data.records();
    let mut figures = vec![("Boards", grouped(boards))];
    if boards > 0 {
        let without_problem = tally(data, BY_PROBLEM).groups().filter(|([problem], _)| problem.as_text().is_none());
        figures.push(("With no problem", percent(without_problem.map(|(_, count)| count).sum(), boards)));
        let stones = Histogram::of(tally(data, BY_STONES_AND_RESULT), None);
        figures.push(("Mean stones", format!("{:.1}", stones.mean())));
    }
    figures
}

/// A number of boards for each result.
#[derive(Default)]
struct BoardsByResult([u128; BoardResult::ALL.len()]);

impl BoardsByResult {
    fn add(&mut self, result: BoardResult, count: u128) {
        self.0[result as usize] += count;
    }

    fn is_empty(&self) -> bool {
        self.0.iter().all(|&count| count == 0)
    }

    /// A bar for each result that some board has, with its share of `total`.
    fn chart(&self, total: u128, axis_title: &str) -> Html {
        let mut bars = Vec::new();
        for result in BoardResult::ALL {
            let count = self.0[result as usize];
            if count > 0 {
                bars.push(Bar { label: result.name().to_owned(), colour: colour(result), count, expected: None });
            }
        }
        html::bar_chart(&bars, total, axis_title)
    }
}

fn add_results(page: &mut Page, data: &ReportData) {
    let mut results = BoardsByResult::default();
    for ([result], count) in tally(data, BY_RESULT).groups() {
        if let Some(result) = BoardResult::from_value(&result) {
            results.add(result, count);
        }
    }
    let chart = results.chart(data.records(), "Share of all boards");
    page.section("Results", "Who has a line. A pending board has none, and room to play on.", chart);
}

fn add_values(page: &mut Page, data: &ReportData) {
    let mut pending = 0;
    let mut values = BoardsByResult::default();
    for ([value, result], count) in tally(data, BY_VALUE_AND_RESULT).groups() {
        if BoardResult::from_value(&result) != Some(BoardResult::Pending) {
            continue;
        }
        pending += count;
        if let Some(value) = BoardResult::from_value(&value) {
            values.add(value, count);
        }
    }
    if !values.is_empty() {
        let chart = values.chart(pending, "Share of the pending boards");
        page.section("Under perfect play", "How the pending boards would end, where that is known.", chart);
    }
}

fn add_results_by_stones(page: &mut Page, data: &ReportData) {
    let tally = tally(data, BY_STONES_AND_RESULT);
    let histograms = BoardResult::ALL.map(|result| Histogram::of(tally, Some(result.name())));
    let mut parts = Vec::new();
    for (result, histogram) in BoardResult::ALL.into_iter().zip(&histograms) {
        if histogram.total() > 0 {
            parts.push(StackedPart { name: result.name(), colour: colour(result), histogram });
        }
    }
    if !parts.is_empty() {
        let chart = Histogram::of(tally, None).stacked(&parts, AxisTitles { x: "Stones", y: "Boards" });
        page.section("Results by stones", "How far the games had come.", chart);
    }
}

/// A board that came more than once.
struct RepeatedBoard<'a> {
    cells: &'a str,
    result: BoardResult,
    count: u128,
}

fn add_commonest_boards(page: &mut Page, data: &ReportData, rules: Rules) {
    let mut repeated = Vec::new();
    for ([cells, result], count) in tally(data, BY_CELLS_AND_RESULT).groups() {
        if count > 1
            && let Some(cells) = cells.as_text()
            && let Some(result) = BoardResult::from_value(&result)
        {
            repeated.push(RepeatedBoard { cells, result, count });
        }
    }
    if repeated.is_empty() {
        return;
    }
    repeated.sort_by_key(|board| Reverse(board.count));
    let figures: Vec<BoardFigure> =
        repeated.iter().take(MAX_DRAWN_BOARDS).map(|board| figure_of(board, data.records())).collect();
    let drawings = html::boards(GridSize { columns: rules.width(), rows: rules.height() }, &figures);
    page.wide_section("Commonest boards", "Those that came more than once.", drawings);
}

fn figure_of(board: &RepeatedBoard, all_boards: u128) -> BoardFigure {
    let signs = board.cells.chars().filter(|&sign| sign != '/');
    let stones = signs.enumerate().filter_map(|(cell, sign)| {
        let seat = MARKS.iter().position(|&mark| mark == sign)?;
        Some((cell, Spot::Stone { seat, text: sign.into() }))
    });
    let frequency = format!("{}, {}", counted(board.count, "time"), percent(board.count, all_boards));
    BoardFigure {
        spots: stones.collect(),
        title: board.cells.to_owned(),
        lines: vec![frequency, format!("Result: {}", board.result.name())],
    }
}
