//! The sections about how the games ended: in all, by their length, and by their first move.

use crate::game::Rules;
use crate::game::jobs::logs::verdict::FIRST_CHOICE;
use crate::game::jobs::results::{GameResult, ResultCounts};
use crate::output::ColumnName;
use crate::output::html::report::{Histogram, ReportData, StackedPart, percent};
use crate::output::html::{self, AxisTitles, Bar, ChartColour, HeatSquare, Page};
use crate::text::grouped;

pub const BY_LENGTH: [&str; 2] = ["plies", "result"];
pub const BY_FIRST_MOVE: [&str; 2] = [FIRST_CHOICE, "result"];

/// Games counted by some number, such as their length: all of them, and those of each result.
pub struct ResultHistograms {
    pub all: Histogram,
    /// In the order of [`GameResult::ALL`].
    by_result: [ResultSeries; GameResult::ALL.len()],
}

/// The games with one result.
struct ResultSeries {
    result: GameResult,
    games: Histogram,
}

impl ResultHistograms {
    /// `columns` name a tally: first the column that holds the number, and then `result`.
    pub fn new(data: &ReportData, columns: [&str; 2]) -> Self {
        let tally = data.tallies.by(&columns.map(ColumnName::own));
        let by_result =
            GameResult::ALL.map(|result| ResultSeries { result, games: Histogram::of(tally, Some(result.name())) });
        Self { all: Histogram::of(tally, None), by_result }
    }

    /// How the games that have this number ended for A.
    pub fn results_at(&self, number: u128) -> ResultCounts {
        let mut counts = ResultCounts::default();
        for series in &self.by_result {
            counts.add(ResultCounts::for_first_player(Some(series.result), series.games.within(number..=number)));
        }
        counts
    }

    fn count(&self, is_wanted: impl Fn(GameResult) -> bool) -> u128 {
        self.by_result.iter().filter(|series| is_wanted(series.result)).map(|series| series.games.total()).sum()
    }

    /// The series that a chart has. Pending and invalid games are shown only if there are any.
    fn shown(&self) -> impl Iterator<Item = &ResultSeries> {
        self.by_result.iter().filter(|series| series.result.is_finished() || series.games.total() > 0)
    }
}

fn colour(result: GameResult) -> ChartColour {
    match result {
        GameResult::A_WINS => ChartColour::Blue,
        GameResult::B_WINS => ChartColour::Orange,
        GameResult::DRAW => ChartColour::Green,
        GameResult::PENDING => ChartColour::Grey,
        GameResult::Invalid => ChartColour::Pink,
    }
}

/// The figures at the top of the page.
pub fn headline(by_length: &ResultHistograms) -> Vec<(&'static str, String)> {
    let games = by_length.all.total();
    let mut figures = vec![("Games", grouped(games))];
    if games > 0 {
        let share = |wanted: GameResult| percent(by_length.count(|result| result == wanted), games);
        figures.extend([
            ("First player wins", share(GameResult::A_WINS)),
            ("Second player wins", share(GameResult::B_WINS)),
            ("Draws", share(GameResult::DRAW)),
            ("Mean plies", format!("{:.1}", by_length.all.mean())),
        ]);
    }
    figures
}

pub fn add_sections(page: &mut Page, data: &ReportData, by_length: &ResultHistograms, rules: Rules) {
    add_results(page, by_length, rules);
    add_lengths(page, by_length);
    add_first_moves(page, &ResultHistograms::new(data, BY_FIRST_MOVE), rules);
}

/// The share of tic-tac-toe games that end so when both players move at random.
fn share_in_random_play(result: GameResult) -> Option<f64> {
    match result {
        GameResult::A_WINS => Some(737.0 / 1260.0),
        GameResult::B_WINS => Some(121.0 / 420.0),
        GameResult::DRAW => Some(8.0 / 63.0),
        _ => None,
    }
}

fn add_results(page: &mut Page, histograms: &ResultHistograms, rules: Rules) {
    let is_tic_tac_toe = rules.with_exact(false) == Rules::TIC_TAC_TOE;
    let games = histograms.all.total();
    let finished = histograms.count(GameResult::is_finished);
    let mut bars = Vec::new();
    for series in histograms.shown() {
        // Random play always finishes, so its marks are scaled to the games that did.
        let at_random = if is_tic_tac_toe { share_in_random_play(series.result) } else { None };
        let expected = at_random.map(|share| share * finished as f64 / games as f64);
        bars.push(Bar {
            label: series.result.name().to_owned(),
            colour: colour(series.result),
            count: series.games.total(),
            expected,
        });
    }

    let mut note = "A moved first.".to_owned();
    if histograms.count(|result| result == GameResult::PENDING) > 0 {
        note += " Pending games were not played to the end.";
    }
    if is_tic_tac_toe {
        let [a, b, draw] = [GameResult::A_WINS, GameResult::B_WINS, GameResult::DRAW]
            .map(|result| share_in_random_play(result).unwrap_or_default() * 100.0);
        note += &format!(" The upright marks are random play, which ends A {a:.1}%, B {b:.1}%, Draw {draw:.1}%.");
    }
    page.section("Results", &note, html::bar_chart(&bars, games, "Share of all games"));
}

fn add_lengths(page: &mut Page, by_length: &ResultHistograms) {
    let parts: Vec<_> = by_length
        .shown()
        .map(|series| StackedPart {
            name: series.result.name(),
            colour: colour(series.result),
            histogram: &series.games,
        })
        .collect();
    let chart = by_length.all.stacked(&parts, AxisTitles { x: "Plies", y: "Games" });
    page.section("Results by game length", "A ply is one player's move.", chart);
}

fn add_first_moves(page: &mut Page, by_first_move: &ResultHistograms, rules: Rules) {
    if by_first_move.all.total() == 0 {
        return;
    }
    let square = |choice: u128| {
        let results = by_first_move.results_at(choice);
        let rate = (results.finished() > 0.0).then(|| results.wins as f64 / results.finished());
        HeatSquare { games: results.games(), rate }
    };
    let squares: Vec<HeatSquare> = (1..=rules.choice_count() as u128).map(square).collect();
    let x_title = if rules.has_gravity() { "Column" } else { "Column, with rows from the top" };
    let note = "How often A won after each first move, and how many games began there.";
    page.section("First moves", note, html::heat_map(&squares, rules.width(), x_title, "Finished games won by A"));
}
